package rules

import (
	"strings"

	"archie/internal/prose"
)

// quote returns the answer at a place: from where it starts, to where the message turns to something else.
func (p *place) quote() Quote {
	q := Quote{p.m.Event, prose.Span{Start: p.firstSentence(), End: p.m.stated.End}}
	for _, next := range p.m.passages[p.index+1:] {
		nextItem := next.item != "" && p.item != "" && p.item == p.q.item
		nextSubject := next.heading && next.start-q.Start >= limits.note && !endsLeadIn(p.m.Text[:next.start])
		if nextItem || nextSubject {
			q.End = next.start
			break
		}
	}
	q.End = q.Start + len(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(beforeFlagLine(q.Text())), "\n---")))
	return q
}

// firstSentence returns where in its passage an answer starts. One line can answer several questions.
//
//	"What is the tax? Where are orders kept?"   "Tax is 20%. [Orders are in SQLite.]"
func (p *place) firstSentence() int {
	if p.q.first || p.title || p.verdict || p.item != "" || p.labelled {
		return p.start
	}
	line, _, _ := strings.Cut(p.m.folded[p.start:p.m.stated.End], "\n")
	for sentence := range prose.Sentences(prose.Head(line, limits.plenty), prose.Careful) {
		if p.q.shareIn(sentence.In(line)) >= limits.echoes {
			return p.start + sentence.Start
		}
	}
	return p.start
}

// endsLeadIn reports whether text stops at a colon, so that what follows belongs to it.
func endsLeadIn(text string) bool {
	text = strings.TrimRight(text, "-*_ \r\n")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

// beforeFlagLine returns text up to a flag line, which is an entry of its own. The first line always stays.
func beforeFlagLine(text string) string {
	const reach = 8000 // bytes, which is more than any excerpt is made from
	head := text[:min(len(text), reach)]
	if !hasFlag(head) {
		return text
	}
	for line := range prose.Lines(head) {
		if line.Start > 0 && isFlagLine(line.In(text)) {
			return text[:line.Start]
		}
	}
	return text
}
