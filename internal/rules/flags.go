package rules

import (
	"strings"

	"archie/internal/prose"
	"archie/internal/transcript"
)

// RuleFlagLine lists each line of the assistant's that starts with a flag.
//
//	yes  "1. **⚑ The key is never rotated.**"
//	no   "I marked it with ⚑ above."
const RuleFlagLine Rule = "flag_line"

func flagLines(events []transcript.Event) (found []Ask) {
	for _, e := range conversing(events) {
		if e.Kind != transcript.Reply || !strings.Contains(e.Text, "⚑") && !strings.Contains(e.Text, "🚩") {
			continue
		}
		for line := range prose.Lines(e.Text) {
			if text := prose.Unprefixed(line.In(e.Text)); strings.HasPrefix(text, "⚑") || strings.HasPrefix(text, "🚩") {
				line.Start = line.End - len(text)
				found = append(found, Ask{Question: Quote{e, line}, State: State{Status: Flagged, Reason: FlagLine, Rule: RuleFlagLine}})
			}
		}
	}
	return found
}
