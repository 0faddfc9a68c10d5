package rules

import (
	"strings"
	"testing"

	"archie/internal/transcript"
)

// padded returns a sentence of exactly n bytes that begins and ends as given.
func padded(start string, n int, end string) string {
	return start + strings.Repeat("x", n-len(start)-len(end)) + end
}

// limitCases stand on either side of a limit. want is how the newest ask's outcome begins.
var limitCases = []outcomeCase{
	{"reach", "user: Is it cached?" + narrating(5) + " | say: No, never. Let me add it. | tool | say: Done.", "12 No"},
	{"reach", "user: Is it cached?" + narrating(6) + " | say: No, never. Let me add it. | tool | say: Done.", "16 Done"},
	{"stops", "user: Is it cached?" + strings.Repeat(" | final: Hm.", 2) + " | final: No, never.", "4 No"},
	{"stops", "user: Is it cached?" + strings.Repeat(" | final: Hm.", 3) + " | final: No, never.", "2 Hm"},
	{"terms", "user: Fix the header. Which port? | say: The header is fixed.", "2 The"},
	{"terms", "user: Fix the header. Which admin port? | say: The header is fixed.", "1 no_reply_yet left_out"},
	{"briefing", "user: Fix the header. Which admin port? | say: " + padded("The header is ", 400, "."), "1 no_reply_yet left_out"},
	{"briefing", "user: Fix the header. Which admin port? | say: " + padded("The header is ", 401, "."), "2 The"},
	{"note", "user: Pass? | tool: t | final: " + padded("Started ", 199, ".") + " | user: Ok. | notify: t | say: " + finding, "6 The"},
	{"note", "user: Pass? | tool: t | final: " + padded("Started ", 200, ".") + " | user: Ok. | notify: t | say: " + finding, "3 Started"},
	{"remark", "user: Pass? | final: " + padded("Started ", 99, ".") + " I'll report back.", "1 no_reply_yet"},
	{"remark", "user: Pass? | final: " + padded("Started ", 100, ".") + " I'll report back.", "2 Started"},
	{"head", "user: Is it? | say: Hm, well.\n\n" + padded("On ", 108, " ") + "you're right.", "2 On"},
	{"head", "user: Is it? | say: Hm, well.\n\n" + padded("On ", 109, " ") + "you're right.", "2 Hm"},
	{"clause", "user: Why? | say: " + padded("It is ", 25, ", ") + "let me say. So it goes.", "2 It is"},
	{"clause", "user: Why? | say: " + padded("It is ", 24, ", ") + "let me say. So it goes.", "2 So"},
	{"readiness", "user: Why? | say: " + padded("Now I see ", 69, ".") + " So it goes.", "2 So"},
	{"readiness", "user: Why? | say: " + padded("Now I see ", 70, ".") + " So it goes.", "2 Now"},
	{"praise", "user: Why? | say: " + padded("Such a good question ", 44, ".") + " So it goes.", "2 So"},
	{"praise", "user: Why? | say: " + padded("Such a good question ", 45, ".") + " So it goes.", "2 Such"},
	{"rhetorical", "user: Why? | say: " + padded("Well ", 11, "?") + " So it goes.", "2 Well"},
	{"rhetorical", "user: Why? | say: " + padded("Well ", 12, "?") + " So it goes.", "2 flagged"},
	{"finding", "user: Which port? | pre: " + padded("It is ", 129, ".") + " Let me check. | tool | stop", "1 no_reply_yet"},
	{"finding", "user: Which port? | pre: " + padded("It is ", 130, ".") + " Let me check. | tool | stop", "2 It is"},
	{"aside", "user: Which port? | pre: " + padded("It is ", 74, ".") + " Next. | tool | stop", "1 no_reply_yet"},
	{"aside", "user: Which port? | pre: " + padded("It is ", 75, ".") + " Next. | tool | stop", "2 It is"},
	{"lead", "user: Go. | steer: Which? | say: Hm, well.\n\n" + padded("On ", 43, " ") + "my pick.", "3 On"},
	{"lead", "user: Go. | steer: Which? | say: Hm, well.\n\n" + padded("On ", 44, " ") + "my pick.", "3 Hm"},
	{"echoes", "user: Which cart is slow? | pre: The cart is the old one. Next. | tool | stop", "2 The"},
	{"echoes", "user: Which guest cart is slow? | pre: The cart is the old one. Next. | tool | stop", "1 no_reply_yet"},
	{"repeats", "user: Which admin panel port? | user: The admin port. | say: 3000.", "3 3000"},
	{"repeats", "user: Which admin panel port serves it now, on staging? | user: The admin panel port. | say: 3000.", "1 no_reply_yet"},
	{"plenty", "user: Why? | say: " + strings.Repeat(finding+" ", 5), "2 The"},
}

func TestLimits(t *testing.T) {
	for _, c := range limitCases {
		if got := outcome(&Find(&transcript.Session{Events: eventsOf(c.script)}, RegexV2)[0]); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: %.60q… gave %s, want %s", c.name, c.script, got, c.want)
		}
	}
}
