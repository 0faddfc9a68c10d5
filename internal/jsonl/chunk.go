package jsonl

import (
	"bytes"
	"errors"
	"io"
)

// MaxLine is the longest line that is read, in bytes.
const MaxLine = 256 << 20

// chunk is a run of whole lines. Only the stream's last may lack its line break.
type chunk struct {
	data     []byte
	overLong bool // in place of data: one line that is beyond the limit
}

// chunker cuts a stream into chunks.
type chunker struct {
	stream  *Stream
	maxLine int
	rest    []byte // what the last read held after its chunk
	err     error  // io.EOF once the stream has ended well
}

func (c *chunker) done() bool { return c.err != nil && len(c.rest) == 0 }

// next returns the next chunk, in buf unless one line is beyond its capacity.
// Every buf must have the same length.
func (c *chunker) next(buf []byte) chunk {
	n := copy(buf, c.rest)
	n += c.fill(buf[n:])
	c.rest = c.rest[:0]
	if c.err != nil {
		return chunk{data: buf[:n]}
	}
	end := afterLastLine(buf)
	if end == 0 {
		return c.longLine(buf)
	}
	c.rest = append(c.rest, buf[end:]...)
	return chunk{data: buf[:end]}
}

// afterLastLine returns the index after the last line break, or 0. LastIndexByte
// goes a byte at a time, so the vectorised IndexByte narrows its search first.
func afterLastLine(b []byte) int {
	const step = 256
	for len(b) > step && bytes.IndexByte(b[len(b)-step:], '\n') < 0 {
		b = b[:len(b)-step]
	}
	return bytes.LastIndexByte(b, '\n') + 1
}

func (c *chunker) fill(buf []byte) (n int) {
	for n < len(buf) && c.err == nil {
		var got int
		got, c.err = c.stream.Read(buf[n:])
		n += got
	}
	return n
}

// longLine finishes the line that fills buf. In a plain file it measures the
// line first and reads it only if it is within the limit. Any other stream
// cannot be read twice, so up to the limit is held while measuring.
func (c *chunker) longLine(buf []byte) chunk {
	start := c.stream.offset - int64(len(buf))
	var pieces [][]byte
	size := 0
	for piece, last := buf, false; ; {
		size += len(piece)
		if size > c.maxLine+1 {
			pieces = nil
		} else if c.stream.file == nil {
			pieces = append(pieces, bytes.Clone(piece))
		}
		if last {
			break
		}
		piece = buf[:c.fill(buf)]
		last = c.err != nil
		if end := bytes.IndexByte(piece, '\n') + 1; end > 0 {
			c.rest = append(c.rest, piece[end:]...)
			piece, last = piece[:end], true
		}
	}
	switch {
	case size > c.maxLine+1:
		return chunk{overLong: true}
	case c.stream.file == nil:
		return chunk{data: bytes.Join(pieces, nil)}
	}
	if cap(buf) < size {
		buf = make([]byte, size) // unlike slices.Grow, it does not clear fresh memory
	}
	line := buf[:size]
	n, err := c.stream.file.ReadAt(line, start)
	if err != nil && !errors.Is(err, io.EOF) {
		c.err = err
	}
	return chunk{data: line[:n]}
}
