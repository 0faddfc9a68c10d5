package archie

import (
	"context"
	"slices"
	"strings"
	"time"

	"archie/internal/index"
	"archie/internal/paths"
	"archie/internal/record"
	"archie/internal/repeat"
	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// These are what archie says unasked, inside a session.

// Recap returns the few asks that the person may have overlooked in the turn that has just ended.
//
// A client often says that a turn has ended before it writes the last reply, and
// may pass on only the end of that, or nothing. What it passes on stands in for the
// reply, which is enough to see that most turns have nothing to show. For the
// others, Recap reads the transcript again whenever it grows, until ctx ends.
func (a *Archive) Recap(ctx context.Context, selector Selector, lastReply string) ([]Ask, error) {
	found, err := a.finder().Resolve(sessions.Selector(selector))
	if err != nil {
		return nil, err
	}
	for {
		size := paths.StampOf(found.Path).Size
		session, err := a.finder().Read(found.Source)
		if err != nil || len(session.Events) == 0 {
			return nil, err
		}
		if hasLastReply(session.Events, lastReply) {
			session.Events[len(session.Events)-1].Ends = true
			return a.recorded(found, session, rules.Overlooked(session))
		}
		overlooked := overlookedWith(session, lastReply)
		if lastReply != "" && len(overlooked) == 0 || !grows(ctx, found.Path, size) {
			return a.recorded(found, session, overlooked)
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

// recorded returns some asks of a transcript as the session's record has them, but for those that are dismissed.
func (a *Archive) recorded(found sessions.Found, session *transcript.Session, wanted []rules.Ask) (asks []Ask, err error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	err = a.useIndex(index.Look, &Receipt{}, func(x *index.Index) error {
		s, err := x.Complete(found, record.Reading{Session: session, Asks: func() []rules.Ask { return wanted }}, rules.Default, false)
		if err != nil {
			return err
		}
		for _, raw := range wanted {
			if at := slices.IndexFunc(s.Asks, func(ask record.Ask) bool { return ask.ID == raw.ID }); at >= 0 && !x.Dismissed(raw.ID) {
				asks = append(asks, askOf(s.ID, &s.Asks[at]))
			}
		}
		return nil
	})
	return asks, err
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

// Repeat is an answered question that a prompt asks again.
type Repeat struct {
	Ask
	// Essence is the same for every wording of the prompt. It is not masked.
	Essence string
}

// Repeat returns what a typed prompt asks again in one session, or nil. For most prompts it reads nothing.
func (a *Archive) Repeat(_ context.Context, selector Selector, prompt string) (*Repeat, error) {
	again := repeat.Of(&transcript.Event{Kind: transcript.Prompt, Text: prompt})
	if again == nil {
		return nil, nil
	}
	found, err := a.finder().Resolve(sessions.Selector(selector))
	if err != nil {
		return nil, err
	}
	session, err := a.finder().Read(found.Source)
	if err != nil {
		return nil, err
	}
	earlier := again.In(session)
	if earlier == nil {
		return nil, nil
	}
	asks, err := a.recorded(found, session, []rules.Ask{*earlier})
	if len(asks) == 0 {
		return nil, err
	}
	return &Repeat{asks[0], strings.Join(again, "\n")}, nil
}
