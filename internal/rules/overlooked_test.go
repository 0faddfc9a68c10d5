package rules

import (
	"strings"
	"testing"

	"archie/internal/transcript"
)

func TestOverlooked(t *testing.T) {
	const (
		asked    = "user: Are the logs rotated? Then write the migration."
		answer   = "No, the logs are never rotated."
		answered = asked + " | pre: " + answer + " Now the schema. | tool"
	)
	for _, c := range []outcomeCase{
		{"buried", answered + " | final: " + summary, "2 " + answer},
		{"left out", asked + " | tool | final: I wrote the migration.", "1 no_reply_yet left_out"},
		{"late", "user: Do they pass? | tool: t | final: I'll report back. | user: Ok. | say: Ok. | user: Go on. | notify: t | say: They pass.", "8 They pass."},
		{"buried after continue", asked + " | stop | user: Continue. | pre: " + answer + " Next. | tool | final: " + summary, "4 " + answer},
		{"three at most, surest first", "user: Go. | steer: Where is the cart? | pre: The cart is in Redis. Next. | tool" +
			" | steer: Is tax added? | pre: Yes, tax is added. Next. | tool | steer: Is mail queued? | pre: No, mail is not queued. Next. | tool" +
			" | steer: Are fees shown? | pre: Yes, fees are shown. Next. | tool | final: Done.",
			"12 Yes, fees are shown. | 9 No, mail is not queued. | 6 Yes, tax is added."},

		{"in the last message", asked + " | tool | final: " + answer, ""},
		{"in the last message too", answered + " | final: I wrote the migration. " + answer, ""},
		{"in its first block", asked + " | final: " + answer + " | final: I wrote the migration.", ""},
		{"in the last message, after continue", asked + " | stop | user: Continue. | final: " + answer, ""},
		{"a request", "user: Can you rotate the logs? | pre: Yes, the logs can be rotated weekly. Next. | tool | final: It is set up.", ""},
		{"unsure", "user: Why is it slow? | pre: " + finding + " Next. | tool | stop | user: On staging. | pre: " + finding + " Next. | tool | final: Done.", ""},
		{"an earlier turn's", answered + " | final: Done. | user: Thanks. | say: Ok.", ""},
		{"cut short", asked + " | pre: Let me look. | tool | stop", ""},
		{"no reply", asked, ""},
	} {
		var got []string
		for _, a := range Overlooked(&transcript.Session{Events: eventsOf(c.script)}) {
			got = append(got, outcome(&a))
		}
		if joined := strings.Join(got, " | "); joined != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, joined, c.want)
		}
	}
	if found := Overlooked(&transcript.Session{}); found != nil {
		t.Errorf("an empty session gave %v", found)
	}
}
