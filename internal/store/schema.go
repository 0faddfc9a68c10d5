package store

import (
	"fmt"
	"sync"

	"archie/internal/digest"
	"archie/internal/prose"
	"archie/internal/redact"
	"archie/internal/rules"
)

// format2 is today's schema, but for the tables summaries and forgotten, which format 1 made.
// Times are Unix nanoseconds, and 0 where there is none. All text is redacted.
const format2 = `
-- Part 0 of a session is what its transcript holds, or held when it went.
-- Each further part is what the transcript once held and has lost.
CREATE TABLE sessions (
	key      INTEGER PRIMARY KEY AUTOINCREMENT,
	agent    TEXT NOT NULL,
	id       TEXT NOT NULL,
	part     INTEGER NOT NULL DEFAULT 0,
	alias    TEXT NOT NULL DEFAULT '',
	path     TEXT NOT NULL DEFAULT '',
	fallback INTEGER NOT NULL DEFAULT 0, -- its agent may come to have a better record of it than the one at path
	modified INTEGER NOT NULL DEFAULT 0, -- with size and revision, the transcript as it was before it was read
	size     INTEGER NOT NULL DEFAULT 0,
	revision INTEGER NOT NULL DEFAULT 0,
	damage   INTEGER NOT NULL DEFAULT 0, -- how many of its lines could not be read
	rules    TEXT NOT NULL DEFAULT '',   -- the versions of the rules that found and masked its text
	gone     INTEGER NOT NULL DEFAULT 0,
	subagent INTEGER NOT NULL DEFAULT 0,
	scripted INTEGER NOT NULL DEFAULT 0,
	admitted INTEGER NOT NULL DEFAULT 0, -- it was let in by name, so it stays in an excluded repository
	dir      TEXT NOT NULL DEFAULT '',
	title    TEXT NOT NULL DEFAULT '',
	ended    INTEGER NOT NULL DEFAULT 0,
	UNIQUE (agent, id, part)
);

CREATE TABLE asks (
	key           INTEGER PRIMARY KEY,
	session       INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
	hash          INTEGER NOT NULL DEFAULT 0, -- of all that is stored for it, so that it is written only when that changes
	nth           INTEGER NOT NULL,           -- among the asks at its seq, from 0
	origin        INTEGER NOT NULL,           -- a hash that a fork's copy shares
	terms         INTEGER NOT NULL,           -- how many the question has
	id            TEXT NOT NULL,
	seq           INTEGER NOT NULL,
	time          INTEGER NOT NULL,
	event_id      TEXT NOT NULL,
	by_user       INTEGER NOT NULL,
	pointer_seq   INTEGER NOT NULL,
	pointer_time  INTEGER NOT NULL,
	status        TEXT NOT NULL,
	reason        TEXT NOT NULL,
	rule          TEXT NOT NULL,
	open          INTEGER NOT NULL,
	rewound       INTEGER NOT NULL,
	buried        INTEGER NOT NULL DEFAULT 0,
	capped        INTEGER NOT NULL DEFAULT 0,
	working       INTEGER NOT NULL DEFAULT 0, -- the last record of a turn that nothing has ended
	question      TEXT NOT NULL,
	context       TEXT NOT NULL,
	excerpt       TEXT NOT NULL,
	start         INTEGER NOT NULL,           -- the answer's offset in its message
	reply_seq     INTEGER NOT NULL,           -- of the person's reply to a flagged ask, or 0
	reply_time    INTEGER NOT NULL,
	reply_excerpt TEXT NOT NULL
);
CREATE INDEX asks_by_session ON asks (session, hash);

CREATE TABLE messages (
	key     INTEGER PRIMARY KEY,
	session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
	hash    INTEGER NOT NULL DEFAULT 0, -- as in asks
	seq     INTEGER NOT NULL,
	time    INTEGER NOT NULL,
	by_user INTEGER NOT NULL,
	text    TEXT NOT NULL
);
CREATE INDEX messages_by_session ON messages (session, seq, hash);

-- The search tables hold stems, and can be made again from the others.
-- search has a row for each of an ask's four fields, at rowid 4 * asks.key + field.
-- said has a row for each message, at rowid messages.session << 32 | messages.key.
CREATE VIRTUAL TABLE search USING fts5 (terms, tokenize = 'ascii', detail = none, content = '', contentless_delete = 1);
CREATE VIRTUAL TABLE said USING fts5 (terms, tokenize = 'ascii', detail = none, content = '', contentless_delete = 1);

-- Asks that were closed by hand, by their ids. Their sessions need not be stored.
CREATE TABLE dismissed (ask TEXT NOT NULL, session TEXT NOT NULL, UNIQUE (ask, session));

-- Repositories whose sessions stay out.
CREATE TABLE excluded (repo TEXT NOT NULL UNIQUE);

-- Sessions that could not be read, and have been warned of; by a hash, as in forgotten.
CREATE TABLE unreadable (session TEXT NOT NULL UNIQUE);

-- It has rows while text that was forgotten, or has since been masked, may linger in the file.
CREATE TABLE unscrubbed (key INTEGER PRIMARY KEY AUTOINCREMENT);
`

// stateColumns hold all of an ask but its text.
func stateColumns(s *rules.State) columns {
	return columns{
		{"id", &s.ID}, {"seq", &s.Asked.Seq}, {"time", storedTime{&s.Asked.Time}}, {"event_id", &s.EventID}, {"by_user", &s.ByUser},
		{"pointer_seq", &s.Pointer.Seq}, {"pointer_time", storedTime{&s.Pointer.Time}},
		{"status", (*string)(&s.Status)}, {"reason", (*string)(&s.Reason)}, {"rule", (*string)(&s.Rule)},
		{"open", &s.Open}, {"rewound", &s.Rewound}, {"buried", &s.Buried}, {"capped", &s.Capped}, {"working", storedTime{&s.Working}},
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
