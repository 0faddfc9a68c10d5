package rules

import (
	"testing"

	"archie/internal/transcript"
)

func TestOpen(t *testing.T) {
	const leftOut = "user: Where are orders stored? What is the tax rate? | say: The tax rate is 20%."
	for _, c := range []struct {
		script string
		open   bool
		reply  string
	}{
		{"user: Go. | say: ⚑ The key is old.", true, ""},
		{"user: Go. | say: ⚑ The key is old. | notify | say: Built. | user: /asks", true, ""},
		{"user: Go. | say: ⚑ The key is old. | user: Rotate it.", false, "Rotate it."},
		{"user: Discounts? | say: Which kind? | user: Percentage.", false, "Percentage."},
		{"user: Go. | form: Which kind?", true, ""},
		{"user: Go. | form: Which kind? | say: I took the first.", false, ""},
		{"user: Which port? | say: 3000.", false, ""},
		{"user: Which port? | stop", true, ""},
		{"user: Which port? | stop | user: /asks", true, ""},
		{"user: Which port? | tool | steer: Hurry. | stop", true, ""},
		{"user: Which port? | queued: Hurry. | error", true, ""},
		{"user: Which port? | stop | user: Rename the cart.", false, ""},
		{"user: Which port? | stop | steer: Rename the cart.", false, ""},
		{"user: Which port? | error | steer: Rename the cart.", false, ""},
		{leftOut + " | user: Rename the cart. | say: Renamed.", true, ""},
		{leftOut + " | user: where are ORDERS stored ? | say: In SQLite.", false, ""},
	} {
		if first := firstAsk(eventsOf(c.script), RegexV2); first.Open != c.open || first.UserReply.Text() != c.reply {
			t.Errorf("%s: open %v with the reply %q", c.script, first.Open, first.UserReply.Text())
		}
	}

	rewound := eventsOf(leftOut + " | user: Rename the cart.")
	transcript.Rewind(rewound[:2])
	if firstAsk(rewound, RegexV2).Open {
		t.Error("a question that was taken back is open")
	}
	if !firstAsk(eventsOf("user: Which port? | stop | user: Rename the cart."), RegexV1).Open {
		t.Error("regex_v1 closed a question that has no reply")
	}
}

func TestADecisionIsOpenOnce(t *testing.T) {
	for script, want := range map[string]string{
		"user: Can we add discounts? | form: Which kind?":                                        "Which kind?",
		"user: Go. | final: ⚑ The key is old. | notify | final: ⚑ The key is old!":               "⚑ The key is old!",
		"user: Can we add discounts? | final: Which kind do you want?":                           "Can we add discounts?",
		"user: Can we add discounts? | final: 1. Which kind do you want?\n2. Do you need codes?": "1. Which kind do you want? + 2. Do you need codes?",
		"user: Go. | final: ⚑ The key is old. | notify | final: ⚑ No disk.":                      "⚑ No disk. + ⚑ The key is old.",
	} {
		if got := listing(script, func(a *Ask) bool { return a.Open }); got != want {
			t.Errorf("%s: %q is open, want %q", script, got, want)
		}
	}
}

// firstAsk returns the ask that was written first.
func firstAsk(events []transcript.Event, method Method) Ask {
	found := Find(&transcript.Session{Events: events}, method)
	first := found[0]
	for _, a := range found {
		if a.Asked.Seq < first.Asked.Seq {
			first = a
		}
	}
	return first
}
