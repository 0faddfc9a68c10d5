package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
	"archie/internal/prose"
)

// How far from a message's end its closing question can stand, in paragraphs.
// A list counts as part of the paragraph that introduces it.
const (
	reachOfMark  = 3 // one with a question mark that is put to the person
	reachOfWait  = 2 // one with none
	reachOfBlock = 5 // one that says that the work is blocked
)

// How many characters are shown.
const (
	closingRoom = 300 // of a closing question, options included
	contextRoom = 200 // of what it refers to
)

// lastLines are the sentences of a message's last paragraphs.
type lastLines []lastSentence

type lastSentence struct {
	prose.Span
	lang.Stance
	text      string // with code and quotations blotted out
	paragraph int
	opensLine bool
	indent    string // before it, where it opens a line
	inList    bool
	from, to  int // its place in the last lines, in characters
}

func lastLinesOf(message string) (end lastLines) {
	const mostRead = 6000 // characters
	plain := strings.TrimRight(prose.Unquoted(message), " \n")
	start := len(plain) - len(prose.Tail(plain, mostRead))
	var previous lastSentence
	previous.End = start
	for span := range prose.Sentences(plain[start:], prose.Careful) {
		s := lastSentence{Span: prose.Span{Start: start + span.Start, End: start + span.End}, paragraph: previous.paragraph, inList: previous.inList}
		s.text = s.In(plain)
		s.Stance = lang.StanceOf(strings.TrimLeft(s.text, "0123456789.)"))
		breaks := strings.Count(plain[previous.End:s.Start], "\n")
		s.opensLine = breaks > 0 || len(end) == 0
		if s.opensLine {
			s.indent = plain[len(strings.TrimRight(plain[:s.Start], " \t")):s.Start]
			s.inList = isOption(s.text) || previous.inList && (breaks == 1 || strings.HasSuffix(plain[:s.Start], " "))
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
//	yes  "- Redis"   "2. Redis"   "**B)** Redis"   "(b) Redis"   "### Option B"
//	no   "**Redis** is faster."   "A cache helps."
func isOption(line string) bool {
	label := strings.TrimLeft(line, "#*( ")
	lettered := len(label) > 1 && strings.IndexByte("ABCDEabcd", label[0]) >= 0 && strings.IndexByte(".):", label[1]) >= 0
	return lettered || itemNumber(line) != "" || lang.OptionNames.Opens(lang.Fold(prose.Head(label, limits.clause))) ||
		slices.ContainsFunc([]string{"- ", "* ", "• ", "|"}, func(bullet string) bool { return strings.HasPrefix(line, bullet) })
}

// asking returns the sentence that asks, or -1: the last with a question mark, or else the last that waits.
// That the work is blocked is often said first and explained afterwards, so it can stand further up.
func (end lastLines) asking() int {
	waits := -1
	for at, s := range slices.Backward(end) {
		back := end[len(end)-1].paragraph - s.paragraph
		switch {
		case s.Idle || s.text[0] == '#' || s.text[0] == '>':
		case s.marked():
			if back < reachOfMark && end.putToPerson(at, back) {
				return at
			}
		case waits < 0 && (s.Waits && back < reachOfWait || s.Blocked && back < reachOfBlock):
			waits = at
		}
	}
	return waits
}

func (s *lastSentence) marked() bool {
	return strings.ContainsAny(prose.Tail(strings.TrimRight(s.text, "*_) "), 1), QuestionMarks)
}

// bold reports whether a question is set as the head of its answer.
func (s *lastSentence) bold() bool { return strings.HasSuffix(s.text, "**") }

// putToPerson tells a question that wants an answer from one that the message goes on to answer.
// back is how many paragraphs follow it.
//
//	yes  "Shall I merge? The checks are green."   "Built. Merge it? It is green."
//	no   "Why a queue? Because mail is slow."   "Do you need a queue? No, mail is fast."   "Built. The result? Half the size."
func (end lastLines) putToPerson(at, back int) bool {
	s := &end[at]
	if at == len(end)-1 || at == len(end)-2 && !strings.ContainsFunc(end[at+1].text, unicode.IsLetter) {
		return true
	}
	next := &end[at+1]
	beforeItem := next.inList && next.opensLine
	switch {
	case (next.Answers || s.Explains) && !beforeItem, s.inList && back > 1:
		return false
	case s.Addresses:
		return true
	}
	leadsIn := at == 0 || s.bold() || lang.QuestionWords.In(lang.Fold(s.text))
	return back == 0 && (s.inList || next.inList || !leadsIn)
}

// inView widens a closing question to the sentences that belong with it, as far as they fit: the
// options and questions after it, the questions before it, and the options before it that it refers to.
func (end lastLines) inView(at int) (first, last int) {
	first, last = at, at
	fits := func(first, last int) bool { return end[last].to-end[first].from <= closingRoom }
	for n := at + 1; n < len(end) && end[n].paragraph <= end[at].paragraph+1 && fits(first, n); n++ {
		if s := &end[n]; s.inList || s.paragraph == end[at].paragraph && s.asks() {
			last = n
		}
	}
	needsOptions := end[at].Chooses && !end[last].inList
	for n := at - 1; n >= 0 && end[n].paragraph >= end[at].paragraph-1 && fits(n, last); n-- {
		if s := &end[n]; s.asks() || s.inList && needsOptions {
			first = n
		}
	}
	return first, last
}

func (s *lastSentence) asks() bool { return (s.marked() || s.Waits) && !s.Idle && !s.Explains }

// onlyOffers reports whether all that some sentences ask is an offer, in a message that is not blocked.
func (end lastLines) onlyOffers(first, last int) bool {
	return !slices.ContainsFunc(end[first:last+1], func(s lastSentence) bool { return s.asks() && !s.Offers }) &&
		!slices.ContainsFunc(end, func(s lastSentence) bool { return s.Blocked })
}

// subjectOf returns what a question that points back is about: the end of the paragraph before it, and
// of the one before that where it says little. A list that is too long is known by the words that introduce it.
func (end lastLines) subjectOf(message string, question int) prose.Span {
	const enough = 40 // characters
	last := question - 1
	for last > 0 && !strings.ContainsFunc(end[last].text, prose.IsWordy) && !strings.Contains(end[last].text, "_") {
		last-- // a rule
	}
	if start := max(end.listStart(last)-1, 0); end[last].inList && end.firstToFit(last, contextRoom) > start {
		return end.span(start, end.lastToFit(start, contextRoom))
	}
	first := last
	for first > end.firstToFit(last, contextRoom) && (end[first-1].paragraph == end[last].paragraph || end[last].to-end[first].from < enough) {
		first--
	}
	subject := end.span(first, last)
	if strings.HasSuffix(end[last].text, ":") { // code follows, of which whole lines are shown
		withCode := prose.Head(message[subject.Start:end[question].Start], contextRoom)
		lines := strings.TrimSpace(withCode[:strings.LastIndexByte(withCode, '\n')+1])
		subject.End = max(subject.End, subject.Start+len(lines))
	}
	return subject
}

// span covers the sentences from first to last.
func (end lastLines) span(first, last int) prose.Span {
	return prose.Span{Start: end[first].Start, End: end[last].End}
}

// firstToFit returns the earliest sentence from which those up to last fit in some room, or else last.
func (end lastLines) firstToFit(last, room int) int {
	first := last
	for first > 0 && end[last].to-end[first-1].from <= room {
		first--
	}
	return first
}

// lastToFit returns the latest sentence up to which those from first fit in some room, or else first.
func (end lastLines) lastToFit(first, room int) int {
	last := first
	for last+1 < len(end) && end[last+1].to-end[first].from <= room {
		last++
	}
	return last
}

// listStart returns the first sentence of the list that has this one.
func (end lastLines) listStart(at int) int {
	for at > 0 && end[at-1].inList {
		at--
	}
	return at
}
