package store

import (
	"context"
	"database/sql"
	"fmt"
	"sync"

	"archie/internal/digest"
	"archie/internal/prose"
	"archie/internal/redact"
	"archie/internal/rules"
)

// migrations[n] takes a file from format n to n+1, and an empty file has format
// 0. A step that was released never changes: the next change is a new step.
var migrations = []string{format1, format2}

// Times are Unix nanoseconds, and 0 where there is none. All text is redacted.
const format1 = `
CREATE TABLE sessions (
	key      INTEGER PRIMARY KEY AUTOINCREMENT,
	agent    TEXT NOT NULL,
	id       TEXT NOT NULL,
	alias    TEXT NOT NULL,
	path     TEXT NOT NULL,
	modified INTEGER NOT NULL, -- with size, the transcript as it was before it was read
	size     INTEGER NOT NULL,
	rules    TEXT NOT NULL,    -- the versions of the rules that found and masked its text
	gone     INTEGER NOT NULL,
	subagent INTEGER NOT NULL,
	dir      TEXT NOT NULL,
	title    TEXT NOT NULL,
	ended    INTEGER NOT NULL,
	UNIQUE (agent, id)
);
CREATE TABLE asks (
	key           INTEGER PRIMARY KEY,
	session       INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
	seq           INTEGER NOT NULL,
	nth           INTEGER NOT NULL, -- among the asks at that seq, from 0
	time          INTEGER NOT NULL,
	origin        INTEGER NOT NULL, -- a hash that a fork's copy shares
	terms         INTEGER NOT NULL, -- how many the question has
	status        TEXT NOT NULL,
	open          INTEGER NOT NULL,
	rewound       INTEGER NOT NULL,
	by_user       INTEGER NOT NULL,
	event_id      TEXT NOT NULL,
	reason        TEXT NOT NULL,
	rule          TEXT NOT NULL,
	question      TEXT NOT NULL,
	context       TEXT NOT NULL,
	pointer_seq   INTEGER NOT NULL,
	pointer_time  INTEGER NOT NULL,
	excerpt       TEXT NOT NULL,
	reply_seq     INTEGER NOT NULL, -- of the person's reply to a flagged entry, or 0
	reply_time    INTEGER NOT NULL,
	reply_excerpt TEXT NOT NULL
);
CREATE INDEX asks_by_session ON asks (session);
CREATE TABLE messages (
	key     INTEGER PRIMARY KEY,
	session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
	seq     INTEGER NOT NULL,
	time    INTEGER NOT NULL,
	by_user INTEGER NOT NULL,
	text    TEXT NOT NULL
);
CREATE INDEX messages_by_session ON messages (session);

-- One row for each of an ask's four fields, at rowid 4 * asks.key + field.
CREATE VIRTUAL TABLE search USING fts5 (terms, tokenize = 'porter ascii', detail = none, content = '', contentless_delete = 1);

-- A model's lines. They outlast each new reading of their session.
CREATE TABLE summaries (
	key           INTEGER PRIMARY KEY,
	pair          TEXT NOT NULL, -- a hash of the question and answer that were sent
	model         TEXT NOT NULL,
	session       TEXT NOT NULL, -- as in forgotten
	line          TEXT NOT NULL,
	input_tokens  INTEGER NOT NULL,
	output_tokens INTEGER NOT NULL,
	UNIQUE (pair, model)
);
CREATE INDEX summaries_by_session ON summaries (session);

-- Sessions that stay out, by a hash of agent and id.
CREATE TABLE forgotten (hash TEXT PRIMARY KEY) WITHOUT ROWID;
`

const format2 = `
ALTER TABLE asks ADD COLUMN id      TEXT    NOT NULL DEFAULT '';
ALTER TABLE asks ADD COLUMN start   INTEGER NOT NULL DEFAULT 0; -- the answer's offset in its message
ALTER TABLE asks ADD COLUMN buried  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE asks ADD COLUMN working INTEGER NOT NULL DEFAULT 0; -- the last record of a turn that nothing has ended
ALTER TABLE sessions ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
UPDATE asks SET id = printf('%016x', origin);
UPDATE sessions SET rules = '';
`

// stateColumns hold all of an ask but its text.
func stateColumns(s *rules.State) columns {
	return columns{
		{"id", &s.ID}, {"seq", &s.Asked.Seq}, {"time", storedTime{&s.Asked.Time}}, {"event_id", &s.EventID}, {"by_user", &s.ByUser},
		{"pointer_seq", &s.Pointer.Seq}, {"pointer_time", storedTime{&s.Pointer.Time}},
		{"status", (*string)(&s.Status)}, {"reason", (*string)(&s.Reason)}, {"rule", (*string)(&s.Rule)},
		{"open", &s.Open}, {"rewound", &s.Rewound}, {"buried", &s.Buried}, {"working", storedTime{&s.Working}},
	}
}

// askColumns hold a whole ask. The reply is the person's to a flagged ask, and is zero where there is none.
func askColumns(a *digest.Ask, reply *digest.Reply) columns {
	return append(stateColumns(&a.State), columns{
		{"question", &a.Question}, {"context", &a.Context}, {"excerpt", &a.Excerpt}, {"start", &a.Offset},
		{"reply_seq", &reply.Seq}, {"reply_time", storedTime{&reply.Time}}, {"reply_excerpt", &reply.Excerpt},
	}...)
}

func messageColumns(m *digest.Message) columns {
	return columns{{"seq", &m.Seq}, {"time", storedTime{&m.Time}}, {"by_user", &m.ByUser}, {"text", &m.Text}}
}

// versions names everything that decides what is stored of a transcript.
var versions = sync.OnceValue(func() string {
	return fmt.Sprintf("%d.%d.%d", rules.Version, redact.Version, prose.SearchVersion)
})

// NewerError is an index that a later archie wrote. It is left as it is.
type NewerError struct {
	Path          string
	Format, Known int
}

func (e *NewerError) Error() string {
	return fmt.Sprintf("the index at %s has format %d, which is newer than this archie knows (%d).\n"+
		"Upgrade archie, or set XDG_DATA_HOME to another folder. The file was not changed.", e.Path, e.Format, e.Known)
}

// format returns the file's format, and refuses one that is too new.
func (db *DB) format(ctx context.Context, from querier) (format int, err error) {
	err = from.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&format)
	if err == nil && (format < 0 || format > len(migrations)) {
		err = &NewerError{db.path, format, len(migrations)}
	}
	return format, err
}

// migrate takes every step that is left, or none.
func (db *DB) migrate(ctx context.Context) error {
	if format, err := db.format(ctx, db.sql); err != nil || format == len(migrations) {
		return err
	}
	if _, err := db.sql.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	return db.transact(ctx, func(tx *sql.Tx) error {
		format, err := db.format(ctx, tx) // another archie may have been quicker
		for ; err == nil && format < len(migrations); format++ {
			_, err = tx.ExecContext(ctx, fmt.Sprintf("%s; PRAGMA user_version = %d", migrations[format], format+1))
		}
		return err
	})
}
