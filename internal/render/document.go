package render

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown is CommonMark without HTML and without link definitions, so that
// nothing that was said is hidden. Tables are found by tableIn: goldmark's
// extensions would add 0.6 ms to every start, the prompt hook's included.
var markdown = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(),
			parser.NewListItemParser(), parser.NewCodeBlockParser(), parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(), parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder[parser.InlineParser](
			parser.NewCodeSpanParser(), parser.NewLinkParser(), unspacedEmphasis{parser.NewEmphasisParser()},
		)...),
	)
})

func inOrder[P interface{ Trigger() []byte }](parsers ...P) (ordered []util.PrioritizedValue) {
	for i, p := range parsers {
		ordered = append(ordered, util.Prioritized(p, i))
	}
	return ordered
}

// unspacedEmphasis lets a Chinese, Japanese or Korean letter do for the space
// that CommonMark wants outside punctuation: 是**「這樣」**的.
type unspacedEmphasis struct{ parser.InlineParser }

func (p unspacedEmphasis) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	node := p.InlineParser.Parse(parent, block, context)
	if marks, ok := node.(*parser.Delimiter); ok && marks.Char == '*' {
		rest, _ := block.PeekLine()
		after, _ := utf8.DecodeRune(rest)
		unspaced := func(r rune) bool {
			return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
		}
		marks.CanOpen = marks.CanOpen || unspaced(before) && unicode.IsPunct(after)
		marks.CanClose = marks.CanClose || unicode.IsPunct(before) && unspaced(after)
	}
	return node
}

// longestParsed is the most bytes that are read as Markdown. A longer message is
// a pasted log, and parsing some of those takes time in the square of their length.
const longestParsed = 64 << 10

// document is Markdown and the tree that points into it.
type document struct {
	source []byte
	root   ast.Node
}

func parse(source string) document {
	d := document{source: []byte(source)}
	d.root = markdown().Parse(text.NewReader(d.source))
	return d
}

// lines returns a block's lines, without their line breaks.
func (d document) lines(block ast.Node) []string {
	lines := make([]string, block.Lines().Len())
	for i := range lines {
		segment := block.Lines().At(i)
		lines[i] = strings.TrimRight(string(segment.Value(d.source)), "\n")
	}
	return lines
}

var tableRule = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\|?(\s*:?-+:?\s*\|)*\s*:?-+:?\s*\|?\s*$`) })

// tableIn returns the line of a paragraph that is a table's heading, or -1. The table runs to the paragraph's end.
func tableIn(lines []string) int {
	return slices.IndexFunc(lines[min(1, len(lines)):], func(line string) bool {
		return strings.ContainsAny(line, "|:") && tableRule().MatchString(strings.TrimSpace(line))
	})
}
