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
	reachOfMark = 3 // one with a question mark that is put to the person
	reachOfWait = 2 // one with none
)

// closingRoom is how many characters of a closing question are shown, options included.
const closingRoom = 300

// lastLines are the sentences of a message's last paragraphs.
type lastLines []lastSentence

type lastSentence struct {
	prose.Span
	lang.Stance
	text      string // with code and quotations blotted out
	paragraph int
	opensLine bool
	inList    bool
	from, to  int // its place in the last lines, in characters
}

func lastLinesOf(message string) (end lastLines) {
	const mostRead = 3000 // characters
	plain := strings.TrimRight(prose.Unquoted(message), " \n")
	start := len(plain) - len(prose.Tail(plain, mostRead))
	var previous lastSentence
	previous.End = start
	for span := range prose.Sentences(plain[start:], prose.Careful) {
		s := lastSentence{Span: prose.Span{Start: start + span.Start, End: start + span.End}, paragraph: previous.paragraph, inList: previous.inList}
		s.text = s.In(plain)
		s.Stance = lang.StanceOf(s.text)
		breaks := strings.Count(plain[previous.End:s.Start], "\n")
		if s.opensLine = breaks > 0 || len(end) == 0; s.opensLine {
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
	return lettered || itemNumber(line) != "" || strings.HasPrefix(label, "Option ") ||
		slices.ContainsFunc([]string{"- ", "* ", "• ", "|"}, func(bullet string) bool { return strings.HasPrefix(line, bullet) })
}

// asking returns the sentence that asks, or -1: the last with a question mark, or else the last that waits.
func (end lastLines) asking() int {
	waits := -1
	for at, s := range slices.Backward(end) {
		back := end[len(end)-1].paragraph - s.paragraph
		switch {
		case back >= reachOfMark || s.Idle || s.text[0] == '#' || s.text[0] == '>':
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

func (s *lastSentence) marked() bool {
	return strings.ContainsAny(prose.Tail(strings.TrimRight(s.text, "*_) "), 1), QuestionMarks)
}

// putToPerson tells a question that wants an answer from one that the message goes on to answer.
// back is how many paragraphs follow it.
//
//	yes  "Shall I merge? The checks are green."   "Merge it?"
//	no   "Why a queue? Because mail is slow."   "Do you need a queue? No, mail is fast."
func (end lastLines) putToPerson(at, back int) bool {
	s := &end[at]
	if at == len(end)-1 || at == len(end)-2 && !strings.ContainsFunc(end[at+1].text, unicode.IsLetter) {
		return true
	}
	next := &end[at+1]
	switch {
	case (next.Answers || s.Explains) && !next.inList, s.inList && back > 1:
		return false
	case s.Addresses:
		return true
	}
	return back == 0 && (s.inList || next.inList)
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

// listStart returns the first sentence of the list that has this one.
func (end lastLines) listStart(at int) int {
	for at > 0 && end[at-1].inList {
		at--
	}
	return at
}
