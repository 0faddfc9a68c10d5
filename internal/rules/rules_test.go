package rules

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"archie/internal/prose"
	"archie/internal/transcript"
)

var kinds = map[string]transcript.Event{
	"user": {Kind: transcript.Prompt}, "queued": {Kind: transcript.Prompt, Queued: true}, "steer": {Kind: transcript.Steer},
	"say": {Kind: transcript.Reply}, "final": {Kind: transcript.Reply, Phase: transcript.Final}, "pre": {Kind: transcript.Reply, Phase: transcript.Preamble},
	"partial": {Kind: transcript.Reply, Phase: transcript.Partial}, "tool": {Kind: transcript.ToolCall}, "notify": {Kind: transcript.Notification},
	"form": {Kind: transcript.Form}, "choice": {Kind: transcript.Choice}, "free": {Kind: transcript.Choice, Free: true},
	"stop": {Kind: transcript.Interrupt}, "error": {Kind: transcript.Failure},
}

// eventsOf reads a script such as "user: Why? | tool: t1 | say: Because.". Seqs count from 1.
func eventsOf(script string) (events []transcript.Event) {
	for i, step := range strings.Split(script, " | ") {
		kind, text, _ := strings.Cut(step, ": ")
		e, known := kinds[kind]
		if !known {
			panic("no such kind of step: " + step)
		}
		switch e.Seq = i + 1; e.Kind {
		case transcript.ToolCall, transcript.Notification:
			e.Link = text
		case transcript.Form, transcript.Choice:
			e.Link, e.Text = "form", text
		default:
			e.Text = text
		}
		events = append(events, e)
	}
	return events
}

// outcome is an ask in short: "3 Port 3000.", or "1 no_reply_yet interrupted".
func outcome(a *Ask) string {
	if a.Status != Answered {
		return fmt.Sprint(a.Pointer.Seq, " ", a.Status, " ", a.Reason)
	}
	return fmt.Sprint(a.Pointer.Seq, " ", prose.FirstSentence(a.Reply.Text(), prose.Careful))
}

// outcomes are those of all a script's asks, newest first.
func outcomes(script string, method Method) string {
	var got []string
	for _, a := range Find(&transcript.Session{Events: eventsOf(script)}, method) {
		got = append(got, outcome(&a))
	}
	return strings.Join(got, " | ")
}

type outcomeCase struct{ name, script, want string }

func checkOutcomes(t *testing.T, method Method, cases []outcomeCase) {
	t.Helper()
	for _, c := range cases {
		if joined := outcomes(c.script, method); joined != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, joined, c.want)
		}
	}
}

func TestRegexV1(t *testing.T) {
	checkOutcomes(t, RegexV1, []outcomeCase{
		{"first long line", "user: Port? | say: Let me check the config file. | tool | say: The shop listens on port 3000.", "2 Let me check the config file."},
		{"short lines", "user: Port? | say: Port 3000. | say: Hm.\nIt is set in server.js, line 3.", "3 It is set in server.js, line 3."},
		{"exactly 20 characters", "user: Port? | say: ééééééééééééééééééé | say: éééééééééééééééééééé", "3 éééééééééééééééééééé"},
		{"filler", "user: Port? | say: GIVE ME A MOMENT, please...\nOne moment — still waiting!", "1 no_reply_yet no_reply"},
		{"hand-back", "user: Discounts? | say: Do you want percentage codes? I can add both.", "2 flagged_back_to_user handed_back"},
		{"a later question mark", "user: Discounts? | say: They fit in the cart's total. Shall I add them?", "2 They fit in the cart's total."},
		{"the next turn ends the scan", "user: Port? | user: Go on. | say: The shop listens on port 3000.", "1 no_reply_yet no_reply"},
		{"nothing else does", "user: Port? | steer: Hurry. | notify | stop | error | say: The shop listens on port 3000.", "6 The shop listens on port 3000."},
		{"any question mark", "user: See /plan?id=3 | say: That page lists the plans.", "2 That page lists the plans."},
		{"only that mark", "user: ポートは？ | say: The shop listens on port 3000.", ""},
	})
}

func TestOrderIsNewestFirstAndAsTyped(t *testing.T) {
	for _, method := range []Method{RegexV1, RegexV2} {
		var got []string
		for _, a := range Find(&transcript.Session{Events: eventsOf("user: One? Two?\nThree? | say: ⚑ Four\n🚩 Five | user: Six?")}, method) {
			got = append(got, a.Question.Text())
		}
		if want := "Six?,⚑ Four,🚩 Five,One?,Two?,Three?"; strings.Join(got, ",") != want {
			t.Errorf("%s: got %q, want %s", method, got, want)
		}
	}
}

func TestFlagLines(t *testing.T) {
	for line, want := range map[string]int{
		"⚑ Risk": 1, "🚩 Risk": 1, "- ⚑ Risk": 1, "  12. **🚩 Risk**": 1, "**1) - ⚑** Risk": 1, "* __⚑ Risk__": 1,
		"I marked it with ⚑ above.": 0, "- Risk ⚑": 0,
	} {
		for _, method := range []Method{RegexV1, RegexV2} {
			found := Find(&transcript.Session{Events: eventsOf("user: Go. | say: Done.\n" + line + " | say: This later message is no answer to it.")}, method)
			if len(found) != want || want == 1 && (outcome(&found[0]) != "2 flagged_back_to_user flag_line" || found[0].ByUser) {
				t.Errorf("%s: %q gave %+v", method, line, found)
			}
		}
	}
}

func TestLookupsAreNotIndexed(t *testing.T) {
	script := "user: /asks which port? | say: ⚑ An old flag line, shown again. | user: Go. | steer: asks: which host? | say: It is all done now, at last."
	for _, method := range []Method{RegexV1, RegexV2} {
		if found := Find(&transcript.Session{Events: eventsOf(script)}, method); len(found) > 0 {
			t.Errorf("%s: got %q", method, found[0].Question.Text())
		}
	}
}

func TestARunningTurnIsInProgressForAWhile(t *testing.T) {
	written := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		script string
		later  time.Duration
		want   Reason
	}{
		{"user: Which port? | say: Let me look. | tool", 29 * time.Minute, InProgress},
		{"user: Which port? | say: Let me look. | tool", 30 * time.Minute, OnlyNarration},
		{"user: Which port? | tool | stop", time.Minute, Interrupted},
		{"user: Which port? | tool | user: Rename the cart. | tool", time.Minute, Silence},
	} {
		session := &transcript.Session{Events: eventsOf(c.script)}
		session.Modified = written
		if got := Find(session, RegexV2)[0].At(written.Add(c.later)); got.Reason != c.want || got.Open && c.want == InProgress {
			t.Errorf("%s, %v later: %s, open %t", c.script, c.later, got.Reason, got.Open)
		}
	}
}
