package jsonl

import (
	"bytes"
	"iter"
	"strconv"
)

// Value is a JSON value that has not been decoded. A missing value, or one of
// another type than is asked for, reads as the zero of that type, so that
// lookups can be chained. A value that turns out to be malformed reads as zero
// too, and marks its whole record as damaged.
type Value struct {
	raw []byte
	doc *document
}

// Object is a JSON object whose keys have been found, and nothing below them.
type Object struct {
	members []member
	doc     *document
}

type member struct{ key, value []byte }

// document is the state that the values of one record share.
type document struct {
	members []member // backs every Object, and is reused for the next record
	long    [][]byte // the long values that have been passed
	names   []string // what Name last returned for each hash; none where there are few records
	scratch []byte   // holds the string that was unescaped last
	broken  bool
}

// Parse reads data as one object. Where data is cut short or malformed it
// returns the members before the fault, and false.
func Parse(data []byte) (Object, bool) {
	object, end := new(document).object(data, skipSpace(data, 0))
	return object, end >= 0 && skipSpace(data, end) == len(data)
}

// ValueOf reads data as one value of any type. Where it is malformed, the value is missing.
func ValueOf(data []byte) Value {
	data = bytes.TrimSpace(data)
	doc := new(document)
	if doc.skipValue(data, 0) != len(data) {
		return Value{}
	}
	return Value{data, doc}
}

// object finds the members of the object at b[i], and where it ends.
func (d *document) object(b []byte, i int) (Object, int) {
	first := len(d.members)
	end := d.addMembers(b, i)
	return Object{d.members[first:], d}, end
}

func (d *document) addMembers(b []byte, i int) int {
	if !at(b, i, '{') {
		return malformed
	}
	i = skipSpace(b, i+1)
	if at(b, i, '}') {
		return i + 1
	}
	for keys := 1; at(b, i, '"'); keys++ {
		if keys > maxKeys {
			return tooWide
		}
		key, keyEnd := d.key(b, i)
		if keyEnd < 0 {
			return keyEnd
		}
		colon := skipSpace(b, keyEnd)
		if !at(b, colon, ':') {
			return malformed
		}
		start := skipSpace(b, colon+1)
		end := d.skipValue(b, start)
		if end < 0 {
			return end
		}
		// Filled in place: appending a whole member copies it through the stack, which costs 3% of a large read.
		d.members = append(d.members, member{})
		m := &d.members[len(d.members)-1]
		m.key, m.value = key, b[start:end]
		i = skipSpace(b, end)
		if at(b, i, '}') {
			return i + 1
		} else if !at(b, i, ',') {
			return malformed
		}
		i = skipSpace(b, i+1)
	}
	return malformed
}

func at(b []byte, i int, c byte) bool { return i < len(b) && b[i] == c }

// Get returns the value of a key; the last, should the key be there twice.
func (o Object) Get(key string) Value {
	for i := len(o.members) - 1; i >= 0; i-- {
		if m := &o.members[i]; len(m.key) == len(key) && (key == "" || m.key[0] == key[0]) && string(m.key) == key {
			return Value{m.value, o.doc}
		}
	}
	return Value{}
}

// Text returns the string under a key that must have one. Where it has not, words are lost, so the record is damaged.
func (o Object) Text(key string) string {
	value := o.Get(key)
	if !value.IsString() {
		o.Reject()
	}
	return value.String()
}

// Has reports whether a key is there, even if its value is null.
func (o Object) Has(key string) bool { return o.Get(key).raw != nil }

// Len returns how many members there are.
func (o Object) Len() int { return len(o.members) }

// All yields the members in the order written.
func (o Object) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, m := range o.members {
			if !yield(validUTF8(m.key), Value{m.value, o.doc}) {
				return
			}
		}
	}
}

// Broken reports whether anything read so far from this record was malformed.
func (o Object) Broken() bool { return o.doc != nil && o.doc.broken }

// Reject marks the record as damaged, for valid JSON of a shape that cannot be right.
func (o Object) Reject() {
	if o.doc != nil {
		o.doc.broken = true
	}
}

// Object finds the value's members. Keep the result to look up several keys.
func (v Value) Object() Object {
	if !v.IsObject() {
		return Object{}
	}
	object, end := v.doc.object(v.raw, 0)
	if end != len(v.raw) {
		v.doc.broken = true
		return Object{}
	}
	return object
}

// Get is short for v.Object().Get(key).
func (v Value) Get(key string) Value { return v.Object().Get(key) }

// Items yields the elements of an array.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsArray() {
			return
		}
		b := v.raw
		i := skipSpace(b, 1)
		for more := !at(b, i, ']'); more; {
			end := v.doc.skipValue(b, i)
			if end < 0 {
				v.doc.broken = true
				return
			}
			if !yield(Value{b[i:end], v.doc}) {
				return
			}
			i = skipSpace(b, end)
			more = at(b, i, ',')
			if more {
				i = skipSpace(b, i+1)
			}
		}
		if i != len(b)-1 || b[i] != ']' {
			v.doc.broken = true
		}
	}
}

// Exists reports whether the value is there and is not null.
func (v Value) Exists() bool { return len(v.raw) > 0 && v.raw[0] != 'n' }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return at(v.raw, 0, '{') }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return at(v.raw, 0, '[') }

// IsString reports whether the value is a string.
func (v Value) IsString() bool { return at(v.raw, 0, '"') }

// True reports whether the value is true.
func (v Value) True() bool { return at(v.raw, 0, 't') }

// Is reports whether the value is the string s, without copying it.
func (v Value) Is(s string) bool { return v.IsString() && string(v.text()) == s }

// String returns a string value as valid UTF-8.
func (v Value) String() string { return validUTF8(v.text()) }

// Name is String for a value that many records repeat, such as a folder. They share one copy.
func (v Value) Name() string {
	text := v.text()
	if len(text) == 0 || len(v.doc.names) == 0 {
		return validUTF8(text)
	}
	name := &v.doc.names[(len(text)*31+int(text[0])*7+int(text[len(text)-1]))%namesKept]
	if *name != string(text) {
		*name = validUTF8(text)
	}
	return *name
}

const namesKept = 256

// Keyword is Name for a value that says what kind of thing an object is. A kind that a reader does not know is
// passed over as new, so one that no program would write, such as "User" or "user ", marks the record as damaged.
func (v Value) Keyword() string {
	name := v.Name()
	for i, c := range []byte(name) {
		if 'a' <= c && c <= 'z' {
			continue
		}
		joins := i < len(name)-1 && (c == '_' || c == '-' || c == '.' || c == '/' || c == ':')
		if i == 0 || !joins && (c < 'A' || c > 'Z') && (c < '0' || c > '9') {
			v.doc.broken = true
		}
	}
	return name
}

// Strings reads an array of strings, or of objects that have one under key.
func (v Value) Strings(key string) (texts []string) {
	for item := range v.Items() {
		if item.IsObject() {
			item = item.Get(key)
		}
		if item.IsString() {
			texts = append(texts, item.String())
		}
	}
	return texts
}

// Literal returns a value as it is written: a number, true or false.
func (v Value) Literal() string { return validUTF8(v.raw) }

// Int returns a whole number. Anything else, and one too large for an int, is 0.
func (v Value) Int() int {
	if n, err := strconv.Atoi(string(v.raw)); err == nil {
		return n
	}
	return 0
}

// text returns a string's content, which is good until the next call.
func (v Value) text() []byte {
	if !v.IsString() {
		return nil
	}
	content := v.raw[1 : len(v.raw)-1]
	if bytes.IndexByte(content, '\\') < 0 {
		return content
	}
	content, ok := unescape(v.doc.scratch[:0], content)
	v.doc.scratch = content
	if !ok {
		v.doc.broken = true
	}
	return content
}
