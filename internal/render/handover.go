package render

// A handover is a few sections of items, and has to fit a size. Items are taken in rounds while they fit: first all
// that is open; then of each other section up to half its share, and all of it, so that none crowds out the rest; then whatever is left.
// The person's statements are cut in the middle: the first lay the ground, and the last are the ones in force.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"archie"
	"archie/internal/prose"
	"archie/internal/sessions"
)

// The sizes of a handover, in characters.
const (
	UsualHandover = 8000
	LeastHandover = 300
	mostHandover  = 10_000_000 // more is taken as this
)

type section struct {
	heading string
	noun    string // of an item that is left out
	share   int    // per cent of the size
	items   []string
	taken   int
	ends    bool // items are taken from both ends, and not from the first on
}

// Handover writes Markdown of at most size characters, in which nothing can act.
func Handover(r *archie.Handover, size int) string {
	size = min(size, mostHandover)
	w := handover{r, size}
	title, goal, open, ending := w.title(), w.goal(), w.open(), w.ending()
	instructions := w.statements("The person's standing instructions", "instruction", 35, r.Instructions)
	decisions, files, answers := w.statements("The person's decisions", "decision", 20, r.Decisions), w.files(), w.answers()
	all := outline{title, goal, open, ending, instructions, decisions, files, answers}
	all.fill(open, size, size)
	if open.taken < len(open.items) { // nothing else is to have room that it lacks
		return all.text()
	}
	for _, halves := range []int{1, 2, 100} { // of its share
		for _, s := range []*section{title, goal, instructions, ending, decisions, files, answers} {
			all.fill(s, size*s.share/200*halves, size)
		}
	}
	return all.text()
}

func length(text string) int { return utf8.RuneCountInString(text) }

// next returns the item that is to be taken next.
func (s *section) next() string {
	switch {
	case !s.ends:
		return s.items[s.taken]
	case s.taken%2 == 0:
		return s.items[s.taken/2]
	}
	return s.items[len(s.items)-1-s.taken/2]
}

func (s *section) text() string {
	if s.taken == 0 {
		return ""
	}
	fromEnd := 0
	if s.ends {
		fromEnd = s.taken / 2
	}
	return s.heading + "\n\n" + strings.Join(slices.Concat(s.items[:s.taken-fromEnd], s.items[len(s.items)-fromEnd:]), "\n") + "\n\n"
}

// outline is the sections, in the order that they are read.
type outline []*section

// fill takes a section's items while it stays within its room, which its first need not, and the whole within a size.
func (o outline) fill(s *section, room, size int) {
	others := 0
	for _, other := range o {
		if other != s {
			others += length(other.text())
		}
	}
	own := length(cmp.Or(s.text(), s.heading+"\n\n\n"))
	for s.taken < len(s.items) {
		own += length(s.next() + "\n")
		s.taken++
		overItsRoom := s.taken > 1 && own > room
		if overItsRoom || others+own+length(o.leftOut()) > size {
			s.taken--
			return
		}
	}
}

func (o outline) leftOut() string {
	var left []string
	for _, s := range o {
		switch n := len(s.items) - s.taken; {
		case n == 0:
		case !strings.HasPrefix(s.noun, "the "):
			left = append(left, prose.Count(n, s.noun))
		case s.taken > 0:
			left = append(left, "part of "+s.noun)
		default:
			left = append(left, s.noun)
		}
	}
	if left == nil {
		return ""
	}
	return "Left out for room: " + strings.Join(left, ", ") + ".\n"
}

func (o outline) text() string {
	var b strings.Builder
	for _, s := range o {
		b.WriteString(s.text())
	}
	return strings.TrimRight(b.String()+o.leftOut(), "\n") + "\n"
}

type handover struct {
	*archie.Handover
	size int
}

// leastQuote is how many characters of a text are kept at any size, so that it can be understood.
const leastQuote = 80

// clip cuts one text to some per cent of the size.
func (w handover) clip(text string, percent int) string {
	return prose.Clip(text, max(leastQuote, w.size*percent/100))
}

func (w handover) item(text string, seq int) string {
	return inert("- " + text + " (" + Place(w.Receipt, seq) + ")")
}

// quoted opens with a mark that has no meaning in Markdown, so that no text can start a heading or a fence.
func quoted(text string) string { return "“" + text + "”" }

func (w handover) title() *section {
	facts := []string{"Folder: " + cmp.Or(Line(w.Folder), "not known")}
	if w.Branch != "" {
		facts = append(facts, "Branch: "+Line(w.Branch))
	}
	facts = append(facts, fmt.Sprintf("Session: %s, in %s", SessionName(w.Receipt), sessions.AgentWord(w.Adapter)),
		"All below is quoted from it. For a whole message: `"+strings.Replace(showCommand(w.Receipt.Handle, 1), "#1", "#SEQ`", 1))
	s := &section{heading: inert("# Handover: " + w.clip(Title(w.Title), 1)), noun: "the session's details", share: 100}
	for _, fact := range facts {
		s.items = append(s.items, inert("- "+fact))
	}
	return s
}

func (w handover) goal() *section {
	s := &section{heading: "## Goal", noun: "the goal"}
	if w.Goal != nil {
		s.heading += " (" + inert(Place(w.Receipt, w.Goal.Sequence)) + ")"
		s.items = []string{blockQuote(w.clip(w.Goal.Text, 12))}
	}
	return s
}

func (w handover) open() *section {
	s := &section{heading: "## Open", noun: "open ask"}
	for i := range w.Open {
		a, asker := &w.Open[i], "The assistant asks "
		if a.AskedBy == archie.User {
			asker = "The person has no answer yet to "
		}
		text := asker + quoted(prose.ClipStart(Question(a), max(leastQuote, w.size/10)))
		if a.AnswerExcerpt != "" {
			text += ". The assistant replied " + quoted(w.clip(Inline(a.AnswerExcerpt), 4))
		}
		s.items = append(s.items, w.item(text, a.Pointer.Sequence))
	}
	return s
}

func (w handover) ending() *section {
	s := &section{heading: "## How the last turn ended", noun: "the last turn", share: 100}
	if len(w.Last) == 0 {
		return s
	}
	state := cmp.Or(endings[w.Ending], "its transcript is gone")
	state = strings.ToUpper(state[:1]) + strings.ReplaceAll(state[1:], "your", "the person's") + "."
	if w.Doing != "" {
		state += " Its last tool call was on " + quoted(Line(w.Doing)) + "."
	}
	s.items = []string{inert(state)}
	for _, m := range w.Last {
		speaker, percent := "The person", 6
		if m.Role == archie.Assistant {
			speaker, percent = "The assistant", 18
		}
		if w.Goal == nil || m.Sequence != w.Goal.Sequence {
			s.items = append(s.items, "\n"+inert(speaker+" ("+Place(w.Receipt, m.Sequence)+"):")+"\n\n"+blockQuote(bothEnds(m.Text, w.size*percent/100)))
		}
	}
	return s
}

// bothEnds cuts a long message in its middle: a reply opens with its result, and closes with what is left to do.
func bothEnds(text string, limit int) string {
	if length(text) <= limit {
		return text
	}
	return prose.Clip(text, limit*2/3) + "\n\n" + prose.ClipStart(text, limit/3)
}

func (w handover) statements(heading, noun string, share int, list []archie.Statement) *section {
	s := &section{heading: "## " + heading + ", newest first", noun: noun, share: share, ends: true}
	for _, statement := range list {
		text := quoted(w.clip(Inline(statement.Words), 4))
		if statement.Asked != "" {
			text = "Asked " + quoted(prose.ClipStart(Inline(statement.Asked), max(leastQuote, w.size*3/100))) + ": " + text
		}
		if statement.Option != "" {
			text += ", which is " + quoted(w.clip(Inline(statement.Option), 2))
		}
		s.items = append(s.items, w.item(text, statement.Sequence))
	}
	return s
}

func (w handover) files() *section {
	s := &section{heading: "## Files changed, newest first", noun: "file", share: 12}
	for _, path := range w.Files {
		s.items = append(s.items, inert("- `"+strings.ReplaceAll(Line(path), "`", "'")+"`"))
	}
	return s
}

func (w handover) answers() *section {
	s := &section{heading: "## Latest answers", noun: "answer", share: 15}
	for _, group := range Folded(pointersTo(w.Answers)) {
		a := group.Joined()
		text := quoted(w.clip(Question(a), 3)) + " — " + Inline(a.AnswerExcerpt)
		if a.Unsure {
			text += " (unsure)"
		}
		s.items = append(s.items, w.item(text, a.Pointer.Sequence))
	}
	return s
}
