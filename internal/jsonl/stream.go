package jsonl

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

// Stream is a transcript as UTF-8, whatever its compression and encoding.
type Stream struct {
	source  io.Reader
	ahead   []byte    // read from source and not yet handed out
	err     error     // what source returned last
	offset  int64     // how much has been handed out
	file    plainFile // set where the stream is a file's own bytes
	closers []io.Closer
}

type plainFile interface {
	io.ReaderAt
	io.Seeker
}

// Open opens a regular file. Its errors give the cause and leave the path to the caller.
func Open(path string) (*Stream, error) {
	// Look first: opening a named pipe would wait for a writer.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, errors.New("it is a folder, not a transcript")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a device or a pipe, not a regular file (use - to read standard input)")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	return decoded(&Stream{source: file, file: file, closers: []io.Closer{file}})
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// NewStream reads a transcript from r.
func NewStream(r io.Reader) (*Stream, error) { return decoded(&Stream{source: r}) }

// decoded puts the readers in front of s that its first bytes call for.
func decoded(s *Stream) (*Stream, error) {
	switch {
	case s.startsWith("\x1f\x8b"):
		unpacker, err := gzip.NewReader(s)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("it is a damaged gzip file: %w", err), s.Close())
		}
		s = &Stream{source: unpacker, closers: s.closers}
	case s.startsWith("\x28\xb5\x2f\xfd"):
		unpacker, err := zstd.NewReader(s, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return nil, errors.Join(err, s.Close())
		}
		s = &Stream{source: unpacker, closers: append(s.closers, unpacker.IOReadCloser())}
	}
	switch {
	case s.startsWith("\xff\xfe"), s.startsWith("{\x00\"\x00"):
		s = fromUTF16(s, unicode.LittleEndian)
	case s.startsWith("\xfe\xff"), s.startsWith("\x00{\x00\""):
		s = fromUTF16(s, unicode.BigEndian)
	case s.startsWith(byteOrderMark):
		s.ahead, s.offset = s.ahead[len(byteOrderMark):], int64(len(byteOrderMark))
	}
	if len(s.Head(1)) == 0 && !errors.Is(s.err, io.EOF) {
		return nil, errors.Join(fmt.Errorf("it cannot be read: %w", withoutPath(s.err)), s.Close())
	}
	return s, nil
}

func fromUTF16(s *Stream, order unicode.Endianness) *Stream {
	return &Stream{source: unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(s), closers: s.closers}
}

func (s *Stream) startsWith(magic string) bool {
	return bytes.Equal(s.Head(len(magic)), []byte(magic))
}

// Head returns the next n bytes, or all that are left, without using them up.
func (s *Stream) Head(n int) []byte {
	const least = 1024
	for len(s.ahead) < n && s.err == nil {
		s.ahead = slices.Grow(s.ahead, max(n-len(s.ahead), least))
		var got int
		got, s.err = s.source.Read(s.ahead[len(s.ahead):cap(s.ahead)])
		s.ahead = s.ahead[:len(s.ahead)+got]
	}
	return s.ahead[:min(n, len(s.ahead))]
}

// Read implements io.Reader.
func (s *Stream) Read(p []byte) (n int, err error) {
	switch {
	case len(s.ahead) > 0:
		n = copy(p, s.ahead)
		s.ahead = s.ahead[n:]
	case s.err != nil:
		err = s.err
	default:
		n, s.err = s.source.Read(p)
		err = s.err
	}
	s.offset += int64(n)
	return n, err
}

// moveTo makes the stream of a plain file go on from an offset.
func (s *Stream) moveTo(offset int64) error {
	s.ahead = nil
	s.offset, s.err = s.file.Seek(offset, io.SeekStart)
	return s.err
}

// Close releases the file.
func (s *Stream) Close() error {
	var err error
	for _, closer := range s.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// Drain returns the rest of the stream, up to the length of the longest line, and closes it.
func (s *Stream) Drain() ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(s, MaxLine))
	return data, errors.Join(err, s.Close())
}
