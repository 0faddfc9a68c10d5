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
	left := lastLine(tail(f.text[:n.start], maxHeader))
	if f.insertedValues(n, left, after) {
		return
	}
	right, _, hasRows := strings.Cut(head(f.text[after:], maxHeader), "\n")
	if !hasRows || len(left) == maxHeader {
		return
	}
	start, end := n.start-len(left), after+len(right)
	for _, separator := range [...]string{"|", "│", "\t", ",", ";"} {
		if borders := strings.Count(f.text[start:end], separator); borders > 0 {
			cell := left[strings.LastIndex(left, separator)+1:]
			above := lastLine(tail(f.text[:max(0, start-1)], 4*maxHeader))
			if strings.Count(strings.TrimSpace(cell), " ") <= 2 && strings.Count(above, separator) != borders {
				f.cellsUnder(n, end+1, separator, strings.Count(left, separator), borders)
			}
			return
		}
	}
}

// cellsUnder hides one cell of each row from text[at] on, while the rows have as many borders as the header.
func (f *finder) cellsUnder(n name, at int, separator string, index, borders int) {
	isRuled := false // a line under the header shows that it is one
	for row := range strings.Lines(f.text[at:]) {
		at += len(row)
		if len(row) > 3 && strings.Trim(row, "-+=|: ─┼├┤\r\n") == "" {
			isRuled = true
			continue
		}
		if len(row) > 4*maxHeader || strings.Count(row, separator) != borders {
			return
		}
		cells := strings.Split(row, separator)
		f.cell(n, at-len(strings.Join(cells[index:], separator)), cells[index], isRuled)
	}
}

// sqlValue is one value in a row of an INSERT, and the comma or bracket after it.
var sqlValue = lazily(`^(?:\s*,?\s*\()?((?:'[^']*'|\([^()]*\)|[^,()'])*)([,)])`)

// insertedValues hides the value of a column in "INSERT INTO users (name, password) VALUES ('sam', 'swordfish')", and
// reports whether the name is in such a list. left is the line up to the name, which ends at text[after].
func (f *finder) insertedValues(n name, left string, after int) bool {
	open := strings.LastIndexByte(left, '(')
	_, rest, _ := strings.Cut(head(f.text[after:], maxHeader), ")")
	rest = strings.TrimLeft(rest, " \r\n")
	if open < 0 || !strings.EqualFold(head(rest, len("values")), "values") {
		return false
	}
	at := min(after+maxHeader, len(f.text)) - len(rest) + len("values")
	for column := 0; ; column++ {
		match := sqlValue().FindStringSubmatchIndex(head(f.text[at:], 4*maxHeader))
		if match == nil || column == 0 && match[2] == 0 {
			return true
		}
		if column == strings.Count(left[open:], ",") {
			f.cell(n, at+match[2], f.text[at+match[2]:at+match[3]], true)
		}
		at += match[1]
		if f.text[at-1] == ')' {
			column = -1
		}
	}
}

// cell hides the content of the cell at text[start] if it can be the value of a name. Where the table is sure, an
// ordinary word can be a password.
func (f *finder) cell(n name, start int, cell string, isSure bool) {
	content := strings.Trim(cell, padding)
	start += len(cell) - len(strings.TrimLeft(cell, padding))
	isPlain := isSure && n.hint == passwordHint && all(content, isPrintable) && isPlainPassword(content) && !isCode(content)
	if isPlain || !strings.Contains(content, " ") && looksSecret(content, n, adjacent) {
		f.hide(start, start+len(content), n.kind())
	}
}
