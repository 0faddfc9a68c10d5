package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"archie/internal/sessions"
	"archie/internal/transcript"
)

// A corpus is a folder:
//
//	SOURCES.tsv                a row for each session: its "session", "repo", and maybe "agent" and "part"
//	sessions/SESSION.jsonl.gz  its transcript
//	labels.jsonl               a label a line

// session is a transcript with its labels.
type session struct {
	*transcript.Session
	author  string
	labels  []label
	written map[int][]string // by line: its paragraphs, once they are needed
}

// label says what became of one question.
type label struct {
	Session  string   `json:"session"`
	Lines    []int    `json:"lines"` // those that carry its prompt
	Question string   `json:"question"`
	Kind     string   `json:"kind"`    // "info", "request" or "junk"
	Status   string   `json:"status"`  // "answered", "flagged", "none" or "skipped"
	Answers  [][2]int `json:"answers"` // the line and the paragraph of each place that holds the answer
	Buried   bool     `json:"buried"`  // it is answered, but not in its turn's last message
	MidTurn  bool     `json:"mid_turn"`

	planted bool
}

// readCorpus returns a corpus's sessions. It opens none of the "check" part, which is kept
// for an honest estimate, and none of Cursor's, whose lines do not show how a turn went.
func readCorpus(folder string) (all []session, err error) {
	sources, err := readTable(filepath.Join(folder, "SOURCES.tsv"))
	if err != nil {
		return nil, err
	}
	labels, err := readLabels(filepath.Join(folder, "labels.jsonl"))
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if source["part"] == "check" || source["agent"] == "cursor" {
			continue
		}
		path := filepath.Join(folder, "sessions", source["session"]+".jsonl.gz")
		read, err := readTranscript(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		author, _, _ := strings.Cut(source["repo"], "/")
		all = append(all, session{read, author, labels[source["session"]], map[int][]string{}})
	}
	return all, nil
}

// readTable returns the rows of a tab-separated file, each by its columns' names.
func readTable(path string) (rows []map[string]string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	table := csv.NewReader(bytes.NewReader(data))
	table.Comma = '\t'
	records, err := table.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i := 1; i < len(records); i++ {
		row := map[string]string{}
		for column, name := range records[0] {
			row[name] = records[i][column]
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// readLabels returns the labels of each session, without the junk.
func readLabels(path string) (map[string][]label, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	labels := map[string][]label{}
	for lines := json.NewDecoder(bytes.NewReader(data)); ; {
		var l label
		if err := lines.Decode(&l); errors.Is(err, io.EOF) {
			return labels, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if len(l.Lines) == 0 {
			return nil, fmt.Errorf("%s: a label of session %q has no lines", path, l.Session)
		}
		if l.Kind != "junk" {
			labels[l.Session] = append(labels[l.Session], l)
		}
	}
}

func readTranscript(path string) (*transcript.Session, error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lines, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	finder := sessions.Finder{Agents: sessions.Agents(), Stdin: lines}
	found, err := finder.Resolve(sessions.Selector{Session: "-", Paths: true})
	if err != nil {
		return nil, err
	}
	return finder.Read(found.Source)
}
