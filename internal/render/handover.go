package render

// A handover is a few sections of items, and has to fit a size. Items are taken in rounds while they fit: first all
// that is open; then of each other section up to its share, so that none crowds out the rest; then whatever is left.

import (
	"cmp"
	"fmt"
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
)

type section struct {
	heading string
	noun    string // of an item that is left out
	share   int    // per cent of the size, in the first round
	items   []string
	taken   int
}

// Handover writes Markdown of at most size characters, in which nothing can act.
func Handover(r *archie.Handover, size int) string {
	w := handover{r, size}
	title, goal, open, ending := w.title(), w.goal(), w.open(), w.ending()
	instructions := w.statements("The person's standing instructions", "instruction", r.Instructions)
	decisions, files, answers := w.statements("The person's decisions", "decision", r.Decisions), w.files(), w.answers()
	all := []*section{title, goal, open, ending, instructions, decisions, files, answers}
	byNeed := []*section{open, title, goal, instructions, ending, decisions, files, answers}
	for _, limited := range []bool{true, false} {
		for _, s := range byNeed {
			for s.taken < len(s.items) {
				s.taken++
				overShare := limited && s.taken > 1 && 100*length(s.text()) > s.share*size
				if overShare || length(w.text(all)) > size {
					s.taken--
					break
				}
			}
			if s == open && s.taken < len(s.items) { // nothing else is to have room that it lacks
				return w.text(all)
			}
		}
	}
	return w.text(all)
}

func length(text string) int { return utf8.RuneCountInString(text) }

func (s *section) text() string {
	if s.taken == 0 {
		return ""
	}
	return s.heading + "\n\n" + strings.Join(s.items[:s.taken], "\n") + "\n\n"
}

type handover struct {
	*archie.Handover
	size int
}

func (w handover) text(all []*section) string {
	var (
		b    strings.Builder
		left []string
	)
	for _, s := range all {
		b.WriteString(s.text())
		switch n := len(s.items) - s.taken; {
		case n > 0 && strings.HasPrefix(s.noun, "the "):
			left = append(left, s.noun)
		case n > 0:
			left = append(left, prose.Count(n, s.noun))
		}
	}
	if left != nil {
		b.WriteString("Left out for room: " + strings.Join(left, ", ") + ".\n")
	}
	return strings.TrimRight(b.String(), "\n") + "\n"
}

// clip cuts one text to some per cent of the size, but leaves enough to be understood.
func (w handover) clip(text string, percent int) string {
	const least = 80
	return prose.Clip(text, max(least, w.size*percent/100))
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
	s := &section{heading: "## Open", noun: "open ask", share: 100}
	for i := range w.Open {
		a, asker := &w.Open[i], "The assistant asks "
		if a.AskedBy == archie.User {
			asker = "The person has no answer yet to "
		}
		text := asker + quoted(prose.ClipStart(Question(a), max(80, w.size/10)))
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

func (w handover) statements(heading, noun string, list []archie.Statement) *section {
	s := &section{heading: "## " + heading + ", newest first", noun: noun, share: 20}
	for _, statement := range list {
		text := quoted(w.clip(Inline(statement.Words), 4))
		if statement.Asked != "" {
			text = "Asked " + quoted(w.clip(Inline(statement.Asked), 3)) + ": " + text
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
