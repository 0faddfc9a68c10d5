package jsonl

import (
	"bytes"
	"encoding/json"
	"slices"
)

// Record is one top-level object of a line. It, and every Value taken from it,
// is good only until the function that received it returns.
type Record struct {
	Object
	// Doubtful marks a record recovered from a cut line at a place where it could
	// as well be a part of the cut one: {"data":{"message":{…} and then nothing.
	// Accept it only if it has a field that nested objects of the format lack.
	Doubtful bool
}

// Why a line was skipped.
const (
	notObject = "not a JSON object"
	notValid  = "not a valid record"
	cutShort  = "a record is cut short"
	bareCR    = "its records are set apart by CR alone, so they share one seq"
	overDeep  = "nested more than 10,000 deep"
	overWide  = "an object has more than 1,000,000 keys"
	overLong  = "longer than 256 MiB"
)

const byteOrderMark = "\uFEFF"

// records calls visit for each whole record on a line, and returns what is
// wrong with the line, if anything. A crash leaves three kinds of line that
// still hold records:
//
//	␀␀␀{…}␀␀     NUL runs, where the disk had not caught up
//	{…}{…}       a lost line break
//	{"cu{…}      a cut record, and then the next run's first
//
// A line that is unfinished, with no line break yet, may be being written.
func (d *document) records(line []byte, unfinished bool, visit func(Record)) (fault string) {
	for line = trimPadding(line); len(line) > 0; {
		d.reset()
		object, end := d.object(line, 0)
		switch {
		case end == tooDeep:
			return overDeep
		case end == tooWide:
			return overWide
		case end < 0:
			return d.salvage(line, unfinished, visit)
		}
		visit(Record{Object: object})
		if d.broken {
			fault = notValid
		}
		if at(line, end, '\r') && at(line, end+1, '{') {
			fault = bareCR
		}
		line = trimPadding(line[end:])
	}
	return fault
}

// salvage recovers the whole records at the end of a line that starts badly.
func (d *document) salvage(line []byte, unfinished bool, visit func(Record)) (fault string) {
	if line[0] != '{' && bytes.IndexByte(line, 0) < 0 {
		return notObject
	}
	var whole [][]byte
	for {
		line = bytes.TrimRight(line, "\x00 \t\r")
		start := skipBack(line)
		opensObject := start > 0 && (at(line, start+1, '"') || at(line, start+1, ' '))
		if !opensObject || !json.Valid(line[start:]) {
			break
		}
		whole, line = append(whole, line[start:]), line[:start]
	}
	// After one of these marks, an object may be a value inside the record that was cut.
	doubtful := len(line) > 0 && bytes.IndexByte([]byte(":[,"), line[len(line)-1]) >= 0
	noOther := len(whole) == 0 || len(whole) == 1 && doubtful
	if unfinished && at(line, 0, '{') && noOther {
		return ""
	}
	for i, raw := range slices.Backward(whole) {
		d.reset()
		if object, end := d.object(raw, 0); end > 0 {
			visit(Record{object, doubtful && i == len(whole)-1})
		}
	}
	if at(line, 0, '{') {
		return cutShort
	}
	return notObject
}

func (d *document) reset() { d.members, d.long, d.broken = d.members[:0], d.long[:0], false }

// trimPadding drops what may stand before a record and means nothing.
func trimPadding(b []byte) []byte {
	for len(b) > 0 && b[0] != '{' {
		rest := bytes.TrimPrefix(bytes.TrimLeft(b, "\x00 \t\r\n"), []byte(byteOrderMark))
		if len(rest) == len(b) {
			break
		}
		b = rest
	}
	return b
}
