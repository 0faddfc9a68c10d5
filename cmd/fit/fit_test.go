package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var topics = strings.Fields("refunds coupons invoices avatars sessions webhooks backups reviews baskets parcels")

// habit is where an invented author's assistant puts its answers.
type habit int

const (
	answersLast  habit = 4 // the line of a turn that holds the answer
	answersFirst habit = 2
)

// writeCorpus invents a session for each author, with a question on each topic. A turn is a
// prompt, a message, a tool call and a closing message. The label alone says which message answers.
func writeCorpus(t *testing.T, authors map[string]habit) (folder string) {
	t.Helper()
	folder = t.TempDir()
	sources, labels := "session\trepo\tpart\nunread\tnobody/shop\tcheck\n", new(bytes.Buffer)
	for author, answering := range authors {
		sources += fmt.Sprintf("%s\t%s/shop\ttune\n", author, author)
		var lines bytes.Buffer
		for n, topic := range topics {
			question := fmt.Sprintf("Where does the shop keep its %s?", topic)
			for i, step := range [][2]string{
				{"user", fmt.Sprintf(`%q`, question)},
				{"assistant", fmt.Sprintf(`[{"type":"text","text":"The %s are in a table of the main database. Let me tidy up."}]`, topic)},
				{"assistant", `[{"type":"tool_use","id":"t","name":"Bash","input":{}}]`},
				{"assistant", `[{"type":"text","text":"A bucket holds them, and is copied each night to a second region."}]`},
			} {
				fmt.Fprintf(&lines, `{"type":%q,"sessionId":%q,"uuid":"%d-%d","message":{"role":%[1]q,"content":%[5]s}}`+"\n", step[0], author, n, i, step[1])
			}
			l := label{Session: author, Lines: []int{4*n + 1}, Question: question, Kind: "info", Status: "answered", Answers: [][2]int{{4*n + int(answering), 1}}}
			must(t, json.NewEncoder(labels).Encode(l))
		}
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := lines.WriteTo(packer)
		must(t, err)
		must(t, packer.Close())
		must(t, os.MkdirAll(filepath.Join(folder, "sessions"), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, "sessions", author+".jsonl.gz"), packed.Bytes(), 0o600))
	}
	must(t, os.WriteFile(filepath.Join(folder, "SOURCES.tsv"), []byte(sources), 0o600))
	must(t, os.WriteFile(filepath.Join(folder, "labels.jsonl"), labels.Bytes(), 0o600))
	return folder
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// optionsFor fits an invented corpus into a scratch file.
func optionsFor(t *testing.T, authors map[string]habit) options {
	t.Helper()
	return options{corpora: []string{writeCorpus(t, authors)}, table: filepath.Join(t.TempDir(), "weights.go")}
}

func TestAnAuthorIsScoredByTheOthersFit(t *testing.T) {
	for _, c := range []struct {
		authors               map[string]habit
		crossValidated, asFit string
	}{
		{map[string]habit{"a": answersFirst, "b": answersFirst}, "100.0", "100.0"},
		{map[string]habit{"a": answersLast, "b": answersLast}, "100.0", "100.0"},
		{map[string]habit{"a": answersFirst, "b": answersLast}, "0.0", "50.0"},
	} {
		var report strings.Builder
		must(t, run(optionsFor(t, c.authors), &report))
		row := strings.Fields(regexp.MustCompile(`(?m)^pointer .*`).FindString(report.String()))
		if want := []string{c.crossValidated, "(20)", c.asFit, "(20)"}; !slices.Equal(row[3:7], want) {
			t.Errorf("%v: got %v, want %v", c.authors, row[3:7], want)
		}
	}
}

func TestTheSameCorpusGivesTheSameTable(t *testing.T) {
	o := optionsFor(t, map[string]habit{"a": answersFirst, "b": answersFirst, "c": answersLast})
	must(t, run(o, io.Discard))
	o.check = true
	must(t, run(o, io.Discard))

	o.corpora = []string{writeCorpus(t, map[string]habit{"a": answersLast, "b": answersLast})}
	for range 2 { // a check writes nothing
		if err := run(o, io.Discard); err == nil || !strings.Contains(err.Error(), "out of date") {
			t.Errorf("another corpus gave %v", err)
		}
	}
}

func TestASignalEarnsOnlyWhereItTellsOptionsApart(t *testing.T) {
	o := optionsFor(t, map[string]habit{"a": answersFirst, "b": answersFirst})
	o.signals = true
	var report strings.Builder
	must(t, run(o, &report))
	for _, row := range []string{`already_said +-[1-9]\d* +\d`, `shared_words +[1-9]\d* +\d`, `overtaken +0 +-?0\.0`} {
		if !regexp.MustCompile(row).MatchString(report.String()) {
			t.Errorf("no row %s in\n%s", row, &report)
		}
	}
}

func TestAQuestionIsPlantedWellBeforeItWasAsked(t *testing.T) {
	sessions, err := readCorpus(writeCorpus(t, map[string]habit{"a": answersLast}))
	must(t, err)
	s := sessions[0]
	before := slices.Clone(s.Events)
	planted := s.planted(1).examples()
	if len(planted) == 0 {
		t.Fatal("nothing was planted")
	}
	for _, e := range planted {
		asked := s.labels[slices.IndexFunc(s.labels, func(l label) bool { return l.Question == e.label.Question })]
		if turns := (asked.Lines[0] - e.Lines[0]) / 4; turns < turnsApart || e.answered() {
			t.Errorf("%q is %s, %d turns before it was asked", asked.Question, e.Status, turns)
		}
	}
	if !reflect.DeepEqual(s.Events, before) {
		t.Error("planting changed the session itself")
	}
}

func TestSolveFindsTheOdds(t *testing.T) {
	// The first signal is right three times in four, and the second once in five.
	var choices []choice
	for _, c := range []struct {
		strengths []float64
		right     bool
		times     float64
	}{{[]float64{1, 0}, true, 3}, {[]float64{1, 0}, false, 1}, {[]float64{0, 1}, true, 1}, {[]float64{0, 1}, false, 4}} {
		choices = append(choices, choice{[][]float64{c.strengths, {0, 0}}, []bool{c.right, !c.right}, c.times})
	}
	weights := solve(choices, []float64{0, 0}, []float64{1e-9, 1e-9})
	for i, odds := range []float64{3, 0.25} {
		if got := math.Exp(weights[i]); math.Abs(got-odds) > 0.01 {
			t.Errorf("signal %d has odds of %.3f, want %v", i, got, odds)
		}
	}
}

func TestBadCorporaAreNamed(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"SOURCES.tsv", "session\trepo\na\ta/shop\n", "two authors or more"},
		{"SOURCES.tsv", "session\trepo\na\n", "SOURCES.tsv: record on line 2"},
		{"SOURCES.tsv", "session\trepo\ngone\ta/shop\n", "gone.jsonl.gz"},
		{"labels.jsonl", "{", "labels.jsonl: unexpected EOF"},
		{"labels.jsonl", `{"session":"a","kind":"info","question":"Why?"}`, `labels.jsonl: a label of session "a" has no lines`},
		{"sessions/a.jsonl.gz", "this is not packed", "a.jsonl.gz: gzip: invalid header"},
	} {
		o := optionsFor(t, map[string]habit{"a": answersLast, "b": answersLast})
		must(t, os.WriteFile(filepath.Join(o.corpora[0], c.file), []byte(c.text), 0o600))
		if err := run(o, io.Discard); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s of %q: got %v, want %s", c.file, c.text, err, c.want)
		}
	}
}
