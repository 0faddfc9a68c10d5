package browse

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"archie"
	"archie/internal/render"
)

// page is one of the browser's lists.
type page interface {
	// state is its selection and its typed words.
	state() *list
	// move moves the selection.
	move(by int)
	// search is called when the words have changed.
	search() tea.Cmd
	// enter acts on the selected item.
	enter() tea.Cmd
	// selected returns what to show beside the list.
	selected() selection
	// session returns the one that the selected item is in.
	session() archie.Selector

	heading(s render.Screen) string
	item(s rowStyle, i int) item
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
	waiting  *waiting
	page     page   // the one in front
	behind   []page // those that Esc goes back to, from the end

	pane        pane
	reading     bool // the arrows scroll the answer, and not the list
	withContext bool // the surrounding messages are shown
	helping     bool
	notice      string // shown until the next key

	dismissed []archie.DismissQuery // what D can take back, from the end
	chosen    *archie.Resumption    // for which the browser was left

	width, height int
	widths        ansi.Method // how the terminal measures an emoji
}

func newModel(ctx context.Context, o Options, first opened) *model {
	m := &model{ctx: ctx, options: o, widths: ansi.WcWidth}
	m.contents, m.picker, m.recall = &contents{model: m}, &picker{model: m}, &recall{model: m, scope: archie.InRepo}
	m.waiting, m.contents.filter = &waiting{model: m}, o.Filter
	switch {
	case o.Pick && o.Words != "":
		m.recall.scope, m.recall.input = archie.Everywhere, input{before: render.Line(o.Words)}
		m.show(m.recall)
	case o.Pick:
		m.show(m.picker)
	case o.All:
		m.show(m.waiting)
	default:
		m.contents.adopt(first, target{seq: o.Seq})
	}
	return m
}

func (m *model) Init() tea.Cmd {
	switch m.page {
	case m.recall:
		return m.recall.search()
	case m.picker:
		return m.picker.start()
	case m.waiting:
		return m.waiting.refresh()
	}
	return m.contents.watch()
}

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
			l.input.insert(render.Line(msg.Content))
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
	return m, tea.Batch(cmd, m.recall.loadPreview(), m.waiting.loadPreview())
}

// show brings a page to the front.
func (m *model) show(p page) {
	if m.page != nil {
		m.behind = append(m.behind, m.page)
	}
	if i := slices.Index(m.behind, p); i >= 0 {
		m.behind = m.behind[:i]
	}
	m.page, m.reading = p, false
}

// opened is a session that has been read.
type opened struct {
	snapshot *archie.Snapshot
	follower *archie.Follower // nil where it cannot change
}

// open reads a session off the loop, and then calls back on it.
func (m *model) open(selector archie.Selector, then func(opened, error) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		snapshot, follower, err := m.options.Archive.Follow(m.ctx, selector, m.options.View)
		return result(func() tea.Cmd { return then(opened{snapshot, follower}, err) })
	}
}

// visit turns to a session.
func (m *model) visit(id string, to target) tea.Cmd {
	from, c := m.page, m.contents
	return m.open(archie.Selector{Session: id}, func(session opened, err error) tea.Cmd {
		switch {
		case m.page != from:
			return nil
		case err != nil:
			m.notice = m.explain(err)
			return nil
		}
		c.adopt(session, to)
		return c.watch()
	})
}

// resume leaves the browser for the selected item's session, or says why that cannot be done.
func (m *model) resume() tea.Cmd {
	if m.page != m.contents && m.page.state().length == 0 {
		return nil
	}
	selector := m.page.session()
	return func() tea.Msg {
		chosen, err := m.options.Archive.Resume(m.ctx, selector)
		return result(func() tea.Cmd {
			if err != nil {
				m.notice = m.explain(err)
				return nil
			}
			m.chosen = chosen
			return tea.Quit
		})
	}
}

// explain makes an error fit to be shown.
func (m *model) explain(err error) string { return render.Line(m.options.Archive.Explain(err)) }

func (m *model) screen(width int) render.Screen {
	return render.Screen{Width: max(1, width), Color: true, Mono: !m.options.Color, Now: m.options.Archive.Now()}
}
