package index

// An older index is read into records, which are then stored as any other. They stay outdated,
// so the next refresh reads their transcripts again, masks them by today's rules, and fills the search table.
//
// Format 1 has the tables sessions, asks, messages, summaries and forgotten. A message is a seq, a time,
// by_user and a text, and an ask finds its messages by their seqs. Format 2 adds the columns that are named
// below, and the tables dismissed and excluded. What a transcript had lost was a further part of its session.

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"archie/internal/agent"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// migrate brings a database to today's format, or changes nothing.
func (x *Index) migrate(db *sql.DB) error {
	found := 0
	isCurrent := func(from querier) (bool, error) {
		err := from.QueryRow(`PRAGMA user_version`).Scan(&found)
		if err == nil && (found < 0 || found > format) {
			err = &NewerError{x.path, found}
		}
		return found == format, err
	}
	if current, err := isCurrent(db); current || err != nil {
		return err
	}
	if _, err := db.Exec(`PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	return transact(db, func(w *writer) {
		current, err := isCurrent(w) // another archie may have been quicker
		w.fail(err)
		if current || err != nil {
			return
		}
		if found == 0 {
			w.script(schema)
		} else {
			x.importOlder(older{w, found})
		}
		w.script(fmt.Sprintf(`PRAGMA user_version = %d`, format))
	})
}

// script runs statements that take no arguments.
func (w *writer) script(statements string) {
	if w.err == nil {
		_, w.err = w.Exec(statements)
	}
}

// older is a database of an earlier format, while it is being brought up to date.
type older struct {
	*writer
	format int
}

// column is the name of one that format 2 added, or what stands for it in format 1.
func (o older) column(name, before string) string {
	if o.format < 2 {
		return before
	}
	return name
}

func (x *Index) importOlder(o older) {
	o.script(`DROP TABLE IF EXISTS search; DROP TABLE IF EXISTS said; DROP TABLE IF EXISTS unreadable; DROP TABLE IF EXISTS unscrubbed;
		DROP INDEX IF EXISTS summaries_by_session;
		ALTER TABLE sessions RENAME TO old_sessions; ALTER TABLE asks RENAME TO old_asks;
		ALTER TABLE messages RENAME TO old_messages; ALTER TABLE summaries RENAME TO old_summaries;
		CREATE INDEX IF NOT EXISTS asks_by_session ON old_asks (session);
		CREATE INDEX IF NOT EXISTS messages_by_session ON old_messages (session);
		CREATE INDEX old_summaries_by_session ON old_summaries (session);` + schema)
	parts, admitted := o.parts()
	x.importDecisions(o, parts, admitted)
	for len(parts) > 0 && o.err == nil {
		n := 1
		for n < len(parts) && parts[n].Key() == parts[0].Key() {
			n++
		}
		r := o.session(parts[:n])
		c := &change{row: Session{Header: r.Header, Repo: x.finder.Env.RepoOf(r.Dir)}, old: &record.Record{}, now: r}
		c.count()
		o.apply(c)
		parts = parts[n:]
	}
	o.script(`DROP TABLE old_asks; DROP TABLE old_messages; DROP TABLE old_summaries; DROP TABLE old_sessions;
		DROP TABLE IF EXISTS forgotten; DROP TABLE IF EXISTS dismissed; DROP TABLE IF EXISTS excluded`)
	o.needScrub()
}

// parts returns the rows of the old sessions, each one's lost parts in order and then the part that its transcript held.
func (o older) parts() (parts []*Session, admitted map[string]bool) {
	s, isAdmitted, admitted := &Session{}, false, map[string]bool{}
	part := o.column("part", "''")
	o.fail(columns{
		{"key", &s.key}, {"agent", &s.Agent}, {"id", &s.ID}, {"alias", &s.Alias}, {"path", &s.Path},
		{"modified", storedTime{&s.Modified}}, {"size", &s.Size}, {"gone", &s.Gone}, {"subagent", &s.Subagent},
		{"dir", &s.Dir}, {"title", &s.Title}, {"ended", storedTime{&s.Ended}},
		{o.column("fallback", "0"), &s.Fallback}, {o.column("revision", "0"), &s.Revision}, {o.column("damage", "0"), &s.Damage.Lines},
		{o.column("scripted", "0"), &s.Scripted}, {o.column("admitted", "0"), &isAdmitted},
	}.each(o, func() {
		parts = append(parts, new(*s))
		if isAdmitted {
			admitted[hashOf(s.Key())] = true
		}
	}, `old_sessions ORDER BY agent, id, `+part+` = 0, `+part))
	return parts, admitted
}

// session joins the parts of one session, which can share messages, into a record.
func (o older) session(parts []*Session) (joined *record.Record) {
	for _, part := range slices.Backward(parts) {
		joined = record.Join(joined, o.part(part))
	}
	var s record.Summary
	o.fail(summaryColumns(&s).each(o, func() { joined.Summaries = append(joined.Summaries, s) }, `old_summaries WHERE session = ?`, hashOf(joined.Key())))
	return joined
}

func (o older) part(s *Session) *record.Record {
	var (
		r      = &record.Record{Header: s.Header}
		m      record.Message
		a      record.Ask
		places = map[oldPlace]int{}
	)
	const role = `iif(by_user, 'user', 'assistant')`
	list := columns{{"seq", &m.Seq}, {"time", storedTime{&m.Time}}, {role, (*string)(&m.Role)}, {"by_user", &m.Opens}, {"text", &m.Text}}
	messages := list.each(o, func() {
		places[oldPlace{m.Seq, m.Role}] = len(r.Said)
		r.Said = append(r.Said, m)
	}, `old_messages WHERE session = ? ORDER BY seq, key`, s.key)

	asks := append(columns{
		{o.column("id", "printf('%016x', origin)"), &a.ID}, {"seq", &a.Asked.Seq}, {"time", storedTime{&a.Asked.Time}},
		{"event_id", &a.EventID}, {"by_user", &a.ByUser}, {"pointer_seq", &a.Pointer.Seq}, {"pointer_time", storedTime{&a.Pointer.Time}},
		{"status", (*string)(&a.Status)}, {"reason", (*string)(&a.Reason)}, {"rule", (*string)(&a.Rule)}, {"open", &a.Open}, {"rewound", &a.Rewound},
		{"question", &a.Question}, {"context", &a.Context}, {"excerpt", &a.Excerpt}, {o.column("start", "-1"), &a.Offset},
		{o.column("buried", "0"), &a.Buried}, {o.column("capped", "0"), &a.Capped}, {o.column("working", "0"), storedTime{&a.Working}},
	}, quoteColumns("reply", &a.Reply)...).each(o, func() { r.Asks = append(r.Asks, a) }, `old_asks WHERE session = ? ORDER BY seq DESC, nth`, s.key)
	o.fail(errors.Join(messages, asks))

	placeAsks(r, func(_, seq int, role record.Role) int {
		if at, found := places[oldPlace{seq, role}]; found {
			return at
		}
		return -1
	})
	for i := range r.Asks {
		if a := &r.Asks[i]; a.Offset < 0 {
			a.Offset = max(0, strings.Index(r.Said[a.At].Text, prose.Head(a.Excerpt, 24)))
		}
	}
	if len(r.Said) > 0 && strings.HasPrefix(prose.OneLine(r.Said[0].Text), strings.TrimSuffix(r.Title, prose.Ellipsis)) {
		r.Title, r.Opening = "", r.Title // it had none of its own
	}
	return r
}

// oldPlace is how an old ask knows a message.
type oldPlace struct {
	seq  int
	role record.Role
}

// importDecisions saves them before their tables go.
func (x *Index) importDecisions(o older, parts []*Session, admitted map[string]bool) {
	var first, second string
	found := &decisions{Forgotten: map[string]forgetting{}, Dismissed: map[string]string{}}
	pair := func(a, b string) columns { return columns{{a, &first}, {b, &second}} }
	o.fail(pair("hash", o.column("repo", "''")).each(o, func() { found.Forgotten[first] = forgetting{Repo: second} }, `forgotten`))
	if o.format >= 2 {
		o.fail(pair("ask", "session").each(o, func() { found.Dismissed[first] = second }, `dismissed`))
		x.carryDismissals(found.Dismissed, parts)
		o.fail(pair("repo", "''").each(o, func() {
			repo := x.finder.Env.RepoOf(first)
			repo.Root = first
			found.Excluded = append(found.Excluded, repo)
		}, `excluded ORDER BY repo`))
	}
	add := func(d *decisions) {
		maps.Copy(d.Forgotten, found.Forgotten)
		maps.Copy(d.Dismissed, found.Dismissed)
		maps.Copy(d.Admitted, admitted)
		for _, repo := range found.Excluded {
			if !slices.Contains(d.Excluded, repo) {
				d.Excluded = append(d.Excluded, repo)
			}
		}
	}
	if x.inMemory {
		add(x.decisions)
	} else if o.err == nil {
		o.err = x.decide(add)
	}
}

// carryDismissals adds the ids that today's rules give to the asks which were dismissed. Their sessions need not be stored.
func (x *Index) carryDismissals(dismissed map[string]string, stored []*Session) {
	if len(dismissed) == 0 {
		return
	}
	wanted := map[string]bool{}
	for _, session := range dismissed {
		wanted[session] = true
	}
	refs, _ := sessions.NewFinder(x.finder.Env, "").AllWithCopies() // whichever agent is chosen
	for _, s := range stored {
		refs = append(refs, s.Ref)
	}
	for _, ref := range refs {
		hash := hashOf(ref.Key())
		if !wanted[hash] || x.finder.Agent(ref.Agent) == nil {
			continue
		}
		if session, err := x.finder.Read(agent.Source{Ref: ref}); err == nil { // else it keeps the asks that were stored
			wanted[hash] = false
			for _, id := range rules.Successors(session, func(id string) bool { return dismissed[id] != "" }) {
				dismissed[id] = hash
			}
		}
	}
}
