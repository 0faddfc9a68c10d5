package jsonl

// Some clients keep a session as one JSON value, and write the whole file again
// for each message. A file that is caught half written, or was cut by a crash,
// is still good up to the fault.

import (
	"bytes"
	"iter"
)

// Salvage is Parse that also keeps the array or object in which a fault lies,
// as the last member. Such an array yields the elements before the fault.
func Salvage(data []byte) (object Object, whole bool) {
	object, whole = Parse(data)
	if whole || !at(data, skipSpace(data, 0), '{') {
		return object, whole
	}
	separator := skipSpace(data, 0)
	if n := len(object.members); n > 0 {
		last := object.members[n-1].value // a part of data, so their capacities give its place
		separator = skipSpace(data, cap(data)-cap(last)+len(last))
	}
	quote := skipSpace(data, min(separator+1, len(data)))
	if !at(data, quote, '"') {
		return object, false
	}
	key, keyEnd := object.doc.key(data, quote)
	if keyEnd < 0 || !at(data, skipSpace(data, keyEnd), ':') {
		return object, false
	}
	rest := data[skipSpace(data, skipSpace(data, keyEnd)+1):]
	if at(rest, 0, '[') || at(rest, 0, '{') {
		n := len(object.members)
		object.members = append(object.members[:n:n], member{key, rest})
	}
	return object, false
}

// SalvageArray reads data as one array, which yields the elements before any fault.
func SalvageArray(data []byte) (array Value, whole bool) {
	data = bytes.TrimSpace(data)
	if !at(data, 0, '[') {
		return Value{}, false
	}
	array = Value{data, new(document)}
	return array, array.doc.skipValue(data, 0) == len(data)
}

// Records yields the elements of an array with their 1-based positions. Each is
// Broken or not by itself, and is so from the start unless it is an object.
func (v Value) Records() iter.Seq2[int, Object] {
	return func(yield func(int, Object) bool) {
		position := 0
		for item := range v.Items() {
			position++
			record, whole := Parse(item.raw)
			if !whole {
				record.Reject()
			}
			if !yield(position, record) {
				return
			}
		}
	}
}

// Bytes returns a value as it is written, without copying it.
func (v Value) Bytes() []byte { return v.raw }
