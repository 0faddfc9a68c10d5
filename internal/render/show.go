package render

import (
	"fmt"
	"slices"
	"strings"

	"archie"
	"archie/internal/prose"
)

var endings = map[archie.Ending]string{
	archie.EndedDone:        "the assistant finished its turn",
	archie.EndedInterrupted: "the last turn was interrupted",
	archie.EndedFailed:      "the last turn ended in an error",
	archie.EndedMidTurn:     "it stopped in the middle of a turn",
	archie.NeedsPermission:  "a tool waits for your permission",
	archie.NotEnded:         "the assistant is still working",
}

// Show draws the questions at a seq, and then whole messages: the prompt, and what answers it.
func (s Screen) Show(r *archie.Show) string {
	var b strings.Builder
	where := Joined(SessionName(r.Receipt), fmt.Sprintf("seq %d", r.Sequence))
	if r.AtEnd {
		where = Joined(SessionName(r.Receipt), "its end", endings[r.Ending])
	}
	s.row(&b, "", Joined(s.paint(bold, Line(r.Receipt.Repo)), where))
	if len(r.Asks) > 0 {
		b.WriteString("\n")
	}
	digits := seqDigits(r.Asks)
	for _, a := range r.Asks {
		if a.Pointer.Sequence == r.Sequence {
			a.AnswerExcerpt = "" // the whole answer follows
		}
		s.row(&b, s.gutter(&a, digits), s.claim(&a))
	}
	for _, m := range withPrompts(r) {
		b.WriteString("\n")
		s.message(&b, m, m.Sequence == r.Sequence)
	}
	for _, a := range r.Asks {
		if a.RunnerUp != nil {
			b.WriteString("\n")
			s.row(&b, "", runnerUp(&a))
			b.WriteString(s.paint(faint, showCommand(r.Receipt.Handle, a.RunnerUp.Pointer.Sequence)) + "\n")
		}
	}
	if r.AtEnd && r.Sequence == 0 {
		b.WriteString("\nNothing has been said in this session.\n")
	}
	next := ""
	if r.Resume != "" {
		next = "resume: " + Line(r.Resume)
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}

func withPrompts(r *archie.Show) []archie.Message {
	if len(r.Prompts) == 0 {
		return r.Messages // unsorted, since a transcript that has lost a part has seqs out of order
	}
	all := slices.Concat(r.Prompts, r.Messages)
	slices.SortStableFunc(all, func(a, b archie.Message) int { return a.Sequence - b.Sequence })
	return all
}

// runnerUp offers the other place where an unsure ask's answer may be.
func runnerUp(a *archie.Ask) string {
	const longestQuestion = 60
	return fmt.Sprintf("A close call. The answer to “%s” may be at seq %d: %s",
		prose.Clip(Inline(a.Question), longestQuestion), a.RunnerUp.Pointer.Sequence, Inline(a.RunnerUp.Excerpt))
}

// message draws the assistant's Markdown where there is colour, and anything else as it was written.
func (s Screen) message(b *strings.Builder, m archie.Message, chosen bool) {
	style := faint
	if chosen {
		style = bold
	}
	lost := ""
	if m.SourceGone {
		lost = "no longer in the transcript"
	}
	b.WriteString(s.paint(style, "── "+Joined(fmt.Sprintf("seq %d", m.Sequence), string(m.Role), s.When(m.Timestamp), lost)) + "\n")
	if s.Color && m.Role == archie.Assistant && len(m.Text) <= longestParsed {
		for _, row := range s.markdown(Safe(m.Text), s.Width) {
			b.WriteString(row.text + "\n")
		}
		return
	}
	for line := range strings.Lines(strings.Trim(Safe(m.Text), "\n")) {
		line = strings.TrimRight(line, " \n")
		text := strings.TrimLeft(line, " ")
		s.row(b, line[:len(line)-len(text)], text)
	}
}
