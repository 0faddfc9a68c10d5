package index

import (
	"archie/internal"
	"archie/internal/paths"
	"archie/internal/record"
	"archie/internal/rules"
)

// format is SQLite's user_version. It is the one number that is raised by hand: when the
// schema changes, and then migrate.go learns to read the one before.
const format = 3

// Times are Unix nanoseconds, and 0 where there is none. All text is masked, but for paths and ids.
// A row of a session has the key session << 32 | n, so that its rows are one range of each table.
const schema = `
CREATE TABLE sessions (
	key         INTEGER PRIMARY KEY AUTOINCREMENT,
	version     INTEGER NOT NULL DEFAULT 0,  -- counts its writes, so that none is made over another unseen
	fingerprint TEXT NOT NULL DEFAULT '',    -- of the code that made its rows
	agent       TEXT NOT NULL,
	id          TEXT NOT NULL,
	alias       TEXT NOT NULL DEFAULT '',
	path        TEXT NOT NULL DEFAULT '',
	fallback    INTEGER NOT NULL DEFAULT 0,  -- its agent may come to have a better record of it than the one at path
	modified    INTEGER NOT NULL DEFAULT 0,  -- with size and revision, the transcript as it was before it was read
	size        INTEGER NOT NULL DEFAULT 0,
	revision    INTEGER NOT NULL DEFAULT 0,
	copies      TEXT NOT NULL DEFAULT '',    -- the same of its other transcripts, in JSON
	gone        INTEGER NOT NULL DEFAULT 0,
	partly_gone INTEGER NOT NULL DEFAULT 0,
	subagent    INTEGER NOT NULL DEFAULT 0,
	scripted    INTEGER NOT NULL DEFAULT 0,
	repo        TEXT NOT NULL DEFAULT '',    -- found while its folder was there: a worktree may since have been removed
	git         INTEGER NOT NULL DEFAULT 0,
	ended       INTEGER NOT NULL DEFAULT 0,
	ending      TEXT NOT NULL DEFAULT '',    -- of its last turn, like the next four
	active      INTEGER NOT NULL DEFAULT 0,
	last_seq    INTEGER NOT NULL DEFAULT 0,
	tool        TEXT NOT NULL DEFAULT '',
	doing_seq   INTEGER NOT NULL DEFAULT 0,
	doing       TEXT NOT NULL DEFAULT '',
	lost        INTEGER NOT NULL DEFAULT 0,
	damage      INTEGER NOT NULL DEFAULT 0,  -- how many of its lines could not be read, the first of them, and why
	damaged_at  INTEGER NOT NULL DEFAULT 0,
	damaged_by  TEXT NOT NULL DEFAULT '',
	spoken      INTEGER NOT NULL DEFAULT 0,  -- how many prompts and replies it has
	parent      TEXT NOT NULL DEFAULT '',
	dir         TEXT NOT NULL DEFAULT '',
	branch      TEXT NOT NULL DEFAULT '',
	name        TEXT NOT NULL DEFAULT '',
	title       TEXT NOT NULL DEFAULT '',
	opening     TEXT NOT NULL DEFAULT '',
	UNIQUE (agent, id)
);
CREATE INDEX forks ON sessions (parent) WHERE parent != '';

-- n counts the prompts, replies and actions of a session from 0.
CREATE TABLE messages (
	key      INTEGER PRIMARY KEY,
	seq      INTEGER NOT NULL,
	time     INTEGER NOT NULL,
	role     TEXT NOT NULL,
	opens    INTEGER NOT NULL,
	rewound  INTEGER NOT NULL,
	failed   INTEGER NOT NULL DEFAULT 0,
	gone     INTEGER NOT NULL,
	event_id TEXT NOT NULL,
	text     TEXT NOT NULL
);
CREATE INDEX replies_by_time ON messages (time) WHERE role = 'assistant'; -- finds a fork's copy of one

-- n counts a session's asks from its oldest, so that one which grows keeps its rows.
CREATE TABLE asks (
	key            INTEGER PRIMARY KEY,
	origin         INTEGER NOT NULL, -- a hash that a fork's copy shares
	id             TEXT NOT NULL,
	seq            INTEGER NOT NULL,
	time           INTEGER NOT NULL,
	pointer_seq    INTEGER NOT NULL,
	pointer_time   INTEGER NOT NULL,
	status         TEXT NOT NULL,
	reason         TEXT NOT NULL,
	open           INTEGER NOT NULL,
	offer          INTEGER NOT NULL,
	rewound        INTEGER NOT NULL,
	capped         INTEGER NOT NULL,
	working        INTEGER NOT NULL, -- the last record of a turn that nothing has ended
	gone           INTEGER NOT NULL,
	by_user        INTEGER NOT NULL,
	event_id       TEXT NOT NULL,
	rule           TEXT NOT NULL,
	buried         INTEGER NOT NULL,
	unsure         INTEGER NOT NULL,
	asked_in       INTEGER NOT NULL, -- the n of a message, like the next
	points_to      INTEGER NOT NULL,
	start          INTEGER NOT NULL, -- the answer's offset in its message
	question       TEXT NOT NULL,
	context        TEXT NOT NULL,
	excerpt        TEXT NOT NULL,
	reply_seq      INTEGER NOT NULL, -- of the person's reply to a flagged ask, or 0
	reply_time     INTEGER NOT NULL,
	reply_excerpt  TEXT NOT NULL,
	second_seq     INTEGER NOT NULL, -- of an unsure ask's runner-up, or 0
	second_time    INTEGER NOT NULL,
	second_excerpt TEXT NOT NULL
);
CREATE INDEX asks_by_origin ON asks (origin, status, pointer_time);
CREATE INDEX open_asks ON asks (open) WHERE open;

-- A model's lines. They outlast each new reading of their session.
CREATE TABLE summaries (
	session       INTEGER NOT NULL,
	pair          TEXT NOT NULL, -- a hash of the question and answer that were sent
	model         TEXT NOT NULL,
	line          TEXT NOT NULL,
	input_tokens  INTEGER NOT NULL,
	output_tokens INTEGER NOT NULL,
	UNIQUE (pair, model, session)
);
CREATE INDEX summaries_by_session ON summaries (session);

-- What is searched; it can be made again from the tables above. n is that of a turn's first message, or titleRow.
CREATE TABLE turns (
	key            INTEGER PRIMARY KEY,
	size           INTEGER NOT NULL, -- in messages
	time           INTEGER NOT NULL, -- of the last
	origin         INTEGER NOT NULL, -- as in asks
	rewound        INTEGER NOT NULL,
	terms          INTEGER NOT NULL, -- how many its row of search has, and how many of them are in these two columns
	question_terms INTEGER NOT NULL,
	prompt_terms   INTEGER NOT NULL
);
CREATE INDEX turns_by_origin ON turns (origin);
CREATE VIRTUAL TABLE search USING fts5 (question, prompt, answer, rest, tokenize = "ascii tokenchars '+#'", content = '', contentless_delete = 1);

-- Sessions that could not be read, and have been warned of; by the hash of their key.
CREATE TABLE unreadable (session TEXT NOT NULL UNIQUE);

-- It has rows while text that was forgotten, or has since been masked, may linger in the file or its log.
CREATE TABLE scrubs (key INTEGER PRIMARY KEY AUTOINCREMENT, rewritten INTEGER NOT NULL DEFAULT 0);
`

// rowKey is the key of a session's nth row in a table.
func rowKey(session int64, n int) int64 { return session<<32 | int64(n) }

// lastRow is the highest n, and titleRow the one under which a session's title is searched.
const lastRow, titleRow = 1<<31 - 1, lastRow

func splitKey(key int64) (session int64, n int) { return key >> 32, int(key & lastRow) }

// Session is a session that the index holds, or is about to. Of the texts
// in its header, and of its last turn, nothing is known until it is described.
type Session struct {
	record.Header
	Repo       paths.Repo
	PartlyGone bool

	key, version int64
	fingerprint  string
	copies       string
	spoken       int
}

// briefColumns are read for every session on every query, so they are few.
func (s *Session) briefColumns() columns {
	return columns{
		{"key", &s.key}, {"fingerprint", &s.fingerprint}, {"agent", &s.Agent}, {"id", &s.ID}, {"alias", &s.Alias},
		{"path", &s.Path}, {"modified", storedTime{&s.Modified}}, {"size", &s.Size}, {"revision", &s.Revision}, {"copies", &s.copies},
		{"gone", &s.Gone}, {"subagent", &s.Subagent}, {"scripted", &s.Scripted},
		{"repo", &s.Repo.Root}, {"git", &s.Repo.Git}, {"ended", storedTime{&s.Ended}}, {"ending", (*string)(&s.Last.Ending)},
	}
}

func (s *Session) columns() columns {
	return append(s.briefColumns(), columns{
		{"version", &s.version}, {"fallback", &s.Fallback}, {"partly_gone", &s.PartlyGone},
		{"active", storedTime{&s.Last.Active}}, {"last_seq", &s.Last.Seq},
		{"doing_seq", &s.Last.Doing.Seq}, {"doing", &s.Last.Doing.Excerpt}, {"tool", &s.Last.Tool},
		{"lost", &s.Lost}, {"spoken", &s.spoken}, {"damage", &s.Damage.Lines}, {"damaged_at", &s.Damage.First}, {"damaged_by", &s.Damage.Cause},
		{"parent", &s.Parent}, {"dir", &s.Dir}, {"branch", &s.Branch}, {"name", &s.Name}, {"title", &s.Title}, {"opening", &s.Opening},
	}...)
}

func messageColumns(m *record.Message) columns {
	return columns{
		{"seq", &m.Seq}, {"time", storedTime{&m.Time}}, {"role", (*string)(&m.Role)},
		{"opens", &m.Opens}, {"rewound", &m.Rewound}, {"failed", &m.Failed}, {"gone", &m.Gone}, {"event_id", &m.EventID}, {"text", &m.Text},
	}
}

// stateColumns are enough to count, filter and order asks before their text is fetched.
func stateColumns(a *record.Ask) columns {
	s := &a.State
	return columns{
		{"id", &s.ID}, {"seq", &s.Asked.Seq}, {"time", storedTime{&s.Asked.Time}},
		{"pointer_seq", &s.Pointer.Seq}, {"pointer_time", storedTime{&s.Pointer.Time}},
		{"status", (*string)(&s.Status)}, {"reason", (*string)(&s.Reason)}, {"open", &s.Open}, {"offer", &s.Offer},
		{"rewound", &s.Rewound}, {"capped", &s.Capped}, {"working", storedTime{&s.Working}}, {"gone", &a.Gone},
	}
}

func askColumns(a *record.Ask) columns {
	list := append(stateColumns(a), columns{
		{"by_user", &a.ByUser}, {"event_id", &a.EventID}, {"rule", (*string)(&a.Rule)}, {"buried", &a.Buried}, {"unsure", &a.Unsure},
		{"asked_in", &a.In}, {"points_to", &a.At}, {"start", &a.Offset},
		{"question", &a.Question}, {"context", &a.Context}, {"excerpt", &a.Excerpt},
	}...)
	return append(append(list, quoteColumns("reply", &a.Reply)...), quoteColumns("second", &a.RunnerUp)...)
}

func quoteColumns(name string, q *record.Quote) columns {
	return columns{{name + "_seq", &q.Seq}, {name + "_time", storedTime{&q.Time}}, {name + "_excerpt", &q.Excerpt}}
}

func summaryColumns(s *record.Summary) columns {
	return columns{{"pair", &s.Pair}, {"model", &s.Model}, {"line", &s.Line}, {"input_tokens", &s.Input}, {"output_tokens", &s.Output}}
}

// madeBy names everything that decides what is stored of a transcript.
func (x *Index) madeBy() string {
	if x.method != rules.Default {
		return string(x.method)
	}
	return internal.Fingerprint()
}

// unread marks the fingerprint of a session that was masked again while its transcript could not be read.
// Its asks are still another release's, so it is read as soon as it can be.
const unread = " unread"
