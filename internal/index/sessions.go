package index

import (
	"context"
	"database/sql"
	"slices"

	"archie/internal/digest"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Session is a session that the index knows.
type Session struct {
	transcript.Ref
	Dir  string
	Gone bool // its transcript was deleted

	key      int64
	versions string
	subagent bool
	store    *store
}

// name tells one session from every other.
type name struct{ agent, id string }

func nameOf(ref transcript.Ref) name { return name{ref.Agent, ref.ID} }

// Is reports whether ref means this session.
func (s *Session) Is(ref transcript.Ref) bool { return nameOf(s.Ref) == nameOf(ref) }

// current reports whether what is stored is what reading ref would give.
func (s *Session) current(ref transcript.Ref, versions string) bool {
	return !s.Gone && s.versions == versions && s.Path == ref.Path && s.Size == ref.Size+ref.Revision && nanos(s.Modified) == nanos(ref.Modified)
}

func (s *store) loadSessions(ctx context.Context) error {
	const query = `SELECT key, agent, id, alias, path, modified, size, rules, gone, subagent, dir FROM sessions`
	s.sessions = nil
	return each(s.db.QueryContext(ctx, query))(func(row *sql.Rows) error {
		session := &Session{store: s}
		err := row.Scan(&session.key, &session.Agent, &session.ID, &session.Alias, &session.Path, moment{&session.Modified},
			&session.Size, &session.versions, &session.Gone, &session.subagent, &session.Dir)
		s.sessions = append(s.sessions, session)
		return err
	})
}

// Sessions returns the sessions that queries see: no subagent's, and only those of the chosen agent.
func (x *Index) Sessions() (seen []*Session) {
	hidden := map[name]bool{}
	for _, s := range x.stores() {
		for _, session := range s.sessions {
			if !hidden[nameOf(session.Ref)] && !session.subagent && x.Finder.Chosen(session.Agent) {
				seen = append(seen, session)
			}
			if s == x.memory {
				hidden[nameOf(session.Ref)] = true
			}
		}
	}
	return seen
}

// IDs returns the id and alias of every session known, whichever agent is chosen.
func (x *Index) IDs() (ids []string) {
	for _, s := range x.stores() {
		for _, session := range s.sessions {
			if ids = append(ids, session.ID); session.Alias != "" {
				ids = append(ids, session.Alias)
			}
		}
	}
	return ids
}

// Find returns the session that an id or a prefix means, or nil.
func (x *Index) Find(prefix string) (*Session, error) {
	all := x.Sessions()
	slices.SortStableFunc(all, func(a, b *Session) int { return b.Modified.Compare(a.Modified) })
	refs := make([]transcript.Ref, len(all))
	for i, session := range all {
		refs[i] = session.Ref
	}
	switch matches := sessions.Match(refs, prefix); len(matches) {
	case 0:
		return nil, nil
	case 1:
		return all[slices.IndexFunc(all, func(s *Session) bool { return s.Is(matches[0]) })], nil
	default:
		return nil, &sessions.AmbiguousError{Name: prefix, Candidates: matches}
	}
}

// Record returns all that is kept of a session, masked by today's rules.
func (x *Index) Record(ctx context.Context, session *Session) (*digest.Record, error) {
	r := &digest.Record{Header: transcript.Header{Ref: session.Ref, Dir: session.Dir, Subagent: session.subagent}}
	err := session.store.view(ctx, func(tx *sql.Tx) error {
		const header = `SELECT title, ended FROM sessions WHERE key = ?`
		if err := tx.QueryRowContext(ctx, header, session.key).Scan(&r.Title, moment{&r.Ended}); err != nil {
			return err
		}
		const entries = `SELECT ` + entryColumns + ` FROM asks WHERE session = ? ORDER BY seq DESC, nth`
		err := each(tx.QueryContext(ctx, entries, session.key))(func(row *sql.Rows) error {
			_, entry, err := scanEntry(row)
			r.Entries = append(r.Entries, entry)
			return err
		})
		if err != nil {
			return err
		}
		const messages = `SELECT seq, time, by_user, text FROM messages WHERE session = ? ORDER BY key`
		return each(tx.QueryContext(ctx, messages, session.key))(func(row *sql.Rows) error {
			var m digest.Message
			err := row.Scan(&m.Seq, moment{&m.Time}, &m.ByUser, &m.Text)
			r.Messages = append(r.Messages, m)
			return err
		})
	})
	if session.versions != versions() {
		r.Remask(x.Finder.Env.Home)
	}
	return r, err
}
