package claude

import (
	"slices"
	"strings"

	"archie/internal/agent/markup"
	"archie/internal/transcript"
)

// The client writes much of its own text as user records, and before 2.1.183
// marks none of it. This file tells that text from a person's by how it begins.

// author is who or what wrote a user record.
type author uint8

const (
	person       author = iota // "Which port?"
	command                    // a slash command that may start a turn
	approvedPlan               // starts a turn, but its words are the assistant's, up to any feedback
	notifier                   // wakes the assistant: a finished task, a teammate, a hook
	interrupt                  // the marker left by Esc
	localOutput                // what a command printed without the assistant
	client                     // anything else of the client's
)

var openings = [...]struct {
	prefix string
	author author
}{
	{"<command-name>", command},
	{"<command-message>", command},
	{"Implement the following plan:", approvedPlan},
	{"<task-notification>", notifier},
	{"<teammate-message", notifier},
	{"<agent-message", notifier},
	{"<cross-session-message", notifier},
	{"Another Claude session sent a message", notifier},
	{"<scheduled-task", notifier},
	{"<ci-monitor-event", notifier},
	{"<channel ", notifier},
	{"Stop hook feedback", notifier},
	{"[Request interrupted by user", interrupt},
	{"<local-command-stdout>", localOutput},
	{"<local-command-stderr>", localOutput},
	{"<local-command-caveat>", client},
	{"<bash-input>", client},
	{"<bash-stdout>", client},
	{"<bash-stderr>", client},
	{"<user-prompt-submit-hook>", client},
	{"<user-memory-input>", client},
	{`{"task_id":`, client},
	{"Caveat: The messages below were generated", client},
	{"This session is being continued from", client},
	{"Unknown command:", client},
	{"Unknown skill:", client},
	{"Unknown slash command:", client},
}

func authorOf(text string) author {
	if text == "Warmup" || text == "Tool loaded." {
		return client
	}
	for _, opening := range openings {
		if strings.HasPrefix(text, opening.prefix) {
			return opening.author
		}
	}
	return person
}

// typedText joins a record's text blocks, without the context around them.
func typedText(blocks []string) string { return ownCommand(unwrap(blocks...)) }

// ownCommand gives archie's command the name that it has without the plugin: "/archie:asks port" is "/asks port".
func ownCommand(text string) string {
	if rest, found := strings.CutPrefix(text, "/archie:asks"); found {
		return "/asks" + rest
	}
	return text
}

// unwrap takes the context off a text. The elements that say who wrote it, and pastes, stay.
func unwrap(blocks ...string) string {
	text := markup.UnwrapExcept(func(element string) bool {
		return authorOf(element) != person || markup.Opens(element, "<command-", "<pasted_content")
	}, blocks...)
	if message, found := channelMessage(text); found {
		return message
	}
	return text
}

// channelMessage returns what a person sent from a chat such as Telegram. An alert from a webhook names no user.
func channelMessage(text string) (message string, found bool) {
	tag, _, _ := strings.Cut(text, ">")
	if !markup.Opens(tag, "<channel ") || !strings.Contains(tag, ` user="`) {
		return "", false
	}
	return markup.Between(text, ">", "</channel>"), true
}

// queuedAuthor is authorOf for an item in the queue, where the client also leaves notes to itself as one line of JSON.
func queuedAuthor(text string) author {
	if strings.HasPrefix(text, `{"`) && strings.HasSuffix(text, "}") && !strings.Contains(text, "\n") {
		return client
	}
	return authorOf(text)
}

// element returns what stands between <tag> and </tag>.
func element(text, tag string) string {
	_, text, _ = strings.Cut(text, "<"+tag+">")
	text, _, _ = strings.Cut(text, "</"+tag+">")
	return strings.TrimSpace(text)
}

// localCommands never reach the assistant. Any other is known to be local by its output.
var localCommands = []string{
	"/add-dir", "/agents", "/branch", "/btw", "/clear", "/compact", "/config", "/context", "/copy", "/cost",
	"/doctor", "/effort", "/exit", "/export", "/help", "/hooks", "/login", "/logout", "/mcp", "/memory", "/model",
	"/permissions", "/plugin", "/rename", "/resume", "/rewind", "/status", "/theme", "/usage",
}

func isLocalCommand(name string) bool { return slices.Contains(localCommands, name) }

// clarifyRequest is what the client puts in the person's mouth when they leave a form to chat.
const clarifyRequest = "The user wants to clarify"

const refusalOpening = "The user doesn't want to"

// refusalFeedback returns what the person typed on refusing a tool call. The
// opening is checked so that a failed command that prints these words is not taken for one.
func refusalFeedback(result string) string {
	if !strings.HasPrefix(result, refusalOpening) {
		return ""
	}
	_, feedback, _ := strings.Cut(result, "the user said:\n")
	return unwrap(feedback)
}

// planFeedback returns what the person typed on approving a plan, which ends the client's prompt.
func planFeedback(prompt string) string {
	const opening = "\nUser feedback on this plan: "
	at := strings.LastIndex(prompt, opening)
	if at < 0 || at < strings.LastIndex(prompt, "read the full transcript at: ") { // the client's line after the plan
		return ""
	}
	return strings.TrimSpace(prompt[at+len(opening):])
}

// pastedIn finds the long pastes in a prompt, which the client wraps in an
// element. Where nothing was typed around one, it is a prompt that was drafted
// elsewhere, and only the tags are marked.
func pastedIn(text string) (spans []transcript.Span) {
	const opens, closes = "<pasted_content", "</pasted_content"
	const longestTag = 200
	tagEnd := func(at int) int { return at + strings.IndexByte(text[at:min(len(text), at+longestTag)], '>') + 1 }
	for end := 0; ; {
		at := strings.Index(text[end:], opens)
		if at < 0 {
			return spans
		}
		start := end + at
		length := strings.Index(text[start:], closes)
		if length < 0 {
			return spans
		}
		closing := start + length
		end = tagEnd(closing)
		if start == 0 && end == len(text) {
			return []transcript.Span{{End: min(tagEnd(start)+1, end)}, {Start: closing - 1, End: end}}
		}
		spans = append(spans, transcript.Span{Start: start, End: end})
	}
}
