package agenttest

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"

	"archie/internal/agent/cursor"
)

const cursorForm = `{"questions":[{"id":"m","prompt":"Which method?","options":[{"id":"1","label":"Card"},{"id":"2","label":"Invoice"}]}]}`

const cursorCall = `{"role":"assistant","message":{"content":[{"type":"tool_use","name":`

// CursorTranscript is a chat of Cursor's command line. It has no results of tools, and so no answer to a form.
var CursorTranscript = Format{
	Name: "cursor-transcript", Agent: cursor.Agent{}, Variable: "CURSOR_CONFIG_DIR", Folder: ".cursor",
	Lines: true, Untimed: true, Anonymous: true,
	path: "projects/{dir}/agent-transcripts/{id}/{id}.jsonl",
	steps: map[string]string{
		"user":  `{"role":"user","message":{"content":[{"type":"text","text":"<user_query>\n$TEXT\n</user_query>"}]}}`,
		"say":   `{"role":"assistant","message":{"content":[{"type":"text","text":"$TEXT\n\n[REDACTED]"}]}}` + "\n" + `{"type":"turn_ended","status":"success"}`,
		"pre":   `{"role":"assistant","message":{"content":[{"type":"text","text":"$TEXT"},{"type":"tool_use","name":"Read","input":{}}]}}`,
		"stop":  `{"type":"turn_ended","status":"aborted"}`,
		"fail":  `{"type":"turn_ended","status":"error","error":"Rate limit"}`,
		"run":   cursorCall + `"Shell","input":{"command":"$TEXT"}}]}}`,
		"read":  cursorCall + `"Read","input":{"path":"$TEXT"}}]}}`,
		"edit":  cursorCall + `"ApplyPatch","input":"` + escaped(patch) + `"}]}}`,
		"plan":  cursorCall + `"CreatePlan","input":{"plan":"$TEXT"}}]}}`,
		"noise": `{"role":"user","message":{"content":[{"type":"text","text":"<hooks_context>$TEXT</hooks_context>"}]}}` + "\n" + `{"type":"metadata","text":"$TEXT"}`,
	},
	store: func(t testing.TB, path string, s Session, records []string) {
		WriteFile(t, filepath.Join(path, "../../../../../chats/0a1b", s.ID, "meta.json"), `{"cwd":"`+escaped(s.Dir)+`"}`)
		writeLines(t, path, s, records)
	},
}

// The generations of Cursor's editor, by where a chat has the order of its messages. A record is a message's row.
var (
	CursorInline  = cursorFormat("cursor-inline", `'conversation', json(?4)`)
	CursorHeaders = cursorFormat("cursor-headers", `'fullConversationHeadersOnly', json(?5)`)
	CursorChunks  = cursorFormat("cursor-chunks", `'fullConversationHeadersOnly', json('[]'),
		'headerLog', json_object('count', json_array_length(?5), 'chunkCount', (json_array_length(?5) + 1) / 2)`)
)

// CursorTables are the tables of the editor's database. Newer versions add CursorSummaries.
const (
	CursorTables = `CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);
		CREATE TABLE IF NOT EXISTS cursorDiskKV (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);`
	CursorSummaries = `CREATE TABLE IF NOT EXISTS composerHeaders (composerId TEXT PRIMARY KEY, workspaceId TEXT, createdAt INTEGER,
		lastUpdatedAt INTEGER, isArchived INTEGER, isSubagent INTEGER, recency INTEGER, checkpointAt INTEGER, value TEXT);`
)

func cursorFormat(name, order string) Format {
	return Format{
		Name: name, Agent: cursor.Agent{}, Variable: "XDG_CONFIG_HOME", Folder: ".config", Stored: true,
		path: "Cursor/User/globalStorage/state.vscdb",
		steps: wrapped("", `{@,"createdAt":"$TIME"}`, map[string]string{
			"user": `"type":1,"text":"$TEXT","toolFormerData":{"additionalData":{"status":"error"}}`,
			"say":  `"type":2,"text":"$TEXT","turnDurationMs":900`,
			"pre": `"type":2,"text":"$TEXT"
				"type":2,"text":"","toolFormerData":{"name":"read_file","toolCallId":"$CALL","result":"\"Is it output?\""}`,
			"form": `"type":2,"text":"","toolFormerData":{"name":"ask_question","toolCallId":"$CALL","params":"` + escaped(cursorForm) +
				`","result":"{\"answers\":[{\"questionId\":\"m\",\"freeformText\":\"$INNER\"}]}"}`,
			"fail":  `"type":2,"text":"","errorDetails":{"message":"Rate limit"}`,
			"run":   `"type":2,"toolFormerData":{"name":"run_terminal_command_v2","params":"{\"command\":\"$INNER\"}"}`,
			"read":  `"type":2,"toolFormerData":{"name":"read_file_v2","params":"{\"targetFile\":\"$INNER\"}"}`,
			"edit":  `"type":2,"toolFormerData":{"name":"search_replace","rawArgs":"{\"file_path\":\"$INNER\"}"}`,
			"plan":  `"type":2,"toolFormerData":{"name":"create_plan","params":"{\"plan\":\"$INNER\"}"}`,
			"noise": `"type":2,"text":"","thinking":{"text":"$TEXT"}`,
		}),
		store: func(t testing.TB, path string, s Session, records []string) {
			db := OpenDatabase(t, path)
			storeCursor(t, db, name, order, s, records)
			Check(t, db.Close())
		},
	}
}

func storeCursor(t testing.TB, db *sql.DB, format, order string, s Session, records []string) {
	Exec(t, db, CursorTables)
	headers := make([]string, len(records))
	for i, record := range records {
		headers[i] = fmt.Sprintf(`{"bubbleId":"b%d"}`, i+1)
		if format != "cursor-inline" {
			Exec(t, db, `INSERT INTO cursorDiskKV VALUES (?, ?)`, fmt.Sprintf("bubbleId:%s:b%d", s.ID, i+1), record)
		}
	}
	Exec(t, db, `INSERT INTO cursorDiskKV VALUES ('composerData:' || ?1, json_object('text', 'Is it a draft?', 'createdAt', 0+?3,
		'workspaceIdentifier', json_object('uri', json_object('fsPath', ?2)), `+order+`))`, s.ID, s.Dir, millis(Start), array(records), array(headers))
	if format != "cursor-chunks" {
		return
	}
	for i := 0; i < len(headers); i += 2 {
		Exec(t, db, `INSERT INTO cursorDiskKV VALUES (?, ?)`, fmt.Sprintf("composerConvHeaders:%s:%06d", s.ID, i/2), array(headers[i:min(i+2, len(headers))]))
	}
	Exec(t, db, CursorSummaries+`REPLACE INTO composerHeaders (composerId, createdAt, value)
		VALUES (?1, 0+?3, json_object('workspaceIdentifier', json_object('uri', json_object('fsPath', ?2))))`, s.ID, s.Dir, millis(Start))
}
