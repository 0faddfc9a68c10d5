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

func hasFlag(text string) bool {
	return strings.Contains(text, "⚑") || strings.Contains(text, "🚩")
}

func isFlagLine(line string) bool {
	line = prose.Unprefixed(line)
	return strings.HasPrefix(line, "⚑") || strings.HasPrefix(line, "🚩")
}

func flagLines(events []transcript.Event) (found []Ask) {
	for _, e := range conversationEvents(events) {
		if e.Kind == transcript.Reply && hasFlag(e.Text) {
			found = append(found, flagLinesIn(e)...)
		}
	}
	return found
}

func flagLinesIn(message *transcript.Event) (found []Ask) {
	for line := range prose.Lines(message.Text) {
		if !isFlagLine(line.In(message.Text)) {
			continue
		}
		if len(found) == MostAsks {
			found[len(found)-1].Capped = true
			break
		}
		line.Start = line.End - len(prose.Unprefixed(line.In(message.Text)))
		found = append(found, Ask{Question: Quote{message, line}, State: State{Status: Flagged, Reason: FlagLine, Rule: RuleFlagLine}})
	}
	return found
}
