package render

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"archie"
	"archie/internal/seeded"
)

func TestMarkdown(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"# Title\nSome **bold**, *slanted* and `coded` words.", "Title\n\nSome bold, slanted and\n`coded` words."},
		{"one\ntwo", "one\ntwo"},
		{"- a\n  - b is long enough to be wrapped\n- c", "• a\n  • b is long enough to\n    be wrapped\n• c"},
		{"9. a\n\n10. b", "9.  a\n\n10. b"},
		{"> a\n> > b", "│ a\n│ \n│ │ b"},
		{"```go\nif a {\n\treturn something(rather, long)\n```", "  if a {\n      return\n↪ something(rather,\n↪ long)"},
		{"[docs](http://a.b) [c.go](c.go)", "docs (http://a.b) c.go"},
		{"<b>a</b> &amp; \\* ~/b~", "<b>a</b> &amp; * ~/b~"},
		{"[redacted:ip]: refused", "[redacted:ip]: refused"},
		{"a\n\n---", "a\n\n" + strings.Repeat("─", 24)},
		{"Sums:\n| a | n |\n|---|--:|\n| `x\\|y` | 10 |", "Sums:\na       n\n─────────\n`x|y`  10"},
		{"| a | b |\n|-|-|\n| 1 | this cell is too wide to fit |", "a  b\n" + strings.Repeat("─", 24) + "\n1  this cell is too wide\n   to fit"},
		{"| a | b |\n|-|-|\n| the first wide cell | the second wide cell |", "a: the first wide cell\nb: the second wide cell"},
		{"see internal/render/markdown_test.go", "see\ninternal/render/\nmarkdown_test.go"},
		{"Go 是**「這樣」**的，一二三四五六七八九十一二三四。", "Go 是「這樣」的，一二三\n四五六七八九十一二三四。"},
		{"一二三四五六七八九十一二。", "一二三四五六七八九十一\n二。"},
	} {
		var rows []string
		for _, row := range (Screen{}).markdown(c.source, 24) {
			rows = append(rows, row.text)
		}
		if got := strings.Join(rows, "\n"); got != c.want {
			t.Errorf("%q gives\n%s\nwant\n%s", c.source, got, c.want)
		}
	}
}

func laidOut(text string, start, width int) (body []string, first int) {
	message := archie.Part{Message: archie.Message{Role: archie.Assistant, Text: text}, Pointed: true, Start: start}
	return Screen{Width: width, Color: true}.Messages([]archie.Part{message}, "┃")
}

func TestMessagesMarkTheAnsweringParagraph(t *testing.T) {
	const text = "\x1b[31mFirst.\x1b[0m\n\n## Orders\n\nIn SQLite.\nSince May.\n\n- one\n- two\n- three"
	for at, want := range map[string]string{
		"\x1b": "First.", "## Orders": "Orders||In SQLite.|Since May.", "Since": "Since May.", "- two": "• two",
	} {
		body, first := laidOut(text, strings.Index(text, at), 40)
		var marked []string
		for _, row := range body[first:] {
			if rest, ok := strings.CutPrefix(ansi.Strip(row), "┃ "); ok {
				marked = append(marked, rest)
			}
		}
		if got := strings.Join(marked, "|"); got != want {
			t.Errorf("at %q it marks %q, want %q", at, got, want)
		}
	}
}

// pieces are what Markdown, HTML and escape sequences are made of.
var pieces = rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "word ", " ", "    ", "\t", "\n", "\n\n", "漢字", "`", "``", "```", "~~~", "*", "**", "_", "\\", "|", "|-|-|\n", "- ", "1. ", "> ", "# ", "===",
	"[", "]", "](", "]: ", ")", "!", "\"", "<", ">", "<b>", "<script>", "<!--", "&#27;", "javascript:a", "https://a.b/", "\x1b[2J", "\r",
}), 0, 40)

func TestMessagesAndQuestionsFitAndHoldNoEscapeButStyles(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text, width := strings.Join(pieces.Draw(t, "pieces"), ""), rapid.IntRange(8, 60).Draw(t, "width")
		body, _ := laidOut(text, 0, width)
		question := Screen{Color: true}.QuestionLines(&archie.Ask{Context: text, Question: text}, true, width, 2)
		for _, row := range append(question, body...) {
			if ansi.StringWidth(row) > width || strings.ContainsFunc(withoutColours(row), unsafe) {
				t.Fatalf("%q at %d columns has the row %q", text, width, row)
			}
		}
	})
}
