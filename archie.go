// Package archie finds the questions in coding agents' sessions, each with a pointer to its answer.
// It needs no model and no network.
//
// [ReadAsks] reads one transcript. An [Archive] is all of a person's sessions, and has one method for
// each thing that the archie command can be asked: [Archive.Asks], [Archive.Recall], [Archive.Waiting] and so on.
//
// Text is masked unless a query asks for it raw, but it is still what a transcript said:
// escape it before it reaches a terminal, a shell or HTML.
//
// The result types are the command's JSON. Fields may be added, and none is ever renamed or removed.
// Lists are [], never null.
package archie

import (
	"cmp"
	"io"
	"os"
	"time"

	"archie/internal/index"
	"archie/internal/paths"
	"archie/internal/redact"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// Archive is one person's sessions: the transcripts that their agents write, and the index that outlives those.
// It keeps nothing open between calls, and is safe for concurrent use.
type Archive struct {
	Home   string                   // where the agents keep sessions, and archie its index; "" for nowhere
	Dir    string                   // the working folder, whose repository is the one at hand
	Getenv func(name string) string // for the variables that move those; nil for none
	Agent  string                   // where set, the one adapter whose sessions count, such as "claude_code"
	Stdin  io.Reader                // what the session "-" is read from
	Clock  func() time.Time         // nil for time.Now

	// Progress, where set, is told how far a refresh of the index has got.
	Progress func(done, total int)
}

// New returns the Archive of the person who runs this process.
func New() *Archive {
	// Without a home or a working folder, an absolute path can still be read.
	home, _ := os.UserHomeDir()
	dir, _ := os.Getwd()
	return &Archive{Home: home, Dir: dir, Getenv: os.Getenv, Stdin: os.Stdin}
}

// Now returns the time by the archive's clock.
func (a *Archive) Now() time.Time {
	if a.Clock == nil {
		return time.Now()
	}
	return a.Clock()
}

func (a *Archive) env() paths.Env {
	env := paths.Env{Home: a.Home, Dir: a.Dir, Getenv: a.Getenv}
	if env.Getenv == nil {
		env.Getenv = func(string) string { return "" }
	}
	return env
}

func (a *Archive) finder() *sessions.Finder {
	finder := sessions.NewFinder(a.env(), a.Agent)
	finder.Stdin = a.Stdin
	return finder
}

// Selector says which session is meant. The zero Selector is the one that this process runs inside, or else as Last.
type Selector struct {
	Session string // an id or a prefix of one; with Paths, also a transcript's path, or "-" for Stdin
	Last    bool   // the one at hand that was written most recently
	Paths   bool   // Session may name any file
}

// Method names a set of rules for finding questions and answers.
type Method string

// The methods.
const (
	RegexV2 Method = "regex_v2" // the default
	RegexV1 Method = "regex_v1" // a plain baseline, which never changes
)

// ParseMethod checks a method's name; "" is the default.
func ParseMethod(name string) (Method, error) {
	method, err := rules.ParseMethod(name)
	return Method(method), err
}

// View is how text is found and shown. The zero View is the default method, masked.
type View struct {
	Method Method
	Raw    bool // leave secrets unmasked. What only the index has stays masked, and nothing raw is stored
}

func (v View) method() rules.Method { return rules.Method(cmp.Or(v.Method, RegexV2)) }

// mask hides the secrets in text that comes from no event, such as a path.
func (a *Archive) mask(text string, view View) string {
	if view.Raw {
		return text
	}
	return redact.String(text, a.Home)
}

// Explain returns an error's message, masked.
func (a *Archive) Explain(err error) string { return a.mask(err.Error(), View{}) }

// useIndex runs use on the index, and puts its warnings in the receipt. Where the index proves corrupt, use runs twice.
func (a *Archive) useIndex(need index.Need, receipt *Receipt, use func(*index.Index) error) error {
	warnings, err := index.Use(a.finder(), need, func(x *index.Index) error {
		x.Progress = a.Progress
		return use(x)
	})
	for _, warning := range warnings {
		receipt.warn(a.mask(warning, View{}))
	}
	return err
}
