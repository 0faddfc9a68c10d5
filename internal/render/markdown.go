package render

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// Markdown is drawn as a coding agent's own window draws it: a line break is kept,
// and HTML and entities are left as typed. Each row remembers where it came from,
// so that the answering paragraph can be found at any width.

// sourceRow is one row of the screen, and where in the Markdown it came from.
type sourceRow struct {
	text      string
	stop      int  // where in the source its line ends; 0 for a row that only makes room
	continues bool // the next row belongs with it
}

// leastWidth is how narrow nested lists and quotes can make their text.
const leastWidth = 12

// typesetter draws one document.
type typesetter struct {
	Screen
	document
}

// markdown draws safe text.
func (s Screen) markdown(text string, width int) []sourceRow {
	t := typesetter{s, parse(text)}
	return t.children(t.root, width)
}

// verbatim draws safe text as it was typed.
func (s Screen) verbatim(text string, width int) (rows []sourceRow) {
	stop := 0
	for line := range strings.Lines(text) {
		stop += len(line)
		rows = append(rows, rowsOf(s.flow([]span{{text: strings.TrimSuffix(line, "\n")}}, width), stop)...)
		rows[len(rows)-1].continues = false
	}
	return rows
}

func rowsOf(lines []string, stop int) []sourceRow {
	rows := make([]sourceRow, len(lines))
	for i, line := range lines {
		rows[i] = sourceRow{line, stop, true}
	}
	return rows
}

func (t typesetter) children(parent ast.Node, width int) (rows []sourceRow) {
	list, inList := parent.(*ast.List)
	if parent.Kind() == ast.KindListItem {
		list, inList = parent.Parent().(*ast.List)
	}
	i := 0
	for n := parent.FirstChild(); n != nil; n, i = n.NextSibling(), i+1 {
		if last := len(rows) - 1; last >= 0 && (!inList || !list.IsTight) {
			rows = append(rows, sourceRow{continues: rows[last].continues})
		}
		if n.Kind() == ast.KindListItem {
			rows = append(rows, t.item(n, list, i, width)...)
		} else {
			rows = append(rows, t.block(n, width)...)
		}
	}
	return rows
}

func (t typesetter) item(n ast.Node, list *ast.List, i, width int) []sourceRow {
	marker := "• "
	if list.IsOrdered() {
		marker = Padded(strconv.Itoa(list.Start+i)+".", len(strconv.Itoa(list.Start+list.ChildCount()-1))+2)
	}
	return t.nested(n, marker, Padded("", ansi.StringWidth(marker)), width)
}

// nested draws a node's children after a prefix, which is another on the first row.
func (t typesetter) nested(n ast.Node, first, rest string, width int) []sourceRow {
	inner := width - ansi.StringWidth(rest)
	if inner < leastWidth {
		return t.children(n, width)
	}
	rows := t.children(n, inner)
	if len(rows) == 0 {
		rows = []sourceRow{{}}
	}
	for i := range rows {
		rows[i].text, first = first+rows[i].text, rest
	}
	return rows
}

func (t typesetter) block(n ast.Node, width int) (rows []sourceRow) {
	switch n := n.(type) {
	case *ast.List:
		return t.children(n, width)
	case *ast.Blockquote:
		return t.nested(n, t.paint(faint, "│ "), t.paint(faint, "│ "), width)
	case *ast.ThematicBreak:
		return []sourceRow{{text: t.paint(faint, strings.Repeat("─", width))}}
	case *ast.Heading:
		style := bold
		if n.Level <= 2 {
			style = bold.and(underline)
		}
		return t.paragraph(n, style, width) // and it goes on into what it heads
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		rows = t.codeBlock(n, width)
	default:
		rows = t.table(n, width)
		if rows == nil {
			rows = t.paragraph(n, plain, width)
		}
	}
	if len(rows) > 0 {
		rows[len(rows)-1].continues = false
	}
	return rows
}

func (t typesetter) paragraph(n ast.Node, style ink, width int) (rows []sourceRow) {
	for i, spans := range t.inline(n, style, [][]span{nil}) {
		rows = append(rows, rowsOf(t.flow(spans, width), stopOf(n, i))...)
	}
	return rows
}

// stopOf is where a line of a block ends in the source.
func stopOf(block ast.Node, line int) int {
	if block.Lines().Len() == 0 {
		return 0
	}
	return block.Lines().At(min(line, block.Lines().Len()-1)).Stop
}

func (t typesetter) codeBlock(n ast.Node, width int) (rows []sourceRow) {
	const indent, hanging = "  ", "↪ "
	for i, line := range t.lines(n) {
		lead := indent
		for _, part := range t.flow([]span{{line, cyan}}, width-len(indent)) {
			rows = append(rows, sourceRow{lead + part, stopOf(n, i), true})
			lead = t.paint(faint, hanging)
		}
	}
	return rows
}

// inline appends a node's text to the last of some lines, and starts a new one at each line break.
func (t typesetter) inline(parent ast.Node, style ink, lines [][]span) [][]span {
	add := func(text string, style ink) { lines[len(lines)-1] = append(lines[len(lines)-1], span{text, style}) }
	link := func(n ast.Node, address []byte) {
		lines = t.inline(n, style.and(underline), lines)
		if text, alone := n.FirstChild().(*ast.Text); !alone || string(text.Value(t.source)) != string(address) {
			add(" ("+string(address)+")", faint)
		}
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			add(string(util.UnescapePunctuations(n.Value(t.source))), style)
			if n.SoftLineBreak() || n.HardLineBreak() {
				lines = append(lines, nil)
			}
		case *ast.CodeSpan:
			add(t.codeSpan(n), style.and(cyan))
		case *ast.Emphasis:
			lines = t.inline(n, style.and([]ink{italic, bold}[n.Level-1]), lines)
		case *ast.Link:
			link(n, n.Destination)
		case *ast.Image:
			link(n, n.Destination)
		}
	}
	return lines
}

func (t typesetter) codeSpan(n ast.Node) (code string) {
	for part := n.FirstChild(); part != nil; part = part.NextSibling() {
		code += strings.ReplaceAll(string(part.(*ast.Text).Value(t.source)), "\n", " ")
	}
	if t.Mono || !t.Color {
		return "`" + code + "`"
	}
	return code
}

// phrase reads one safe line for its inline marks alone, even if it starts like a list or a heading.
func (s Screen) phrase(line string, style ink) []span {
	const lead = "\u00a0" // no block starts with it, and emphasis can after it
	t := typesetter{s, parse(lead + line)}
	spans := t.inline(t.root.FirstChild(), style, [][]span{nil})[0]
	spans[0].text = strings.TrimPrefix(spans[0].text, lead)
	return spans
}
