package app

import (
	"context"
	"slices"
	"strings"
	"time"

	"archie/internal/paths"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Recap returns the few asks that the person may have overlooked in the turn that has just ended.
//
// A client often says that a turn has ended before it writes the last reply, and
// may pass on only the end of that, or nothing. What it passes on stands in for the
// reply, which is enough to see that most turns have nothing to show. For the
// others, Recap reads the transcript again whenever it grows, until ctx ends.
func (a *App) Recap(ctx context.Context, selector sessions.Selector, lastReply string) ([]report.Ask, error) {
	found, err := a.Finder.Resolve(selector)
	if err != nil {
		return nil, err
	}
	for {
		size := paths.StampOf(found.Path).Size
		session, err := a.Finder.Read(found.Source)
		if err != nil || len(session.Events) == 0 {
			return nil, err
		}
		if hasLastReply(session.Events, lastReply) {
			session.Events[len(session.Events)-1].Ends = true
			return a.masked(session, rules.Overlooked(session)), nil
		}
		overlooked := overlookedWith(session, lastReply)
		if lastReply != "" && len(overlooked) == 0 || !grows(ctx, found.Path, size) {
			return a.masked(session, overlooked), nil
		}
	}
}

// hasLastReply reports whether events end in a reply that has the given text, or
// that the text ends with: some clients pass on one block of it, and some the whole turn.
func hasLastReply(events []transcript.Event, text string) bool {
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	text = squeezed(text)
	for _, e := range slices.Backward(events) {
		switch e.Kind {
		case transcript.Reply:
			if reply := squeezed(e.Text); strings.Contains(reply, text) || strings.HasSuffix(text, reply) {
				return e.Phase != transcript.Preamble
			}
		case transcript.Steer, transcript.Notification: // either can come as the turn ends
			if text == "" {
				return false
			}
		default:
			return false
		}
	}
	return false
}

// overlookedWith is rules.Overlooked for a session whose last reply is not written yet.
// Without any of that reply nothing is known, since it may hold every answer.
func overlookedWith(session *transcript.Session, lastReply string) []rules.Ask {
	if lastReply == "" {
		return nil
	}
	last := session.Events[len(session.Events)-1]
	reply := transcript.Event{Kind: transcript.Reply, Seq: last.Seq + 1, Time: last.Time, Text: lastReply, Phase: transcript.Final, Ends: true}
	session.Events = append(session.Events, reply)
	// Its seq is a guess, so nothing may point to it.
	return slices.DeleteFunc(rules.Overlooked(session), func(ask rules.Ask) bool { return ask.Pointer.Seq == reply.Seq })
}

func (a *App) masked(session *transcript.Session, asks []rules.Ask) (masked []report.Ask) {
	digested := a.digest(session, View{})
	for i := range asks {
		ask := digested.Mask(&asks[i])
		masked = append(masked, report.AskOf(session.ID, &ask))
	}
	return masked
}

// grows waits for a file to change from a size, and reports whether it did before ctx ended.
func grows(ctx context.Context, path string, size int64) bool {
	const poll = 10 * time.Millisecond
	for ctx.Err() == nil {
		if paths.StampOf(path).Size != size {
			return true
		}
		time.Sleep(poll)
	}
	return false
}
