package rules

import (
	"strings"
	"testing"

	"archie/internal/transcript"
)

func TestNumberedDecisions(t *testing.T) {
	const two, each = "1. Keep the old API?\n2. Drop the logs?", "1. Keep the old API? + 2. Drop the logs?"
	checkClosing(t, map[string]string{
		"Two questions:\n" + two:                                               each,
		two + "\n\nLet me know and I'll go on.":                                each,
		two + "\n\nWhat do you think about these?":                             each,
		"Could you clarify a few things?\n" + two:                              each,
		two + "\n\nAlso, shall I tag the next release?":                        each + " + Also, shall I tag the next release?",
		"Decisions for you:\n1. The name\n2. The port":                         "1. The name + 2. The port",
		"1. Keep it?\n2. Noted.\n3. Drop it?":                                  "1. Keep it? + 3. Drop it?",
		"1. Which store?\n   - Redis\n   - SQL\n2. Why not a file?":            "1. Which store?\n   - Redis\n   - SQL + 2. Why not a file?",
		"**Q1: Shared?**\n1. Yes\n2. No\n\n**Q2: Kept?**\n1. A day\n2. A week": "**Q1: Shared?**\n1. Yes\n2. No + **Q2: Kept?**\n1. A day\n2. A week",
		"### 1. Store\n\nRedis or SQL?\n\n### 2. Logs\n\nKeep them?":           "### 1. Store\n\nRedis or SQL? + ### 2. Logs\n\nKeep them?",
		"1. The store. " + padding(300) + " Keep it?\n2. Drop it?":             "[1. The store.] Keep it? + 2. Drop it?",

		"Shall I:\n1. Add it now?\n2. Wait for QA?":                          "Shall I:\n1. Add it now?\n2. Wait for QA?",
		"1. Add the cache now?\n2. Or wait for QA?":                          "1. Add the cache now?\n2. Or wait for QA?",
		"Key decisions:\n1. The name\n2. The port":                           "",
		two + "\n\nOne.\n\nTwo.\n\nThree.":                                   "",
		"1. Is it cached? Yes.\n2. Is it logged? No.":                        "",
		"1. **Cached?** For an hour.\n2. **Logged?** Never.\n\nThat is all.": "",
	})
}

// openNumbers gives the first characters of each open entry.
func openNumbers(script string) string {
	var numbers []string
	for _, a := range Find(&transcript.Session{Events: eventsOf(script)}, RegexV2) {
		if a.Open && !a.ByUser {
			numbers = append(numbers, lineNumber(a.Question))
		}
	}
	return strings.Join(numbers, " ")
}

const threeDecisions = "user: Go. | final: 1. Keep the old API?\n2. Drop the logs?\n3. Tag a release?"

func TestAReplyByNumberLeavesTheOthersOpen(t *testing.T) {
	for reply, want := range map[string]string{
		"1. yes": "2 3", "2) no": "1 3", "#3 later": "1 2", "Q2: b": "1 3", "1a": "2 3", "2 - no": "1 3", "1 seems fine": "2 3",
		"1. yes\n3. no": "2", "1. yes 2. no": "3", "1 yes, 3 no": "2", "1 and 3: yes": "2", "1-2 ok": "3", "yes to 2": "1 3", "for 3, wait": "1 2",
		"Thanks.\n2. no": "1 3", "1. yes, with 3 retries": "2 3", "1. yes, for 2.5 days": "2 3", "1、可以": "2 3",
		"1. yes\n2. no\n3. no": "", "1. yes, and the rest is up to you": "", "Yes.": "", "2": "", "Retry 2 times.": "", "2 tests fail": "", "7. yes": "",

		"1. yes | final: Done. | user: 3. no":                                   "2",
		"1. yes | final: Done. | user: Rename the cart.":                        "",
		"1. yes | final: Done. Shall I drop the logs?":                          " 3",
		"1. yes | final: 1. Use Redis?\n2. Use a lock? | user: 2. no":           "1",
		"1. yes | final: Which store?\n1. Redis\n2. SQL | user: 2. It is safer": "",
	} {
		if got := openNumbers(threeDecisions + " | user: " + reply); got != want {
			t.Errorf("%q leaves %q open, want %q", reply, got, want)
		}
	}
	if got := openNumbers("user: Go. | final: 1. ⚑ The key is old.\n2. ⚑ The disk is full. | user: 1. rotate it"); got != "2" {
		t.Errorf("of two flag lines, %q is left open", got)
	}
}

func TestADecisionKeepsItsID(t *testing.T) {
	before := Find(&transcript.Session{Events: eventsOf(threeDecisions)}, RegexV2)
	after := Find(&transcript.Session{Events: eventsOf(threeDecisions + " | user: 1. yes")}, RegexV2)
	if before[0].ID == before[1].ID || after[0].ID != before[1].ID || after[0].UserReply.Event != nil {
		t.Errorf("%+v became %+v", before[1].State, after[0].State)
	}
}
