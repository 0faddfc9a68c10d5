package render

import (
	"cmp"
	"math"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"archie/internal/prose"
)

// span is safe text in one style, without line breaks.
type span struct {
	text string
	ink  ink
}

func (i ink) and(other ink) ink {
	if i == plain || other == plain {
		return i + other
	}
	return i + ";" + other
}

// glyph is what a terminal draws as one character, or a change of style, which has no width.
type glyph struct {
	span
	width int
}

func glyphsOf(spans []span) (glyphs []glyph) {
	for _, s := range spans {
		for rest := strings.ReplaceAll(s.text, "\t", "    "); rest != ""; {
			text, width := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
			if rest[0] == ansi.ESC {
				text, width, _, _ = ansi.DecodeSequence(rest, ansi.NormalState, nil)
			}
			glyphs = append(glyphs, glyph{span{text, s.ink}, width})
			rest = rest[len(text):]
		}
	}
	return glyphs
}

// flow wraps spans into lines that each open and close their own styles, so that
// any of them can be drawn alone. It breaks after a space and beside a wide
// character, since Chinese and Japanese have no spaces; failing that, after a
// slash or a hyphen; failing that, anywhere. Indentation is kept.
func (s Screen) flow(spans []span, width int) []string { return s.clamp(spans, width, math.MaxInt) }

// Wrap breaks text that is painted already, or has line breaks, into lines of a width.
func Wrap(text string, width int) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		lines = append(lines, Screen{}.flow([]span{{text: line}}, width)...)
	}
	return lines
}

// Lines wraps safe text into at most height lines, in bold where it is strong.
func (s Screen) Lines(text string, strong bool, width, height int) []string {
	return s.clamp([]span{{text, boldIf(strong)}}, width, height)
}

func boldIf(strong bool) ink {
	if strong {
		return bold
	}
	return plain
}

// clamp is flow in at most height lines, with an ellipsis where it cuts.
func (s Screen) clamp(spans []span, width, height int) []string {
	return s.clampGlyphs(glyphsOf(spans), width, height)
}

// clampStart wraps spans into at most height lines, and drops their start to fit. It also says how many glyphs it dropped.
func (s Screen) clampStart(spans []span, width, height int) (lines []string, dropped int) {
	all := glyphsOf(spans)
	for dropped = max(0, len(all)-width*height); dropped < len(all); dropped++ {
		kept := all[dropped:]
		if dropped > 0 {
			if midWord := all[dropped-1].text != " " && kept[0].width < 2; midWord {
				continue
			}
			kept = append([]glyph{{span{prose.Ellipsis, kept[0].ink}, 1}}, kept...)
		}
		lines = s.clampGlyphs(kept, width, height+1)
		if len(lines) <= height {
			return lines, dropped
		}
	}
	return s.clampGlyphs(all, width, height), len(all) // its last word alone is too long
}

func (s Screen) clampGlyphs(glyphs []glyph, width, height int) (lines []string) {
	for len(glyphs) > 0 || lines == nil {
		if len(lines) == height-1 {
			return append(lines, ansi.Truncate(s.paintGlyphs(glyphs), width, prose.Ellipsis))
		}
		n := breakAt(glyphs, width)
		lines = append(lines, s.paintGlyphs(glyphs[:n]))
		for glyphs = glyphs[n:]; len(glyphs) > 0 && glyphs[0].text == " "; {
			glyphs = glyphs[1:]
		}
	}
	return lines
}

// breakAt returns how many glyphs go on the first line: at least one, if there is one.
func breakAt(glyphs []glyph, width int) int {
	good, fair, used, begun := 0, 0, 0, false
	for i, g := range glyphs {
		if begun {
			switch before := glyphs[i-1]; {
			case g.text == " " || before.text == " ":
				good = i
			case (g.width > 1 || before.width > 1) && mayPart(before, g):
				good = i
			case before.text == "/" || before.text == "-":
				fair = i
			}
		}
		used += g.width
		if used > width {
			return cmp.Or(good, fair, i, 1)
		}
		begun = begun || g.text != " "
	}
	return len(glyphs)
}

// mayPart reports whether a line can end between two glyphs, and leave no punctuation stranded.
func mayPart(last, first glyph) bool {
	const neverFirst, neverLast = "，。、；：？！）」』】》”’ー,.;:?!)", "（「『【《“‘("
	return !strings.Contains(neverFirst, first.text) && !strings.Contains(neverLast, last.text)
}

func (s Screen) paintGlyphs(glyphs []glyph) string {
	for len(glyphs) > 0 && glyphs[len(glyphs)-1].text == " " {
		glyphs = glyphs[:len(glyphs)-1]
	}
	var line, run strings.Builder
	for i, g := range glyphs {
		run.WriteString(g.text)
		if i == len(glyphs)-1 || glyphs[i+1].ink != g.ink {
			line.WriteString(s.paint(g.ink, run.String()))
			run.Reset()
		}
	}
	return line.String()
}
