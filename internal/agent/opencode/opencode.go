// Package opencode reads the sessions of OpenCode, as written by versions 1.1.53,
// 1.18.33 and 2.2.5. There are three generations, all in its data folder:
//
//	before 1.2  storage/{session,message,part}/…/<id>.json (files.go)
//	1.2 on      opencode.db, tables session, message and part (tables.go)
//	2           the same file, tables session_v2, session_message and session_part
//
// Each copies the sessions of the one before and leaves them in place, so the
// newest copy is the one that is read. The JSON of a message and of its parts is
// nearly the same in all three (message.go). A seq is a message's position.
// The output of `opencode export` is read too (export.go).
//
// The database also holds credentials. No table but those six is ever read.
package opencode

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/sqlview"
	"archie/internal/transcript"
)

const name = "opencode"

// Agent is OpenCode.
type Agent struct{}

// Name implements agent.Agent.
func (Agent) Name() string { return name }

// Label implements agent.Agent.
func (Agent) Label() string { return "OpenCode" }

// Roots implements agent.Agent. Kilo is a fork that writes the same tables.
func (Agent) Roots(env paths.Env) []string {
	return append(rootsOf(env, "opencode", "OPENCODE_DB"), disk.Existing(rootsOf(env, "kilo", "KILO_DB")...)...)
}

// rootsOf returns a program's data folder, and the database that a variable puts elsewhere.
func rootsOf(env paths.Env, program, variable string) (roots []string) {
	data := env.XDG("XDG_DATA_HOME", ".local", "share")
	if data != "" {
		data = filepath.Join(data, program)
		roots = append(roots, data)
	}
	if file := env.Getenv(variable); file != "" && file != ":memory:" {
		env.Dir = data // where the program starts a relative path from
		roots = append(roots, env.Abs(file))
	}
	return roots
}

// programOf returns the program that a database is named after, or "": opencode.db, kilo-beta.db.
func programOf(path string) string {
	stem, isDatabase := strings.CutSuffix(filepath.Base(path), ".db")
	if program, _, _ := strings.Cut(stem, "-"); isDatabase && (program == "opencode" || program == "kilo") {
		return program
	}
	return ""
}

// Databases implements agent.Store.
func (Agent) Databases(root string) (databases []string) {
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return []string{root}
	}
	for _, file := range disk.Files(root, 0, func(file string) bool { return programOf(file) != "" }) {
		databases = append(databases, file.Path)
	}
	return databases
}

// List implements agent.Agent.
func (a Agent) List(root string) (refs []transcript.Ref) {
	imported := map[string]bool{}
	for _, database := range a.Databases(root) {
		headers, _ := listDatabase(database, false) // what cannot be listed is passed over
		for _, header := range headers {
			refs, imported[header.ID] = append(refs, header.Ref), true
		}
	}
	return append(refs, listFiles(root, imported)...)
}

// Recognises implements agent.Agent. Whether a database is OpenCode's shows once it is open.
func (Agent) Recognises(head []byte) agent.Match {
	if sqlview.StartsDatabase(head) {
		return agent.Possible
	}
	if _, _, exported := exportIn(head); exported {
		return agent.Certain
	}
	return agent.StartsWith(head, func(record jsonl.Record) bool { return isSessionFile(record.Object) })
}

// Sessions implements agent.Store.
func (Agent) Sessions(path string) ([]transcript.Header, error) {
	switch database, err := sqlview.IsDatabase(path); {
	case err != nil:
		return nil, err
	case database:
		return listDatabase(path, true)
	}
	c, _, err := readSessionFile(path)
	return []transcript.Header{c.Header}, err
}

var errGone = errors.New("the session is no longer in it")

// Peek implements agent.Agent.
func (a Agent) Peek(source agent.Source) (transcript.Header, error) {
	headers, err := a.Sessions(source.Path)
	if err != nil {
		return transcript.Header{}, err
	}
	if i := slices.IndexFunc(headers, func(h transcript.Header) bool { return h.ID == source.ID }); i >= 0 {
		return headers[i], nil
	}
	return transcript.Header{}, errGone
}

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	c, err := readConversation(source)
	if err != nil {
		return nil, err
	}
	session := c.session()
	source.Agent, source.ID = name, session.ID
	session.Ref = source.Ref
	return session, nil
}

func readConversation(source agent.Source) (conversation, error) {
	if source.Stream != nil {
		return readStream(source)
	}
	switch database, err := sqlview.IsDatabase(source.Path); {
	case err != nil:
		return conversation{}, err
	case database:
		return readDatabase(source.Path, source.ID)
	}
	return readFiles(source.Path)
}

// Current implements agent.Host. Only OpenCode 2 says which session it is.
func (Agent) Current(env paths.Env) string { return env.Getenv("OPENCODE_SESSION_ID") }

// Calling implements agent.Caller. Only OpenCode 2 names the session in each call.
func (Agent) Calling(call agent.Call, _ paths.Env) (string, bool) {
	id := call.Meta["ai.opencode/sessionID"]
	return id, id != ""
}

// Resume implements agent.Resumer.
func (Agent) Resume(session transcript.Header) []string {
	return []string{cmp.Or(programOf(session.Path), "opencode"), "-s", session.ID}
}

// WatchPaths implements agent.MultiFile: a database's log, or else the folder of
// a session's messages and what was last written in it.
func (Agent) WatchPaths(session transcript.Ref) []string {
	if !isJSON(session.Path) {
		return sqlview.WatchPaths(session.Path)
	}
	const mayBeRunning = 4 // messages: a reply, and prompts queued behind it
	storage := filepath.Dir(filepath.Dir(filepath.Dir(session.Path)))
	files := []string{filepath.Join(storage, "message", session.ID)}
	messages := disk.Files(files[0], 0, isJSON)
	slices.SortFunc(messages, func(a, b transcript.Ref) int { return b.Modified.Compare(a.Modified) })
	for _, message := range messages[:min(len(messages), mayBeRunning)] {
		files = append(files, message.Path, filepath.Join(storage, "part", disk.Stem(message.Path)))
	}
	return files
}
