package rules

import (
	"slices"
	"strings"

	"archie/internal/prose"
	"archie/internal/transcript"
	"archie/internal/words"
)

// question is a sentence that a person asked, with what the rules want to know of it.
type question struct {
	Quote
	context Quote
	terms   []string // of both, each once
	item    string   // its number in a list that the person typed: "2"
	request bool     // it asks for work, and not for information
	opinion bool     // it asks for a recommendation
	first   bool     // no other question that shares its reply comes before it
	only    bool     // nor after it
	alone   bool     // the prompt says little else
}

// QuestionMarks are the marks that make a question, in any script.
const QuestionMarks = "?？؟¿"

// HasQuestionMark searches once for each mark, which is many times faster than ContainsAny outside ASCII.
func HasQuestionMark(text string) bool {
	return strings.ContainsFunc(QuestionMarks, func(mark rune) bool { return strings.ContainsRune(text, mark) })
}

// questionFinder finds the questions that were typed into a session's turns. It is safe for concurrent use.
type questionFinder struct{ turns []transcript.Turn }

func newQuestionFinder(turns []transcript.Turn) *questionFinder { return &questionFinder{turns} }

// in returns the questions of one typed event, given by its turn and its position in that.
func (f *questionFinder) in(turn, at int) []question {
	e := &f.turns[turn].Events[at]
	if !HasQuestionMark(e.Text) {
		return nil
	}
	return questionsIn(e, f.askedBefore(turn, at))
}

// askedBefore returns the wording of each question in the assistant's last message before an event.
func (f *questionFinder) askedBefore(turn, at int) map[string]bool {
	n, _ := slices.BinarySearch(f.turns[turn].Messages, at)
	for n == 0 && turn > 0 {
		turn--
		n = len(f.turns[turn].Messages)
	}
	asked := map[string]bool{}
	if n == 0 {
		return asked
	}
	t := &f.turns[turn]
	for line := range strings.Lines(t.Events[t.Messages[n-1]].Text) {
		if !HasQuestionMark(line) {
			continue
		}
		for sentence := range prose.Sentences(line, prose.Careful) {
			if text := sentence.In(line); HasQuestionMark(text) {
				asked[wording(prose.Unprefixed(text))] = true
			}
		}
	}
	return asked
}

// questionsIn finds the sentences of the person's own words that have a question
// mark. Those that repeat the reply before them are quoted, not asked.
//
//	yes  "Which port?"   "ポートは？"   "¿Qué puerto?"   "Is it faster, e.g. on ARM?"
//	no   "See /plan?id=3."   "It says `a ?? b`."   "[2/4] What next?"
func questionsIn(e *transcript.Event, asked map[string]bool) (found []question) {
	const shortestQuoted = 16 // anybody can come up with "Why not?"
	own := prose.OwnWords(e.Text, e.Pasted)
	var previous prose.Span
	item := ""
	for sentence := range prose.Sentences(own, prose.Careful) {
		if number := itemNumber(sentence.In(own)); number != "" || strings.Count(own[previous.End:sentence.Start], "\n") > 1 {
			item = number
		}
		if HasQuestionMark(sentence.In(own)) {
			q := question{Quote: Quote{e, sentence}, item: item}
			if Bare(q.Text()) && !previous.Empty() {
				q.context = Quote{e, previous}
			}
			quoted := len(q.Text()) >= shortestQuoted && asked[wording(prose.Unprefixed(q.Text()))]
			if !quoted || len(q.Text()) == len(e.Text) {
				found = append(found, q.described())
			}
		}
		previous = sentence
	}
	return found
}

func (q question) described() question {
	const aside = 80 // how much a prompt can say besides, and still be about its question
	folded := strings.ToLower(q.Text())
	q.terms = slices.Compact(slices.Sorted(prose.Terms(q.context.Text() + " " + folded)))
	q.request, q.opinion = IsRequest(folded), words.Opinions.In(folded)
	q.alone = len(q.Event.Text) <= len(folded)+len(q.context.Text())+aside
	return q
}

// Bare reports whether a question means nothing without the sentence before it.
//
//	yes  "?"   "Thoughts?"   "What do you think?"   "Is that right?"   "どう思う？"
//	no   "Which port?"   "Why is it slow?"
func Bare(text string) bool {
	const longest = 60
	if prose.Size(text) > longest {
		return false
	}
	text = strings.ToLower(text)
	for _, phrase := range words.Bare.Phrases() {
		text = strings.ReplaceAll(text, phrase, " ")
	}
	for range prose.Terms(text) {
		return false
	}
	return true
}

// IsRequest tells a question that asks for work from one that asks to be told something.
//
//	yes  "can you add a test?"   "could we rename it?"   "直してもらえますか？"
//	no   "can you explain this?"   "how can we speed it up?"
func IsRequest(folded string) bool {
	at := words.Requests.Index(folded)
	return at >= 0 && !words.Telling.In(folded[at:]) && !words.QuestionWords.In(folded[:at])
}

// itemNumber returns the number that a line begins with as an item of a list.
//
//	yes  "2. Why?"   "**2) Because**"   "### 2. Because"   "Item 2: because"   "#2 is fine"
//	no   "2 tests fail"   "2.5 seconds"
func itemNumber(line string) string {
	line = strings.TrimLeft(line, "*_ ")
	rest := strings.TrimLeft(line, "#*_ ")
	named := strings.HasPrefix(line, "#") && len(rest) == len(line)-1
	for _, word := range [...]string{"Item ", "Point ", "Question ", "Q", "On #", "For #", "Re #"} {
		if after, ok := strings.CutPrefix(rest, word); ok {
			rest, named = after, true
		}
	}
	after := strings.TrimLeft(rest, "0123456789")
	number := rest[:len(rest)-len(after)]
	marked := after != "" && strings.IndexByte(".):", after[0]) >= 0 && (len(after) == 1 || after[1] < '0' || after[1] > '9')
	if len(number) <= 2 && (named || marked) {
		return number
	}
	return ""
}
