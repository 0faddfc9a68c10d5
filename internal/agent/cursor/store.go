package cursor

// The command line keeps each chat in chats/<hash>/<id>/store.db. The row '0' of its table meta is JSON in
// hex, and names the root among its blobs. Those are protobuf, and name one another by their SHA-256:
//
//	root    8 a turn's link, 9 the folder's URI
//	turn    1.1 the prompt's link, 1.2 a step's link
//	prompt  1 text, 18 its link where it is kept apart, 5 nobody typed it, 24 typed mid-turn, 25 time
//	step    1 a reply (1 text, 2 time), 2 a tool call (a field for each tool), 3 reasoning
//
// A seq is a position among the prompts and steps.

import (
	"cmp"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/agent/editor"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/sqlview"
	"archie/internal/transcript"
)

const storeFile = "store.db"

// storesBeside finds the command line's databases for the chats that have no transcript in a root.
func storesBeside(root string, transcripts []transcript.Ref) (stores []string) {
	if filepath.Base(root) != "projects" {
		return nil
	}
	known := map[string]bool{}
	for _, ref := range transcripts {
		known[ref.ID] = true
	}
	for _, folder := range commandLineFolders(filepath.Dir(root)) {
		for _, chat := range disk.Entries(folder) {
			if !known[chat.Name()] {
				stores = append(stores, disk.Existing(filepath.Join(folder, chat.Name(), storeFile))...)
			}
		}
	}
	return stores
}

// isStore goes by a database's name, and by its tables where it has been renamed.
func isStore(path string) (found bool) {
	if file := filepath.Base(path); file == storeFile || file == databaseFile {
		return file == storeFile
	}
	err := sqlview.Read(path, func(tx *sql.Tx) (err error) {
		found, err = hasTable(tx, "blobs")
		return err
	})
	return found && err == nil
}

// storeSessions returns the one chat in a store, unless nothing has been said in it.
func storeSessions(path string) (headers []transcript.Header, err error) {
	err = viewStore(path, func(s *store) {
		headers = nil // a view can be run again
		if len(s.root.all(8)) > 0 {
			headers = []transcript.Header{s.Header}
		}
	})
	return headers, err
}

func readStore(path string) (session *transcript.Session, err error) {
	err = viewStore(path, func(s *store) {
		for _, link := range s.root.all(8) {
			if !s.Subagent {
				s.addTurn(s.blob(link).get(1))
			}
		}
		session = &transcript.Session{Header: s.Header, Events: s.Events, Damage: s.damage}
		session.Title = s.OwnTitle(s.Title)
	})
	return session, err
}

// store is one chat while it is being read.
type store struct {
	transcript.Header
	agent.Log
	tx     *sql.Tx
	root   proto
	seq    int // of the last prompt or step
	damage transcript.Damage
	err    error // the first query that failed
}

func viewStore(path string, read func(*store)) error {
	return view(path, "blobs", func(tx *sql.Tx) error {
		s := &store{tx: tx}
		if err := s.open(path); err != nil {
			return fmt.Errorf("the chat cannot be read: %w", err)
		}
		read(s)
		return s.err
	})
}

// open reads the chat's header and root.
func (s *store) open(path string) error {
	var encoded string
	if err := s.tx.QueryRow(`SELECT coalesce((SELECT value FROM meta WHERE key = '0'), '')`).Scan(&encoded); err != nil {
		return err
	}
	data, badMeta := hex.DecodeString(encoded)
	meta, _ := jsonl.Parse(data)
	link, badLink := hex.DecodeString(meta.Get("latestRootBlobId").String())
	if len(link) > 0 {
		s.root = s.blob(link)
	}
	if badMeta != nil || badLink != nil || len(link) > 0 && s.root == nil {
		return cmp.Or(s.err, errors.New("its list of turns is missing or not valid"))
	}
	file, log := paths.StampOf(path), paths.StampOf(path+"-wal")
	s.Ref = transcript.Ref{
		Agent: name, ID: cmp.Or(meta.Get("agentId").String(), filepath.Base(filepath.Dir(path))), Path: path,
		Modified: time.Unix(0, max(file.Modified, log.Modified)), Revision: int64(crc32.ChecksumIEEE(link)), Fallback: true,
	}
	s.Dir, s.Title = aboutStore(filepath.Dir(path))
	s.Dir = cmp.Or(s.Dir, editor.FolderOf(s.root.get(9).text()))
	if named := meta.Get("name").String(); named != "New Agent" {
		s.Title = cmp.Or(s.Title, named)
	}
	s.Subagent = meta.Get("subagentInfo").Exists()
	return nil
}

// data returns the bytes that a link leads to, or nil.
func (s *store) data(link proto) (data []byte) {
	err := s.tx.QueryRow(`SELECT data FROM blobs WHERE id = ?`, hex.EncodeToString(link)).Scan(&data)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		s.damage.Add(max(s.seq, 1), "a part of the chat is missing")
	case err != nil:
		s.err = cmp.Or(s.err, err)
	case data == nil:
		return []byte{}
	}
	return data
}

// blob is data for a message.
func (s *store) blob(link proto) proto {
	message := proto(s.data(link))
	if message.malformed() {
		s.damage.Add(max(s.seq, 1), "not a valid message")
	}
	return message
}

// addTurn takes nil for a turn that was only a shell command of the person's.
func (s *store) addTurn(turn proto) {
	if turn == nil {
		return
	}
	s.seq++
	prompt := s.blob(turn.get(1))
	text := prompt.get(1).text()
	if apart := prompt.get(18); len(apart) > 0 {
		text = proto(s.data(apart)).text()
	}
	event := promptOf(strings.TrimSpace(text), prompt.get(5).number() != 0)
	if event.Kind == transcript.Prompt && prompt.get(24).number() != 0 {
		event.Kind = transcript.Steer
	}
	at := transcript.Event{Seq: s.seq, Time: timeIn(prompt.get(25))}
	s.Add(at, event)
	for _, link := range turn.all(2) {
		s.seq++
		step := s.blob(link)
		at.Seq, at.Time = s.seq, cmp.Or(timeIn(step.get(1, 2)), at.Time)
		s.Add(at, transcript.Event{Kind: transcript.Reply, Text: strings.TrimSpace(step.get(1, 1).text())})
		if call := step.get(2); call != nil {
			s.Settle(transcript.Preamble)
			s.Add(at, storedCall(fmt.Sprint(s.seq), call)...)
		}
	}
}

func timeIn(field proto) time.Time {
	if field.number() <= 0 {
		return time.Time{}
	}
	return time.UnixMilli(field.number()).UTC()
}

// storedCall reads a tool call. Each tool has its arguments in 1, and the command, path or plan is the first of them.
func storedCall(id string, call proto) []transcript.Event {
	const shell, remove, read, edit, plan, form = 1, 3, 8, 12, 17, 23
	argument := func(tool int) string { return call.get(tool, 1, 1).text() }
	switch {
	case argument(plan) != "":
		return []transcript.Event{agent.Plan(argument(plan))}
	case call.get(form, 1, 2) != nil:
		return storedForm(id, call.get(form))
	}
	actions := slices.Concat(agent.Ran(argument(shell)), agent.Did(transcript.Read, argument(read)), agent.Did(transcript.Edit, argument(edit), argument(remove)))
	return []transcript.Event{{Kind: transcript.ToolCall, Link: id, Actions: actions}}
}

// storedForm reads questions, 1.2 (1 id, 2 text, 3 an option's id and label), and
// then answers, 2.1.1 (1 the question's id, 2 an option's id, 3 the person's words).
func storedForm(id string, call proto) (events []transcript.Event) {
	labels := map[string]string{}
	for _, question := range call.get(1).all(2) {
		form := transcript.Event{Kind: transcript.Form, Link: id + " " + question.get(1).text(), Text: question.get(2).text()}
		for _, option := range question.all(3) {
			labels[form.Link+" "+option.get(1).text()] = option.get(2).text()
			form.Options = append(form.Options, option.get(2).text())
		}
		events = append(events, form)
	}
	for _, answer := range call.get(2, 1).all(1) {
		link := id + " " + answer.get(1).text()
		var texts []string
		for _, option := range answer.all(2) {
			texts = append(texts, cmp.Or(labels[link+" "+option.text()], option.text()))
		}
		if own := answer.get(3).text(); own != "" {
			texts = append(texts, own)
		}
		events = append(events, transcript.Event{Kind: transcript.Choice, Link: link, Text: strings.Join(texts, ", ")})
	}
	return events
}
