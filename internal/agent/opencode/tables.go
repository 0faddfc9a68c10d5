package opencode

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/sqlview"
	"archie/internal/transcript"
)

// schema is the queries for one generation of tables. Each takes a session's id.
type schema struct {
	sessions string // the table
	messages string // id, role, data
	parts    string // message id, id, kind, data; "" where messages hold all their parts
	latest   string // when the last message was changed
	first    string // the data of the first prompt; "" where that says nothing of the session
}

var (
	version1 = schema{
		sessions: "session",
		messages: `SELECT id, '', data FROM message WHERE session_id = ? ORDER BY time_created, id`,
		parts:    `SELECT message_id, id, '', data FROM part WHERE session_id = ?`,
		latest: `SELECT max(time_updated, coalesce((SELECT max(time_updated) FROM part WHERE message_id = m.id), 0))
			FROM message m WHERE session_id = ? ORDER BY time_created DESC, id DESC LIMIT 1`,
	}
	version2 = schema{
		sessions: "session_v2",
		messages: `SELECT id, type, data FROM session_message WHERE session_id = ? ORDER BY seq`,
		latest:   `SELECT time_updated FROM session_message WHERE session_id = ? ORDER BY seq DESC LIMIT 1`,
		first:    `SELECT data FROM session_message WHERE session_id = ? AND type = 'user' ORDER BY seq LIMIT 1`,
	}
)

// withPartRows is version 2 where a reply's content can be in a table of its own.
func (s schema) withPartRows() schema {
	s.parts = `SELECT message_id, printf('%09d', ordinal), type, data FROM session_part WHERE session_id = ?`
	s.latest = `SELECT max(time_updated, coalesce((SELECT max(p.time_updated) FROM session_part p WHERE message_id = m.id), 0))
		FROM session_message m WHERE session_id = ? ORDER BY seq DESC LIMIT 1`
	return s
}

// schemasIn returns those that a database has, the newest first.
func schemasIn(tx *sql.Tx) (found []*schema, err error) {
	const query = `SELECT name FROM sqlite_schema WHERE type = 'table' AND (instr(sql, 'directory') OR name = ?)`
	tables := map[string]bool{}
	err = sqlview.Each(tx, query, "session_part", func(rows *sql.Rows) error {
		var table string
		err := rows.Scan(&table)
		tables[table] = true
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("the database cannot be read: %w", err)
	}
	newest := version2
	if tables["session_part"] {
		newest = newest.withPartRows()
	}
	for _, s := range []*schema{&newest, &version1} {
		if tables[s.sessions] {
			found = append(found, s)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%w: it is a SQLite database without OpenCode's tables", agent.ErrNotTranscript)
	}
	return found, nil
}

// row is a session and where its messages are.
type row struct {
	sessionInfo
	schema *schema
}

// isScripted looks into the session's first prompt too, which costs a query.
func (r row) isScripted(tx *sql.Tx) bool {
	if r.Scripted || r.schema.first == "" {
		return r.Scripted
	}
	var first []byte
	return tx.QueryRow(r.schema.first, r.ID).Scan(&first) == nil && isFromRun(first)
}

// sessionsIn returns the newest copy of the session with an id, or of all of them for "".
func sessionsIn(tx *sql.Tx, path, id string) (sessions []row, err error) {
	present, err := schemasIn(tx)
	if err != nil {
		return nil, err
	}
	filter := "id = ?"
	if id == "" {
		filter = "? = ''"
	}
	for _, s := range present {
		query := `SELECT id, coalesce(directory, ''), coalesce(title, ''), parent_id IS NOT NULL,
			coalesce(CAST(time_updated AS INTEGER), 0), revert, permission FROM ` + s.sessions + ` WHERE ` + filter
		err := sqlview.Each(tx, query, id, func(rows *sql.Rows) error {
			h := transcript.Header{Ref: transcript.Ref{Path: path}}
			var updated int64
			var revert, permissions []byte
			if err := rows.Scan(&h.ID, &h.Dir, &h.Title, &h.Subagent, &updated, &revert, &permissions); err != nil {
				return err
			}
			h.Dir, h.Title, h.Modified = validUTF8(h.Dir), validUTF8(h.Title), time.UnixMilli(updated)
			sessions = append(sessions, row{describe(h, jsonl.ValueOf(revert), jsonl.ValueOf(permissions)), s})
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("its sessions cannot be read: %w", err)
		}
		filter += " AND id NOT IN (SELECT id FROM " + s.sessions + ")"
	}
	return sessions, nil
}

func validUTF8(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// mayBeRunning is how many of the newest sessions are looked into on listing. A
// session's own time is set when a turn starts, and not as its reply comes in.
const mayBeRunning = 32

// listDatabase returns the sessions in a database, the newest first. It fills in Scripted only where that is asked for.
func listDatabase(path string, scripted bool) (headers []transcript.Header, err error) {
	err = sqlview.Read(path, func(tx *sql.Tx) error {
		sessions, err := sessionsIn(tx, path, "")
		if err != nil {
			return err
		}
		slices.SortStableFunc(sessions, func(a, b row) int { return b.Modified.Compare(a.Modified) })
		headers = make([]transcript.Header, len(sessions))
		left := mayBeRunning
		for i, s := range sessions {
			headers[i] = s.Header
			headers[i].Scripted = scripted && s.isScripted(tx)
			if left > 0 && !s.Subagent {
				left--
				var latest int64
				if tx.QueryRow(s.schema.latest, s.ID).Scan(&latest) == nil && latest > s.Modified.UnixMilli() {
					headers[i].Modified = time.UnixMilli(latest)
				}
			}
		}
		return nil
	})
	slices.SortStableFunc(headers, func(a, b transcript.Header) int { return b.Modified.Compare(a.Modified) })
	return headers, err
}

func readDatabase(path, id string) (c conversation, err error) {
	err = sqlview.Read(path, func(tx *sql.Tx) error {
		sessions, err := sessionsIn(tx, path, id)
		switch {
		case err != nil:
			return err
		case len(sessions) != 1:
			return errGone
		}
		c.sessionInfo = sessions[0].sessionInfo
		c.Scripted = sessions[0].isScripted(tx)
		c.messages, err = sessions[0].schema.read(tx, c.ID)
		if err != nil {
			return fmt.Errorf("the session's messages cannot be read: %w", err)
		}
		return nil
	})
	return c, err
}

func (s *schema) read(tx *sql.Tx, session string) (messages []*message, err error) {
	byID := map[string]*message{}
	var data sql.RawBytes
	err = sqlview.Each(tx, s.messages, session, func(rows *sql.Rows) error {
		var id, role string
		if err := rows.Scan(&id, &role, &data); err != nil {
			return err
		}
		byID[id] = decodeMessage(id, role, data)
		messages = append(messages, byID[id])
		return nil
	})
	if err != nil || s.parts == "" {
		return messages, err
	}
	return messages, sqlview.Each(tx, s.parts, session, func(rows *sql.Rows) error {
		var of, id, kind string
		err := rows.Scan(&of, &id, &kind, &data)
		if m := byID[of]; err == nil && m != nil {
			m.addPart(id, kind, data)
		}
		return err
	})
}
