package agenttest

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"archie/internal/agent/opencode"
	"archie/internal/jsonl"
)

// OpenCode2 is OpenCode 2. A record is a message's data, with its type beside it.
var OpenCode2 = openCodeFormat("opencode-2", "opencode.db", storeV2, map[string]string{
	"user":  `{"type":"user","time":{"created":$MS},"text":"$TEXT"}`,
	"steer": `{"type":"user","time":{"created":$EARLIER},"text":"$TEXT"}`,
	"say":   `{"type":"assistant",` + stepTime + `,"finish":"stop","content":[` + textPart + `]}` + "\n" + `{"type":"idle"}`,
	"stop":  `{"type":"assistant",` + stepTime + `,"error":{"type":"aborted"},"content":[]}`,
	"pre":   `{"type":"assistant",` + stepTime + `,"finish":"tool-calls","content":[` + textPart + `,{"type":"tool","id":"$CALL","name":"shell"}]}`,
	"form":  `{"type":"assistant",` + stepTime + `,"finish":"tool-calls","content":[{"type":"tool","id":"$CALL","name":"question",` + formState + `}]}`,
	"fail":  `{"type":"assistant",` + stepTime + `,"error":{"type":"provider.rate-limit"},"content":[]}` + "\n" + `{"type":"idle","outcome":"failed"}`,
	"run":   callV2 + `"shell","state":{"input":{"command":"$TEXT"}}}]}`,
	"read":  callV2 + `"read","state":{"input":{"path":"$TEXT"}}}]}`,
	"edit":  callV2 + `"patch","state":{"input":{"patchText":"` + escaped(patch) + `"}}}]}`,
	"noise": `{"type":"compaction","summary":"$TEXT"}` + "\n" + `{"type":"shell","command":"$TEXT"}`,
})

// OpenCode1 is OpenCode from 1.2 on. A record is a message's data, with its parts beside it.
var OpenCode1 = openCodeFormat("opencode-1", "opencode.db", storeV1, partedSteps)

// OpenCodeFiles is OpenCode before 1.2, with the records of OpenCode1.
var OpenCodeFiles = openCodeFormat("opencode-files", "storage/session/global/{id}.json", storeFiles, partedSteps)

const (
	stepTime  = `"time":{"created":$MS,"completed":$SOON}`
	textPart  = `{"type":"text","text":"$TEXT"}`
	callV1    = `{"role":"assistant",` + stepTime + `,"finish":"tool-calls","parts":[{"type":"tool","callID":"$CALL","tool":`
	callV2    = `{"type":"assistant",` + stepTime + `,"finish":"tool-calls","content":[{"type":"tool","id":"$CALL","name":`
	formState = `"state":{"input":` + methodForm + `,"metadata":{"answers":[["$TEXT"]]}}`
)

var partedSteps = map[string]string{
	"user":  `{"role":"user","time":{"created":$MS},"summary":{},"parts":[` + textPart + `,{"type":"text","synthetic":true,"text":"Is it added?"}]}`,
	"steer": `{"role":"user","time":{"created":$EARLIER},"parts":[` + textPart + `]}`,
	"say":   `{"role":"assistant",` + stepTime + `,"finish":"stop","parts":[{"type":"reasoning","text":"Why?"},` + textPart + `]}`,
	"stop":  `{"role":"assistant",` + stepTime + `,"error":{"name":"MessageAbortedError"}}`,
	"pre":   `{"role":"assistant",` + stepTime + `,"finish":"tool-calls","parts":[` + textPart + `,{"type":"tool","callID":"$CALL","tool":"bash"}]}`,
	"form":  `{"role":"assistant",` + stepTime + `,"finish":"tool-calls","parts":[{"type":"tool","callID":"$CALL","tool":"question",` + formState + `}]}`,
	"fail":  `{"role":"assistant",` + stepTime + `,"error":{"name":"APIError"}}`,
	"run":   callV1 + `"bash","state":{"input":{"command":"$TEXT"}}}]}`,
	"read":  callV1 + `"read","state":{"input":{"filePath":"$TEXT"}}}]}`,
	"edit":  callV1 + `"write","state":{"input":{"filePath":"$TEXT","content":"Is it content?"}}}]}`,
	"noise": `{"role":"user","time":{"created":$MS},"parts":[{"type":"compaction"}]}` + "\n" +
		`{"role":"assistant",` + stepTime + `,"summary":true,"finish":"stop","parts":[` + textPart + `]}`,
}

func openCodeFormat(name, path string, store func(testing.TB, string, Session, []string), steps map[string]string) Format {
	return Format{
		Name: name, Agent: opencode.Agent{}, Variable: "XDG_DATA_HOME", Folder: ".local/share", Stored: true,
		idPrefix: "ses_", path: "opencode/" + path, steps: steps, store: store,
	}
}

const (
	sessionColumns = ` (id TEXT PRIMARY KEY, parent_id, directory, title, revert, permission, time_updated);`
	tablesV1       = `CREATE TABLE IF NOT EXISTS session` + sessionColumns + `
		CREATE TABLE IF NOT EXISTS message (id TEXT PRIMARY KEY, session_id, time_created, time_updated, data);
		CREATE TABLE IF NOT EXISTS part (id TEXT PRIMARY KEY, message_id TEXT, session_id, time_updated, data);
		CREATE INDEX IF NOT EXISTS message_order ON message (session_id, time_created, id);
		CREATE INDEX IF NOT EXISTS part_message ON part (message_id, id);
		CREATE INDEX IF NOT EXISTS part_session ON part (session_id);`
	tablesV2 = `CREATE TABLE IF NOT EXISTS session_v2` + sessionColumns + `
		CREATE TABLE IF NOT EXISTS session_message (id TEXT PRIMARY KEY, session_id, type, seq, time_updated, data);
		CREATE INDEX IF NOT EXISTS session_message_order ON session_message (session_id, seq);`
)

// OpenDatabase opens a database for writing, as OpenCode does. The caller closes it.
func OpenDatabase(t testing.TB, path string) *sql.DB {
	t.Helper()
	Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	db, err := sql.Open("sqlite", path)
	Check(t, err)
	db.SetMaxOpenConns(1)
	Exec(t, db, "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL")
	return db
}

// Exec runs statements, of which the last may take up to five values.
func Exec(t testing.TB, db *sql.DB, statements string, values ...string) {
	t.Helper()
	var v [5]string
	copy(v[:], values)
	_, err := db.Exec(statements, v[0], v[1], v[2], v[3], v[4])
	Check(t, err)
}

func openWithSession(t testing.TB, path, tables, table string, s Session) *sql.DB {
	db := OpenDatabase(t, path)
	Exec(t, db, tables)
	Exec(t, db, "REPLACE INTO "+table+" (id, directory, time_updated) VALUES (?, ?, 0+?)", s.ID, s.Dir, millis(Start))
	return db
}

func storeV2(t testing.TB, path string, s Session, records []string) {
	db := openWithSession(t, path, tablesV2, "session_v2", s)
	for i, record := range records {
		Exec(t, db, `REPLACE INTO session_message VALUES (?1, ?2, ?4->>'type', 10*?3, coalesce(?4->>'$.time.created', 0), ?4)`,
			messageID(s, i), s.ID, fmt.Sprint(i), record)
	}
	Check(t, db.Close())
}

func storeV1(t testing.TB, path string, s Session, records []string) {
	db := openWithSession(t, path, tablesV1, "session", s)
	for i, record := range records {
		id := messageID(s, i)
		Exec(t, db, `REPLACE INTO message VALUES (?1, ?2, ?3->>'$.time.created', ?3->>'$.time.created', json_remove(?3, '$.parts'))`, id, s.ID, record)
		Exec(t, db, `REPLACE INTO part SELECT ?1 || key, ?1, ?2, 0, value FROM json_each(?3, '$.parts')`, id, s.ID, record)
	}
	Check(t, db.Close())
}

func storeFiles(t testing.TB, path string, s Session, records []string) {
	WriteFile(t, path, fmt.Sprintf("{\n  \"id\": %q,\n  \"directory\": \"%s\"\n}", s.ID, escaped(s.Dir)))
	storage := filepath.Join(path, "..", "..", "..")
	for i, record := range records {
		id := messageID(s, i)
		WriteFile(t, filepath.Join(storage, "message", s.ID, id+".json"), record)
		n := 0
		for part := range jsonl.ValueOf([]byte(record)).Get("parts").Items() {
			n++
			WriteFile(t, filepath.Join(storage, "part", id, fmt.Sprintf("prt_%d.json", n)), part.Literal())
		}
	}
}

func messageID(s Session, i int) string { return fmt.Sprintf("msg_%s_%04d", s.ID, i) }
