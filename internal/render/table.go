package render

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
)

// A table is drawn in columns, of which the widest give way and wrap. Where they
// would be too narrow to read, each row becomes a list of "heading: cell".
const (
	columnGap   = "  "
	leastColumn = 12
)

// table draws a paragraph that ends in a table, or returns nil.
func (t typesetter) table(n ast.Node, width int) (rows []sourceRow) {
	lines := t.lines(n)
	head := tableIn(lines)
	if head < 0 {
		return nil
	}
	for i, line := range lines[:head] {
		rows = append(rows, rowsOf(t.flow(t.phrase(line, plain), width), stopOf(n, i))...)
	}
	cells := [][][]span{t.cells(lines[head], bold)}
	for _, line := range lines[head+2:] {
		cells = append(cells, t.cells(line, plain))
	}
	widths := columnWidths(cells, width)
	for i, row := range cells {
		var text []string
		switch {
		case widths != nil:
			text = t.inColumns(row, widths, splitCells(lines[head+1]))
			if i == 0 {
				text = append(text, t.paint(faint, strings.Repeat("─", tableWidth(widths))))
			}
		case i > 0 || len(cells) == 1:
			if i > 1 {
				text = []string{""}
			}
			text = append(text, t.asRecord(row, cells[0], width)...)
		}
		rows = append(rows, rowsOf(text, stopOf(n, head+1+i))...)
	}
	return rows
}

// splitCells cuts a row at each bar that has no backslash before it.
func splitCells(line string) []string {
	const escapedBar = "\x00" // safe text has none
	line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, escapedBar)
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(strings.TrimSpace(cell), escapedBar, "|")
	}
	return cells
}

func (t typesetter) cells(line string, style ink) (cells [][]span) {
	for _, cell := range splitCells(line) {
		cells = append(cells, t.phrase(cell, style))
	}
	return cells
}

// columnWidths returns nil where the columns cannot be made to fit.
func columnWidths(cells [][][]span, width int) (widths []int) {
	for _, row := range cells {
		widths = append(widths, make([]int, max(0, len(row)-len(widths)))...)
		for column, cell := range row {
			natural := 0
			for _, g := range glyphsOf(cell) {
				natural += g.width
			}
			widths[column] = max(widths[column], min(natural, width))
		}
	}
	for tableWidth(widths) > width {
		widest := slices.Index(widths, slices.Max(widths))
		widths[widest]--
		if widths[widest] < leastColumn {
			return nil
		}
	}
	return widths
}

func tableWidth(widths []int) int {
	total := len(columnGap) * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	return total
}

// inColumns draws one row. A column whose rule is like "--:" is set to the right.
func (t typesetter) inColumns(row [][]span, widths []int, rules []string) (lines []string) {
	start := 0
	for column, cell := range row {
		right := column < len(rules) && strings.HasPrefix(rules[column], "-") && strings.HasSuffix(rules[column], ":")
		for i, part := range t.flow(cell, widths[column]) {
			if i == len(lines) {
				lines = append(lines, "")
			}
			at := start
			if right {
				at += widths[column] - ansi.StringWidth(part)
			}
			lines[i] = Padded(lines[i], at) + part
		}
		start += widths[column] + len(columnGap)
	}
	return lines
}

func (t typesetter) asRecord(row, headings [][]span, width int) (lines []string) {
	for column, cell := range row {
		if column < len(headings) && len(glyphsOf(headings[column])) > 0 {
			cell = slices.Concat(headings[column], []span{{text: ": "}}, cell)
		}
		lines = append(lines, t.flow(cell, width)...)
	}
	return lines
}
