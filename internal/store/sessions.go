package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"strings"

	"archie/internal/digest"
	"archie/internal/transcript"
)

// Session is a session that a database knows.
type Session struct {
	transcript.Ref
	Dir      string
	Gone     bool // its transcript was deleted
	Subagent bool

	key      int64
	versions string
	db       *DB
}

func (s *Session) columns() columns {
	return columns{
		{"agent", &s.Agent}, {"id", &s.ID}, {"alias", &s.Alias}, {"path", &s.Path}, {"modified", storedTime{&s.Modified}},
		{"size", &s.Size}, {"revision", &s.Revision}, {"rules", &s.versions}, {"gone", &s.Gone}, {"subagent", &s.Subagent}, {"dir", &s.Dir},
	}
}

// Name tells one session from every other.
type Name struct{ Agent, ID string }

// NameOf returns the name of the session at a ref.
func NameOf(ref transcript.Ref) Name { return Name{ref.Agent, ref.ID} }

// hash stands for a forgotten session, so that not even its id is left.
func (n Name) hash() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(n.Agent+"\x00"+n.ID))) }

// Is reports whether ref means this session.
func (s *Session) Is(ref transcript.Ref) bool { return NameOf(s.Ref) == NameOf(ref) }

// Current reports whether what is stored is what reading ref would give.
func (s *Session) Current(ref transcript.Ref) bool {
	sameFile := s.Path == ref.Path && s.Size == ref.Size && s.Revision == ref.Revision && nanos(s.Modified) == nanos(ref.Modified)
	return sameFile && !s.Gone && s.versions == versions()
}

// remasked marks the versions of a session that was masked again without being read.
// They then differ from today's, so it is read as soon as it can be.
const remasked = " remasked"

// Outdated reports whether the session's text was masked and indexed by older rules.
func (s *Session) Outdated() bool { return strings.TrimSuffix(s.versions, remasked) != versions() }

// Reload reads the list of sessions again.
func (db *DB) Reload(ctx context.Context) error {
	db.Sessions = nil
	row := Session{db: db}
	list := append(row.columns(), column{"key", &row.key})
	fields := list.fields()
	return each(db.sql.QueryContext(ctx, `SELECT `+list.names()+` FROM sessions`))(func(rows *sql.Rows) error {
		err := rows.Scan(fields...)
		db.Sessions = append(db.Sessions, new(row))
		return err
	})
}

// Record returns all that is kept of a session, masked by today's rules. home is the folder to show as ~.
func (s *Session) Record(ctx context.Context, home string) (*digest.Record, error) {
	r := &digest.Record{Header: transcript.Header{Ref: s.Ref, Dir: s.Dir, Subagent: s.Subagent}}
	err := s.db.view(ctx, func(tx *sql.Tx) error {
		const header = `SELECT title, ended FROM sessions WHERE key = ?`
		if err := tx.QueryRowContext(ctx, header, s.key).Scan(&r.Title, storedTime{&r.Ended}); err != nil {
			return err
		}
		err := eachAsk(ctx, tx, `session = ? ORDER BY seq DESC, nth`, s.key, func(_ int64, ask digest.Ask) {
			r.Asks = append(r.Asks, ask)
		})
		if err != nil {
			return err
		}
		var m digest.Message
		list := messageColumns(&m)
		query := `SELECT ` + list.names() + ` FROM messages WHERE session = ? ORDER BY key`
		return each(tx.QueryContext(ctx, query, s.key))(func(rows *sql.Rows) error {
			err := rows.Scan(list.fields()...)
			r.Said = append(r.Said, m)
			return err
		})
	})
	if s.Outdated() {
		r.Remask(home)
	}
	return r, err
}

// eachAsk gives found the asks that meet a condition with one argument, and their keys.
func eachAsk(ctx context.Context, tx *sql.Tx, condition string, argument driver.Value, found func(int64, digest.Ask)) error {
	var (
		key   int64
		ask   digest.Ask
		reply digest.Reply
	)
	list := append(askColumns(&ask, &reply), column{"key", &key})
	return each(tx.QueryContext(ctx, `SELECT `+list.names()+` FROM asks WHERE `+condition, argument))(func(rows *sql.Rows) error {
		err := rows.Scan(list.fields()...)
		ask.UserReply = nil
		if reply.Seq != 0 {
			ask.UserReply = new(reply)
		}
		found(key, ask)
		return err
	})
}
