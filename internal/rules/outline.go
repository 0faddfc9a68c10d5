package rules

import (
	"slices"
	"strings"

	"archie/internal/lang"
	"archie/internal/prose"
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
	lead      string // its first words, folded, which tell its subject; none for an item of a list
	item      string // its number, in the first list that has one so high
	paragraph bool   // a blank line stands before it
	afterRule bool   // and a "---" before that
	heading   bool   // "## Orders"
	title     bool   // a heading, or "**Orders.** They are…"
	stressed  bool   // "It is **not** cached."
	aside     bool   // it only announces, asks, flags, or heads a table
	verdict   bool   // "No, it is not cached."
	labelled  bool   // "To your question: never."
	advises   bool   // "My recommendation: cookies."
	block     bool   // it has code or a table
}

func (m *message) readPassages(wanted *prose.TermSet) {
	m.holding, m.leading = map[string]passageSet{}, map[string]passageSet{}
	text := m.stated.In(m.folded)
	m.passages = make([]passage, 0, min(mostPassages, strings.Count(text, "\n")/2+1))
	previous, end, inCode := "", 0, false
	for span := range prose.Lines(text) {
		line, before, gap := span.In(text), text[:end], text[end:span.Start]
		fence := strings.HasPrefix(line, "```")
		paragraph := end == 0 || strings.Count(gap, "\n") > 1
		standsAlone := paragraph || prose.Unprefixed(line) != line || strings.HasSuffix(before, ".")
		block := inCode || fence || line[0] == '|' // code and tables go with their lead-in
		begins := standsAlone && !block && len(m.passages) < mostPassages && strings.ContainsFunc(line, prose.IsWordy)
		lead := ""
		if end == 0 || begins {
			lead = m.begin(passage{start: m.stated.Start + span.Start, paragraph: paragraph, afterRule: strings.HasSuffix(before, "\n---")}, line)
		}
		newest := &m.passages[len(m.passages)-1]
		newest.block = newest.block || block
		if line[0] == '|' && strings.HasPrefix(previous, "#") {
			newest.aside = true // a table's heading
		}
		previous = line
		end, inCode = span.End, inCode != fence
		opensAside := begins && newest.aside
		if !inCode && !opensAside {
			m.noteTerms(line, lead, wanted)
		}
	}
}

// begin adds a passage, and tells its kind from its first line. It returns the words that tell its subject.
func (m *message) begin(p passage, line string) (lead string) {
	text := prose.Unprefixed(strings.TrimLeft(line, "#"))
	head := prose.Head(text, limits.head)
	p.heading = line[0] == '#'
	p.title = p.heading || strings.HasPrefix(line, "**")
	p.verdict = hasVerdict(head)
	if number := itemNumber(m.Text[p.start : p.start+len(line)]); m.numbered(number) < 0 {
		p.item = number
	}
	if p.paragraph || p.title { // an item of a list takes its subject from what leads into it
		sentence := prose.FirstSentence(text, prose.Careful)
		onlyAsks := endsAsking(sentence) && endsAsking(line) && !p.title
		onlyNarrates := len(sentence) == len(text) && m.size > 0 && m.statement(head) == ""
		p.lead, p.aside = prose.Head(sentence, limits.lead), onlyAsks || onlyNarrates
		p.labelled, p.advises = lang.AnswerLabels.In(p.lead), lang.Advice.In(p.lead)
		p.stressed = !p.title && strings.Contains(head, "**")
		p.verdict = p.verdict || lang.Agreements.In(head)
	} else {
		p.aside = endsAsking(line)
	}
	p.aside = p.aside || isFlagLine(line)
	m.passages = append(m.passages, p)
	return p.lead
}

// has reports whether any passage uses one of the questions' terms.
func (o *outline) has(term string) bool { return o.holding[term] != 0 }

func (o *outline) hasVerdict() bool {
	return slices.ContainsFunc(o.passages, func(p passage) bool { return p.verdict })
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
	for _, mark := range [...]string{":", "?", "—"} {
		if _, after, found := strings.Cut(head, mark); found && isVerdict(after) {
			return true
		}
	}
	return isVerdict(head[pleasantry(head):])
}

// noteTerms adds the wanted terms of a line, and of its lead, to the newest passage.
func (m *message) noteTerms(line, lead string, wanted *prose.TermSet) {
	newest, found := passageSet(1)<<(len(m.passages)-1), false
	for term := range wanted.In(line) {
		m.holding[term] |= newest
		found = true
	}
	if !found {
		return
	}
	for term := range wanted.In(lead) {
		m.leading[term] |= newest
	}
}
