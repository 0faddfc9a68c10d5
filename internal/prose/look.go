package prose

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"archie/internal/lang"
)

// look is what a line of a prompt looks like, taken by itself.
type look uint8

const (
	typedLine   look = iota
	outputLine       // "[2/4] What next?"   "◇ Install where?"   "Overwrite? (y/N)"   "> Is it so?"
	complaint        // a program's words that the person may have added to: "Error: no such file, why is that?"
	headLine         // "## Open points"   "1. **Cache**: is it shared?"
	formLine         // "- [ ] Is it logged?"   "| Why? | Because |"
	introducing      // "got this feedback:"
	listing          // "questions that users might ask:"
	casting          // "You are a support agent for a shop."
)

func (l look) fromProgram() bool { return l == outputLine || l == complaint }

// lookOf looks at the two ends of a line only, which keeps the cost of a long one down.
func lookOf(line string) look {
	const window = 60
	first, _ := utf8.DecodeRuneInString(line)
	head, item := Head(line, window), Unprefixed(line)
	switch {
	case drawn(first) && (first != '●' || !strings.ContainsFunc(line, lang.IsCJK)):
		return outputLine
	case isOutput(line):
		if first != '>' && first != '/' && strings.HasSuffix(line, "?") && lang.PersonAsks().MatchString(Tail(line, 2*window)) {
			return complaint
		}
		return outputLine
	case !opensAsProse(line) && complaintStart().MatchString(head):
		if isCode(line, true) || lang.ProgramAsks().MatchString(Tail(line, 2*window)) {
			return outputLine
		}
		return complaint
	case first == '|' && strings.HasSuffix(line, "|"), strings.HasPrefix(item, "[ ]"), strings.HasPrefix(item, "[x]"):
		return formLine
	case first == '#' && isHeading(line),
		strings.HasPrefix(strings.TrimLeft(afterListMarker(line), " "), "**"):
		return headLine
	case CastsRole(line):
		return casting
	case speaks(head):
		return outputLine
	case !strings.HasSuffix(line, ":") && !strings.HasSuffix(line, "："):
		return typedLine
	case lang.Introductions().MatchString(Tail(line, window)):
		return introducing
	case lang.OthersQuestions().MatchString(Tail(line, 4*window)):
		return listing
	}
	return typedLine
}

// CastsRole reports whether a text opens as a prompt that was written for a model does.
//
//	yes  "You are a careful reviewer."   "Act as an SQL expert."
//	no   "You are the one who broke it."   "you are a bit slow"
func CastsRole(text string) bool {
	const window = 80
	first, _ := utf8.DecodeRuneInString(text)
	return !unicode.IsLower(first) && lang.Roles().MatchString(Head(text, window))
}

// speaks reports whether a line is one of a pasted conversation: "User: Is it free?".
func speaks(line string) bool {
	return (strings.Contains(line, ":") || strings.Contains(line, "：")) && lang.Speakers().MatchString(line)
}

// drawn reports whether r is a glyph that programs draw: boxes, spinners, prompts, ticks.
func drawn(r rune) bool {
	return 0x2500 <= r && r <= 0x259F || 0x2800 <= r && r <= 0x28FF || strings.ContainsRune("◇◆◐◒●❯›➜✔✓✖✗✘⏺⎿✻ℹ⚠", r)
}

func isOutput(line string) bool {
	const startWindow, endWindow = 48, 16
	for _, trace := range [...]string{"····", "────", "\x1b[", ". Did you mean '"} {
		if strings.Contains(line, trace) {
			return true
		}
	}
	end := Tail(line, endWindow)
	return strings.HasSuffix(line, ";") || strings.HasSuffix(line, "{") ||
		!opensAsProse(line) && outputStart().MatchString(Head(line, startWindow)) ||
		(strings.Contains(end, "/") || strings.Contains(end, "? ")) && outputEnd().MatchString(end)
}

// opensAsProse spares most lines the patterns for how output starts: none of
// those begins with a plain word and a space, but for the words here.
func opensAsProse(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	switch word {
	case "npm", "at", "File", "Unknown", "const", "let", "var", "val", "func", "def", "fn", "error", "Error", "ERROR", "warning", "Warning":
		return false
	}
	word = strings.TrimRight(word, "?!.")
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) && r != ',' && r != '\'' })
}

// isCode judges a short line by its first word, and by the one that has its question mark.
//
//	yes  "if cart.paid?"   "return unless paid?"   "def admin?"   indented, "text = read(path)?"
//	no   "if so, main.go?"   "and main.go?"   indented, "is it in the cart?"
func isCode(line string, indented bool) bool {
	const mostWords, longest = 6, 200
	before, _, asks := strings.Cut(Head(line, longest), "?")
	if !asks || afterListMarker(line) != line {
		return false
	}
	words := strings.Fields(before)
	if len(words) == 0 || len(words) > mostWords && !slices.Contains(words, "=") {
		return false
	}
	named := strings.ContainsAny(words[len(words)-1], "._()")
	switch words[0] {
	case "def":
		return true
	case "return", "raise", "next", "break":
		return named || slices.Contains(words, "if") || slices.Contains(words, "unless")
	case "if", "elsif", "unless", "while":
		return named && !strings.Contains(before, ",")
	}
	return named && indented
}

// lazily compiles a pattern on first use: most runs need few of them, and every run pays for start-up.
func lazily(alternatives ...string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
}

var (
	outputStart = lazily(`^(?:` + strings.Join([]string{
		`>|\$ |\? |// |/\*|@@ |\+\+\+ `,               // a quotation, a command, a prompt, a comment, a diff
		`\[(?:\d|[A-Z]{3,}|[\w-]+:|[a-z-]+\] )`,       // [2/4]  [11:54 AM]  [WARN]  [vite]
		`\d\d?:\d\d:\d\d|\d{4}[-/]\d\d[-/]\d\d[T ]\d`, // a log's time
		`(?:WARN|INFO|DEBUG|[Hh]int|help|Tip|Unknown \w+):`,
		`(?:zsh|bash|sh): |docker: [A-Z]|\?\? \S*[./]\S*$`,                          // a shell's complaint, git status
		`npm (?:ERR|WARN|error|warn)|at \S+ \(|File "|\S+(?::\d+:\d+|\(\d+,\d+\):)`, // a stack
		`"[\w-]+": |\d+ +[|│]`,                                                      // JSON, a numbered listing
		`(?:const|let|var|val) \w+ ?[:=]|(?:func|def|fn) \w+\(`,
	}, "|") + `)`)
	outputEnd = lazily(`[(\[][Yy](?:es)?/[Nn]o?[)\]]`, `\? (?:›|…|»|\(Use |\([YyNn](?:es|o)?\))`)

	// complaintStart opens an error, or a line of code with its number.
	complaintStart = lazily(`^(?:(?:[Ee]rror|ERROR|[Ww]arning|fatal|\w+(?:Error|Exception))(?:\[\w+\]| [A-Z]+\d+)?:|\d+(?:\t|    ))`)
)
