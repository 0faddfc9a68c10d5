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

	unread int   // how much of the start of data is still to be fetched
	offset int64 // from where in the file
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

// claim is next, but of a plain file it reads only the end of the chunk, back to the last line
// break. That tells where the next chunk starts, and the rest can be fetched side by side with it.
func (c *chunker) claim(buf []byte) chunk {
	const steps = 16
	if c.stream.file == nil || c.err != nil {
		return c.next(buf)
	}
	start, step := c.stream.offset-int64(len(c.rest)), 1+len(buf)/steps
	for unread := len(buf); unread > 0; {
		piece := buf[max(0, unread-step):unread]
		unread -= len(piece)
		if n, _ := c.stream.file.ReadAt(piece, start+int64(unread)); n < len(piece) {
			return c.next(buf) // which meets the same end, or the same error
		}
		if end := afterLastLine(piece); end > 0 {
			c.moveTo(start + int64(unread+end))
			return chunk{data: buf[:unread+end], unread: unread, offset: start}
		}
	}
	c.moveTo(start + int64(len(buf)))
	return c.longLine(buf)
}

func (c *chunker) moveTo(offset int64) { c.rest, c.err = c.rest[:0], c.stream.moveTo(offset) }

// fetch reads what claim left unread. Where the file has shrunk meanwhile, so does the chunk.
func (c *chunk) fetch(file io.ReaderAt) error {
	if c.unread == 0 {
		return nil
	}
	n, err := file.ReadAt(c.data[:c.unread], c.offset)
	if n < c.unread {
		c.data = c.data[:n]
		return err
	}
	return nil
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
