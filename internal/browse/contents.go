package browse

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"archie/internal/app"
	"archie/internal/render"
	"archie/internal/report"
)

// contents is the page of one session's asks, which it follows.
type contents struct {
	model *model
	list
	opened
	filter  app.Filter
	asks    []*report.Ask // those that the filters keep
	trouble string        // why the session could not be read again
	unwatch context.CancelFunc
}

// adopt turns to a session, with the selection on its newest ask.
func (c *contents) adopt(session opened) {
	if c.unwatch != nil {
		c.unwatch()
	}
	c.opened, c.list, c.asks, c.trouble = session, list{}, nil, ""
	c.narrow()
	c.model.show(c)
	c.model.notice = render.Line(strings.Join(session.snapshot.Receipt.Warnings, "; "))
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
				c.trouble = c.model.explain(err)
			default:
				c.snapshot, c.trouble = snapshot, ""
				c.narrow()
			}
			return c.watch()
		})
	}
}

// narrow applies the filters. The selection stays on its ask, and on its row
// unless the list is at its top, where a new question is to be seen.
func (c *contents) narrow() {
	_, was := c.selected()
	c.asks = c.snapshot.Select(c.filter, c.words)
	if was == nil {
		c.restart(len(c.asks))
		return
	}
	at := app.Nearest(c.asks, was)
	if c.top > 0 {
		c.top = max(0, c.top+at-c.at)
	}
	c.length, c.at = len(c.asks), at
}

func (c *contents) search() tea.Cmd {
	c.narrow()
	if c.words != "" {
		c.restart(len(c.asks))
	}
	return nil
}

func (c *contents) enter() tea.Cmd {
	c.model.reading = true
	return nil
}

func (c *contents) selected() (*app.Snapshot, *report.Ask) {
	if len(c.asks) == 0 {
		return nil, nil
	}
	return c.snapshot, c.asks[c.at]
}

func (c *contents) heading(s render.Screen) string { return s.Heading(&c.snapshot.Contents) }

func (c *contents) item(s render.Screen, i, height int) []string {
	return s.Entry(c.asks[i], height, i == c.at)
}

func (c *contents) whyEmpty() string {
	switch {
	case len(c.snapshot.Asks) == 0 && c.follower == nil:
		return "No questions in this session."
	case len(c.snapshot.Asks) == 0:
		return "No questions yet. They appear here as they are asked."
	case c.words != "":
		return "No question matches. Esc clears the filter, and r searches other sessions too."
	}
	return "Every question is answered. Press u to see them."
}

func (c *contents) hints() []hint {
	if c.model.reading {
		return []hint{{"↑↓", "scroll"}, {"tab", "list"}, {"c", "context"}, {"y", "copy"}}
	}
	filter, only := hint{"/", "filter"}, hint{"u", "unanswered"}
	if c.words != "" {
		filter = hint{"esc", "clear"}
	}
	if c.filter.Unanswered {
		only.does = "all"
	}
	return []hint{filter, only, {"s", "sessions"}, {"r", "recall"}, {"c", "context"}, {"y", "copy"}, {"tab", "answer"}}
}
