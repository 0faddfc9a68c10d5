// Package jsonl gets lines and fields out of bytes, fast, and survives damage.
//
// Only a few per cent of a transcript matter, so nothing is decoded until it is
// asked for. Each line is walked once to find its top-level keys, jumping over
// their values by quotes and brackets alone (skip.go). A reader looks at "type",
// and opens only the values that it needs (value.go). The walk follows JSON's
// structure and never searches for text, so key order and spacing do not matter,
// and a string that looks like a record stays a string.
//
// That is why the scanner is not a library's: for the same fields of 55 MB of
// transcripts, it took 127 ms of CPU where gjson took 228 ms. Mapping each line's quotes
// with vector instructions first saves only a tenth more, and needs assembly.
//
// Chunks of lines are read and decoded on every core, and their results used in order.
// Only finding where a chunk ends is done one at a time (chunk.go).
package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	"archie/internal/parallel"
	"archie/internal/transcript"
)

const (
	chunkSize = 256 << 10 // stays in a core's cache between the read and the walk
	peekSize  = 4 << 10
	maxKept   = 4 << 20 // the largest buffer that a worker keeps for its next chunk
)

// A Decoder takes what it needs out of a record, and returns what to do with
// that once every earlier record has been used; nil to pass the record over.
// Decoders run on several goroutines at once, and must share nothing. What they
// return runs in order, one at a time, and not at all for a damaged record.
type Decoder func(Record) (use func(seq int))

// Read gives every record of s to decode.
func Read(s *Stream, decode Decoder) (transcript.Damage, error) {
	return read(&chunker{stream: s, maxLine: MaxLine}, chunkSize, decode)
}

func read(chunks *chunker, size int, decode Decoder) (_ transcript.Damage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error while reading: %v", cause)
		}
	}()
	r := reading{chunks: chunks, size: size, decode: decode, decoded: map[int]batch{}}
	parallel.Each(parallel.Workers(), func(int) { r.work() })
	switch {
	case errors.Is(chunks.err, io.ErrUnexpectedEOF):
		r.damage.Add(r.lines+1, "the compressed file is cut short")
	case !errors.Is(chunks.err, io.EOF):
		return r.damage, fmt.Errorf("reading stopped at line %d: %w", r.lines+1, withoutPath(chunks.err))
	}
	return r.damage, nil
}

// reading is one run of Read. No worker waits for another's chunk: it leaves
// its own batch for whoever finishes the one before.
type reading struct {
	size   int
	decode Decoder

	input  sync.Mutex // guards the next two
	chunks *chunker
	taken  int

	output  sync.Mutex    // guards the next two
	decoded map[int]batch // by the number of their chunk
	used    int

	// These belong to the worker that is using a batch.
	lines  int
	damage transcript.Damage
}

// batch is what a chunk came to. Its lines count from the chunk's first.
type batch struct {
	outcomes []outcome
	damage   transcript.Damage
	lines    int // how many line breaks it has
}

// outcome is what a Decoder returned for a record.
type outcome struct {
	line int
	use  func(seq int)
}

// work decodes chunks until none is left.
func (r *reading) work() {
	buf := takeBuffer(r.size)
	defer returnBuffer(buf)
	doc := document{names: make([]string, namesKept)}
	for more := true; more; {
		var next chunk
		var number int
		next, number, more = r.take(buf)
		r.deliver(number, decodeChunk(next, &doc, r.decode))
		if cap(buf) < cap(next.data) && cap(next.data) <= maxKept {
			buf = next.data[:r.size] // one long line means more of them
		}
	}
}

// take returns the next chunk, which is empty after the last.
func (r *reading) take(buf []byte) (next chunk, number int, more bool) {
	next, number, more = r.claim(buf)
	if err := next.fetch(r.chunks.stream.file); err != nil && !errors.Is(err, io.EOF) {
		r.input.Lock()
		defer r.input.Unlock()
		r.chunks.err = err
	}
	return next, number, more
}

func (r *reading) claim(buf []byte) (next chunk, number int, more bool) {
	r.input.Lock()
	defer r.input.Unlock()
	r.taken++
	return r.chunks.claim(buf), r.taken - 1, !r.chunks.done()
}

// deliver hands a batch in, and uses every batch whose turn has come.
func (r *reading) deliver(number int, b batch) {
	r.output.Lock()
	r.decoded[number] = b
	for ready := number == r.used; ready; b, ready = r.decoded[r.used] {
		delete(r.decoded, r.used)
		r.output.Unlock()
		r.use(b)
		r.output.Lock()
		r.used++
	}
	r.output.Unlock()
}

func (r *reading) use(b batch) {
	for _, o := range b.outcomes {
		o.use(r.lines + o.line)
	}
	if b.damage.Lines > 0 {
		r.damage.Add(r.lines+b.damage.First, b.damage.Cause)
		r.damage.Lines += b.damage.Lines - 1
	}
	r.lines += b.lines
}

func decodeChunk(c chunk, doc *document, decode Decoder) (b batch) {
	if c.overLong {
		b.damage.Add(1, overLong)
		b.lines++
		return b
	}
	const usualLine = 4 << 10
	b.outcomes = make([]outcome, 0, min(len(c.data), chunkSize)/usualLine)
	visit := func(record Record) {
		if use := decode(record); use != nil && !record.Broken() {
			b.outcomes = append(b.outcomes, outcome{line: b.lines + 1, use: use})
		}
	}
	for line := range bytes.Lines(c.data) {
		line, finished := bytes.CutSuffix(line, []byte("\n"))
		if fault := doc.records(line, !finished, visit); fault != "" {
			b.damage.Add(b.lines+1, fault)
		}
		if finished {
			b.lines++
		}
	}
	return b
}

// Peek yields the records of s one by one, and reads little beyond the last
// that is taken. It is for looking at the start of many files.
func Peek(s *Stream) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		chunks := chunker{stream: s, maxLine: MaxLine}
		buf := make([]byte, peekSize)
		for !chunks.done() {
			for record := range Records(chunks.next(buf).data) {
				if !yield(record) {
					return
				}
			}
		}
	}
}

// Records yields the whole records in data, and passes over the rest.
func Records(data []byte) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		var doc document
		more := true
		for line := range bytes.Lines(data) {
			line, finished := bytes.CutSuffix(line, []byte("\n"))
			doc.records(line, !finished, func(record Record) { more = more && yield(record) })
			if !more {
				return
			}
		}
	}
}

// spare holds buffers for the next file: fresh memory costs a page fault every 4 KiB.
var spare = make(chan []byte, parallel.Workers())

func takeBuffer(size int) []byte {
	select {
	case buf := <-spare:
		if len(buf) == size {
			return buf
		}
	default:
	}
	return make([]byte, size)
}

func returnBuffer(buf []byte) {
	select {
	case spare <- buf:
	default:
	}
}
