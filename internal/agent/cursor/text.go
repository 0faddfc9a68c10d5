package cursor

// A transcript has a prompt as the model got it:
//
//	<timestamp>Monday, Mar 2, 2026, 3:01 PM (UTC-5)</timestamp>
//	<attached_files>…</attached_files>
//	<user_query>
//	Which port?
//	</user_query>

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"archie/internal/agent/markup"
	"archie/internal/transcript"
)

const openQuery, closeQuery = "<user_query>", "</user_query>"

// sentOf reads the text of a user line.
func sentOf(text string) line {
	context, rest := cutContext(text)
	l := line{time: clockIn(context)}
	before, query, wrapped := strings.Cut(rest, openQuery)
	if !wrapped {
		typed := markup.Unwrap(withoutClock(text))
		if typed != "" && !markup.Opens(typed, "If the available MCP tools do not") {
			l.events = []transcript.Event{{Kind: transcript.Prompt, Text: typed}}
			l.wrapped = rest == "" && namesRequest(text)
		}
		return l
	}
	if end := strings.LastIndex(query, closeQuery); end >= 0 {
		query = query[:end]
	}
	context += before
	simulated := isSimulated(query) || strings.Contains(context, "<system_notification>") && !strings.HasPrefix(query, "\n")
	return line{time: clockIn(context), wrapped: true, events: []transcript.Event{promptOf(strings.TrimSpace(query), simulated)}}
}

// cutContext parts a prompt after the elements that come before the query. They
// hold files and rules, which can have any text in them, the query's own tag too.
func cutContext(text string) (context, rest string) {
	for rest = text; strings.HasPrefix(rest, "<") && !strings.HasPrefix(rest, openQuery); {
		tag := rest[1:max(1, strings.IndexAny(rest, "> \n"))]
		_, after, closed := strings.Cut(rest, "</"+tag+">")
		if !closed || strings.Contains(rest, openQuery) && !strings.Contains(after, openQuery) {
			break
		}
		rest = strings.TrimSpace(after)
	}
	return text[:len(text)-len(rest)], rest
}

// isSimulated reports whether Cursor wrote a query itself, as when a task finishes. A transcript
// has no mark for that. Beside the known ones, it is any that starts on the tag's own
// line, as typed text does not, and gives orders about "the user".
func isSimulated(query string) bool {
	if markup.Opens(query, "Briefly inform the user about the task result", "Perform any necessary follow-up actions",
		"The beginning of the above subagent result", "You are the forked subagent", "Execute the selected diff-tab") {
		return true
	}
	aboutPerson := func(phrase string) bool { return strings.Contains(strings.ToLower(query), phrase) }
	return !strings.HasPrefix(query, "\n") &&
		slices.ContainsFunc([]string{"inform the user", "tell the user", "notify the user", "visible to the user", "follow-up actions"}, aboutPerson)
}

// runsPlan reports whether a prompt is what the button under a plan sends. The plan's title may come first.
func runsPlan(text string) bool {
	const order = "Implement the plan as specified, it is attached"
	_, afterTitle, _ := strings.Cut(text, "\n")
	return markup.Opens(text, order) || markup.Opens(afterTitle, order)
}

// namesRequest reports whether text has an element such as <user_message>, which a later version may use for the query.
func namesRequest(text string) bool {
	return slices.ContainsFunc([]string{"query>", "message>", "request>", "prompt>", "input>"}, func(end string) bool { return strings.Contains(text, end) })
}

func withoutClock(text string) string {
	if _, after, closed := strings.Cut(text, "</timestamp>"); closed && markup.Opens(text, "<timestamp>") {
		return after
	}
	return text
}

// clockIn reads the timestamp among a prompt's context. It is to the minute.
func clockIn(context string) time.Time {
	_, stamp, _ := strings.Cut(context, "<timestamp>")
	stamp, _, _ = strings.Cut(stamp, "</timestamp>")
	local, zone, _ := strings.Cut(strings.Join(strings.Fields(stamp), " "), " (UTC") // some systems put a narrow space before PM
	for _, layout := range []string{"Monday, Jan 2, 2006, 3:04 PM", "Monday, January 2, 2006, 3:04 PM", "Monday, Jan 2, 2006, 15:04"} {
		if t, err := time.Parse(layout, local); err == nil {
			return t.Add(-offsetOf(strings.TrimSuffix(zone, ")")))
		}
	}
	return time.Time{}
}

// offsetOf reads "-5" or "+5:30".
func offsetOf(zone string) time.Duration {
	hoursText, minutesText, _ := strings.Cut(strings.TrimLeft(zone, "+-"), ":")
	hours, _ := strconv.Atoi(hoursText) // what is missing is 0
	minutes, _ := strconv.Atoi(minutesText)
	offset := time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute
	if strings.HasPrefix(zone, "-") {
		return -offset
	}
	return offset
}

// withoutReasoning takes the model's reasoning off the end of a reply, where a transcript
// has it after a blank line. Hidden reasoning is a mark. Any other has none, so it is
// taken off only from a paragraph that opens like a thought, and if none after that speaks
// to the person or has a reply's formatting. "The user is asking about ports." goes;
// "The user table has an index." and "I should add that you need a key." stay.
// In narration, which a tool call follows, a later paragraph that makes plans is a thought too.
func withoutReasoning(text string, narration bool) string {
	const hidden = "[REDACTED]"
	shown := text
	for strings.HasSuffix(shown, hidden) {
		shown = strings.TrimSpace(shown[:len(shown)-len(hidden)])
	}
	if shown != text {
		return shown
	}
	paragraphs := strings.Split(text, "\n\n")
	keep := len(paragraphs)
	for i := keep - 1; i >= 0 && !isForPerson(paragraphs[i]); i-- {
		plans := narration && (strings.Contains(paragraphs[i], "I need to ") || strings.Contains(paragraphs[i], "I should "))
		if speaksOfPerson(paragraphs[i]) || i > 0 && (plans || deliberates(paragraphs[i])) {
			keep = i
		}
	}
	return strings.Join(paragraphs[:keep], "\n\n")
}

func speaksOfPerson(paragraph string) bool {
	return markup.Opens(paragraph, "The user is asking", "The user asked", "The user asks", "The user wants", "The user said", "The user's question")
}

func deliberates(paragraph string) bool {
	return markup.Opens(paragraph, "Let me think", "Wait, ", "Hmm", "I need to figure", "I'm thinking", "I'm wondering", "Now I'm ",
		"I've got enough", "I've got the full", "I have enough")
}

func isForPerson(paragraph string) bool {
	return strings.Contains(paragraph, "⚑") || strings.Contains(paragraph, "```") || markup.Opens(paragraph, "#", "|") ||
		strings.Contains(strings.ToLower(" "+paragraph), " you")
}
