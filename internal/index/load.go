package index

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/paths"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Loaded is a session's record, as it stands now.
type Loaded struct {
	*record.Record
	Repo paths.Repo

	places []transcript.Ref      // of the transcripts that it was made from, the fullest first
	masked func() *record.Record // makes it again with masks, where it has none
	row    *Session              // as it was stored, with stored; nil where it was not
	stored *record.Record
}

// Masked returns the record with its masks, even if it was loaded raw.
func (l *Loaded) Masked() *record.Record {
	if l.masked == nil {
		return l.Record
	}
	return l.masked()
}

// Load reads a session from its transcripts, and adds what only the index still has.
// Where they are gone or overwritten, that is all there is. It stores nothing.
func (x *Index) Load(found sessions.Found, method rules.Method, raw bool) (*Loaded, error) {
	session, unreadable := x.finder.Read(found.Source)
	if unreadable == nil {
		return x.Complete(found, record.ReadingOf(session, method), method, raw)
	}
	gone := errors.Is(unreadable, agent.ErrNotTranscript) || errors.Is(unreadable, fs.ErrNotExist)
	if !gone || found.Stream != nil {
		return nil, unreadable
	}
	row, err := x.Holding(found.Ref)
	if row == nil {
		return nil, cmp.Or(err, x.Unusable(), unreadable)
	}
	l, err := x.LoadStored(row, method, raw, found.Path)
	if err == nil && l.Gone && found.ID != "" { // what overwrote it need not be read again until it changes
		l.Ref, l.places = found.Ref, []transcript.Ref{found.Ref}
	}
	return l, err
}

// LoadStored is Load for a session that no listing has. Its transcripts are looked
// for where they were last seen, except at some paths that are known to be of no use.
func (x *Index) LoadStored(row *Session, method rules.Method, raw bool, except ...string) (*Loaded, error) {
	l := &Loaded{}
	if err := x.readStored(l, row.Ref); err != nil || l.row == nil {
		return nil, cmp.Or[error](err, x.finder.NotFound(row.ID))
	}
	x.makeRecord(l, x.readCopies(nil, x.stillThere(l.row), method, except...), method, raw)
	return l, nil
}

// Complete is Load for a caller that has read the transcript, and found the asks that it wants.
func (x *Index) Complete(found sessions.Found, first record.Reading, method rules.Method, raw bool) (*Loaded, error) {
	l := &Loaded{}
	if found.ID != "" {
		first.Ref = found.Ref // as it was before it was read, so that what was added meanwhile is noticed
	}
	if found.Stream == nil {
		if err := x.readStored(l, first.Ref); err != nil {
			return nil, err
		}
	}
	known := x.stillThere(l.row)
	isKnown := slices.ContainsFunc(known, func(ref transcript.Ref) bool { return sameFile(ref.Path, first.Path) })
	if found.ID == "" && len(known) > 0 && !isKnown { // some other copy that is named by its path is shown as it is
		l, known = &Loaded{}, nil
	}
	x.makeRecord(l, x.readCopies([]record.Reading{first}, slices.Concat(found.Copies, known), method), method, raw)
	return l, nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // one that is not there is the same as no other
	second, _ := os.Stat(b)
	return a == b || os.SameFile(first, second)
}

// readCopies adds to some readings of a session those at its other places. One that cannot be read counts as gone.
func (x *Index) readCopies(readings []record.Reading, places []transcript.Ref, method rules.Method, except ...string) []record.Reading {
	for _, ref := range places {
		needless := func(r record.Reading) bool { return sameFile(r.Path, ref.Path) || ref.Fallback && !r.Fallback }
		if slices.Contains(except, ref.Path) || slices.ContainsFunc(readings, needless) {
			continue
		}
		if session, err := x.finder.Read(agent.Source{Ref: ref}); err == nil {
			readings = append(readings, record.ReadingOf(session, method))
			session.Ref = ref
		}
	}
	if slices.ContainsFunc(readings, func(r record.Reading) bool { return !r.Fallback }) {
		readings = slices.DeleteFunc(readings, func(r record.Reading) bool { return r.Fallback })
	}
	slices.SortFunc(readings, func(a, b record.Reading) int {
		return cmp.Or(len(b.Events)-len(a.Events), b.Modified.Compare(a.Modified), strings.Compare(a.Path, b.Path))
	})
	return readings
}

// makeRecord gives l its record, from some readings and from what it has as stored.
func (x *Index) makeRecord(l *Loaded, readings []record.Reading, method rules.Method, raw bool) {
	for _, reading := range readings {
		l.places = append(l.places, reading.Ref)
	}
	o := record.Options{Method: method, Raw: raw, Home: x.finder.Env.Home}
	l.Record = record.Make(readings, l.stored, o)
	if raw {
		o.Raw = false
		l.masked = func() *record.Record { return record.Make(readings, l.stored, o) }
	}
	l.Repo = x.finder.Env.RepoOf(l.Dir)
	if l.row != nil && l.row.Dir == l.Dir && l.row.Repo.Git {
		if _, err := os.Stat(l.Dir); err != nil || !l.Repo.Git { // nothing is left there to say whose it was
			l.Repo = l.row.Repo
		}
	}
}

// places returns where a stored session's transcripts were, and how they stood.
func (s *Session) places() (places []transcript.Ref) {
	if s.copies != "" {
		_ = json.Unmarshal([]byte(s.copies), &places) // damaged, it is as if there were none
	}
	return append([]transcript.Ref{s.Ref}, places...)
}

// stillThere returns those of a stored session's transcripts that are still there, as they now stand.
func (x *Index) stillThere(row *Session) (present []transcript.Ref) {
	if row == nil {
		return nil
	}
	locator := x.finder.Locator()
	for _, ref := range row.places() {
		if ref, state := locator.Locate(ref); state == sessions.Present {
			present = append(present, ref)
		}
	}
	return present
}

// Holding returns the stored session of a transcript, or nil. A ref with no id goes by its path.
func (x *Index) Holding(ref transcript.Ref) (*Session, error) {
	if x.db == nil {
		return nil, nil
	}
	return x.holding(x.db, ref)
}

func (x *Index) holding(db querier, ref transcript.Ref) (found *Session, err error) {
	row := &Session{}
	keep := func() { found = row }
	if ref.ID == "" {
		err = row.columns().each(db, keep, `sessions WHERE path = ? ORDER BY modified DESC, key LIMIT 1`, ref.Path)
	} else {
		const byID = `sessions WHERE agent = ?1 AND id IN (?2, ?3) ORDER BY id != ?2 LIMIT 1`
		err = row.columns().each(db, keep, byID, ref.Agent, ref.ID, cmp.Or(ref.Former, ref.ID))
	}
	if found != nil {
		row.Outdated, row.Copied = row.fingerprint != x.madeBy(), row.copies != ""
	}
	return found, err
}

// readStored gives l the stored record of a session, if there is one.
func (x *Index) readStored(l *Loaded, ref transcript.Ref) error {
	if x.db == nil {
		return nil
	}
	return view(x.db, func(tx *sql.Tx) (err error) {
		l.row, err = x.holding(tx, ref)
		if l.row != nil && x.decisions.removes(l.row) {
			l.row = nil
		}
		if l.row != nil && err == nil {
			l.stored, err = readRecord(tx, l.row)
		}
		return err
	})
}

// Describe reads the rest of some sessions' headers.
func (x *Index) Describe(list ...*Session) error {
	listed, row := byKey(list), &Session{}
	return row.columns().each(x.db, func() { *listed[row.key] = *row }, `sessions WHERE key`+inList, keysIn(listed))
}

// Record returns what is stored of a session.
func (x *Index) Record(s *Session) (*record.Record, error) {
	l := &Loaded{stored: &record.Record{}}
	err := x.readStored(l, s.Ref)
	return l.stored, err
}

const inRange = ` WHERE key BETWEEN ? AND ? ORDER BY key`

func readRecord(db querier, s *Session) (*record.Record, error) {
	var (
		r           = &record.Record{Header: s.Header}
		first, last = rowKey(s.key, 0), rowKey(s.key, lastRow)
		key         int64
		keys        []int64 // of the messages
		m           record.Message
		ask         record.Ask
		summary     record.Summary
	)
	addMessage := func() {
		r.Said = append(r.Said, m)
		keys = append(keys, key)
	}
	err := errors.Join(
		append(messageColumns(&m), column{"key", &key}).each(db, addMessage, `messages`+inRange, first, last),
		askColumns(&ask).each(db, func() { r.Asks = append(r.Asks, ask) }, `asks`+inRange+` DESC`, first, last),
		summaryColumns(&summary).each(db, func() { r.Summaries = append(r.Summaries, summary) }, `summaries WHERE session = ? ORDER BY rowid`, s.key),
	)
	placeAsks(r, func(n, _ int, _ record.Role) int {
		if at, found := slices.BinarySearch(keys, rowKey(s.key, n)); found {
			return at
		}
		return -1
	})
	return r, err
}

// placeAsks tells each ask where in a record its messages are. find is given what the ask knows
// of one, and returns -1 where damage has taken it. What the ask itself quotes then stands in.
func placeAsks(r *record.Record, find func(n, seq int, role record.Role) int) {
	place := func(n int, at rules.Place, role record.Role, quoted string) int {
		if found := find(n, at.Seq, role); found >= 0 {
			return found
		}
		r.Said = append(r.Said, record.Message{Place: at, Role: role, Text: quoted, Opens: role == record.User})
		return len(r.Said) - 1
	}
	for i := range slices.Backward(r.Asks) {
		a := &r.Asks[i]
		asker, other := record.Assistant, record.User
		if a.ByUser {
			asker, other = other, asker
		}
		a.In = place(a.In, a.Asked, asker, a.Question)
		noReply := a.Pointer.Seq == a.Asked.Seq || find(a.At, a.Pointer.Seq, other) < 0
		if noReply && a.Excerpt == "" {
			a.At = a.In
		} else {
			a.At = place(a.At, a.Pointer, other, a.Excerpt)
		}
	}
}
