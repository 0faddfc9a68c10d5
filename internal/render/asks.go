package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"archie"
	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/shell"
)

// Asks draws a session's asks in the grid.
func (s Screen) Asks(r *archie.Asks) string {
	var b strings.Builder
	title := "Questions"
	if r.Receipt.Repo != "" {
		title += " in " + Line(r.Receipt.Repo)
	}
	s.row(&b, "", Joined(s.paint(bold, title), SessionName(r.Receipt), tally(r.Counts), s.openCount(r.Counts)))
	b.WriteString("\n")
	next := ""
	if len(r.Asks) == 0 {
		s.row(&b, "", whyNone(r))
	} else {
		s.grid(&b, r.Asks)
		s.noteTruncation(&b, r.Page)
		next = "read one: " + showCommand(r.Receipt.Handle, worthReading(r.Asks).Pointer.Sequence)
	}
	s.footer(&b, r.Receipt, next)
	return b.String()
}

// openCount says how many asks are open, on a terminal. In a pipe the heading stays as scripts know it.
func (s Screen) openCount(c archie.Counts) string {
	if s.Width == 0 || c.Open == 0 {
		return ""
	}
	return s.Alert(fmt.Sprintf("%d open", c.Open))
}

func whyNone(r *archie.Asks) string {
	if r.TotalQuestions == 0 {
		return r.Headline
	}
	return "No questions matched the filters."
}

// SessionName is the short id, even of a session that was named by its path.
func SessionName(receipt archie.Receipt) string {
	if receipt.Handle != "-" && strings.HasPrefix(receipt.SessionID, receipt.Handle) {
		return Line(receipt.Handle)
	}
	return Line(sessions.ShortID(receipt.SessionID, nil))
}

// Address is SESSION#SEQ.
func Address(session string, seq int) string {
	return sessions.Address{Session: Line(session), Seq: seq}.String()
}

// Place says where a message of a report's session is: by its address, unless the session was named by a path.
func Place(receipt archie.Receipt, seq int) string {
	if SessionName(receipt) != receipt.Handle {
		return "seq " + strconv.Itoa(seq)
	}
	return Address(receipt.Handle, seq)
}

// placeOf is Place for the pointer of an ask that has a Handle.
func placeOf(a *archie.Ask) string {
	return Place(archie.Receipt{SessionID: a.SessionID, Handle: a.Handle}, a.Pointer.Sequence)
}

// showCommand is the command that shows the message at a seq.
func showCommand(session string, seq int) string {
	return "archie session show " + addressArgument(session, seq)
}

// addressArgument is an address for a shell, to which a "#" inside a word is not special.
func addressArgument(session string, seq int) string {
	address := Address(shell.Line(Line(session)), seq)
	if strings.HasPrefix(address, "-") {
		return "-- " + address
	}
	return address
}

// worthReading picks the newest answered ask, or else the newest.
func worthReading(list []archie.Ask) *archie.Ask {
	for i := range list {
		if list[i].Status == archie.Answered {
			return &list[i]
		}
	}
	return &list[0]
}

// tally gives the counts that are not zero: "3 answered, 1 no reply".
func tally(c archie.Counts) string {
	var parts []string
	add := func(n int, label string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, label))
		}
	}
	add(c.Answered, "answered")
	add(c.Flagged, "flagged")
	add(c.NoReply-c.InProgress, "no reply")
	add(c.InProgress, "being worked on")
	return strings.Join(parts, ", ")
}

// statusWord is a status as the grid spells it.
func statusWord(status archie.Status) string {
	return map[archie.Status]string{archie.Answered: "answered", archie.Flagged: "flagged", archie.NoReply: "no-reply"}[status]
}

// StatusLabel is an ask's status on a terminal. A question in progress is "working" there, and a close call has a "?".
func StatusLabel(a *archie.Ask) string {
	if a.Reason == archie.InProgress {
		return "working"
	}
	if a.Unsure {
		return statusWord(a.Status) + "?"
	}
	return statusWord(a.Status)
}

// AsStatus paints text in an ask's colour. Yellow and red are kept for what is open.
func (s Screen) AsStatus(a *archie.Ask, text string) string {
	switch {
	case a.Status == archie.Answered:
		return s.paint(green, text)
	case a.Reason == archie.InProgress:
		return s.paint(cyan, text)
	case !a.Open:
		return s.paint(faint, text)
	case a.Status == archie.Flagged:
		return s.paint(yellow, text)
	}
	return s.paint(red, text)
}

// Remarks says why an ask is not answered, who asked where that is not plain, what closed it, and whether it is a close call.
func Remarks(a *archie.Ask) string {
	var remarks []string
	for _, remark := range []string{whyUnanswered(a), whatClosed(a)} {
		if remark != "" {
			remarks = append(remarks, remark)
		}
	}
	if a.Unsure {
		remarks = append(remarks, "unsure")
	}
	if a.Rewound {
		remarks = append(remarks, "rewound")
	}
	if a.SourceGone {
		remarks = append(remarks, "transcript gone")
	}
	return strings.Join(remarks, "; ")
}

func whyUnanswered(a *archie.Ask) string {
	reason := strings.ReplaceAll(string(a.Reason), "_", " ")
	switch {
	case a.Reason == archie.LeftOut:
		return "left out of the reply"
	case a.Reason == archie.InProgress:
		return "being worked on"
	case a.Reason == archie.ClosingQuestion:
		return "the assistant's closing question"
	case a.AskedBy == archie.Assistant && a.Reason != archie.FlagLine:
		return strings.TrimSuffix("the assistant asked; "+reason, "; ")
	}
	return reason
}

// whatClosed says why an ask that was not answered no longer waits on anybody.
func whatClosed(a *archie.Ask) string {
	const replyLength = 60
	switch reply := a.UserReply; {
	case a.Open || a.Status == archie.Answered || a.Reason == archie.InProgress:
		return ""
	case reply != nil && reply.Excerpt != "":
		return fmt.Sprintf("you replied at seq %d: %s", reply.Pointer.Sequence, prose.Clip(Inline(reply.Excerpt), replyLength))
	case reply != nil:
		return fmt.Sprintf("you replied at seq %d", reply.Pointer.Sequence)
	case a.Dismissed:
		return "dismissed"
	case a.InFork:
		return "dealt with in a fork"
	case a.Status == archie.Flagged:
		return "the assistant went on"
	case a.Reason == archie.LeftOut && !a.Rewound, a.Rule == string(rules.RuleFirstLongLine):
		return "asked again and answered"
	}
	return "you went on"
}

// Facts says where and when an ask's pointer is, and gives its remarks, for use beside its whole messages.
func (s Screen) Facts(a *archie.Ask, place string) string {
	brief := *a
	if a.UserReply != nil {
		brief.UserReply = &archie.Quote{Pointer: a.UserReply.Pointer}
	}
	return Joined(place, s.When(cmp.Or(a.Pointer.Timestamp, a.Timestamp)), Remarks(&brief))
}
