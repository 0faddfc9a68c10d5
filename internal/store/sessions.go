package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"archie/internal/digest"
	"archie/internal/transcript"
)

// Session is a session that a database knows, or a part of one that its transcript has lost.
type Session struct {
	transcript.Header           // its title is masked
	Part              int       // 0 but for a lost part
	Gone              bool      // its transcript was deleted, or no longer holds this part
	Ended             time.Time // when the last thing was said

	key      int64
	damage   int
	versions string
	admitted bool
	db       *DB
}

func (s *Session) columns() columns {
	return columns{
		{"agent", &s.Agent}, {"id", &s.ID}, {"part", &s.Part}, {"alias", &s.Alias}, {"path", &s.Path}, {"fallback", &s.Fallback},
		{"modified", storedTime{&s.Modified}}, {"size", &s.Size}, {"revision", &s.Revision}, {"damage", &s.damage},
		{"rules", &s.versions}, {"gone", &s.Gone}, {"subagent", &s.Subagent}, {"scripted", &s.Scripted}, {"admitted", &s.admitted},
		{"dir", &s.Dir}, {"title", &s.Title}, {"ended", storedTime{&s.Ended}},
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

// Intact reports whether a transcript still holds the stored session, as far as its
// size, its damage and the first and last stored messages tell. That takes no time.
func (s *Session) Intact(ctx context.Context, now *digest.Session) bool {
	if s.Current(now.Ref) {
		return true
	}
	intact := now.Size >= s.Size && now.Damage.Lines <= s.damage
	const ends = `session = ?1 AND seq IN ((SELECT min(seq) FROM messages WHERE session = ?1), (SELECT max(seq) FROM messages WHERE session = ?1))`
	_ = s.db.view(ctx, func(tx *sql.Tx) error { // what cannot be read cannot be shown either
		return eachMessage(ctx, tx, ends, s.key, func(_ int64, stored digest.Message) {
			intact = intact && slices.ContainsFunc(now.Messages(stored.Seq), func(m digest.Message) bool { return m.Continues(stored) })
		})
	})
	return intact
}

// remasked marks the versions of a session that was masked again without being read.
// They then differ from today's, so it is read as soon as it can be.
const remasked = " remasked"

// Outdated reports whether the session's text was masked and indexed by older rules.
func (s *Session) Outdated() bool { return strings.TrimSuffix(s.versions, remasked) != versions() }

// Reload reads the list of sessions again, and that of the excluded repositories.
func (db *DB) Reload(ctx context.Context) (err error) {
	db.Sessions, err = db.sessions(ctx, db.sql, `true`)
	if err != nil {
		return err
	}
	return db.loadExcluded(ctx, db.sql)
}

// sessions returns those that meet a condition.
func (db *DB) sessions(ctx context.Context, from querier, condition string, arguments ...any) (found []*Session, err error) { //nolint:forbidigo // database/sql's own signature
	row := Session{db: db}
	list := append(row.columns(), column{"key", &row.key})
	fields := list.fields()
	err = each(from.QueryContext(ctx, `SELECT `+list.names()+` FROM sessions WHERE `+condition, arguments...))(func(rows *sql.Rows) error {
		err := rows.Scan(fields...)
		found = append(found, new(row))
		return err
	})
	return found, err
}

// parts returns the stored parts of one session, in order.
func (db *DB) parts(ctx context.Context, from querier, name Name) ([]*Session, error) {
	return db.sessions(ctx, from, `agent = ? AND id = ? ORDER BY part`, name.Agent, name.ID)
}

// Record returns all that is kept of a session, masked by today's rules. home is the folder to show as ~.
func (s *Session) Record(ctx context.Context, home string) (r *digest.Record, err error) {
	err = s.db.view(ctx, func(tx *sql.Tx) error {
		r, err = s.record(ctx, tx, home)
		return err
	})
	return r, err
}

func (s *Session) record(ctx context.Context, tx *sql.Tx, home string) (*digest.Record, error) {
	r := &digest.Record{Header: s.Header, Ended: s.Ended, Damage: s.damage}
	err := errors.Join(
		eachAsk(ctx, tx, `session = ? ORDER BY seq DESC, nth`, s.key, func(_ int64, ask digest.Ask) { r.Asks = append(r.Asks, ask) }),
		eachMessage(ctx, tx, `session = ? ORDER BY seq, key`, s.key, func(_ int64, m digest.Message) { r.Said = append(r.Said, m) }),
	)
	if s.Outdated() {
		r.Remask(home)
	}
	return r, err
}

// eachMessage gives found the messages that meet a condition with one argument, and their keys.
func eachMessage(ctx context.Context, tx *sql.Tx, condition string, argument driver.Value, found func(int64, digest.Message)) error {
	var (
		key int64
		m   digest.Message
	)
	list := append(messageColumns(&m), column{"key", &key})
	fields := list.fields()
	return each(tx.QueryContext(ctx, `SELECT `+list.names()+` FROM messages WHERE `+condition, argument))(func(rows *sql.Rows) error {
		err := rows.Scan(fields...)
		found(key, m)
		return err
	})
}

// eachAsk gives found the asks that meet a condition with one argument, and their keys.
func eachAsk(ctx context.Context, tx *sql.Tx, condition string, argument driver.Value, found func(int64, digest.Ask)) error {
	var (
		key   int64
		ask   digest.Ask
		reply digest.Reply
	)
	list := append(askColumns(&ask, &reply), column{"key", &key})
	fields := list.fields()
	return each(tx.QueryContext(ctx, `SELECT `+list.names()+` FROM asks WHERE `+condition, argument))(func(rows *sql.Rows) error {
		err := rows.Scan(fields...)
		ask.UserReply = nil
		if reply.Seq != 0 {
			ask.UserReply = new(reply)
		}
		found(key, ask)
		return err
	})
}
