package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"archie"
	"archie/internal/prose"
	"archie/internal/sessions"
)

// Compact writes for a model, which pays for every word: a line or two a result, opening with its address.
//
//	5e1f0c2a#412 answered: Is VAT included?
//	  Yes, listed prices include VAT at 21%.
type Compact struct{ Now time.Time }

const readOne = "session_show with an address as session_id gives the whole message."

// Asks lists a session's asks.
func (c Compact) Asks(r *archie.Asks) string {
	lines := []string{Joined(Line(r.Receipt.Repo), SessionName(r.Receipt), r.Headline)}
	for i := range r.Asks {
		lines = append(lines, c.ask(&r.Asks[i], r.Receipt.Handle, ""))
	}
	if len(r.Asks) == 0 && r.TotalQuestions > 0 {
		lines = append(lines, "None is on this page.")
	}
	return c.text(lines, len(r.Asks) > 0, r.Receipt)
}

func (Compact) ask(a *archie.Ask, session, where string) string {
	state := statusWord(a.Status)
	if a.Open {
		state += ", open"
	}
	if facts := Joined(Remarks(a), where); facts != "" {
		state += " (" + facts + ")"
	}
	line := Address(session, a.Pointer.Sequence) + " " + state + ": " + Question(a)
	if a.AnswerExcerpt != "" {
		line += "\n  " + Inline(a.AnswerExcerpt)
	}
	return line
}

// Waiting lists what each session needs. period is "in the last 14 days" or the like.
func (c Compact) Waiting(r *archie.Asks, period string) string {
	lines := []string{strings.TrimSuffix(r.Headline, ".") + " " + period + "."}
	for _, needs := range r.Board() {
		lines = append(lines, "\n"+Joined(Title(needs.Title), Where(needs.Repo, needs.Branch), sessions.AgentWord(needs.Adapter), Age(needs.EndedAt, c.Now)))
		if u := needs.Unfinished; u != nil {
			lines = append(lines, fmt.Sprintf("%s unfinished (%s): %s", Address(u.ShortID, u.Sequence), u.Ending, Line(u.Doing)))
		}
		for i := range needs.Asks {
			lines = append(lines, c.ask(&needs.Asks[i], needs.ShortID, ""))
		}
	}
	if shown := len(r.Unfinished); 0 < shown && shown < r.AllUnfinished {
		lines = append(lines, fmt.Sprintf("%d less urgent unfinished turns are left out; `archie waiting` lists them all.", r.AllUnfinished-shown))
	}
	if len(lines) > 1 {
		lines = append(lines, "\nThe person resumes one with `archie resume SESSION`.")
	}
	return c.text(lines, len(lines) > 1, r.Receipt)
}

// Recall lists what a search found, best first.
func (c Compact) Recall(r *archie.Recall) string {
	searched := Joined(prose.Count(r.SessionsSearched, "session")+" searched", correction(r))
	lines, ago := []string{searched}, Screen{Now: c.Now}.Ago
	match := func(a *archie.Ask) string {
		return c.ask(a, a.Handle, Joined(Where(a.Repo, a.Branch), ago(a.Timestamp)))
	}
	for _, result := range r.Results() {
		if p := result.Passage; p != nil {
			where := Joined(Where(p.Repo, p.Branch), ago(p.Timestamp))
			lines = append(lines, fmt.Sprintf("%s %s (%s): %s", Address(p.Handle, p.Sequence), p.Role, where, Inline(p.Excerpt)))
		} else {
			lines = append(lines, match(result.Match))
		}
	}
	if len(lines) == 1 {
		lines[0] = Joined("No good match", searched, map[archie.Scope]string{archie.InRepo: "all=true searches every repository"}[r.Scope])
	}
	if len(r.Closest) > 0 {
		lines = append(lines, closestTitle+":")
	}
	for i := range r.Closest {
		lines = append(lines, match(&r.Closest[i]))
	}
	return c.text(lines, len(lines) > 1, r.Receipt)
}

// Show gives whole messages, after the questions that they answer.
func (c Compact) Show(r *archie.Show) string {
	lines := []string{Joined(Line(r.Receipt.Repo), SessionName(r.Receipt), endings[r.Ending])}
	for _, a := range r.Asks {
		if a.Pointer.Sequence == r.Sequence {
			a.AnswerExcerpt = "" // the whole answer follows
		}
		lines = append(lines, c.ask(&a, r.Receipt.Handle, ""))
		if a.RunnerUp != nil {
			lines = append(lines, "  Or at "+Address(r.Receipt.Handle, a.RunnerUp.Pointer.Sequence)+": "+Inline(a.RunnerUp.Excerpt))
		}
	}
	for _, m := range r.Messages {
		lines = append(lines, "\n"+Joined(Address(r.Receipt.Handle, m.Sequence), string(m.Role), Screen{Now: c.Now}.When(m.Timestamp)), Safe(m.Text))
	}
	return c.text(lines, false, r.Receipt)
}

// List gives a line to each session.
func (c Compact) List(r *archie.List) string {
	var lines []string
	for _, s := range r.Sessions {
		counts := fmt.Sprintf("%s, %d open", prose.Count(s.TotalQuestions, "ask"), s.Open)
		lines = append(lines, Joined(Line(s.ShortID), Title(s.Title), Where(s.Repo, s.Branch), sessions.AgentWord(s.Adapter), Age(s.UpdatedAt, c.Now), counts))
	}
	return c.text([]string{cmp.Or(strings.Join(lines, "\n"), "No sessions.")}, false, r.Receipt)
}

func (Compact) text(lines []string, addressed bool, receipt archie.Receipt) string {
	if addressed {
		lines = append(lines, readOne)
	}
	for _, warning := range receipt.Warnings {
		lines = append(lines, "Note: "+Line(warning))
	}
	return strings.Join(lines, "\n") + "\n"
}
