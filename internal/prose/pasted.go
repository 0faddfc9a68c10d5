package prose

import (
	"bytes"
	"slices"
	"strings"

	"archie/internal/lang"
)

// Most pastes have no fence or tag round them. They are known by their lines:
// a program's output has marks that nobody types, and a document has more Markdown,
// or more words, than anybody types into a prompt. The person's own question
// usually stands before or after the paste.

// Sizes in bytes, of what is not yet known to be pasted.
const (
	// longestLaidOut is the most that a person types under headings or bold heads.
	longestLaidOut = 1200
	// longestTyped is the most that a person types at all.
	longestTyped = 4000
	// remark is how much they type before or after something longer.
	remark = 600
)

// blotPastedLines blots a program's output, documents, and other people's messages.
func blotPastedLines(own []byte) {
	p := paste{text: string(own)}
	p.lines = slices.AppendSeq(make([]Span, 0, strings.Count(p.text, "\n")+1), Lines(p.text))
	p.looks = make([]look, len(p.lines))
	underOutput := false
	for i, line := range p.lines {
		p.looks[i] = lookOf(line.In(p.text))
		underOutput = p.looks[i] == outputLine || underOutput && p.wrapped(i)
		if underOutput || i > 0 && isCode(line.In(p.text), p.indented(i)) {
			p.looks[i] = outputLine
		}
	}
	first, last := p.document()
	listed := false // the line is one of the questions that an earlier line introduces
	for i, line := range p.lines {
		listed = i > 0 && (p.looks[i-1] == listing || listed && p.joined(i))
		inDocument, inForm := first <= i && i <= last, p.looks[i] == formLine && len(p.lines) > 1
		asksAsHeading := p.looks[i] == headLine && p.text[line.Start] == '#' && p.text[line.End-1] == '?' && i < len(p.lines)-1
		if listed || inDocument || inForm || asksAsHeading || p.output(i) || p.inTable(i) {
			blot(own[line.Start:line.End], ' ')
		}
	}
	p.blotChecklists(own)
	blotMiddleOfLongText(own, p.lines)
}

type paste struct {
	text  string
	lines []Span
	looks []look
}

// joined reports whether no blank line stands between line i and the one before it.
func (p paste) joined(i int) bool {
	return i > 0 && i < len(p.lines) && strings.Count(p.text[p.lines[i-1].End:p.lines[i].Start], "\n") == 1
}

// indented reports whether a line is set in from the margin.
func (p paste) indented(i int) bool {
	before := p.text[:p.lines[i].Start]
	return strings.HasSuffix(before, "  ") || strings.HasSuffix(before, "\t")
}

// wrapped reports whether a line is set in under the one above, as a terminal wraps a message.
// The person's own last line can be set in by the copying, so that is one only if it goes on from another.
func (p paste) wrapped(i int) bool {
	return p.indented(i) && (i < len(p.lines)-1 || p.indented(i-1) && p.joined(i))
}

// inTable reports whether a line with a question mark has as many columns as one that touches it.
// People type two spaces too, so columns that only spaces part must line up, or be three and no sentences.
//
//	yes  "Plan⇥Billed yearly?⏎Team⇥no"   "Plan | Billed yearly?⏎Team | no"   "Plan  Billed yearly?⏎Team  no"
//	no   "Why?  Fix it.⏎Then push.  Thanks."
func (p paste) inTable(i int) bool {
	const longest = 400 // bytes
	line := p.lines[i].In(p.text)
	asks := strings.Contains(line, "?") || strings.Contains(line, "？")
	if !asks || len(line) > longest || afterListMarker(line) != line {
		return false
	}
	for _, n := range [...]int{i - 1, i + 1} {
		if !p.joined(max(i, n)) {
			continue
		}
		other := Head(p.lines[n].In(p.text), longest)
		for _, gap := range [...]string{"\t", "|"} {
			if gaps := strings.Count(line, gap); gaps > 0 && gaps == strings.Count(other, gap) {
				return true
			}
		}
		columns, others := columnsOf(line), columnsOf(other)
		if len(columns) == 0 || len(columns) != len(others) {
			continue
		}
		isSentence := strings.ContainsAny(Tail(other, 1), ".?!。？！")
		if !isSentence && (len(columns) > 1 || columns[0] == others[0]) {
			return true
		}
	}
	return false
}

// columnsOf returns where a line goes on after each run of two spaces or more, in characters.
func columnsOf(line string) (columns []int) {
	spaces := 0
	for column, r := range []rune(line) {
		if r == ' ' {
			spaces++
			continue
		}
		if spaces > 1 {
			columns = append(columns, column)
		}
		spaces = 0
	}
	return columns
}

// blotChecklists blots the lists of a prompt that was written for a model, unless they are said to be its questions.
//
//	"You are a reviewer. Look at:⏎- Is the input checked?⏎- Are there tests?"
func (p paste) blotChecklists(own []byte) {
	if len(p.lines) == 0 || p.looks[0] != casting {
		return
	}
	asked := false
	for _, span := range p.lines {
		if line := span.In(p.text); afterListMarker(line) == line && !strings.HasPrefix(line, "* ") {
			asked = lang.QuestionsFollow().MatchString(Tail(line, remark))
		} else if !asked {
			blot(own[span.Start:span.End], ' ')
		}
	}
}

// output reports whether a program wrote a line. What stands directly between
// two lines of output is output, and so is a complaint that touches one.
func (p paste) output(i int) bool {
	above := p.joined(i) && p.looks[i-1].fromProgram()
	below := p.joined(i+1) && p.looks[i+1].fromProgram()
	if p.looks[i] == complaint {
		return below || above && i < len(p.lines)-1
	}
	return p.looks[i] == outputLine || above && below
}

// document returns the lines of a pasted document or message; last < first where there is none.
// It starts after the line that introduces it, at one that casts a model in a role, or at the
// first of several lines of layout, and runs to the end, short of a closing remark.
func (p paste) document() (first, last int) {
	const leastLayout = 3
	first, last = len(p.lines), len(p.lines)-1
	layout, size := 0, 0
	hasForm := false
	for i, look := range slices.Backward(p.looks) {
		size += p.lines[i].End - p.lines[i].Start
		hasForm = hasForm || look == formLine
		if look == introducing {
			first = i + 1
		}
		if look == casting && i > 0 {
			first = i
		}
		if look != headLine && look != formLine {
			continue
		}
		layout++
		untyped := hasForm || size > longestLaidOut
		if layout >= leastLayout && (untyped || p.offers(last)) {
			first = i
		}
	}
	if last > first && p.isRemark(last) {
		last--
	}
	return first, last
}

// offers reports whether a line ends a message as an assistant does, and a person does not.
func (p paste) offers(i int) bool {
	return lang.AssistantOffers().MatchString(Tail(p.lines[i].In(p.text), remark))
}

// isRemark reports whether the last line under a paste is the person's: it is set
// apart, or follows a line that is no sentence, or speaks of themselves.
//
//	yes  "module not found⏎How do I fix it?"
//	no   "Could it be injected?⏎Why a map?"
func (p paste) isRemark(i int) bool {
	line, above := p.lines[i].In(p.text), p.lines[i-1].In(p.text)
	if p.looks[i] != typedLine || p.offers(i) {
		return false
	}
	underSentence := strings.ContainsAny(Tail(above, 1), ".?!:。？！：")
	return !p.joined(i) || Unprefixed(line) == line && (!underSentence || lang.Selves().MatchString(line))
}

// blotMiddleOfLongText blots, of more than anybody types, all but a remark at each
// end. A long list of questions is left alone: a document has few for its size.
func blotMiddleOfLongText(own []byte, lines []Span) {
	const perQuestion = 200 // bytes
	left := func(line Span) int { return len(bytes.TrimSpace(own[line.Start:line.End])) }
	size := 0
	for _, line := range lines {
		size += left(line)
	}
	if size <= longestTyped || size < perQuestion*(bytes.Count(own, []byte("?"))+bytes.Count(own, []byte("？"))) {
		return
	}
	above := 0
	for _, line := range lines {
		n := left(line)
		if below := size - above - n; above >= remark && below >= remark {
			blot(own[line.Start:line.End], ' ')
		}
		above += n
	}
}
