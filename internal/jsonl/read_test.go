package jsonl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"archie/internal/transcript"
)

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rawStream is data as it is, from a pipe or as a file that can be read again.
func rawStream(data []byte, asFile bool) *Stream {
	source := bytes.NewReader(data)
	if asFile {
		return &Stream{source: source, file: source}
	}
	return &Stream{source: source}
}

// readAll opens every value of every record.
func readAll(t rapid.TB, s *Stream, maxLine, size int) (records []found, damage transcript.Damage) {
	t.Helper()
	damage, err := read(&chunker{stream: s, maxLine: maxLine}, size, func(record Record) func(int) {
		spelt := spellObject(record.Object)
		return func(seq int) { records = append(records, found{seq, spelt}) }
	})
	must(t, err)
	return records, damage
}

// names reads records of the form {"n":"a"} as "1a 2b", with a "?" after a doubtful one.
func names(t *testing.T, s *Stream, maxLine, size int) (string, transcript.Damage) {
	t.Helper()
	var got []string
	damage, err := read(&chunker{stream: s, maxLine: maxLine}, size, func(record Record) func(int) {
		name := record.Get("n").String()
		if record.Doubtful {
			name += "?"
		}
		return func(seq int) { got = append(got, fmt.Sprint(seq, name)) }
	})
	must(t, err)
	return strings.Join(got, " "), damage
}

const a, b, c = `{"n":"a"}`, `{"n":"b"}`, `{"n":"c"}`

func nested(depth int) string {
	return `{"n":"b","x":` + strings.Repeat("[", depth-1) + strings.Repeat("]", depth-1) + "}"
}

func TestALineBetweenTwoGoodOnes(t *testing.T) {
	for name, row := range map[string]struct{ line, want, fault string }{
		"blank":                      {" \t\r", "", ""},
		"only NULs":                  {"\x00\x00", "", ""},
		"NULs around a record":       {"\x00\x00" + b + "\x00\x00", "2b ", ""},
		"a mark from a joined file":  {byteOrderMark + b, "2b ", ""},
		"a lost line break":          {b + b, "2b 2b ", ""},
		"a bare CR":                  {b + "\r" + b, "2b 2b ", bareCR},
		"NULs between two":           {b + "\x00" + b, "2b 2b ", ""},
		"cut in a string":            {`{"n":"cu` + b, "2b ", cutShort},
		"cut in an escape":           {`{"n":"cu\` + b, "2b ", cutShort},
		"cut, NULs, two more":        {`{"n":"cu` + "\x00" + b + b, "2b 2b ", cutShort},
		"cut where a value starts":   {`{"data":` + b, "2b? ", cutShort},
		"whole, then cut":            {b + `{"n":"cu`, "2b ", cutShort},
		"the end of one, NULs, one":  {`ut"}` + "\x00" + b, "2b ", notObject},
		"cut alone":                  {`{"n":"cu`, "", cutShort},
		"text":                       {"// a comment", "", notObject},
		"a log line with an object":  {"INFO " + b, "", notObject},
		"an array":                   {"[" + b + "]", "", notObject},
		"a bad escape that is read":  {`{"n":"\x"}`, "", notValid},
		"bad JSON that is not read":  {`{"n":"b","x":{oops,"\x"}}`, "2b ", ""},
		"nesting at the limit":       {nested(MaxDepth), "2b ", ""},
		"nesting beyond it":          {nested(MaxDepth + 1), "", overDeep},
		"too many keys":              {"{" + strings.Repeat(`"":0,`, maxKeys) + `"n":"b"}`, "", overWide},
		"a lone surrogate, bad byte": {`{"n":"\udc00` + "\xff" + `"}`, "2\uFFFD\uFFFD ", ""},
	} {
		got, damage := names(t, rawStream([]byte(a+"\n"+row.line+"\n"+c+"\n"), true), MaxLine, chunkSize)
		var want transcript.Damage
		if row.fault != "" {
			want.Add(2, row.fault)
		}
		if got != "1a "+row.want+"3c" || damage != want {
			t.Errorf("%s: got %q with damage %v", name, got, damage)
		}
	}
}

func TestDamageIsCountedAcrossChunks(t *testing.T) {
	s := rawStream([]byte(strings.Repeat(a+"\n", 10)+"{\n"+strings.Repeat("x\n", 99)), true)
	if _, damage := names(t, s, MaxLine, 32); damage != (transcript.Damage{Lines: 100, First: 11, Cause: cutShort}) {
		t.Errorf("got %v", damage)
	}
}

func TestAHalfWrittenLastLineIsNotDamage(t *testing.T) {
	const last = `{"n":"b","data":{"n":"inner"},"list":[{"n":"x"},{"n":"y\"}"}],"z":true}`
	for cut := range len(last) + 1 {
		want := "1a"
		if cut == len(last) {
			want = "1a 2b"
		}
		if got, damage := names(t, rawStream([]byte(a+"\n"+last[:cut]), true), MaxLine, chunkSize); got != want || damage.Lines > 0 {
			t.Errorf("%s gave %q with damage %v", last[:cut], got, damage)
		}
	}
}

func TestTheLimitOnALine(t *testing.T) {
	const limit = 1000
	padded := func(size int) string { return strings.Repeat(" ", size-len(b)) + b }
	for _, asFile := range []bool{false, true} {
		for _, row := range []struct {
			rest, want string
			damage     transcript.Damage
		}{
			{padded(limit) + "\n" + c, "1a 2b 3c", transcript.Damage{}},
			{padded(limit), "1a 2b", transcript.Damage{}},
			{padded(limit+1) + "\n" + c, "1a 3c", transcript.Damage{Lines: 1, First: 2, Cause: overLong}},
			{padded(9 * limit), "1a", transcript.Damage{Lines: 1, First: 2, Cause: overLong}},
		} {
			if got, damage := names(t, rawStream([]byte(a+"\n"+row.rest), asFile), limit, 64); got != row.want || damage != row.damage {
				t.Errorf("%d bytes gave %q with damage %v", len(row.rest), got, damage)
			}
		}
	}
}

func fileOf(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func open(t *testing.T, path string) *Stream {
	s, err := Open(path)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func TestALineOf100MB(t *testing.T) {
	path := fileOf(t, a+"\n"+`{"image":"`+strings.Repeat("x", 100e6)+`","n":"b"}`+"\n"+c+"\n")
	if got, damage := names(t, open(t, path), MaxLine, chunkSize); got != "1a 2b 3c" || damage.Lines > 0 {
		t.Errorf("got %q with damage %v", got, damage)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, damage := names(t, open(t, path), 99e6, chunkSize)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; got != "1a 3c" || damage.First != 2 || allocated > 10e6 {
		t.Errorf("beyond the limit: got %q with damage %v, and allocated %d bytes", got, damage, allocated)
	}
}

func TestAFileThatChangesWhileRead(t *testing.T) {
	const lines = 2000
	content := strings.Repeat(a+"\n"+`{"pad":"`+strings.Repeat("x", 100)+`"}`+"\n", lines/2)
	for name, row := range map[string]struct {
		change func(path string) error
		want   int
	}{
		"grows":    {func(path string) error { return appendTo(path, b+"\n"+`{"n":"ha`) }, lines + 1},
		"shrinks":  {func(path string) error { return os.Truncate(path, int64(len(content)/2+50)) }, lines/2 + 1},
		"vanishes": {os.Remove, lines},
	} {
		t.Run(name, func(t *testing.T) {
			if runtime.GOOS == "windows" && name == "vanishes" {
				t.Skip("an open file cannot be removed")
			}
			path, records := fileOf(t, content), 0
			change := sync.OnceValue(func() error { return row.change(path) })
			damage, err := read(&chunker{stream: open(t, path), maxLine: MaxLine}, 64, func(Record) func(int) {
				_ = change() // checked below
				return func(int) { records++ }
			})
			if must(t, errors.Join(err, change())); records != row.want || damage.Lines > 0 {
				t.Errorf("got %d records with damage %v, want %d", records, damage, row.want)
			}
		})
	}
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func TestRecordsAreUsedInOrderOnManyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	var lines, want []string
	for i := 1; i <= 5000; i++ {
		lines, want = append(lines, fmt.Sprintf(`{"n":":%d"}`, i)), append(want, fmt.Sprintf("%d:%[1]d", i))
	}
	if got, _ := names(t, rawStream([]byte(strings.Join(lines, "\n")), true), MaxLine, 40); !slices.Equal(strings.Fields(got), want) {
		t.Errorf("got %s", got)
	}
}

func TestAFailedReadIsAnError(t *testing.T) {
	failure := errors.New("input/output error")
	s := &Stream{source: io.MultiReader(strings.NewReader(a+"\n"), iotest.ErrReader(failure))}
	if _, err := Read(s, func(Record) func(int) { return nil }); !errors.Is(err, failure) || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}

// badStart is a file whose first byte cannot be read.
type badStart struct{ *strings.Reader }

func (f badStart) ReadAt(p []byte, offset int64) (int, error) {
	if offset == 0 {
		return 0, os.ErrDeadlineExceeded
	}
	return f.Reader.ReadAt(p, offset)
}

func TestAChunkThatCannotBeFetchedIsAnError(t *testing.T) {
	file := badStart{strings.NewReader(strings.Repeat(a+"\n", chunkSize))}
	if _, err := Read(&Stream{source: file, file: file}, func(Record) func(int) { return nil }); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicIsAnError(t *testing.T) {
	for _, decode := range []Decoder{
		func(Record) func(int) { panic("oops") },
		func(Record) func(int) { return func(int) { panic("oops") } },
	} {
		chunks := &chunker{stream: rawStream([]byte(strings.Repeat(a+"\n", 100)), true), maxLine: MaxLine}
		if _, err := read(chunks, 32, decode); err == nil || !strings.Contains(err.Error(), "oops") {
			t.Errorf("got %v", err)
		}
	}
}

func TestPeekReadsLittle(t *testing.T) {
	s := rawStream([]byte("damage\n"+a+"\n"+strings.Repeat(b+"\n", 10_000)), true)
	first := ""
	for record := range Peek(s) {
		first = record.Get("n").String()
		break
	}
	if first != "a" || s.offset > peekSize {
		t.Errorf("got %q from %d bytes", first, s.offset)
	}
}
