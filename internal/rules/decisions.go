package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"archie/internal/lang"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// A message that ends on numbered questions gives an ask for each, and the person can answer them by number.
//
//	yes  "Two questions:⏎1. Keep the old API?⏎2. Drop the logs?"   "Decisions for you:⏎1. The name⏎2. The port"
//	no   "Shall I:⏎1. Add it now?⏎2. Or wait?"   "1. **Is it cached?** For an hour.⏎2. **Is it logged?** Never."

// listItem is a numbered item of a list: the sentences from start, up to end.
type listItem struct {
	number     string
	start, end int
}

// decisions returns the numbered questions that a message ends on, and the first sentence after their list.
func (end lastLines) decisions() (found []closing, after int) {
	for _, list := range end.numberedLists() {
		next := list[len(list)-1].end
		if end[len(end)-1].paragraph-end[next-1].paragraph >= reachOfMark {
			continue
		}
		if asked := end.decisionsIn(list); len(asked) > 1 && next > after {
			found, after = asked, next
		}
	}
	return found, after
}

// numberedLists finds the runs of items that count up and are marked alike, so that options can stand under a question.
func (end lastLines) numberedLists() (lists [][]listItem) {
	latest := map[string]int{} // by what stands before the number
	for at := range end {
		s := &end[at]
		number := itemNumber(s.text)
		if !s.opensLine || number == "" {
			continue
		}
		marks, _, _ := strings.Cut(s.indent+s.text, number)
		n, known := latest[marks]
		if known && numberOf(lists[n][len(lists[n])-1].number)+1 == numberOf(number) {
			lists[n][len(lists[n])-1].end = at
		} else {
			n, lists = len(lists), append(lists, nil)
		}
		latest[marks], lists[n] = n, append(lists[n], listItem{number: number, start: at})
	}
	for _, list := range lists {
		list[len(list)-1].end = end.endOf(list)
	}
	return lists
}

// endOf returns the first sentence after a list. Where the items are headings over paragraphs,
// the last has those up to a rule or another heading, but not a further one that closes the message.
func (end lastLines) endOf(list []listItem) int {
	last := list[len(list)-1].start
	overParagraphs := end[list[0].start].paragraph < end[last].paragraph
	for at := last + 1; at < len(end); at++ {
		s := &end[at]
		divides := s.opensLine && (s.text[0] == '#' || strings.HasPrefix(s.text, "---"))
		closes := s.paragraph == end[len(end)-1].paragraph && s.paragraph > end[last].paragraph+1
		if divides || closes || !s.inList && !overParagraphs {
			return at
		}
	}
	return len(end)
}

func numberOf(digits string) int {
	n, _ := strconv.Atoi(digits) // the callers have found digits
	return n
}

// decisionsIn returns a list's questions, or none where they are the options of one question, or are not put to the person.
func (end lastLines) decisionsIn(list []listItem) (found []closing) {
	var above, below lastSentence
	if first := list[0].start; first > 0 {
		above = end[first-1]
	}
	if next := list[len(list)-1].end; next < len(end) {
		below = end[next]
	}
	chooses := above.Chooses || above.marked() || below.Chooses && below.marked()
	if chooses && !above.ListsQuestions || slices.ContainsFunc(list, func(item listItem) bool { return end[item.start].Alternative }) {
		return nil
	}
	wantAnswers := 0
	for _, item := range list {
		body := end[item.start:item.end]
		if at := body.lastQuestion(); at >= 0 {
			found = append(found, body.decision(item.number, at))
			if body[at].Addresses || at == len(body)-1 || body.optionFollows(at) {
				wantAnswers++
			}
		}
	}
	if len(found) == 0 && above.ListsQuestions && above.Waits {
		for _, item := range list {
			body := end[item.start:item.end]
			found = append(found, body.decision(item.number, body.lastToFit(0, closingRoom)))
		}
	}
	if !above.ListsQuestions && 2*wantAnswers <= len(list) {
		return nil
	}
	return found
}

// optionFollows reports whether the line after a sentence is an item of a list.
func (end lastLines) optionFollows(at int) bool {
	return at+1 < len(end) && end[at+1].opensLine && isOption(end[at+1].text)
}

// lastQuestion returns the last sentence that has a question mark and is not answered on the spot, or -1.
func (end lastLines) lastQuestion() int {
	for at, s := range slices.Backward(end) {
		answered := at+1 < len(end) && (end[at+1].Answers || s.Explains) && !isOption(end[at+1].text)
		if s.marked() && !s.Idle && !answered && s.text[0] != '|' {
			return at
		}
	}
	return -1
}

// decision shows an item up to its question and the options under that. Of a long one, it shows how it starts and how it asks.
func (end lastLines) decision(number string, at int) closing {
	first, last := end.firstToFit(at, closingRoom), at
	if end.optionFollows(at) {
		last = max(at, end.lastToFit(first, closingRoom))
	}
	c := closing{number: number, question: end.span(first, last), offer: end[at].Offers}
	if first > 0 {
		c.question = end.span(at, last)
		c.context = end.span(0, min(end.lastToFit(0, contextRoom), at-1))
	}
	return c
}

// numberRun is one or more numbers, as a reply names items: "2", "#2", "Q2", "1-3", "1, 2 and 4".
var numberRun = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:#|\bq|\b)\d\d?(?:(?: ?[-–,+&/] ?| \pL{1,3} )#?\d\d?\b)*`)
})

// answeredNumbers returns the items that a typed event answers by their numbers. It returns none for a reply to them all.
//
//	yes  "1. yes"   "1) yes, 3) no"   "1 and 3: yes"   "1-3 ok"   "yes to 2"   "Q1: b"   "1a"
//	no   "2"   "retry 3 times"   "1. yes, and the rest is up to you"
func answeredNumbers(e *transcript.Event) []string {
	if e.Kind == transcript.Choice {
		return nil
	}
	return numbersAnsweredIn(e.Text)
}

func numbersAnsweredIn(text string) (numbers []string) {
	const longest = 4000 // characters
	text = lang.Fold(prose.Unquoted(prose.Head(text, longest)))
	if !strings.ContainsAny(text, "123456789") || lang.TheRest.In(text) {
		return nil
	}
	for _, at := range numberRun().FindAllStringIndex(text, -1) {
		before := text[strings.LastIndexByte(text[:at[0]], '\n')+1 : at[0]]
		if run := text[at[0]:at[1]]; namesItems(before, run, text[at[1]:], len(numbers)) {
			numbers = append(numbers, numbersIn(run)...)
		}
	}
	return numbers
}

// namesItems judges a run of numbers by its line up to it, the text after it, and how many items were named earlier.
func namesItems(before, run, after string, earlier int) bool {
	const marks = ".):-–—=、：）"
	clause := strings.TrimSpace(before[strings.LastIndexAny(before, ",;.!:")+1:])
	said := strings.TrimLeft(after, marks+", ")
	switch {
	case after != "" && isDigit(after[0]), len(after) > 1 && after[0] == '.' && isDigit(after[1]):
		return false // "100", "2.5"
	case clause != "" && lang.ItemLeads.Opening(clause) == len(clause):
		return true
	case strings.TrimSpace(said) == "":
		return false
	}
	marked := strings.ContainsAny(prose.Head(strings.TrimLeft(after, " "), 1), marks) || !isDigit(run[0])
	word := said[:len(said)-len(strings.TrimLeftFunc(said, prose.IsWordy))]
	isLetter := len(word) == 1 && word <= "e" // of an option: "1a"
	decided := isLetter || lang.Verdicts.Opens(said) || lang.Courtesies.Opens(said)
	opensLine := !strings.ContainsFunc(before, prose.IsWordy)
	countsOn := numbersIn(run)[0] == strconv.Itoa(earlier+1)
	wellPlaced := opensLine || clause == "" || earlier > 0 && countsOn
	return opensLine && countsOn || wellPlaced && (marked || decided)
}

// numbersIn spells a run out: "1-3, 5" gives 1, 2, 3 and 5.
func numbersIn(run string) (numbers []string) {
	for run != "" {
		rest := strings.TrimLeftFunc(run, func(r rune) bool { return r < '0' || r > '9' })
		isRange := strings.ContainsAny(run[:len(run)-len(rest)], "-–")
		run = strings.TrimLeft(rest, "0123456789")
		last := numberOf(rest[:len(rest)-len(run)])
		first := last
		if isRange {
			first = min(numberOf(numbers[len(numbers)-1])+1, last)
		}
		for n := first; n <= last; n++ {
			numbers = append(numbers, strconv.Itoa(n))
		}
	}
	return numbers
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// partlyAnswered is a message with numbered questions, some of which the person has answered by number.
type partlyAnswered struct {
	message  *transcript.Event // nil where there is none
	answered map[string]bool
}

// leaves reports whether an item of a message is still to be answered.
func (p partlyAnswered) leaves(message *transcript.Event, number string) bool {
	return message == p.message && number != "" && !p.answered[number]
}

// partlyAnsweredIn finds the message that all the person's replies since have answered by number.
// Numbers are for the latest message before them that asks with a numbered list.
func partlyAnsweredIn(events []transcript.Event) partlyAnswered {
	var spoken []*transcript.Event
	for _, e := range conversationEvents(events) {
		if e.Typed() || e.Kind == transcript.Choice || e.Kind == transcript.Reply {
			spoken = append(spoken, e)
		}
	}
	answered := map[string]bool{}
	for _, e := range slices.Backward(spoken) {
		switch {
		case e.Rewound:
		case e.Kind != transcript.Reply:
			numbers := answeredNumbers(e)
			if len(numbers) == 0 {
				return partlyAnswered{}
			}
			for _, number := range numbers {
				answered[number] = true
			}
		case len(answered) > 0:
			if numbers := numbersAskedIn(e); slices.ContainsFunc(numbers, func(number string) bool { return answered[number] }) {
				return partlyAnswered{e, answered}
			}
		}
	}
	return partlyAnswered{}
}

// numbersAskedIn returns the numbers of a message's flag lines, closing questions and their options.
func numbersAskedIn(message *transcript.Event) (numbers []string) {
	for _, flag := range flagLinesIn(message) {
		numbers = append(numbers, lineNumber(flag.Question))
	}
	for _, c := range closingsOf(message.Text) {
		numbers = append(numbers, c.number)
		for line := range strings.Lines(c.context.In(message.Text) + "\n" + c.question.In(message.Text)) {
			numbers = append(numbers, itemNumber(line))
		}
	}
	return numbers
}

// lineNumber returns the number of the item that a quote starts in, or "".
func lineNumber(q Quote) string {
	return itemNumber(q.Event.Text[strings.LastIndexByte(q.Event.Text[:q.Start], '\n')+1:])
}
