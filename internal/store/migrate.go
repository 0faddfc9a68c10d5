package store

import (
	"context"
	"database/sql"
	"fmt"
)

// migrations[n] takes a file from format n to n+1, and an empty file has format
// 0. A step that was released never changes: the next change is a new step.
var migrations = []string{format1, leaveFormat1 + format2 + fromFormat1}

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

const leaveFormat1 = `
DROP TABLE search;
DROP INDEX asks_by_session;
DROP INDEX messages_by_session;
ALTER TABLE sessions RENAME TO sessions1;
ALTER TABLE asks RENAME TO asks1;
ALTER TABLE messages RENAME TO messages1;
`

// fromFormat1 leaves every session outdated, so that the next refresh indexes its words.
// Format 1 has no ids and no offsets. They are made here for the sessions that cannot be read again.
const fromFormat1 = `
INSERT INTO sessions (key, agent, id, alias, path, modified, size, gone, subagent, dir, title, ended)
	SELECT key, agent, id, alias, path, modified, size, gone, subagent, dir, title, ended FROM sessions1;
INSERT INTO messages (key, session, seq, time, by_user, text) SELECT key, session, seq, time, by_user, text FROM messages1;
INSERT INTO asks (key, session, seq, nth, time, origin, terms, status, open, rewound, by_user, event_id, reason, rule,
		question, context, pointer_seq, pointer_time, excerpt, reply_seq, reply_time, reply_excerpt, id, start)
	SELECT *, printf('%016x', origin), coalesce((
		SELECT max(0, instr(CAST(m.text AS BLOB), CAST(substr(a.excerpt, 1, 24) AS BLOB)) - 1) FROM messages AS m
		WHERE m.session = a.session AND m.seq = a.pointer_seq AND m.by_user != a.by_user), 0)
	FROM asks1 AS a;
DROP TABLE messages1;
DROP TABLE asks1;
DROP TABLE sessions1;
ALTER TABLE forgotten ADD COLUMN repo TEXT NOT NULL DEFAULT ''; -- the row of excluded that it was forgotten for
CREATE INDEX forgotten_by_repo ON forgotten (repo);
`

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
