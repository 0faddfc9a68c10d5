package jsonl

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"archie/internal/seeded"
)

// These tests hold the fast path against encoding/json. Each side spells out all
// that it reads in a value, and on valid JSON the two spellings must be the same.

func spellPlainly(t rapid.TB, raw []byte) string {
	var err error
	var spelt string
	switch raw = bytes.TrimSpace(raw); raw[0] {
	case '{':
		var members map[string]json.RawMessage
		err = json.Unmarshal(raw, &members)
		for _, key := range slices.Sorted(maps.Keys(members)) {
			spelt += strconv.Quote(key) + ":" + spellPlainly(t, members[key]) + ","
		}
		spelt = "{" + spelt + "}"
	case '[':
		var items []json.RawMessage
		err = json.Unmarshal(raw, &items)
		for _, item := range items {
			spelt += spellPlainly(t, item) + ","
		}
		spelt = "[" + spelt + "]"
	case '"':
		err = json.Unmarshal(raw, &spelt)
		spelt = strconv.Quote(spelt)
	default:
		var whole int
		_ = json.Unmarshal(raw, &whole) // anything else stays 0
		spelt = fmt.Sprint(string(raw), string(raw) != "null", string(raw) == "true", whole)
	}
	if err != nil {
		t.Fatalf("%q: %v", raw, err)
	}
	return spelt
}

func spell(v Value) string {
	switch {
	case v.IsObject():
		return spellObject(v.Object())
	case v.IsArray():
		spelt := ""
		for item := range v.Items() {
			spelt += spell(item) + ","
		}
		return "[" + spelt + "]"
	case v.IsString():
		return strconv.Quote(v.String())
	}
	return fmt.Sprint(v.Literal(), v.Exists(), v.True(), v.Int())
}

func spellObject(o Object) string {
	members := maps.Collect(o.All())
	spelt := ""
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if !strings.Contains(key, "\uFFFD") { // which may stand for bytes that no lookup can name
			members[key] = o.Get(key)
		}
		spelt += strconv.Quote(key) + ":" + spell(members[key]) + ","
	}
	return "{" + spelt + "}"
}

// found is a record that was read, spelt out.
type found struct {
	seq   int
	spelt string
}

// readPlainly returns the lines that are valid objects, and whether all others are blank.
func readPlainly(t rapid.TB, data []byte) (records []found, clean bool) {
	clean = true
	for i, line := range bytes.Split(data, []byte("\n")) {
		if line = bytes.Trim(line, " \t\r"); json.Valid(line) && line[0] == '{' {
			records = append(records, found{i + 1, spellPlainly(t, line)})
		} else if len(line) > 0 {
			clean = false
		}
	}
	return records, clean
}

// checkAgainstPlain holds for any bytes: no valid line is lost or changed by the
// lines around it, nothing is added to a clean file, and chunks do not matter.
func checkAgainstPlain(t rapid.TB, data []byte, chunkSize int) {
	want, clean := readPlainly(t, data)
	got, damage := readAll(t, rawStream(data, false), MaxLine, len(data)+1)
	for _, record := range want {
		if !slices.Contains(got, record) {
			t.Fatalf("lost %v in %v", record, got)
		}
	}
	if clean && (len(got) != len(want) || damage.Lines > 0) {
		t.Fatalf("got %v with damage %v, want %v", got, damage, want)
	}
	for _, asFile := range []bool{false, true} {
		if again, same := readAll(t, rawStream(data, asFile), MaxLine, chunkSize); !slices.Equal(again, got) || same != damage {
			t.Fatalf("in chunks of %d got %v with damage %v, and whole %v with %v", chunkSize, again, same, got, damage)
		}
	}
}

// jsonText draws valid JSON with any spacing, repeated keys, every kind of
// escape, and strings that look like records or pass the lengths in skip.go.
type jsonText struct{ *rapid.T }

func (j jsonText) one(choices ...string) string { return rapid.SampledFrom(choices).Draw(j.T, "") }

func (j jsonText) several(most int, between string, draw func() string) string {
	parts := make([]string, rapid.IntRange(0, most).Draw(j.T, "count"))
	for i := range parts {
		parts[i] = draw()
	}
	return strings.Join(parts, between)
}

func (j jsonText) spaced(text string) string {
	return j.one("", "", " ", "\t\r ") + text + j.one("", "", " ")
}

func (j jsonText) text() string {
	return `"` + j.several(4, "", func() string {
		return j.one("a", "type", "é", "商🛒", "\xff", "{", "}", "[", "]", ",", ":", `\"`, `\\`, `\/\b\f\n\r\t`, `\u0061`, `\u0022`,
			`\ud83d`, `\ude00`, `{\"type\":\"user\"}`, strings.Repeat("x", shortString-3), strings.Repeat("y", longValue))
	}) + `"`
}

func (j jsonText) object(depth int) string {
	return "{" + j.spaced(j.several(4, ",", func() string { return j.spaced(j.text()) + ":" + j.value(depth-1) })) + "}"
}

func (j jsonText) value(depth int) string {
	switch kind := j.one("text", "literal", "object", "array"); {
	case kind == "object" && depth > 0:
		return j.spaced(j.object(depth))
	case kind == "array" && depth > 0:
		return j.spaced("[" + j.spaced(j.several(3, ",", func() string { return j.value(depth - 1) })) + "]")
	case kind == "literal":
		return j.spaced(j.one("null", "true", "false", "0", "-12", "1.5E+3"))
	}
	return j.spaced(j.text())
}

func TestValidLinesReadAsPlainly(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		j := jsonText{t}
		lines := j.several(5, j.one("\n", "\r\n", "\n\n"), func() string { return j.spaced(j.object(4)) })
		if _, clean := readPlainly(t, []byte(lines)); !clean {
			t.Fatalf("drew invalid JSON: %q", lines)
		}
		checkAgainstPlain(t, []byte(lines+j.one("", "\n")), rapid.IntRange(1, 600).Draw(t, "chunk"))
	})
}

func TestHasPrefixAsPlainly(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		j := jsonText{t}
		value, other := ValueOf([]byte(j.text())), ValueOf([]byte(j.text())).String()
		for _, text := range []string{value.String(), other} {
			for end := range text {
				if prefix := text[:end]; !strings.Contains(prefix, "\uFFFD") && value.HasPrefix(prefix) != strings.HasPrefix(value.String(), prefix) {
					t.Fatalf("%s is wrong about %q", value.raw, prefix)
				}
			}
		}
	})
}

func TestAWholeRecordIsFoundAfterAnyCut(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		j := jsonText{t}
		first, second := j.object(3), `{"id":`+j.value(3)+`}`
		cut := first[:rapid.IntRange(1, len(first)-1).Draw(t, "cut")]
		got, damage := readAll(t, rawStream([]byte(cut+second+"\n"), false), MaxLine, chunkSize)
		if want := (found{1, spellPlainly(t, []byte(second))}); !slices.Contains(got, want) || damage.Lines != 1 {
			t.Fatalf("%q and then %q gave %v with damage %v", cut, second, got, damage)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"10000000000000000000",
		`{"type":"user","message":{"content":[{"text":"a\"b\\"},null,true,-1.5e3]}}` + "\n" + `{ "\u0061" : "\ud83d\ude00\ud800" }`,
		`{"a":{"b":"` + strings.Repeat(`x\"`, 100) + `"},"a":[]}` + "\r\n\n",
		"\x00{\"cu{\"a\":1}{\"b\":2}\x00\nno\n{\"a\":{\"b\":1}",
	} {
		f.Add([]byte(seed), uint8(7))
	}
	f.Fuzz(func(t *testing.T, data []byte, chunkSize uint8) {
		const longest = 2000 // spelling is quadratic in depth
		data = data[:min(len(data), longest)]
		checkAgainstPlain(t, data, int(chunkSize)+1)
		value := ValueOf(data)
		value.HasPrefix(string(data[:len(data)/8]))
		if when := value.Time(); !when.IsZero() && !inRange(when) {
			t.Errorf("the time %v has no spelling", when)
		}
		if got := spell(value); json.Valid(data) && got != spellPlainly(t, data) {
			t.Errorf("got %s, want %s", got, spellPlainly(t, data))
		}
	})
}

func TestAKeywordThatNoProgramWritesIsDamage(t *testing.T) {
	for word, broken := range map[string]bool{
		"user": false, "user.message": false, "toolCall": false, "step-start": false, "v2": false, "": false,
		"User": true, "user.": true, " user": true, "us er": true, "ｕser": true,
	} {
		object, _ := Parse([]byte(`{"type":"` + word + `"}`))
		if got := object.Get("type").Keyword(); got != word || object.Broken() != broken {
			t.Errorf("%q gave %q, broken %t", word, got, object.Broken())
		}
	}
}
