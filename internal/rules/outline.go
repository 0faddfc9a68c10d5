package rules

import (
	"strings"

	"archie/internal/prose"
	"archie/internal/words"
)

// outline is a message's passages, and where the terms of its turn's questions stand in them.
type outline struct {
	passages []passage
	holding  map[string]passageSet // by term: the passages that use it
	leading  map[string]passageSet // and those whose first words do
}

// passageSet has a bit for each passage. The rest of a longer message goes with its last one.
type passageSet = uint64

const mostPassages = 64

// passage is a paragraph, a heading or an item of a list. Its first line tells its kind.
type passage struct {
	start     int
	item      string // its number, in the first list that has one so high
	paragraph bool   // a blank line stands before it
	afterRule bool   // and a "---" before that
	heading   bool   // "## Orders"
	title     bool   // a heading, or "**Orders.** They are…"
	asks      bool   // its first sentence is a question
	aside     bool   // it only announces, or asks
	turning   bool   // "As for orders: …"
	verdict   bool   // "No, it is not cached."
	label     bool   // "To your question: …"
	advice    bool   // "My recommendation: …"
	cause     bool   // "It fails because…"
	figure    bool   // "About 40 seconds."
}

func (m *message) readPassages(wanted *prose.TermSet) {
	m.holding, m.leading = map[string]passageSet{}, map[string]passageSet{}
	text := m.stated.In(m.folded)
	end, inCode := 0, false
	for span := range prose.Lines(text) {
		line, before, gap := span.In(text), text[:end], text[end:span.Start]
		fence := strings.HasPrefix(line, "```")
		paragraph := end == 0 || strings.Count(gap, "\n") > 1
		standsAlone := paragraph || prose.Unprefixed(line) != line || strings.HasSuffix(before, ".")
		block := inCode || fence || line[0] == '|' // code and tables go with their lead-in
		begins := standsAlone && !block && len(m.passages) < mostPassages && strings.ContainsFunc(line, isWordy)
		if end == 0 || begins {
			m.begin(passage{start: m.stated.Start + span.Start, paragraph: paragraph, afterRule: strings.HasSuffix(before, "\n---")}, line, wanted)
		}
		end, inCode = span.End, inCode != fence
		if !inCode && !(begins && m.passages[len(m.passages)-1].aside) {
			m.note(m.holding, line, wanted)
		}
	}
}

// begin adds a passage, and tells its kind from its first line.
func (m *message) begin(p passage, line string, wanted *prose.TermSet) {
	sentence := prose.FirstSentence(line, prose.Careful)
	lead, head := prose.Head(sentence, limits.lead), prose.Head(prose.Unprefixed(line), limits.head)
	p.heading = line[0] == '#'
	p.title = p.heading || strings.HasPrefix(line, "**")
	p.asks = endsAsking(sentence)
	onlyNarrates := len(sentence) == len(line) && m.statement(head) == "" && m.size > 0
	p.aside = endsAsking(line) && !p.title || onlyNarrates
	p.turning = words.TopicChanges.Opens(strings.TrimLeft(head, "# "))
	p.verdict, p.label, p.advice = hasVerdict(head), words.AnswerLabels.In(lead), words.Advice.In(lead)
	p.cause, p.figure = words.Causes.In(head), strings.ContainsAny(head, "0123456789")
	if number := itemNumber(m.Text[p.start : p.start+len(line)]); m.numbered(number) < 0 {
		p.item = number
	}
	m.passages = append(m.passages, p)
	if (p.paragraph || p.title) && !p.aside {
		m.note(m.leading, lead, wanted)
	}
}

// numbered returns the passage that has a list number, or -1.
func (o *outline) numbered(number string) int {
	for i := 0; number != "" && i < len(o.passages); i++ {
		if o.passages[i].item == number {
			return i
		}
	}
	return -1
}

// hasVerdict reports whether a passage's first words hold a yes or a no, even behind a label.
//
//	yes  "No, never."   "Short answer: no."   "**Is it cached?** Yes."
//	no   "No webhook arrived."
func hasVerdict(head string) bool {
	if at := strings.IndexAny(head, ":?—"); at >= 0 && isVerdict(strings.TrimLeft(head[at:], "?"+clauseMarks)) {
		return true
	}
	return isVerdict(head[pleasantry(head):]) || words.Agreements.In(head)
}

// note adds the wanted terms of text to the newest passage.
func (m *message) note(index map[string]passageSet, text string, wanted *prose.TermSet) {
	for term := range wanted.In(text) {
		index[term] |= 1 << (len(m.passages) - 1)
	}
}
