package archie

import (
	"cmp"
	"slices"

	"archie/internal/agent"
	"archie/internal/index"
	"archie/internal/record"
	"archie/internal/rules"
)

// Ending is how a session's last turn stands.
type Ending string

// The endings.
const (
	EndedDone        Ending = "done"
	EndedInterrupted Ending = "interrupted" // by the person
	EndedFailed      Ending = "failed"      // by a rate limit or another error
	EndedMidTurn     Ending = "stopped"     // nothing ended the turn, and its client is gone or it has long been silent
	NeedsPermission  Ending = "permission"  // its client waits for the person to approve a tool call
	NotEnded         Ending = "running"
)

// Unfinished is a session whose last turn did not end, and will not without the person.
type Unfinished struct {
	Origin
	Sequence int    `json:"sequence"` // of what it was doing
	Doing    string `json:"doing"`    // the command or the file; or else the tool that needs approval, or the start of the last thing said
	Ending   Ending `json:"ending"`   // NeedsPermission, EndedFailed or EndedMidTurn
}

func (e Ending) unfinished() bool {
	return e == NeedsPermission || e == EndedFailed || e == EndedMidTurn
}

// endingOf is "" for a session whose transcript is gone.
func (a *Archive) endingOf(s *record.Header) Ending {
	return a.ending(s, a.finder().Activities()(s.Ref))
}

// ending goes by what a session's client says that it is doing, where it says, and else by the transcript and the clock.
func (a *Archive) ending(s *record.Header, client agent.Activity) Ending {
	switch {
	case s.Gone:
		return ""
	case client == agent.NeedsApproval:
		return NeedsPermission
	case isOver(s):
	case client == agent.Working, client == agent.NeedsInput: // after an error, it is trying again
		return NotEnded
	case client == agent.Gone && s.Last.Ending != rules.EndedFailed:
		return EndedMidTurn
	}
	return Ending(s.Last.Ending.At(s.Last.Active, a.Now()))
}

// isOver reports whether a session's last turn came to an end that needs nobody.
func isOver(s *record.Header) bool {
	return s.Last.Ending == "" || s.Last.Ending == rules.EndedDone || s.Last.Ending == rules.EndedInterrupted
}

func unfinishedOf(origin Origin, s *record.Header, ending Ending) Unfinished {
	doing := s.Last.Doing.Excerpt
	switch {
	case ending != NeedsPermission:
	case isOver(s): // so the call is not in this transcript
		doing = "a tool of an agent in the background"
	case s.Last.Tool != "":
		doing = s.Last.Tool
	}
	return Unfinished{origin, s.Last.Doing.Seq, doing, ending}
}

// unfinished returns those of some sessions whose last turn did not end: the ones that were dismissed, or else the others.
func (c *across) unfinished(among []*index.Session, open []*index.Ask, dismissed bool) ([]Unfinished, error) {
	activityOf, clients := c.archive.finder().Activities(), map[*index.Session]agent.Activity{}
	among = slices.DeleteFunc(slices.Clone(among), func(s *index.Session) bool {
		clients[s] = activityOf(s.Ref)
		return s.Gone || isOver(&s.Header) && clients[s] != agent.NeedsApproval
	})
	wentOn, err := c.index.WentOn(among)
	if err := cmp.Or(err, c.index.Describe(among...)); err != nil {
		return nil, err
	}
	onAForm := map[*index.Session]bool{} // which is an entry of its own
	for _, ask := range open {
		onAForm[ask.Session] = onAForm[ask.Session] || ask.Reason == rules.QuestionForm
	}
	list := []Unfinished{}
	for _, s := range among {
		ending := c.archive.ending(&s.Header, clients[s])
		elsewhere := wentOn[s] && clients[s] != agent.NeedsApproval || onAForm[s] && ending == EndedMidTurn
		if ending.unfinished() && !elsewhere && s.Last.Seq > 0 && c.index.Dismissed(index.LastTurnID(&s.Header)) == dismissed {
			list = append(list, unfinishedOf(c.origin(s), &s.Header, ending))
		}
	}
	return list, nil
}
