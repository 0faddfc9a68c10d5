package render

import (
	"fmt"
	"strings"

	"archie"
	"archie/internal/prose"
	"archie/internal/sessions"
)

// export is a Markdown document that is being written. Each message is a block
// quote, which keeps its headings and an unclosed code fence to itself.
type export struct {
	Screen
	text   strings.Builder
	quoted map[messageKey]bool // of the session being written
}

type messageKey struct {
	seq  int
	role archie.Role
}

// Export writes what is waiting, and then for each session how it ended and its questions with their whole answers.
func (s Screen) Export(r *archie.Export) string {
	h := &export{Screen: Screen{Now: s.Now}}
	switch {
	case r.OfAll:
		h.block("# " + acrossTitle(r.Receipt))
		h.block(Joined(tally(r.Counts), redaction(r.Receipt)))
	case r.Receipt.Repo != "":
		h.block("# Questions in " + Line(r.Receipt.Repo))
		h.about(&r.Sessions[0])
	default:
		h.block("# Questions")
		h.about(&r.Sessions[0])
	}
	switch {
	case r.TotalQuestions == 0:
		h.block(r.WhyNone("There are no questions."))
	case r.Matched == 0:
		h.block("No questions matched the filters.")
	case r.Truncated:
		h.block(fmt.Sprintf("These are the newest %d of %d.", r.Returned, r.Matched))
	}
	h.waiting(r.Waiting)
	for i := range r.Sessions {
		session, level := &r.Sessions[i], "## "
		if r.OfAll {
			h.block(level + Joined(Line(session.Receipt.Repo), Title(session.Title)))
			h.about(session)
			level = "### "
		}
		h.quoted = map[messageKey]bool{}
		h.ending(level, session)
		for _, answer := range session.Answers {
			h.answer(level, answer)
		}
	}
	return strings.TrimSuffix(h.text.String(), "\n")
}

// ShowAsMarkdown is Show as a document.
func (s Screen) ShowAsMarkdown(r *archie.Show) string {
	h := &export{Screen: Screen{Now: s.Now}, quoted: map[messageKey]bool{}}
	h.block("# " + Joined(Line(r.Receipt.Repo), Place(r.Receipt, r.Sequence), endings[r.Ending]))
	for _, a := range r.Asks {
		a.AnswerExcerpt = ""
		h.block("- **" + StatusLabel(&a) + "** · " + h.claim(&a))
	}
	for _, m := range withPrompts(r) {
		h.block("## " + Joined(fmt.Sprintf("The %s, at seq %d", m.Role, m.Sequence), s.When(m.Timestamp)))
		h.quote(m)
	}
	for _, a := range r.Asks {
		if a.RunnerUp != nil {
			h.block(runnerUp(&a))
		}
	}
	return strings.TrimSuffix(h.text.String(), "\n")
}

func (h *export) block(text string) { h.text.WriteString(inert(text) + "\n\n") }

func (h *export) quote(m archie.Message) {
	h.text.WriteString(blockQuote(m.Text) + "\n\n")
	h.quoted[messageKey{m.Sequence, m.Role}] = true
}

func (h *export) about(r *archie.Answers) {
	h.block(Joined("Session "+SessionName(r.Receipt), Inline(r.Title), sessions.AgentWord(r.Receipt.Adapter), tally(r.Counts), redaction(r.Receipt)))
}

func (h *export) waiting(asks []archie.Ask) {
	h.block("## Waiting")
	if len(asks) == 0 {
		h.block("Nothing is waiting.")
		return
	}
	for i := range asks {
		a := &asks[i]
		where := Joined(Line(a.Repo), placeOf(a))
		h.text.WriteString(inert("- **"+StatusLabel(a)+"** · "+where+": "+h.claim(a)) + "\n")
	}
	h.text.WriteString("\n")
}

// ending has the assistant's last message whole, and the start of the person's, which may be a long paste.
func (h *export) ending(level string, r *archie.Answers) {
	const longestPrompt = 1000
	if len(r.Last) == 0 {
		return
	}
	h.block(level + "How it ended")
	state := endings[r.Ending]
	if r.Receipt.SourceGone {
		state = "its transcript is gone"
	}
	resume := ""
	if r.Resume != "" {
		resume = "resume with `" + Line(r.Resume) + "`"
	}
	h.block(Joined(h.When(r.Last[len(r.Last)-1].Timestamp), state, resume))
	for _, m := range r.Last {
		h.block(fmt.Sprintf("The %s, at seq %d:", m.Role, m.Sequence))
		if m.Role == archie.User {
			h.text.WriteString(blockQuote(prose.Clip(m.Text, longestPrompt)) + "\n\n")
		} else {
			h.quote(m)
		}
	}
}

func (h *export) answer(level string, a archie.Answer) {
	h.block(level + Question(a.Ask))
	h.block(Joined("**"+StatusLabel(a.Ask)+"**", h.Facts(a.Ask, fmt.Sprintf("seq %d", a.Pointer.Sequence))))
	for _, m := range a.Messages {
		switch {
		case a.AskedIn(&m):
		case h.quoted[messageKey{m.Sequence, m.Role}]:
			h.block(fmt.Sprintf("See the %s's message at seq %d, above.", m.Role, m.Sequence))
		case len(a.Messages) > 1:
			h.block(fmt.Sprintf("The %s, at seq %d:", m.Role, m.Sequence))
			h.quote(m.Message)
		default:
			h.quote(m.Message)
		}
	}
}

// blockQuote makes a message inert. A very long one is quoted as code.
func blockQuote(text string) string {
	text = strings.Trim(Safe(text), "\n")
	if len(text) <= longestParsed {
		return inert(prefixed(text))
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return prefixed(fence + "\n" + text + "\n" + fence)
}

func prefixed(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = "> " + line
		if line == "" {
			lines[i] = ">"
		}
	}
	return strings.Join(lines, "\n")
}
