package browse

import (
	"context"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"archie"
	"archie/internal/render"
)

// contents is the page of one session's asks, which it follows.
type contents struct {
	model *model
	list
	opened
	filter  archie.Filter
	groups  []render.Group // of the asks that the filters keep
	asks    []*archie.Ask  // the first of each
	pinned  target         // a message that is shown in place of the selected ask, until the selection moves
	problem string         // why the session could not be read again
	unwatch context.CancelFunc
}

// target is where to open a session: at an ask, at the message at a seq, or else at its newest ask.
type target struct {
	ask     *archie.Ask
	seq     int
	passage *archie.Passage // in that message, where a search led there
}

// adopt turns to a session.
func (c *contents) adopt(session opened, to target) {
	if c.unwatch != nil {
		c.unwatch()
	}
	if to != (target{}) {
		c.filter = archie.Filter{}
	}
	c.opened, c.list, c.asks, c.pinned, c.problem = session, list{}, nil, target{}, ""
	c.narrow()
	c.model.show(c)
	c.model.notice = render.Line(strings.Join(session.snapshot.Receipt.Warnings, "; "))
	pointing := slices.IndexFunc(c.asks, func(a *archie.Ask) bool { return a.Pointer.Sequence == to.seq })
	switch {
	case to.ask != nil:
		c.at = archie.Nearest(c.asks, to.ask)
	case pointing >= 0 && to.passage == nil:
		c.at = pointing
	case to.seq > 0:
		c.at, c.pinned, c.model.reading = archie.Nearest(c.asks, &archie.Ask{Sequence: to.seq}), to, true
	}
}

// sessionID is "" until a session has been opened.
func (c *contents) sessionID() string {
	if c.snapshot == nil {
		return ""
	}
	return c.snapshot.Receipt.SessionID
}

// watch waits for the session's next state, and then for the one after.
func (c *contents) watch() tea.Cmd {
	follower := c.follower
	if follower == nil {
		return nil
	}
	ctx, cancel := context.WithCancel(c.model.ctx)
	c.unwatch = cancel
	return func() tea.Msg {
		defer cancel()
		snapshot, err := follower.Next(ctx)
		return result(func() tea.Cmd {
			switch {
			case follower != c.follower:
				return nil
			case err != nil:
				c.problem = c.model.explain(err)
			default:
				c.snapshot, c.problem = snapshot, ""
				c.narrow()
			}
			return c.watch()
		})
	}
}

// reread reads the session again at once, for a change that is not in its transcript.
func (c *contents) reread() tea.Cmd {
	if c.snapshot == nil || fromPipe(c.snapshot) {
		return nil
	}
	selector := c.snapshot.Selector
	return c.model.open(selector, func(session opened, err error) tea.Cmd {
		if err == nil && selector == c.snapshot.Selector {
			c.snapshot = session.snapshot
			c.narrow()
		}
		return nil
	})
}

func fromPipe(s *archie.Snapshot) bool { return s.Selector.Session == "-" }

// narrow applies the filters. The selection stays on its ask.
func (c *contents) narrow() {
	was := c.asks
	c.groups, c.asks = render.Folded(c.snapshot.Select(c.filter, c.words())), nil
	for _, group := range c.groups {
		c.asks = append(c.asks, group.Members[0])
	}
	if len(was) == 0 {
		c.restart(len(c.asks))
	} else {
		c.reselect(len(c.asks), archie.Nearest(c.asks, was[c.at]))
	}
}

// toggle turns one of the filters on and the other off, or both off.
func (c *contents) toggle(filter archie.Filter) {
	if c.filter == filter {
		filter = archie.Filter{}
	}
	c.filter, c.pinned = filter, target{}
	c.narrow()
}

func (c *contents) search() tea.Cmd {
	c.pinned = target{}
	c.narrow()
	if c.words() != "" {
		c.restart(len(c.asks))
	}
	return nil
}

func (c *contents) move(by int) {
	c.pinned = target{}
	c.list.move(by)
}

func (c *contents) enter() tea.Cmd {
	c.model.reading = true
	return nil
}

func (c *contents) selected() selection {
	switch {
	case c.pinned.seq > 0:
		return selection{snapshot: c.snapshot, seq: c.pinned.seq, passage: c.pinned.passage}
	case len(c.asks) == 0:
		return selection{}
	}
	return selection{snapshot: c.snapshot, ask: c.asks[c.at]}
}

func (c *contents) session() archie.Selector { return c.snapshot.Selector }

func (c *contents) heading(s render.Screen) string { return sessionHeading(s, c.snapshot) }

// item gives an ask its time of day, under its date where that is not the date of the ask above.
func (c *contents) item(s rowStyle, i int) item {
	ask := c.asks[i]
	s.selected = s.selected && c.pinned.seq == 0
	it := item{rows: s.ask(c.groups[i], s.Clock(ask.Timestamp))}
	if day := s.Day(ask.Timestamp); i > 0 && day != "" && day != s.Day(c.asks[i-1].Timestamp) {
		it.heading = s.divider(day)
	}
	return it
}

func (c *contents) whyEmpty() string {
	switch {
	case len(c.snapshot.Asks) == 0 && c.follower == nil:
		return c.snapshot.WhyNone("No questions in this session.")
	case len(c.snapshot.Asks) == 0:
		return c.snapshot.WhyNone("No questions yet. They appear here as they are asked.")
	case c.words() != "":
		return "No question matches. Esc clears the filter, and r searches other sessions too."
	case c.filter.Open:
		return "Nothing is open. Press o to see every question."
	}
	return "Every question is answered. Press u to see them."
}

// narrowedBy says which filter is on and how many asks are left, or nothing.
func (c *contents) narrowedBy(s render.Screen) (parts []string) {
	switch {
	case c.filter.Open:
		parts = []string{s.Accent("open only")}
	case c.filter.Unanswered:
		parts = []string{s.Accent("unanswered only")}
	case c.words() == "":
		return nil
	}
	return append(parts, fmt.Sprintf("%d of %d", len(c.snapshot.Select(c.filter, c.words())), len(c.snapshot.Asks)))
}

func (c *contents) hints() []hint {
	filter, only := hint{"/", "filter"}, hint{"o", "open"}
	if c.words() != "" {
		filter = hint{"esc", "clear"}
	}
	if c.filter.Open {
		only.does = "all"
	} else if c.filter.Unanswered {
		only = hint{"u", "all"}
	}
	var dismiss hint
	if ask := c.selected().ask; ask != nil && ask.Open {
		dismiss = hint{"d", "dismiss"}
	} else if ask != nil && ask.Dismissed {
		dismiss = hint{"d", "bring back"}
	}
	return []hint{filter, {"tab", "answer"}, only, dismiss, {"r", "recall"}, {"w", "waiting"}, {"s", "sessions"}, {"R", "resume"}, {"c", "context"}, {"y", "copy"}}
}
