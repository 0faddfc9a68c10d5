package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// RuleFirstLongLine is the whole of regex_v1. Each typed sentence with a "?" is
// a question. Its answer is the turn's first line from the assistant that has
// 20 characters and is not pure filler.
//
//	yes  "The shop listens on port 3000."   "Let me check the config file."
//	no   "Port 3000."                       "Give me a moment, please..."
const RuleFirstLongLine Rule = "first_long_line"

const shortestAnswer = 20

func findV1(session *transcript.Session) (found []Ask) {
	waiting := 0 // the first question whose scan is still going on
	for _, e := range conversationEvents(session.Events) {
		if e.Kind == transcript.Prompt {
			waiting = len(found)
		}
		switch {
		case e.Typed():
			found = append(found, plainQuestions(e)...)
		case e.Kind == transcript.Reply && waiting < len(found):
			if reply, ok := firstLongLine(e); ok {
				answerV1(found[waiting:], reply)
				waiting = len(found)
			}
		}
	}
	return found
}

func plainQuestions(e *transcript.Event) (found []Ask) {
	for sentence := range prose.Sentences(e.Text, prose.Plain) {
		if strings.Contains(sentence.In(e.Text), "?") {
			if len(found) == MostAsks {
				found[len(found)-1].Capped = true
				break
			}
			found = append(found, Ask{Question: Quote{e, sentence}, State: State{Status: NoReply, Reason: Silence, Rule: RuleFirstLongLine}})
		}
	}
	return found
}

func answerV1(waiting []Ask, reply Quote) {
	status, reason := Answered, Reason("")
	opensAsking := func(text string) bool { return strings.HasSuffix(prose.FirstSentence(text, prose.Plain), "?") }
	if opensAsking(reply.Event.Text) || opensAsking(reply.Text()) {
		status, reason = Flagged, HandedBack
	}
	for i := range waiting {
		waiting[i].Reply, waiting[i].Status, waiting[i].Reason = reply, status, reason
	}
}

func firstLongLine(e *transcript.Event) (Quote, bool) {
	for line := range prose.Lines(e.Text) {
		if text := line.In(e.Text); utf8.RuneCountInString(text) >= shortestAnswer && !pureFiller(text) {
			return from(e, line.Start), true
		}
	}
	return Quote{}, false
}

var fillers = []string{
	"waiting", "still waiting", "on it", "i'm on it", "working on it", "i'm working on it", "still working on it",
	"one moment", "just a moment", "give me a moment", "give me just a moment", "give me one moment",
	"one second", "one sec", "just a second", "just a sec", "give me a second", "give me a sec",
	"one minute", "just a minute", "give me a minute", "hold on", "hang on", "hang tight", "stand by", "standing by",
	"bear with me", "wait", "wait a moment", "checking", "let me check", "let me see", "let me look", "let me take a look",
	"looking into it", "thinking", "ok", "okay", "sure", "got it", "",
}

// pureFiller reports whether every clause of a line is on the list, "please" aside.
func pureFiller(line string) bool {
	line = strings.ReplaceAll(strings.ToLower(line), "’", "'")
	for clause := range strings.FieldsFuncSeq(line, func(r rune) bool { return r != '\'' && unicode.IsPunct(r) }) {
		clause = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(clause), "please"), "please")
		if !slices.Contains(fillers, strings.TrimSpace(clause)) {
			return false
		}
	}
	return true
}
