package render

import (
	"fmt"
	"strconv"
	"strings"

	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/shell"
)

// Asks draws the grid: a "seq N status" gutter, and a "question — excerpt" claim.
func (s Screen) Asks(r *report.Asks) string {
	var b strings.Builder
	title := "Questions"
	if r.Receipt.Repo != "" {
		title += " in " + Line(r.Receipt.Repo)
	}
	s.row(&b, "", joined(s.paint(bold, title), sessionName(r.Receipt), Tally(r.Counts)))
	b.WriteString("\n")
	next := ""
	if len(r.Asks) == 0 {
		s.row(&b, "", whyNone(r))
	} else {
		s.grid(&b, r.Asks)
		s.cut(&b, r.Page)
		next = "read one: " + ShowCommand(r.Receipt.Handle, worthReading(r.Asks).Pointer.Sequence)
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}

func whyNone(r *report.Asks) string {
	if r.TotalQuestions == 0 {
		return r.Headline
	}
	return "No questions matched the filters."
}

// sessionName is the short id, even of a session that was named by its path.
func sessionName(receipt report.Receipt) string {
	if receipt.Handle != "-" && strings.HasPrefix(receipt.SessionID, receipt.Handle) {
		return Line(receipt.Handle)
	}
	return Line(sessions.ShortID(receipt.SessionID, nil))
}

// Tally gives the counts that are not zero: "3 answered, 1 no reply".
func Tally(c report.Counts) string {
	var parts []string
	for i, n := range []int{c.Answered, c.Flagged, c.NoReply} {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, []string{"answered", "flagged", "no reply"}[i]))
		}
	}
	return strings.Join(parts, ", ")
}

// ShowCommand is the command that shows the message at a seq.
func ShowCommand(session string, seq int) string {
	return shell.Line("archie", "session", "show", Line(session), "--seq", strconv.Itoa(seq))
}

// worthReading picks the newest answered ask, or else the newest.
func worthReading(list []report.Ask) *report.Ask {
	for i := range list {
		if list[i].Status == rules.Answered {
			return &list[i]
		}
	}
	return &list[0]
}

func (s Screen) grid(b *strings.Builder, list []report.Ask) {
	digits := 0
	for i := range list {
		digits = max(digits, len(strconv.Itoa(list[i].Pointer.Sequence)))
	}
	for i := range list {
		s.row(b, s.gutter(&list[i], digits), s.Claim(&list[i]))
	}
}

func (s Screen) gutter(a *report.Ask, digits int) string {
	seq := "seq " + strconv.Itoa(a.Pointer.Sequence)
	return padded(s.paint(faint, seq), len("seq ")+digits) + " " + padded(s.paint(statusInk[a.Status], StatusWord(a.Status)), 10)
}

// StatusWord is a status as the grid spells it.
func StatusWord(status rules.Status) string {
	return map[rules.Status]string{rules.Answered: "answered", rules.Flagged: "flagged", rules.NoReply: "no-reply"}[status]
}

// Claim is an ask on one line: its question, its excerpt, and what else is to be known of it.
func (s Screen) Claim(a *report.Ask) string {
	claim := s.paintWords(bold, Question(a))
	if a.Summary != "" {
		claim += " — " + s.paint(faint, "[model]") + " " + Inline(a.Summary)
	} else if a.AnswerExcerpt != "" {
		claim += " — " + Inline(a.AnswerExcerpt)
	}
	if remarks := Remarks(a); remarks != "" {
		claim += " " + s.paintWords(faint, "("+remarks+")")
	}
	return claim
}

// paintWords paints each word alone, so that no style runs over a wrapped line's gutter.
func (s Screen) paintWords(with ink, text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		words[i] = s.paint(with, word)
	}
	return strings.Join(words, " ")
}

// Question is an ask's question, after its context if it has one.
func Question(a *report.Ask) string { return Inline(a.Context + " " + a.Question) }

var reasons = map[rules.Reason]string{
	rules.FlagLine:        "flag line",
	rules.ClosingQuestion: "closing question",
	rules.QuestionForm:    "question form",
	rules.HandedBack:      "handed back",
	rules.Interrupted:     "interrupted",
	rules.Error:           "error",
	rules.OnlyNarration:   "only narration",
	rules.LeftOut:         "left out of the reply",
	rules.InProgress:      "being worked on",
	rules.Silence:         "no reply",
}

// Remarks says why an ask is not answered, who asked where that is not plain, and what came of it.
func Remarks(a *report.Ask) string {
	const replyLength = 60
	var remarks []string
	if a.AskedBy == report.Assistant && a.Reason != rules.FlagLine {
		remarks = append(remarks, "the assistant asked")
	}
	if a.Reason != "" {
		remarks = append(remarks, reasons[a.Reason])
	}
	if reply := a.UserReply; reply != nil {
		said := fmt.Sprintf("you replied at seq %d", reply.Pointer.Sequence)
		if reply.Excerpt != "" {
			said += ": " + prose.Clip(Inline(reply.Excerpt), replyLength)
		}
		remarks = append(remarks, said)
	}
	if a.Status == rules.NoReply && !a.Open && a.Reason != rules.InProgress {
		remarks = append(remarks, "asked again and answered")
	}
	if a.Rewound {
		remarks = append(remarks, "rewound")
	}
	if a.SourceGone {
		remarks = append(remarks, "transcript gone")
	}
	return strings.Join(remarks, "; ")
}

// Row draws one ask as the grid does, for a list whose end is not known yet.
func (s Screen) Row(a *report.Ask) string {
	const digits = 4
	var b strings.Builder
	s.row(&b, s.gutter(a, digits), s.Claim(a))
	return b.String()
}
