package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"archie/internal/digest"
	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/redact"
)

// A session is stored by difference. Each ask and message has a hash of all
// that is written for it, so a transcript that grew costs only its new rows.

// content is a record, with what storing it takes.
type content struct {
	*digest.Record
	hashes []int64  // of each message
	terms  []string // of each message, once they are needed
	words  map[string]*word
}

// word is what is worked out once for each different word of a session.
type word struct {
	stem string // with a space after it; "" for a small word
	in   int    // the last message that it was met in
}

func contentOf(record *digest.Record) *content {
	c := &content{record, make([]int64, len(record.Said)), make([]string, len(record.Said)), nil}
	for i, m := range record.Said {
		c.hashes[i] = hashOf(fmt.Sprintln(m.Seq, nanos(m.Time), m.ByUser), m.Text)
	}
	return c
}

// hashOf is only ever given text that is masked, so it gives no secret away.
func hashOf(texts ...string) int64 {
	hash := fnv.New64a()
	for _, text := range append(texts, strconv.Itoa(prose.SearchVersion)) {
		_, _ = io.WriteString(hash, text) // a hash cannot fail
	}
	return int64(hash.Sum64())
}

// hasAll reports whether the content has every one of some stored messages.
func (c *content) hasAll(stored storedRows) bool {
	for _, hash := range c.hashes {
		stored.take(hash)
	}
	return len(stored.keys()) == 0
}

// searchedLength is how many characters of a message are searched.
const searchedLength = 20_000

// termsOf returns the terms of the ith message, with spaces between them.
func (c *content) termsOf(i int) string {
	if i < 0 {
		return ""
	}
	if c.terms[i] != "" {
		return c.terms[i]
	}
	if c.words == nil {
		c.words = map[string]*word{}
	}
	var stems strings.Builder
	prose.EachSearchTerm(prose.Head(c.Said[i].Text, searchedLength), func(term string) {
		w := c.words[term]
		if w == nil {
			w = &word{in: -1}
			if !lang.IsStopWord(term) {
				w.stem = lang.Stem(term) + " "
			}
			c.words[term] = w
		}
		if w.in != i {
			w.in = i
			stems.WriteString(w.stem)
		}
	})
	c.terms[i] = stems.String()
	return c.terms[i]
}

// placeOf returns which message one side said at a seq, or -1.
func (c *content) placeOf(seq int, byUser bool) int {
	for i := c.From(seq); i < len(c.Said) && c.Said[i].Seq == seq; i++ {
		if c.Said[i].ByUser == byUser {
			return i
		}
	}
	return -1
}

// storedRows are the keys of a session's rows in one table, by their hashes.
type storedRows map[int64][]int64

func (w *writer) hashes(table string, session int64) storedRows {
	stored := storedRows{}
	w.fail(each(w.tx.QueryContext(w.ctx, `SELECT hash, key FROM `+table+` WHERE session = ?`, session))(func(rows *sql.Rows) error {
		var hash, key int64
		err := rows.Scan(&hash, &key)
		stored[hash] = append(stored[hash], key)
		return err
	}))
	return stored
}

// take reports whether there is a row with a hash, and leaves it out of keys from then on.
func (s storedRows) take(hash int64) bool {
	found := len(s[hash]) > 0
	if found {
		s[hash] = s[hash][1:]
	}
	return found
}

func (s storedRows) keys() []int64 {
	return slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(s))...)))
}

// put makes a session's rows those of some content. A session with no key is a new one.
func (w *writer) put(session *Session, c *content) {
	if session.key == 0 {
		session.key = w.insert("sessions", session.columns())
	} else {
		w.update("sessions", session.key, session.columns())
	}
	w.putContent(session.key, c)
}

func (w *writer) putContent(session int64, c *content) {
	w.putMessages(session, c)
	w.putAsks(session, c)
}

func (w *writer) putMessages(session int64, c *content) {
	stored, masked := w.hashes("messages", session), false
	var added []int
	for i, hash := range c.hashes {
		if !stored.take(hash) {
			added = append(added, i)
			masked = masked || redact.HasMask(c.Said[i].Text)
		}
	}
	for _, key := range stored.keys() {
		w.exec(`DELETE FROM said WHERE rowid = ?`, saidRow(session, key))
		w.exec(`DELETE FROM messages WHERE key = ?`, key)
	}
	if masked && len(stored.keys()) > 0 { // what goes may be the same text, from before its secret was known for one
		w.leftTraces()
	}
	for _, i := range added {
		key := w.insert("messages", append(messageColumns(&c.Said[i]), columns{{"session", session}, {"hash", c.hashes[i]}}...))
		if terms := c.termsOf(i); terms != "" {
			w.exec(`INSERT INTO said (rowid, terms) VALUES (?, ?)`, saidRow(session, key), terms)
		}
	}
}

// saidRow is a message's rowid in the table said. It tells the session, so a search needs no join.
func saidRow(session, message int64) int64 { return session<<32 | message }

// askRow is an ask with its place in a session's content.
type askRow struct {
	*digest.Ask
	hash           int64
	nth            int // among the asks at its seq
	prompt, answer int // the messages that it is in and points to, or -1
}

func (c *content) askRows() []askRow {
	rows := make([]askRow, len(c.Asks))
	for i := range rows {
		ask := &c.Asks[i]
		row := askRow{Ask: ask, prompt: c.placeOf(ask.Asked.Seq, ask.ByUser), answer: -1}
		if i > 0 && ask.Asked.Seq == c.Asks[i-1].Asked.Seq {
			row.nth = rows[i-1].nth + 1
		}
		if ask.Excerpt != "" {
			row.answer = c.placeOf(ask.Pointer.Seq, !ask.ByUser)
		}
		encoded, _ := json.Marshal(ask) // it has only text, numbers and times
		row.hash = hashOf(string(encoded), fmt.Sprintln(row.nth, c.hashAt(row.prompt), c.hashAt(row.answer)))
		rows[i] = row
	}
	return rows
}

func (c *content) hashAt(i int) int64 {
	if i < 0 {
		return 0
	}
	return c.hashes[i]
}

func (w *writer) putAsks(session int64, c *content) {
	stored := w.hashes("asks", session)
	added := slices.DeleteFunc(c.askRows(), func(row askRow) bool { return stored.take(row.hash) })
	for _, key := range stored.keys() {
		for field := range int64(fields) {
			w.exec(`DELETE FROM search WHERE rowid = ?`, key*fields+field)
		}
		w.exec(`DELETE FROM asks WHERE key = ?`, key)
	}
	for _, ask := range added {
		// A question keeps its small words, since it may have no others.
		question := prose.SearchTerms(ask.Context + " " + ask.Question)
		terms := [fields]string{
			inQuestion: joinedStems(question), inPrompt: c.termsOf(ask.prompt),
			inExcerpt: joinedStems(subject(prose.SearchTerms(ask.Excerpt))), inAnswer: c.termsOf(ask.answer),
		}
		key := w.insert("asks", append(askColumns(ask.Ask, cmp.Or(ask.UserReply, &digest.Reply{})), columns{
			{"session", session}, {"hash", ask.hash}, {"nth", ask.nth}, {"origin", c.origin(ask)}, {"terms", len(subject(question))},
		}...))
		for field, terms := range terms {
			if terms != "" {
				w.exec(`INSERT INTO search (rowid, terms) VALUES (?, ?)`, key*fields+int64(field), terms)
			}
		}
	}
}

// origin is the same for an ask and its copy in a fork, which has an id of its own.
func (c *content) origin(ask askRow) int64 {
	asked := ask.Asked
	said := fmt.Sprintln(c.Agent, nanos(asked.Time), ask.nth, ask.Question)
	// Some forks give their records new ids, so that id counts only where the time is too coarse to tell.
	if asked.Time.Nanosecond() == 0 {
		said += ask.EventID
	}
	if asked.Time.IsZero() && ask.EventID == "" {
		said += fmt.Sprintln(c.ID, asked.Seq)
	}
	return hashOf(said)
}
