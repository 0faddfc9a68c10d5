package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"archie/internal/asking"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// RuleClosingQuestion lists what the assistant stopped to ask, until the person types again:
// a choice, an approval, something that it needs, or a specific offer.
//
//	yes  "Should I deploy now, or wait for QA?"   "Tell me which."   "Say the word and I'll push."
//	no   "Anything else?"   "Why Redis? It is already running."
const RuleClosingQuestion Rule = "closing_question"

// How far from a message's end its closing question can stand, in paragraphs.
// A list counts as part of the paragraph that introduces it.
const (
	reachOfMark = 3 // one with a question mark that is put to the person
	reachOfWait = 2 // one with none
)

// closingRoom is how many characters of a closing question are shown, options included.
const closingRoom = 300

// closingQuestions finds one ask at most in each message that the assistant has
// stopped on since the person last typed. listed are the asks that other rules found.
func closingQuestions(session *transcript.Session, listed []Ask) (found []Ask) {
	flagged := map[*transcript.Event]bool{}
	for i := range listed {
		if a := &listed[i]; a.Status == Flagged {
			flagged[a.Question.Event], flagged[a.Reply.Event] = true, true
		}
	}
	asked := map[string]bool{} // replies to notifications often end on the same question
	for _, message := range slices.Backward(unansweredStops(session)) {
		if flagged[message] {
			continue
		}
		question, context, ok := closingQuestionOf(message.Text)
		if key := wording(question.In(message.Text)); ok && !asked[key] {
			asked[key] = true
			ask := Ask{Question: Quote{message, question}, State: State{Status: Flagged, Reason: ClosingQuestion, Rule: RuleClosingQuestion}}
			if !context.Empty() {
				ask.Context = Quote{message, context}
			}
			found = append(found, ask)
		}
	}
	return found
}

// unansweredStops returns the messages that the assistant has stopped on since the person last typed.
func unansweredStops(session *transcript.Session) (stops []*transcript.Event) {
	start := 0
	for at, e := range conversing(session.Events) {
		if e.Typed() || e.Kind == transcript.Choice {
			start = at
		}
	}
	since := transcript.Session{Events: session.Events[start:]}
	for _, t := range since.Turns() {
		for at, e := range conversing(t.Events) {
			if e.Kind == transcript.Reply && t.Closes(at) && !e.Rewound {
				stops = append(stops, e)
			}
		}
	}
	return stops
}

// closingQuestionOf returns where a message asks, and what that means nothing without.
func closingQuestionOf(message string) (question, context prose.Span, ok bool) {
	end := endingOf(message)
	at := end.asking()
	if at < 0 {
		return question, context, false
	}
	first, last := end.inView(at)
	question = prose.Span{Start: end[first].Start, End: end[last].End}
	const short = 40 // "Want it in?"
	if first > 0 && prose.Size(question.In(message)) <= short {
		context = end[first-1].Span
	}
	return question, context, true
}

// ending is the sentences of a message's last paragraphs.
type ending []endSentence

type endSentence struct {
	prose.Span
	asking.Stance
	text      string // with code and quotations blotted out
	paragraph int
	opensLine bool
	inList    bool
	from, to  int // its place in the ending, in characters
}

func endingOf(message string) (end ending) {
	const mostRead = 3000 // characters
	plain := strings.TrimRight(prose.Unquoted(message), " \n")
	start := len(plain) - len(prose.Tail(plain, mostRead))
	var previous endSentence
	previous.End = start
	for span := range prose.Sentences(plain[start:], prose.Careful) {
		s := endSentence{Span: prose.Span{Start: start + span.Start, End: start + span.End}, paragraph: previous.paragraph, inList: previous.inList}
		s.text = s.In(plain)
		s.Stance = asking.StanceOf(s.text)
		breaks := strings.Count(plain[previous.End:s.Start], "\n")
		if s.opensLine = breaks > 0 || len(end) == 0; s.opensLine {
			s.inList = isOption(s.text) || previous.inList && strings.HasSuffix(plain[:s.Start], " ")
		}
		if breaks > 1 && !s.inList {
			s.paragraph++
		}
		s.from = previous.to + utf8.RuneCountInString(message[previous.End:s.Start])
		s.to = s.from + utf8.RuneCountInString(s.In(message))
		end, previous = append(end, s), s
	}
	return end
}

// isOption reports whether a line is an item of a list, or a row of a table.
//
//	yes  "- Redis"   "2. Redis"   "**B)** Redis"   "(b) Redis"   "Option B: Redis"
//	no   "**Redis** is faster."   "A cache helps."
func isOption(line string) bool {
	label := strings.TrimLeft(line, "*( ")
	lettered := len(label) > 1 && strings.IndexByte("ABCDEabcd", label[0]) >= 0 && strings.IndexByte(".):", label[1]) >= 0
	return lettered || itemNumber(line) != "" || strings.HasPrefix(label, "Option ") ||
		slices.ContainsFunc([]string{"- ", "* ", "• ", "|"}, func(bullet string) bool { return strings.HasPrefix(line, bullet) })
}

// asking returns the sentence that asks, or -1: the last with a question mark, or else the last that waits.
func (end ending) asking() int {
	waits := -1
	for at, s := range slices.Backward(end) {
		back := end[len(end)-1].paragraph - s.paragraph
		switch {
		case back >= reachOfMark || s.Courtesy || s.text[0] == '#' || s.text[0] == '>':
		case s.marked():
			if end.putToPerson(at, back) {
				return at
			}
		case s.Waits && waits < 0 && back < reachOfWait:
			waits = at
		}
	}
	return waits
}

func (s *endSentence) marked() bool {
	return strings.ContainsAny(prose.Tail(strings.TrimRight(s.text, "*_) "), 1), QuestionMarks)
}

// putToPerson tells a question that wants an answer from one that the message goes on to answer.
// back is how many paragraphs follow it.
//
//	yes  "Shall I merge? The checks are green."   "Merge it?"
//	no   "Why a queue? Because mail is slow."   "Do you need a queue? No, mail is fast."
func (end ending) putToPerson(at, back int) bool {
	s := &end[at]
	if at == len(end)-1 {
		return true
	}
	next := &end[at+1]
	switch {
	case next.Answers && !next.inList, s.inList && back > 1:
		return false
	case s.Addresses:
		return true
	}
	return back == 0 && (s.inList || next.inList)
}

// inView widens a closing question to the sentences that belong with it, as far as they fit:
// the options after it, the other questions beside it, and the options before it.
func (end ending) inView(at int) (first, last int) {
	first, last = at, at
	fits := func(first, last int) bool { return end[last].to-end[first].from <= closingRoom }
	for last+1 < len(end) && end[last+1].paragraph == end[at].paragraph && fits(first, last+1) && end[last+1].belongs() {
		last++
	}
	for first > 0 && fits(first-1, last) && end[first-1].belongs() && end[at].paragraph-end[first-1].paragraph <= 1 {
		first--
	}
	return first, last
}

func (s *endSentence) belongs() bool { return s.inList || s.marked() || s.Waits && !s.Courtesy }
