package prose

import "strings"

// Unprefixed returns a line without its Markdown list, number and bold
// prefixes, in any combination: "2. **⚑ Risk**" gives "⚑ Risk**".
func Unprefixed(line string) string {
	for line == "" || line[0] < 'a' || line[0] > 'z' {
		line = strings.TrimLeft(line, " \t")
		rest := strings.TrimLeft(line, "*_")
		if len(rest) == len(line) {
			rest = afterListMarker(line)
		}
		if len(rest) == len(line) {
			return line
		}
		line = rest
	}
	return line
}

// afterListMarker returns what follows a leading "-", "+", "•", "1." or "1)"; else line.
func afterListMarker(line string) string {
	for _, bullet := range [...]string{"-", "+", "•"} {
		if rest, ok := strings.CutPrefix(line, bullet); ok {
			return rest
		}
	}
	rest := strings.TrimLeft(line, "0123456789")
	if len(rest) < len(line) && (strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")) {
		return rest[1:]
	}
	return line
}
