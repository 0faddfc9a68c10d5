package browse

import (
	"context"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"archie/internal/app"
	"archie/internal/render"
	"archie/internal/report"
	"archie/internal/sessions"
)

// page is one of the browser's three lists.
type page interface {
	// state is its selection and its typed words.
	state() *list
	// search is called when those words have changed.
	search() tea.Cmd
	// enter acts on the selected item.
	enter() tea.Cmd
	// selected returns the ask to show beside the list, and its session; or nil.
	selected() (*app.Snapshot, *report.Ask)

	heading(s render.Screen) string
	// item draws an item, in about height rows.
	item(s render.Screen, i, height int) []string
	// whyEmpty stands in for a list with no items.
	whyEmpty() string
	hints() []hint
}

// model is the whole state of the browser.
type model struct {
	ctx     context.Context
	options Options

	contents *contents
	picker   *picker
	recall   *recall
	page     page // the one in front

	pane    pane
	reading bool // the arrows scroll the answer, and not the list
	around  bool // the surrounding messages are shown
	helping bool
	notice  string // shown until the next key

	width, height int
	widths        ansi.Method // how the terminal measures an emoji
}

func newModel(ctx context.Context, o Options, first opened) *model {
	m := &model{ctx: ctx, options: o, widths: ansi.WcWidth}
	m.contents, m.picker, m.recall = &contents{model: m}, &picker{model: m}, &recall{model: m, reach: report.InRepo}
	m.contents.filter.Unanswered = o.Unanswered
	m.contents.adopt(first)
	return m
}

func (m *model) Init() tea.Cmd { return m.contents.watch() }

// result is what a command that ran off the loop does to the model when it is back.
type result func() tea.Cmd

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case result:
		cmd = msg()
	case tea.KeyPressMsg:
		m.notice = ""
		cmd = m.press(msg)
	case tea.PasteMsg:
		if l := m.page.state(); l.typing {
			l.words += render.Line(msg.Content)
			cmd = m.page.search()
		}
	case tea.MouseWheelMsg:
		m.wheel(msg.Mouse())
	case tea.MouseClickMsg:
		m.click(msg.Mouse())
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.ModeReportMsg:
		if msg.Mode == ansi.ModeUnicodeCore && !msg.Value.IsNotRecognized() && !msg.Value.IsPermanentlyReset() {
			m.widths = ansi.GraphemeWidth // as Bubble Tea does
		}
	}
	m.arrange()
	return m, tea.Batch(cmd, m.recall.preview())
}

// show brings a page to the front.
func (m *model) show(p page) { m.page, m.reading = p, false }

// opened is a session that has been read.
type opened struct {
	snapshot *app.Snapshot
	follower *app.Follower // nil where it cannot change
}

// open reads a session off the loop, and then calls back on it.
func (m *model) open(id string, then func(opened, error) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		snapshot, follower, err := m.options.App.Follow(m.ctx, sessions.Selector{Session: id}, m.options.View)
		return result(func() tea.Cmd { return then(opened{snapshot, follower}, err) })
	}
}

// visit turns to a session, and to one of its asks unless that is nil.
func (m *model) visit(id string, ask *report.Ask) tea.Cmd {
	from, c := m.page, m.contents
	return m.open(id, func(session opened, err error) tea.Cmd {
		switch {
		case m.page != from:
			return nil
		case err != nil:
			m.notice = m.explain(err)
			return nil
		}
		c.filter.Unanswered = c.filter.Unanswered && ask == nil
		if c.adopt(session); ask != nil {
			c.at = app.Nearest(c.asks, ask)
		}
		return c.watch()
	})
}

// explain makes an error fit to be shown.
func (m *model) explain(err error) string { return render.Line(m.options.App.Explain(err)) }

func (m *model) screen(width int) render.Screen {
	return render.Screen{Width: max(1, width), Color: true, Mono: !m.options.Color, Now: m.options.App.Now()}
}
