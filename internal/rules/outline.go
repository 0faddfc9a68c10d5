package rules

import (
	"strings"

	"archie/internal/prose"
	"archie/internal/words"
)

// outline is a message's passages, which are its paragraphs and the items of
// its lists, and where each of its terms stands.
type outline struct {
	passages []passage
	holding  map[string][]int // the passages that use each term
	leading  map[string][]int // the paragraphs whose first words do
	numbered map[string]int   // the first passage with each list number

	// The first paragraph of each kind, or -1:
	verdict int // "No, it is not cached."
	named   int // "Now to your question: …"
	advice  int // "## My recommendation"
}

type passage struct {
	start  int
	weight float64 // what a question's word counts for among its first words
}

// What a question's word counts for, by where it stands.
const (
	inAside   = 0   // in a table, an announcement or a question: no excerpt starts there
	inBody    = 0.5 // anywhere else in a passage
	inOpening = 1   // "Orders are stored in SQLite."
	inTitle   = 2   // "## Orders"  "**Orders.** They are…"
	inTurning = 6   // "As for orders: …"
)

// firstWords is how much of a paragraph, in characters, says what it is about.
const firstWords = 50

func (m *message) outlined() *outline {
	if m.outline == nil {
		m.outline = outlineOf(m.Text)
	}
	return m.outline
}

func outlineOf(text string) *outline {
	o := &outline{
		holding: map[string][]int{}, leading: map[string][]int{}, numbered: map[string]int{},
		verdict: -1, named: -1, advice: -1,
	}
	end, inCode := 0, false
	for span := range prose.Lines(text) {
		line, gap := span.In(text), text[end:span.Start]
		fence := strings.HasPrefix(line, "```")
		switch {
		case len(o.passages) > 0 && (inCode || fence):
		case len(o.passages) == 0 || strings.Count(gap, "\n") > 1:
			o.beginParagraph(span.Start, line)
		case strings.HasSuffix(gap, "\n") && (prose.Unprefixed(line) != line || strings.HasSuffix(text[:end], ".")):
			o.begin(span.Start, line)
		}
		if end, inCode = span.End, inCode != fence; !inCode {
			o.note(o.holding, line)
		}
	}
	return o
}

func (o *outline) begin(start int, line string) {
	number := itemNumber(line)
	if _, seen := o.numbered[number]; number != "" && !seen {
		o.numbered[number] = len(o.passages)
	}
	o.passages = append(o.passages, passage{start, weightOf(line)})
}

func weightOf(line string) float64 {
	opening := words.Fold(prose.FirstSentence(line, prose.Careful))
	switch {
	case words.TopicChanges.Opening(strings.TrimLeft(opening, "#*_ ")) > 0:
		return inTurning
	case line[0] == '#', strings.HasPrefix(line, "**"):
		return inTitle
	case line[0] == '|', endsAsking(line), len(opening) == len(line) && statement(opening) == "":
		return inAside
	}
	return inOpening
}

func (o *outline) beginParagraph(start int, line string) {
	at := len(o.passages)
	o.begin(start, line)
	weight := o.passages[at].weight
	opening := words.Fold(prose.Head(prose.FirstSentence(line, prose.Careful), firstWords))
	if weight > inAside {
		o.note(o.leading, opening)
	}
	if o.verdict < 0 && (isVerdict(opening[pleasantry(opening):]) || words.Agreements.In(words.Fold(prose.Head(line, 2*firstWords)))) {
		o.verdict = at
	}
	if o.named < 0 && (words.AnswerLabels.In(opening) || weight == inTurning && strings.Contains(opening, "question")) {
		o.named = at
	}
	if o.advice < 0 && words.Advice.In(opening) {
		o.advice = at
	}
}

// note adds the terms of text to the current passage.
func (o *outline) note(index map[string][]int, text string) {
	current := len(o.passages) - 1
	for term := range prose.Terms(text) {
		if held := index[term]; len(held) == 0 || held[len(held)-1] != current {
			index[term] = append(held, current)
		}
	}
}
