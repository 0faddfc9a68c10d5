package jsonl

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// MaxDepth is how deeply a record may nest, as in encoding/json.
const MaxDepth = 10_000

// maxKeys is how many keys an object may have if it is opened. Each takes 48 bytes.
const maxKeys = 1_000_000

// The functions here find where a value ends without looking at what it says.
// Each takes the index of the value's first byte, and returns the index after
// its last, or one of these.
const (
	malformed = -1
	tooDeep   = -2
	tooWide   = -3
)

const (
	shortString   = 64  // bytes that are searched a word at a time
	longValue     = 128 // bytes from which a value's end is worth remembering
	maxRemembered = 24  // values in a record
)

func (d *document) skipValue(b []byte, i int) int {
	switch {
	case i >= len(b):
		return malformed
	case b[i] == '"':
		return d.skipString(b, i)
	case b[i] == '{' || b[i] == '[':
		return d.skipNested(b, i)
	}
	return skipLiteral(b, i)
}

// skipString searches eight bytes at a time: most strings are keys and ids,
// which end sooner than a call of IndexByte would return.
func (d *document) skipString(b []byte, i int) int {
	for at, last := i+1, min(i+shortString, len(b)-8); at <= last; at += 8 {
		if quotes := bytesOf(word(b, at), '"'); quotes != 0 {
			at += bits.TrailingZeros64(quotes) >> 3
			if b[at-1] != '\\' {
				return at + 1
			}
			break
		}
	}
	return d.skipLongString(b, i)
}

// key is skipString that also decodes. It costs no more where the string is short and has no escapes.
func (d *document) key(b []byte, i int) (key []byte, end int) {
	for at, last := i+1, min(i+shortString, len(b)-8); at <= last; at += 8 {
		w := word(b, at)
		if found := bytesOf(w, '"') | bytesOf(w, '\\'); found != 0 {
			at += bits.TrailingZeros64(found) >> 3
			if b[at] == '"' {
				return b[i+1 : at], at + 1
			}
			break
		}
	}
	end = d.skipLongString(b, i)
	if end < 0 {
		return nil, end
	}
	key = b[i+1 : end-1]
	if bytes.IndexByte(key, '\\') >= 0 {
		key = bytes.Clone(Value{b[i:end], d}.text())
	}
	return key, end
}

func word(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8 : at+8]) }

// bytesOf returns a mask whose lowest bit is in the first byte of word that is c, or 0.
func bytesOf(word uint64, c byte) uint64 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	word ^= ones * uint64(c)
	return (word - ones) &^ word & highs
}

// skipLongString jumps from quote to quote, with the vectorised IndexByte.
func (d *document) skipLongString(b []byte, start int) int {
	if end := d.recall(b, start); end > 0 {
		return end
	}
	for i := start + 1; ; i++ {
		n := bytes.IndexByte(b[i:], '"')
		if n < 0 {
			return malformed
		}
		i += n
		if b[i-1] != '\\' || !escaped(b, i) {
			d.remember(b[start : i+1])
			return i + 1
		}
	}
}

// remember notes a value that has been passed. Most of a record's bytes are in a
// few long values, which every level that is opened above them would pass again.
func (d *document) remember(value []byte) {
	if len(value) > longValue && len(d.long) < maxRemembered {
		d.long = append(d.long, value)
	}
}

// recall returns the end of the value at b[i] if it is remembered, else 0.
func (d *document) recall(b []byte, i int) int {
	for _, known := range d.long {
		if &known[0] == &b[i] && len(known) <= len(b)-i {
			return i + len(known)
		}
	}
	return 0
}

// escaped reports whether an odd number of backslashes stands before b[i].
func escaped(b []byte, i int) bool {
	n := 0
	for n < i && b[i-n-1] == '\\' {
		n++
	}
	return n%2 == 1
}

// skipNested counts brackets. It checks nothing between them, except that a
// backslash outside a string shows that a quote went missing.
func (d *document) skipNested(b []byte, i int) int {
	if end := d.recall(b, i); end > 0 {
		return end
	}
	var starts [4]int // of the outer levels, which a reader may open
	depth := 0
	for i < len(b) {
		switch b[i] {
		case '"':
			i = d.skipString(b, i)
			if i < 0 {
				return i
			}
			continue
		case '{', '[':
			if depth < len(starts) {
				starts[depth] = i
			}
			depth++
			if depth >= MaxDepth {
				return tooDeep
			}
		case '}', ']':
			depth--
			if depth == 0 {
				return i + 1
			} else if depth < len(starts) {
				d.remember(b[starts[depth] : i+1])
			}
		case '\\':
			return malformed
		}
		i++
	}
	return malformed
}

func skipLiteral(b []byte, i int) int {
	for _, word := range [...]string{"null", "false", "true"} {
		if end := i + len(word); end <= len(b) && string(b[i:end]) == word {
			return end
		}
	}
	start := i
	for i < len(b) && inNumber(b[i]) {
		i++
	}
	if i == start {
		return malformed
	}
	return i
}

func inNumber(c byte) bool {
	return '0' <= c && c <= '9' || c == '-' || c == '+' || c == '.' || c == 'e' || c == 'E'
}

func skipSpace(b []byte, i int) int {
	for i < len(b) && b[i] <= ' ' && (b[i] == ' ' || b[i] == '\t' || b[i] == '\r' || b[i] == '\n') {
		i++
	}
	return i
}

// skipBack is skipNested in reverse: it returns where the object that ends b begins.
func skipBack(b []byte) int {
	depth, inString := 0, false
	for i, c := range slices.Backward(b) {
		switch {
		case c == '"' && !escaped(b, i):
			inString = !inString
		case inString:
		case c == '}' || c == ']':
			depth++
		case c == '{' || c == '[':
			depth--
			if depth == 0 {
				return i
			}
		case depth == 0:
			return malformed
		}
	}
	return malformed
}
