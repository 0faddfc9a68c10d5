package redact

import "strings"

// maxHeader bounds how far the header of a table is read on either side of a name.
const maxHeader = 200

// column hides the cells under a name that heads a column: of Markdown, a database's output, CSV, or an SQL INSERT.
//
//	accepts  "| User | Password |" and rows under it; "user,password" and rows under it
//	rejects  a row that is not the first; cells such as "yes" and "see the vault"
func (f *finder) column(n name) {
	if n.hint < weakHint || n.doubtful {
		return
	}
	after := skip(head(f.text, n.end+maxName), n.end, func(c byte) bool { return isOneOf(c, " *`\"") })
	if !isOneOf(byteAt(f.text, after), "|,;)\t\r\n") && !strings.HasPrefix(f.text[after:], "│") {
		return
	}
	left, right := tail(f.text[:n.start], maxHeader), head(f.text[after:], maxHeader)
	left = left[strings.LastIndexByte(left, '\n')+1:]
	if f.insertedValues(n, left, after) {
		return
	}
	right, _, hasRows := strings.Cut(right, "\n")
	if !hasRows || len(left) == maxHeader {
		return
	}
	start, end := n.start-len(left), after+len(right)
	for _, separator := range [...]string{"|", "│", "\t", ",", ";"} {
		borders := strings.Count(f.text[start:end], separator)
		if borders > 0 {
			cell := left[strings.LastIndex(left, separator)+1:]
			isHeading := strings.Count(strings.TrimSpace(cell), " ") <= 2 && strings.Count(lineBefore(f.text, start), separator) != borders
			if isHeading {
				f.cellsUnder(n, end+1, separator, strings.Count(left, separator), borders)
			}
			return
		}
	}
}

// lineBefore returns the end of the line before the one that starts at text[start].
func lineBefore(text string, start int) string {
	before := tail(text[:max(0, start-1)], 4*maxHeader)
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// cellsUnder hides one cell of each row from text[at] on, while the rows have as many borders as the header.
func (f *finder) cellsUnder(n name, at int, separator string, index, borders int) {
	isRuled := false // a line under the header shows that it is one
	for row := range strings.Lines(f.text[at:]) {
		start := at
		at += len(row)
		if len(row) > 3 && strings.Trim(row, "-+=|: ─┼├┤\r\n") == "" {
			isRuled = true
			continue
		}
		if len(row) > 4*maxHeader || strings.Count(row, separator) != borders {
			return
		}
		cells := strings.Split(row, separator)
		for _, cell := range cells[:index] {
			start += len(cell) + len(separator)
		}
		f.cell(n, start, cells[index], isRuled)
	}
}

// insertedValues hides the value of a column in "INSERT INTO users (name, password) VALUES ('sam', 'swordfish')", and
// reports whether the name is in such a list. left is the line up to the name, which ends at text[after].
func (f *finder) insertedValues(n name, left string, after int) bool {
	open := strings.LastIndexByte(left, '(')
	_, rest, _ := strings.Cut(head(f.text[after:], maxHeader), ")")
	rest = strings.TrimLeft(rest, " \r\n")
	if open < 0 || !strings.EqualFold(head(rest, len("values")), "values") {
		return false
	}
	index := strings.Count(left[open:], ",")
	at := min(after+maxHeader, len(f.text)) - len(rest) + len("values")
	for {
		at = skip(f.text, at, func(c byte) bool { return c <= ' ' || c == ',' })
		if byteAt(f.text, at) != '(' {
			return true
		}
		cells, size := sqlRow(head(f.text[at+1:], 4*maxHeader))
		if index >= len(cells) {
			return true
		}
		f.cell(n, at+1+len(strings.Join(cells[:index], ","))+min(index, 1), cells[index], true)
		at += 1 + size
	}
}

// sqlRow splits what follows the opening bracket of a row of values, and measures it with its closing bracket.
func sqlRow(s string) (cells []string, size int) {
	start, depth, quoted := 0, 0, false
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\'':
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')':
			return append(cells, s[start:i]), i + 1
		case c == ',' && depth == 0:
			cells, start = append(cells, s[start:i]), i+1
		}
	}
	return nil, 0
}

// cell hides the content of the cell at text[start] if it can be the value of a name. Where the table is sure, an
// ordinary word can be a password.
func (f *finder) cell(n name, start int, cell string, isSure bool) {
	const padding = " \t\r\n`*\"'"
	content := strings.Trim(cell, padding)
	start += len(cell) - len(strings.TrimLeft(cell, padding))
	isPlain := isSure && n.hint == passwordHint && all(content, isPrintable) && isPlainPassword(content) && !isCode(content)
	if isPlain || !strings.Contains(content, " ") && looksSecret(content, n, adjacent) {
		f.hide(start, start+len(content), n.kind())
	}
}
