package rules

import (
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/parallel"
	"archie/internal/prose"
	"archie/internal/transcript"
)

// question is a sentence that a person asked, with what the rules want to know of it.
type question struct {
	Quote
	context Quote
	folded  string   // its words, in small letters
	terms   []string // of both, each once
	item    string   // its number in a list that the person typed: "2"
	request bool     // it asks for work, and not for information
	first   bool     // no other question that shares its reply comes before it
	only    bool     // nor after it
	alone   bool     // the prompt says little else
	capped  bool     // it is the last that was taken from a prompt with more than MostAsks
}

// QuestionMarks are the marks that make a question, in any script.
const QuestionMarks = "?？؟¿"

// HasQuestionMark searches once for each mark, which is many times faster than ContainsAny outside ASCII.
func HasQuestionMark(text string) bool {
	return strings.ContainsFunc(QuestionMarks, func(mark rune) bool { return strings.ContainsRune(text, mark) })
}

// MostAsks is how many asks one message can give. Nobody types so many, and each costs memory.
const MostAsks = 1000

// longestSentence is how many characters of one sentence are read.
const longestSentence = 1000

// questionFinder holds the questions that were typed into a session's turns. It is safe for concurrent use.
type questionFinder struct {
	typed []map[int]*typedText // by turn and position; none for a text that asks nothing
}

// typedText is what a person typed, and the questions in it.
type typedText struct {
	own       string // with all that was pasted blotted out
	questions []question
}

// newQuestionFinder reads the turns side by side, and then in order, to drop the questions that are only quoted.
func newQuestionFinder(turns []transcript.Turn) *questionFinder {
	f := &questionFinder{make([]map[int]*typedText, len(turns))}
	parallel.Each(len(turns), func(n int) { f.typed[n] = typedIn(&turns[n]) })

	earlier := newEarlierQuestions()
	for n := range turns {
		for at, e := range conversationEvents(turns[n].Events) {
			if e.Kind == transcript.Reply || e.Kind == transcript.Form {
				earlier.addOthers(e.Text)
			} else if typed := f.typed[n][at]; typed != nil {
				typed.questions = slices.DeleteFunc(typed.questions, func(q question) bool { return !q.capped && earlier.quotedBy(q.Quote) })
				earlier.addTyped(e.Text, typed, turns[n].End)
			}
		}
	}
	return f
}

// in returns the questions of one typed event, given by its turn and its position in that.
func (f *questionFinder) in(turn, at int) []question {
	if typed := f.typed[turn][at]; typed != nil {
		return slices.Clone(typed.questions)
	}
	return nil
}

func typedIn(t *transcript.Turn) (typed map[int]*typedText) {
	for at, e := range conversationEvents(t.Events) {
		if !e.Typed() {
			continue
		}
		reaction := reactionTo(t, at)
		if !HasQuestionMark(e.Text) && !mayAskUnmarked(e.Text, reaction) {
			continue
		}
		if typed == nil {
			typed = map[int]*typedText{}
		}
		own := prose.OwnWords(e.Text, e.Pasted)
		typed[at] = &typedText{own, questionsIn(e, own, reaction)}
	}
	return typed
}

// questionsIn finds the sentences of the person's own words that ask. Those
// with a question mark do, and unmarked.go judges the rest.
//
//	yes  "Which port?"   "ポートは？"   "¿Qué puerto?"   "Is it faster, e.g. on ARM?"
//	no   "See /plan?id=3."   "It says `a ?? b`."   "[2/4] What next?"
func questionsIn(e *transcript.Event, own string, reaction lang.Setting) (found []question) {
	unmarked := unmarkedIn(own, reaction)
	var previous prose.Span
	item := ""
	for sentence := range prose.Sentences(own, prose.Careful) {
		text := sentence.In(own)
		if number := itemNumber(text); number != "" || strings.Count(own[previous.End:sentence.Start], "\n") > 1 {
			item = number
		}
		if HasQuestionMark(text) || unmarked.asks(sentence) && !repeatsQuestion(text, previous.In(own)) {
			if len(found) == MostAsks {
				found[len(found)-1].capped = true
				break
			}
			q := question{Quote: Quote{e, sentence}, item: item}
			if !previous.Empty() && Bare(q.Text()) {
				q.context = Quote{e, previous}
			}
			found = append(found, q.described())
		}
		previous = sentence
	}
	return found
}

func (q question) described() question {
	const aside = 80 // how much a prompt can say besides, and still be about its question
	q.folded = strings.ToLower(prose.Tail(q.Text(), longestSentence))
	q.terms = termsOf(prose.Tail(q.context.Text(), longestSentence) + " " + q.folded)
	q.request = IsRequest(q.folded)
	q.alone = len(q.Event.Text) <= len(q.Text())+len(q.context.Text())+aside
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
	for _, phrase := range lang.Bare.Phrases() {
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
	at := lang.Requests.Index(folded)
	return at >= 0 && !lang.Telling.In(folded[at:]) && !lang.QuestionWords.In(folded[:at])
}

// itemNumber returns the number that a line begins with as an item of a list.
//
//	yes  "2. Why?"   "**2) Because**"   "### 2. Because"   "Item 2: because"   "Q2"   "#2 is fine"
//	no   "2 tests fail"   "2.5 seconds"
func itemNumber(line string) string {
	line = strings.TrimLeft(line, "*_ ")
	rest := strings.TrimLeft(line, "#*_ ")
	named := strings.HasPrefix(line, "#") && len(rest) == len(line)-1
	digit := strings.IndexAny(rest[:min(len(rest), limits.clause)], "0123456789")
	if digit < 0 {
		return ""
	}
	if name := strings.TrimSuffix(rest[:digit], " "); name == "Q" || lang.ItemNames.Is(name) {
		rest, named = rest[digit:], true
	}
	after := strings.TrimLeft(rest, "0123456789")
	number := rest[:len(rest)-len(after)]
	marked := after != "" && strings.IndexByte(".):", after[0]) >= 0 && (len(after) == 1 || after[1] < '0' || after[1] > '9')
	if len(number) <= 2 && (named || marked) {
		return number
	}
	return ""
}
