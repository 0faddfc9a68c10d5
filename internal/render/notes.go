package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"archie"
	"archie/internal/prose"
)

// Notes draws what a client shows inside a session: plain text, which the client
// wraps. Each note's last line can stand alone, since no more shows during a turn.
type Notes struct {
	Now     time.Time
	Command string // how the person addresses archie: "/asks", or "" where only a terminal can
	Handle  string // what names the session there, if not its id
}

// lastLineExcerpt is how many characters of an excerpt go on a last line.
const lastLineExcerpt = 120

// Overview lists what is open, and the latest answers.
func (n Notes) Overview(r *archie.Snapshot) string {
	const each = 6
	if r.TotalQuestions == 0 {
		return r.WhyNone(noQuestionsYet) + n.searchHint()
	}
	var waiting, answered []archie.Ask
	answers := 0 // that those stand for
	for _, group := range Folded(pointersTo(r.Asks)) {
		if group.Open && len(waiting) < each {
			waiting = append(waiting, group.Ask)
		} else if group.Status == archie.Answered && len(answered) < each {
			answered = append(answered, *group.Joined())
			answers += len(group.Members)
		}
	}
	var b strings.Builder
	n.heading(&b, tally(r.Counts), r.Receipt)
	if len(waiting) > 0 {
		b.WriteString("\nOpen" + outOf(len(waiting), r.Open) + "\n")
		Screen{}.grid(&b, waiting)
	}
	if len(answered) > 0 {
		b.WriteString("\nLatest answers" + outOf(answers, r.Answered) + "\n")
		Screen{}.grid(&b, answered)
	}
	fmt.Fprintf(&b, "\n%[1]s WORDS searches, %[1]s #SEQ shows a whole message, and %[1]s --help has the rest.\n", n.Command)
	open, latest := "Nothing open", ""
	if len(waiting) > 0 {
		first := &waiting[0]
		open = fmt.Sprintf("%d open, seq %d: %s", r.Open, first.Pointer.Sequence, prose.Clip(Question(first), lastLineExcerpt/2))
	}
	if len(answered) > 0 {
		first := &answered[0]
		latest = fmt.Sprintf("last answer, seq %d: %s", first.Pointer.Sequence, prose.Clip(Inline(first.AnswerExcerpt), lastLineExcerpt))
		if first.Unsure {
			latest += " (unsure)"
		}
	}
	return b.String() + Joined(open, latest)
}

func outOf(shown, all int) string {
	if shown == all {
		return ""
	}
	return fmt.Sprintf(" (%d of %d)", shown, all)
}

// NewSession is the overview of a session that has no transcript yet.
func (n Notes) NewSession() string { return noQuestionsYet + n.searchHint() }

const noQuestionsYet = "No questions in this session yet."

func (n Notes) searchHint() string { return " " + n.Command + " WORDS searches earlier sessions." }

// Help lists what can be typed.
func (n Notes) Help() string {
	return strings.ReplaceAll(`archie answers these itself, with no model call:
  CMD                    what is open in this session, and the latest answers
  CMD WORDS              earlier answers, in this session and in others
  CMD #412               the whole message at that seq
  CMD 5e1f0c2a#412       the same, in another session
  CMD --dismiss          closes all that is open in this session
  CMD --dismiss #412 …   closes the asks at those addresses
  CMD --dismiss --undo   opens them again; it takes addresses too

CMD lists, CMD WORDS searches, CMD #SEQ shows, and CMD --dismiss closes.`, "CMD", n.Command)
}

// SeqHint goes after the search for a bare number.
func (n Notes) SeqHint(seq int) string {
	return " · for the message at that seq, type " + n.showPrompt("", seq)
}

// Dismissed lists the asks that were closed by hand, or opened again.
func (n Notes) Dismissed(r *archie.Dismiss) string {
	var b strings.Builder
	for i := range r.Asks {
		fmt.Fprintf(&b, "%s: %s\n", placeOf(&r.Asks[i]), prose.Clip(Question(&r.Asks[i]), lastLineExcerpt))
	}
	for _, u := range r.Unfinished {
		fmt.Fprintf(&b, "%s: %s\n", Place(archie.Receipt{SessionID: u.SessionID, Handle: u.ShortID}, u.Sequence), Stalled(&u))
	}
	switch count := Entries(r); {
	case count == "" && r.Undo:
		return "Nothing there was dismissed."
	case count == "":
		return "Nothing there is open."
	case r.Undo:
		return b.String() + "Brought back " + count + "."
	default:
		return b.String() + "Dismissed " + count + "; the same with --undo reverses it."
	}
}

// Message gives a whole message, after the questions that it answers.
func (n Notes) Message(r *archie.Show) string {
	const longest, mostAsks = 20_000, 6 // a client's own limit is not known
	var b strings.Builder
	place := Place(r.Receipt, r.Sequence)
	n.heading(&b, place, r.Receipt)
	var texts []string
	for _, m := range r.Messages {
		texts = append(texts, strings.TrimSpace(Safe(m.Text)))
	}
	text := strings.Join(texts, "\n\n")
	opening := prose.Head(text, 2*lastLineExcerpt)
	for i, a := range r.Asks[:min(len(r.Asks), mostAsks)] {
		if a.Sequence != r.Sequence {
			fmt.Fprintf(&b, "Asked at %s: %s\n", Place(r.Receipt, a.Sequence), Question(&a))
		}
		if a.RunnerUp != nil {
			fmt.Fprintf(&b, "%s (%s)\n", runnerUp(&a), n.showPrompt(r.Receipt.Handle, a.RunnerUp.Pointer.Sequence))
		}
		if i == 0 && a.Pointer.Sequence == r.Sequence {
			opening = cmp.Or(a.AnswerExcerpt, opening)
		}
	}
	b.WriteString("\n" + prose.Clip(text, longest))
	if len(prose.Head(text, longest)) < len(text) {
		b.WriteString("\n\nCut here. For all of it: " + showCommand(r.Receipt.SessionID, r.Sequence))
	}
	if !strings.Contains(text, "\n") && len(text) < longest {
		return b.String()
	}
	return b.String() + "\n\n" + place + ": " + prose.Clip(Inline(opening), lastLineExcerpt)
}

// Repeat points back to the answer to a question that is asked again.
func (n Notes) Repeat(a *archie.Ask) string {
	when := cmp.Or(Screen{Now: n.Now}.Ago(a.Timestamp), "earlier")
	return fmt.Sprintf("Answered %s, seq %d: %s (%s shows it all)", when, a.Pointer.Sequence, Inline(a.AnswerExcerpt), n.showPrompt("", a.Pointer.Sequence))
}

// Held points back to the earlier answer, and says that the prompt was not sent.
func (n Notes) Held(a *archie.Ask) string {
	return "Not sent; send it again to ask anyway. " + n.Repeat(a)
}

// showPrompt is the prompt that shows the message at a seq. The session is "" for the one at hand.
func (n Notes) showPrompt(session string, seq int) string {
	return n.Command + " " + Address(session, seq)
}

func (Notes) heading(b *strings.Builder, subject string, receipt archie.Receipt) {
	b.WriteString(Joined("archie", subject, "no model", elapsed(receipt)) + "\n")
	for _, warning := range receipt.Warnings {
		b.WriteString(Line(warning) + "\n")
	}
}

// Status is the status line's text: how much is open, or nothing.
func Status(c archie.Counts) string {
	if c.Open == 0 {
		return ""
	}
	return prose.Count(c.Open, "open ask") + "\n"
}

// Recap is the message at a turn's end, or "":
//
//	Answered earlier in this turn (/asks #12 shows it all):
//	  Where are the logs kept? — seq 12: They go to /var/log/shop.
//	Not answered:
//	  Is the cache shared? — seq 9
func (n Notes) Recap(asks []archie.Ask) string {
	var answered, unanswered []string
	for _, a := range slices.SortedStableFunc(slices.Values(asks), bySeq) {
		line := fmt.Sprintf("  %s — seq %d", Question(&a), a.Pointer.Sequence)
		if a.Status != archie.Answered {
			unanswered = append(unanswered, line)
			continue
		}
		if answered == nil {
			show := n.showPrompt("", a.Pointer.Sequence)
			if n.Command == "" {
				show = showCommand(cmp.Or(n.Handle, a.SessionID), a.Pointer.Sequence)
			}
			answered = []string{"Answered earlier in this turn (" + show + " shows it all):"}
		}
		answered = append(answered, line+": "+Inline(a.AnswerExcerpt))
	}
	if unanswered != nil {
		answered = append(answered, "Not answered:")
	}
	return strings.Join(append(answered, unanswered...), "\n")
}

func bySeq(a, b archie.Ask) int { return cmp.Compare(a.Sequence, b.Sequence) }

// LeftWaiting is the one line for a session that is resumed, or "".
func (n Notes) LeftWaiting(r *archie.Snapshot) string {
	if r.Open == 0 {
		return ""
	}
	newest := r.Select(archie.Filter{Open: true}, "")[0]
	line := fmt.Sprintf("Left waiting: %s — seq %d", prose.Clip(Question(newest), lastLineExcerpt), newest.Pointer.Sequence)
	if r.Open > 1 {
		line += fmt.Sprintf(", and %d more (%s lists them)", r.Open-1, n.Command)
	}
	return line
}
