package claude

import (
	"testing"

	"archie/internal/rules"
)

func TestCarriersOfTypedText(t *testing.T) {
	checkEvents(t, []eventCase{
		{"prompt of an older client", "1 prompt Why?", script("user: Why?")},
		{"prompt marked as human", "1 prompt Why?", script(user("Why?", human, `"promptSource":"typed"`))},
		{"prompt from a front end", "1 prompt Why?", script(user("Why?", `"promptSource":"sdk"`))},
		{"text blocks", "1 prompt Why?\n\nHow?", script(userWith("[" + textBlock("Why?") + "," + textBlock("How?") + "]"))},
		{"text and an image", "1 prompt [Image #1] Why?", script(userWith("[" + textBlock("[Image #1] Why?") + `,{"type":"image"}]`))},
		{"only an image", "1 prompt", script(userWith(`[{"type":"image"}]`))},
		{"after an editor's context", "1 prompt Why?", script(user("<ide_selection>a ? b</ide_selection>\nWhy?"))},
		{"between reminders", "1 prompt Why?", script(user("<system-reminder>A?</system-reminder>Why?<system-reminder>B?</system-reminder>"))},
		{"beside a block of context", "1 prompt Why?", script(userWith("[" + textBlock("<ide_opened_file>a?</ide_opened_file>") + "," + textBlock("Why?") + "]"))},
		{"a human who starts like the client", "1 prompt Stop hook feedback is what?", script(user("Stop hook feedback is what?", human))},
		{"text that looks like a record", "1 prompt " + user("Why?", `"isMeta":true`), script(user(user("Why?", `"isMeta":true`)))},

		{"a command's arguments", "1 prompt Why?", script(slash("/explain", "Why?", human))},
		{"a command with its message first", "1 prompt Why?", script(user("<command-message>x</command-message>\n<command-name>/x</command-name>\n<command-args>Why?</command-args>"))},
		{"a command without arguments", "1 prompt /review", script(slash("/review", ""))},
		{"a command and its expansion", "1 prompt Why?", script(slash("/explain", "Why?"), user("Explain: Why?", `"isMeta":true`))},
		{"archie's command from its plugin", "1 prompt /asks port?", script(slash("/archie:asks", "port?", human))},
		{"archie's own command", "1 prompt /asks port?", script(slash("/asks", "port?", human))},

		{"feedback in its own field", "1 steer Why that?", script(failed(refusal+"Why that?", `"userFeedback":"Why that?"`))},
		{"feedback in the result's text", "1 steer Why that?", script(failed(refusal + "Why that?"))},
		{"feedback beside two results", "1 steer Why that?", script(userWith(`[{"type":"tool_result"},{"type":"tool_result"}]`, `"userFeedback":"Why that?"`))},
		{"text beside a tool's result", "1 steer Why?", script(userWith(`[{"type":"tool_result","content":"A?"},` + textBlock("Why?") + "]"))},

		{"free text in a form", "1 form Which? | 2 choice+free Is there green?", script(form, answered(`"Is there green?"`))},
		{"an option of a form", "1 form Which? | 2 choice Red", script(form, answered(`"Red"`))},
		{"several options", "1 form Which? | 2 choice Red, Blue", script(form, answered(`["Red","Blue"]`))},
		{"an option and free text", "1 form Which? | 2 choice+free Red, or pink?", script(form, answered(`"Red, or pink?"`))},
	})
}

func TestPromptTypedMidTurnCountsOnce(t *testing.T) {
	enqueue, remove, dequeue := queued("enqueue", "Why?"), queued("remove", ""), queued("dequeue", "")
	task := queued("enqueue", "<task-notification><tool-use-id>t1</tool-use-id>Done?</task-notification>")
	checkEvents(t, []eventCase{
		{"attachment", "1 steer Why?", script("steer: Why?")},
		{"attachment of blocks", "1 steer Why?", script(attachment(`"type":"queued_command","prompt":[` + textBlock("Why?") + "]"))},
		{"remove alone", "3 steer Why?", script(enqueue, "result: ok", remove)},
		{"remove that names it", "3 steer How?", script(enqueue, queued("enqueue", "How?"), queued("remove", "How?"))},
		{"remove after one that named the oldest", "3 steer Why? | 4 steer How?", script(enqueue, queued("enqueue", "How?"), queued("remove", "Why?"), remove, remove)},
		{"two removes", "3 steer Why? | 4 steer How?", script(enqueue, queued("enqueue", "How?"), remove, remove)},
		{"remove passes over a notification", "3 steer Why? | 4 notice t1", script(task, enqueue, remove, remove)},
		{"remove, then attachment", "3 steer Why?", script(enqueue, remove, "steer: Why?")},
		{"attachment, then remove", "2 steer Why?", script(enqueue, "steer: Why?", remove)},
		{"remove, then user record", "3 prompt Why?", script(enqueue, remove, "user: Why?")},
		{"dequeue, then user record", "3 prompt+queued Why?", script(enqueue, dequeue, "user: Why?")},
		{"marked as queued", "1 prompt+queued Why?", script(user("Why?", human, `"promptSource":"queued"`))},
		{"enqueued twice", "5 steer Why?", script(enqueue, enqueue, remove, remove, "steer: Why?", "steer: Why?")},
		{"enqueued many times, sent once", "5 prompt+queued Why? | 7 notice t1", script(enqueue, enqueue, enqueue, dequeue, "user: Why?", task, remove)},
		{"typed again after a reply", "1 steer Why? | 2 reply So. | 3 steer Why?", script("steer: Why?", "pre: So.", "steer: Why?")},
		{"the client's own JSON", "", script(queued("enqueue", `{"job":"7","note":"Is it up?"}`), remove)},
		{"an item with no content", "4 steer Why?", script(queued("enqueue", ""), enqueue, remove, remove)},
		{"asked again after a reply", "2 steer Why? | 3 reply So. | 4 prompt Why?", script(enqueue, remove, "say: So.", "user: Why?")},
		{"taken back", "", script(enqueue, queued("popAll", "Why?"), remove)},
		{"all taken back", "", script(enqueue, queued("enqueue", "How?"), queued("popAll", ""), remove)},
		{"still waiting", "", script(enqueue)},
		{"left by a crash", "2 prompt Go on.", script(enqueue, "user: Go on.", remove)},
	})
}

// Each of these stands between a question and its answer, and must neither be typed text nor start a turn.
func TestNeverAQuestion(t *testing.T) {
	cases := []eventCase{
		{"tool call", "2 call t1", script(assistant(`{"type":"tool_use","id":"t1","name":"Bash","input":{"text":"Is it?"}}`))},
		{"tool result", "", script("result: Is it?")},
		{"tool result of blocks", "", script(userWith(`[{"type":"tool_result","content":[` + textBlock("Is it?") + `]}]`))},
		{"failure that quotes a refusal", "", script(failed("Exit 1: the user said:\nIs it?"))},
		{"refusal without feedback", "", script(failed("The user doesn't want to proceed.", `"toolUseResult":"User rejected tool use"`))},
		{"leaving a form to chat", "", script(failed(refusal + "The user wants to clarify these: Is it?"))},
		{"thinking", "", script(assistant(`{"type":"thinking","thinking":"Is it?"}`))},
		{"notification", "2 notice t1", script("notify: t1")},
		{"notification by its origin", "2 notice", script(user("Is it?", `"origin":{"kind":"task-notification"}`))},
		{"notification mid-turn", "2 notice", script(attachment(`"type":"queued_command","commandMode":"task-notification","prompt":"Is it?"`))},
		{"teammate", "2 notice", script(user(`<teammate-message teammate_id="a">Is it?</teammate-message>`))},
		{"scheduled prompt", "2 notice", script(user("Is it?", `"isMeta":true,"turnOrigin":"scheduled"`))},
		{"Stop hook", "2 notice", script(user("Stop hook feedback:\nIs it?"))},
		{"interruption", "2 interrupt", script(user("[Request interrupted by user for tool use]"))},
		{"compaction summary", "", script(user("Is it?", `"isCompactSummary":true,"turnOrigin":"human"`))},
		{"unmarked compaction summary", "", script(user("This session is being continued from another. Is it?"))},
		{"compaction boundary", "", script(`{"type":"system","subtype":"compact_boundary","content":"Is it?"}`)},
		{"meta record", "", script(user("Is it?", `"isMeta":true`))},
		{"meta attachment", "", script(attachment(`"type":"queued_command","isMeta":true,"prompt":"Is it?"`))},
		{"only a reminder", "", script(user("<system-reminder>Is it?</system-reminder>"))},
		{"subagent's prompt", "", script(user("Is it?", `"isSidechain":true`))},
		{"subagent's reply", "", script(assistant(textBlock("Is it?"), `"isSidechain":true`))},
		{"subagent's progress", "", script(`{"data":{"message":` + user("Is it?") + `},"type":"progress"}`)},
		{"copy of a request", "", script(`{"type":"api-request-blob","message":{"role":"user","content":"Is it?"}}`)},
		{"last prompt", "", script(`{"type":"last-prompt","lastPrompt":"Is it?"}`)},
		{"local command", "", script(slash("/compact", "Is it?"))},
		{"local command mid-turn", "", script("steer: /btw Is it?")},
		{"local command as a system record", "", script(`{"type":"system","subtype":"local_command","content":"/rename Is it?"}`)},
		{"command's output", "", script(user("<local-command-stdout>Is it?</local-command-stdout>"))},
		{"caveat", "", script(user("<local-command-caveat>Is it?</local-command-caveat>"))},
		{"shell command", "", script(user("<bash-input>ls ?</bash-input>"))},
		{"shell output", "", script(user("<bash-stdout>Is it?</bash-stdout>", `"turnOrigin":"human"`))},
		{"hook's output", "", script(user("<user-prompt-submit-hook>Is it?</user-prompt-submit-hook>"))},
		{"hook's context", "", script(attachment(`"type":"hook_additional_context","content":["Is it?"]`))},
		{"prompt that a hook blocked", "", script(`{"type":"system","subtype":"informational","content":"Original prompt: Is it?"}`)},
		{"warm-up", "", script("user: Warmup")},
		{"loaded tool", "", script("user: Tool loaded.")},
		{"unknown skill", "", script("user: Unknown skill: what?")},
		{"API error", "2 failure", script(assistant(textBlock("API Error: 529"), `"isApiErrorMessage":true`))},
		{"synthetic reply", "", script(`{"type":"assistant","message":{"model":"<synthetic>","content":[` + textBlock("No response requested.") + `]}}`)},
	}
	for i, c := range cases {
		if c.want != "" {
			c.want += " | "
		}
		cases[i].want, cases[i].data = "1 prompt Why? | "+c.want+"3 reply So.", script(user("Why?"), string(c.data)+"say: So.")
	}
	checkEvents(t, cases)
}

func TestTurnsWithoutTypedText(t *testing.T) {
	const printed = "<local-command-stdout>Is it?</local-command-stdout>"
	checkEvents(t, []eventCase{
		{"an approved plan starts one", "1 prompt", script(user("Implement the following plan:\nIs it?"))},
		{"a command that only prints starts none", "", script(slash("/stats", "Is it?"), user(printed))},
		{"nor where a system record prints", "", script(slash("/stats", ""), `{"type":"system","subtype":"local_command","content":`+quote(printed)+`}`)},
		{"later output is another's", "1 prompt Why? | 2 reply So.", script(slash("/explain", "Why?"), "say: So.", user(printed))},
	})
}

func TestPastesAreMarked(t *testing.T) {
	for text, want := range map[string]string{
		"Does it work?[Image #1]": "Does it work?[Image #1]",
		"Why?\n<pasted_content id=\"a\">\nIs it so?\n</pasted_content id=\"a\">": "Why?",
		"<pasted_content id=\"a\">\nIs it so?\n</pasted_content id=\"a\">":       "Is it so?",
		"Why <pasted_content</pasted_content?":                                   "Why <pasted_content</pasted_content?",
	} {
		found := rules.Find(read(t, script(user(text))), rules.Default)
		if len(found) != 1 || found[0].Question.Text() != want {
			t.Errorf("%q gave %d asks, want only %q", text, len(found), want)
		}
	}
}

func TestWhoElseWritesAsTheUser(t *testing.T) {
	from := func(kind string) string {
		return attachment(`"type":"queued_command","commandMode":"prompt","prompt":"May I go on?","origin":{"kind":"` + kind + `"}`)
	}
	const channel = `"isMeta":true,"origin":{"kind":"channel"}`
	chat := user("<channel source=\"chat\" user=\"sam\">\nIs it up?\n</channel>", channel)
	send := func(text string) string {
		return assistant(`{"type":"tool_use","id":"t9","name":"mcp__chat__reply","input":{"text":` + quote(text) + `}}`)
	}
	checkEvents(t, []eventCase{
		{"a mistyped command", "", script("user: Unknown command: /lnit. Did you mean /init?")},
		{"a peer", "1 notice", script(from("peer"))},
		{"an automatic continuation", "3 notice", script(queued("enqueue", "May I go on?"), queued("remove", ""), from("auto-continuation"))},
		{"a peer with no mark", "1 notice", script("user: Another Claude session sent a message:\\nMay I go on?")},
		{"a person in a chat", "1 prompt Is it up? | 2 reply Yes.", script(chat, send("Yes."))},
		{"a webhook", "1 notice", script(user(`<channel source="ci">Is it up?</channel>`, channel))},
		{"a reply to somebody else", "1 prompt Tell them. | 2 call t9", script("user: Tell them.", send("Yes."))},
		{"a new kind of context", "1 prompt Why?", script(user("<ide_terminal>a ? b</ide_terminal>\nWhy?"))},
		{"a file in a block of its own", "1 prompt Why?", script(userWith("[" + textBlock("Why?") + "," + textBlock(`<context ref="a.go">b ? c</context>`) + "]"))},
	})
}
