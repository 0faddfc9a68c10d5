package cursor

import (
	"encoding/binary"
	"iter"
	"strings"
)

// proto is a protobuf message, or the bytes of one field. A missing field reads as empty.
type proto []byte

// fields yields each field's number and bytes, up to any fault, which it yields as field 0.
func (p proto) fields() iter.Seq2[int, proto] {
	const varint, fixed64, sized, fixed32 = 0, 1, 2, 5
	return func(yield func(int, proto) bool) {
		for rest := p; len(rest) > 0; {
			key, n := binary.Uvarint(rest)
			rest = rest[max(n, 0):]
			number, width := binary.Uvarint(rest)
			size := -1
			switch wire := key & 7; {
			case n <= 0:
			case wire == varint && width > 0:
				size = width
			case wire == sized && width > 0 && number < uint64(len(rest)):
				rest, size = rest[width:], int(number)
			case wire == fixed64:
				size = 8
			case wire == fixed32:
				size = 4
			}
			if size < 0 || size > len(rest) {
				yield(0, nil)
				return
			}
			if !yield(int(key>>3), rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// all returns the values of a repeated field.
func (p proto) all(field int) (values []proto) {
	for number, value := range p.fields() {
		if number == field {
			values = append(values, value)
		}
	}
	return values
}

// get follows a path of fields. It is nil where one is missing.
func (p proto) get(path ...int) proto {
	for _, field := range path {
		values := p.all(field)
		if len(values) == 0 {
			return nil
		}
		p = values[len(values)-1]
	}
	return p
}

func (p proto) malformed() bool { return len(p.all(0)) > 0 }

func (p proto) text() string { return strings.ToValidUTF8(string(p), "\uFFFD") }

func (p proto) number() int64 {
	n, _ := binary.Uvarint(p)
	return int64(n)
}
