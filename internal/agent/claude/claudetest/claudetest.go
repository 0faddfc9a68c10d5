// Package claudetest writes Claude Code transcripts for tests, from scripts in
// which each line becomes one record, so that a line's number is its seq:
//
//	user: Which port?        a prompt
//	steer: And the host?     a prompt typed mid-turn
//	pre: Let me look.        assistant text before a tool call
//	tool: t1                 a tool call with that id
//	run: npm test            a tool call that runs a command
//	edit: /srv/shop/cart.js  a tool call that changes a file
//	result: any text         a tool's result
//	say: Port 3000.\nDone.   assistant text that ends the turn; \n is a line break
//	notify: t1               the notification that a call's background task has ended
//	stop:                    the person pressing Esc
//	fail: Rate limited       an error in place of a reply
//	name: Ports              the person's name for the session
//	title: Ports             the session's title
//	{"type":…}               a record as it is
//
// The record at seq N has the time Start plus N minutes.
package claudetest

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// Start is the time at which every session begins.
var Start = time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)

var records = map[string]string{
	"user":   `"type":"user","message":{"role":"user","content":TEXT}`,
	"steer":  `"type":"attachment","attachment":{"type":"queued_command","commandMode":"prompt","prompt":TEXT}`,
	"pre":    `"message":{"type":"message","content":[{"type":"text","text":TEXT}],"stop_reason":"tool_use"},"type":"assistant"`,
	"say":    `"message":{"type":"message","content":[{"type":"text","text":TEXT}],"stop_reason":"end_turn"},"type":"assistant"`,
	"tool":   `"message":{"type":"message","content":[{"type":"tool_use","name":"Bash","id":TEXT,"input":{}}]},"type":"assistant"`,
	"run":    `"message":{"type":"message","content":[{"type":"tool_use","name":"Bash","id":"run","input":{"command":TEXT}}]},"type":"assistant"`,
	"edit":   `"message":{"type":"message","content":[{"type":"tool_use","name":"Edit","id":"edit","input":{"file_path":TEXT}}]},"type":"assistant"`,
	"fail":   `"message":{"type":"message","content":[{"type":"text","text":TEXT}]},"type":"assistant","isApiErrorMessage":true`,
	"name":   `"type":"custom-title","customTitle":TEXT`,
	"result": `"type":"user","message":{"role":"user","content":[{"type":"tool_result","content":TEXT}]}`,
	"notify": `"type":"user","message":{"role":"user","content":TEXT}`,
	"stop":   `"type":"user","message":{"role":"user","content":"[Request interrupted by user]"}`,
	"title":  `"type":"ai-title","aiTitle":TEXT`,
}

// Transcript returns the transcript of a session that ran in dir. It panics on a line that it does not know.
func Transcript(id, dir, script string) []byte {
	var out []byte
	for i, line := range strings.Split(strings.TrimSpace(script), "\n") {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "{") {
			out = append(out, line+"\n"...)
			continue
		}
		kind, text, _ := strings.Cut(line, ":")
		if records[kind] == "" {
			panic("claudetest: no such kind of line: " + line)
		}
		text = strings.ReplaceAll(strings.TrimSpace(text), `\n`, "\n")
		if kind == "notify" {
			text = "<task-notification><tool-use-id>" + text + "</tool-use-id></task-notification>"
		}
		out = fmt.Appendf(out, `{%s,"uuid":%s,"timestamp":%q,"sessionId":%s,"cwd":%s}`+"\n",
			strings.Replace(records[kind], "TEXT", quoted(text), 1), quoted(fmt.Sprintf("%s-%d", id, i+1)),
			Start.Add(time.Duration(i+1)*time.Minute).Format(time.RFC3339), quoted(id), quoted(dir))
	}
	return out
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always can be
	return string(encoded)
}
