package codex

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"archie/internal/agent/markup"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// The editor extension and the desktop app build a prompt out of sections, and
// put the typed text under the last heading:
//
//	# Files mentioned by the user:
//	## shot.png: /home/sam/shot.png
//	## My request for Codex:
//	Why is the button grey?
//
// The person can also speak in the sections above it, by commenting on a reply, a diff or a page.

// injected is how the client's own text begins, where it stands in for the person and starts no turn.
var injected = []string{
	"# AGENTS.md instructions", "<environment_context>", "<user_instructions>", "<user_shell_command>",
	"<turn_aborted>", "<subagent_notification>", "<hook_prompt", "<skill>", "<codex_internal_context", "<user_action>",
}

// userEvents returns what a user message means.
func userEvents(message string) []transcript.Event {
	switch {
	case markup.Opens(message, "<"+formReply+">"):
		return lateChoices(message)
	case markup.Opens(message, "PLEASE IMPLEMENT THIS PLAN:"): // a button, and then the assistant's own words
		return []transcript.Event{{Kind: transcript.Prompt}}
	case markup.Opens(message, "<realtime_delegation>"):
		return []transcript.Event{spoken(message)}
	case isAutomation(message):
		return []transcript.Event{{Kind: transcript.Notification}}
	}
	if sections, request, found := cutRequest(message); found {
		request, _, _ = strings.Cut("\n"+request, "\nThe next image ")
		typed := append(commentsIn(sections), markup.Unwrap(request))
		return []transcript.Event{{Kind: transcript.Prompt, Text: markup.Paragraphs(typed)}}
	}
	event := markup.Prompt(message)
	if markup.Opens(cmp.Or(event.Text, message), injected...) {
		return nil
	}
	return []transcript.Event{event}
}

var unescapeXML = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'", "&#39;", "'")

// spoken reads a request that was made by voice. The rest of the call, in <transcript_delta>,
// is context. When the call ends, the client sends one itself.
func spoken(message string) transcript.Event {
	request := markup.Between(message, "<input>", "</input>")
	if request == "" || strings.Contains(message, "<source>transcript_tail_flush") {
		return transcript.Event{Kind: transcript.Notification}
	}
	return transcript.Event{Kind: transcript.Prompt, Text: unescapeXML.Replace(request)}
}

// typedText returns what the person typed in a user message, or "".
func typedText(message string) string {
	if events := userEvents(message); len(events) > 0 && events[0].Kind == transcript.Prompt {
		return events[0].Text
	}
	return ""
}

// isAutomation reports whether a message is the prompt of a run that the desktop app scheduled.
func isAutomation(message string) bool {
	return markup.Opens(message, "Automation:") && strings.Contains(message, "\nAutomation ID:")
}

// cutRequest cuts a message at its last request heading. Where the message opens with a
// section, the heading's wording is free, since it changes from version to version.
func cutRequest(message string) (sections, request string, found bool) {
	message = strings.TrimSpace(message)
	first, _, _ := strings.Cut(message, "\n")
	sectioned := strings.HasPrefix(first, "#") && strings.HasSuffix(strings.TrimSpace(first), ":")
	own, other := -1, -1
	at := 0
	for line := range strings.Lines(message) {
		switch {
		case strings.HasPrefix(line, "## My request for Codex:"), strings.HasPrefix(line, "## My request") && markup.Opens(first, "#", "<"):
			own = at
		case sectioned && at > 0 && isRequestHeading(line):
			other = at
		}
		at += len(line)
	}
	if own < 0 {
		own = other
	}
	if own >= 0 {
		heading, below, _ := strings.Cut(message[own:], "\n")
		_, beside, _ := strings.Cut(heading, ":")
		return message[:own], beside + "\n" + below, true
	}
	if !markup.Opens(first, "# Context from my IDE setup:", "# Files mentioned by the user:") {
		return "", "", false
	}
	last := message[strings.LastIndex(message, "\n\n")+1:] // with no heading, the typed text can only be the last paragraph
	if markup.Opens(last, "#", "- ") {
		last = ""
	}
	return "", last, true
}

// isRequestHeading accepts "## User question:", and not "## Pull request fix:".
func isRequestHeading(line string) bool {
	if !strings.HasPrefix(line, "#") {
		return false
	}
	heading, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(line)), " for ")
	words := strings.Fields(strings.TrimSuffix(heading, ":"))
	return slices.Contains([]string{"request", "question", "prompt", "message", "query"}, words[len(words)-1])
}

// commentsIn returns what the person wrote in a prompt's sections, without the text that they commented on.
func commentsIn(sections string) (comments []string) {
	annotations := markup.Between(sections, "<response-annotations>", "</response-annotations>")
	for item := range jsonl.ValueOf([]byte(annotations)).Items() {
		comments = append(comments, item.Get("annotation").String(), item.Get("comment").String())
	}
	for section := range strings.SplitSeq(sections, "\n#") {
		heading, _, _ := strings.Cut(section, "\n")
		if _, comment, found := strings.Cut(section, "\nComment:"); found && strings.Contains(heading, "Comment") {
			comment, _, _ = strings.Cut(comment, "\n<") // an element of context can follow
			comments = append(comments, strings.TrimSpace(comment))
		}
	}
	return comments
}

// hidden is the markup in a reply that the client does not show as text: citations, the
// desktop app's directives, and what an import from another agent makes of its tools.
var hidden = [...]struct{ open, end string }{
	{"\ue200", "\ue201"},
	{"【F:", "】"},
	{"<oai-mem-citation>", "</oai-mem-citation>"},
	{"\n::git-", "}"},
	{"\n::inbox-item{", "}"},
	{"\n::archive", "}"},
	{importedCall, "[/external_agent_tool_call]"},
	{"[external_agent_tool_result", "[/external_agent_tool_result]"},
	{"<EXTERNAL SESSION IMPORTED", ">"},
}

// citation is a directive inside a reply's text: :codex-file-citation{path="a.pdf"}, in older replies with a [label] before the braces.
var citation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(` *:{1,2}codex-[a-z-]*citation(?:\[[^\]\n]*\])?\{(?:"(?:[^"\\\n]|\\.)*"|[^"}])*\}`)
})

const importedCall = "[external_agent_tool_call"

// replyEvents returns what an agent message means.
func replyEvents(message string, phase jsonl.Value) []transcript.Event {
	events := []transcript.Event{{Kind: transcript.Reply, Text: message}}
	for _, h := range hidden {
		events[0].Text = markup.Without(events[0].Text, h.open, h.end)
	}
	if strings.Contains(message, ":codex-") {
		events[0].Text = strings.TrimSpace(citation().ReplaceAllString(events[0].Text, ""))
	}
	if phase.Is("commentary") {
		events[0].Phase = transcript.Preamble
	} else if phase.Is("final_answer") {
		events[0].Phase = transcript.Final
	}
	if events[0].Text != message && strings.Contains(message, importedCall) {
		events = append(events, transcript.Event{Kind: transcript.ToolCall})
	}
	return events
}
