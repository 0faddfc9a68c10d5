package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"archie/internal/prose"
	"archie/internal/transcript"
)

func TestTurns(t *testing.T) { checkOutcomes(t, RegexV2, turnCases) }

func TestBothMethodsAgreeOnAHandBack(t *testing.T) {
	for reply, want := range map[string]Status{
		"Sure.\nDo you mean the production database?":   Flagged,
		"Which?\nI need to know which one you mean.":    Flagged,
		"The database is SQLite.\nDo you want another?": Answered,
	} {
		for _, method := range []Method{RegexV1, RegexV2} {
			if got := Find(&transcript.Session{Events: eventsOf("user: Which database? | say: " + reply + " | user: Ok.")}, method)[0].Status; got != want {
				t.Errorf("%s: %q is %s, want %s", method, reply, got, want)
			}
		}
	}
}

func TestEachEntryNamesItsRule(t *testing.T) {
	for script, want := range map[string]Rule{
		"user: When is it read? | say: " + finding + " Next. | tool | say: Done.":                      RuleEarlyAnswer,
		"user: Which port? | say: 3000.":                                                               RuleClosingMessage,
		"user: Pass? | tool: t | final: I'll report back. | user: Ok. | notify: t | say: They do.":     RuleLateAnswer,
		"user: Can we? | say: Yes, we can. Let me start. | tool | stop":                                RuleBeforeTheCut,
		"user: Can we? | form: Which?":                                                                 RuleQuestionForm,
		"user: Fee? Where are backups kept? | final: Hm. | final: The fee is 2, and backups are kept.": RuleSecondReply,
		"user: Which port? | stop | user: Go on. | say: 3000.":                                         RuleNextTurn,
		"user: Which port?": RuleNoAnswer,
	} {
		if got := Find(&transcript.Session{Events: eventsOf(script)}, RegexV2)[0].Rule; got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}

func TestBuried(t *testing.T) {
	for script, want := range map[string]bool{
		"user: Which port? | say: Let me look. | tool | say: 3000.":                false,
		"user: Is it cached? | say: No, never. Let me add it. | tool | say: Done.": true,
		"user: Which port? | say: 3000. | notify | say: The build is done.":        true,
		"user: Which port? | stop | user: Continue. | say: 3000.":                  true,
		"user: Which port? | say: Let me look. | tool | say: Let me look again.":   false,
	} {
		if got := Find(&transcript.Session{Events: eventsOf(script)}, RegexV2)[0].Buried; got != want {
			t.Errorf("%s: buried is %t", script, got)
		}
	}
}

func TestACloseCallIsUnsure(t *testing.T) {
	for _, c := range []struct{ name, script, runnerUp string }{
		{"three messages alike", "user: Can you tidy up?" + strings.Repeat(" | pre: "+finding+" Next. | tool", 2) + " | final: " + finding, "4 " + readOnce},
		{"after something else was typed", "user: When is the config read? | pre: " + readOnce + " Next. | tool | steer: And the flags. | final: " + finding + " " + finding + " " + finding, "2 " + readOnce},
		{"a note before the cut", "user: Why is it stale? | pre: " + finding + " Next. | tool | stop", ""},
		{"the reply to another prompt", "user: When is the config read? | stop | user: On staging. | say: " + readOnce, ""},
		{"most likely passed over", "user: Which warehouse ships bulky Canadian returns fastest? Tidy up." + narrating(5) + " | say: Nine files changed.", "12 Nine files changed."},
	} {
		a, second := typedFirst(t, c.script), ""
		if a.RunnerUp.Event != nil {
			second = fmt.Sprint(a.RunnerUp.Event.Seq, " ", prose.FirstSentence(a.RunnerUp.Text(), prose.Careful))
		}
		if !a.Unsure || second != c.runnerUp {
			t.Errorf("%s: got %s, unsure %t, runner-up %q", c.name, outcome(a), a.Unsure, second)
		}
	}
}

func TestTheTableHasEverySignalAndNoOther(t *testing.T) {
	message, skip, passage := SignalNames()
	names := slices.Concat(message, skip, passage)
	slices.Sort(names)
	if weighed := slices.Sorted(maps.Keys(fitted.Weights)); !slices.Equal(names, weighed) {
		t.Errorf("the signals are %v, and the weights are for %v: run cmd/fit", names, weighed)
	}
}

func TestWhereAnAnswerEnds(t *testing.T) {
	for script, want := range map[string]string{
		"user: Is it cached? | say: No, never. Let me add it. | tool | say: Done.":                    "No, never.",
		"user: 1. Is that safe?\n2. Push it. | say: 1. Nothing else calls it.\n2. Pushed.":            "1. Nothing else calls it.",
		"user: When is the config read? | say: " + finding + "\n\n---\n\n## Other news\n\nCI passes.": finding,
		"user: Which port? | say: Port 3000.\n\nIt is set in the file.":                               "Port 3000.\n\nIt is set in the file.",
	} {
		if got := Find(&transcript.Session{Events: eventsOf(script)}, RegexV2)[0].Reply.Text(); got != want {
			t.Errorf("%s: got %q", script, got)
		}
	}
}

// FuzzFind checks that any prompt and reply give quotes that lie in their events, and cut no character.
func FuzzFind(f *testing.F) {
	for _, reply := range []string{"", " ", "---", "İİİ? Yes.", "```\n?", "|a|\n|-|", "#\n|a|", "Ok.\n\n1. No\n2. \n---", "\xff. **", "Sure.\n?"} {
		f.Add("1. İs it?\n2. Is that kept?", reply)
	}
	f.Fuzz(func(t *testing.T, prompt, reply string) {
		events := eventsOf("user | say | tool | say")
		events[0].Text, events[1].Text, events[3].Text = prompt, reply, reply
		session := &transcript.Session{Events: events}
		for _, a := range append(Find(session, RegexV2), Overlooked(session)...) {
			if text := a.Reply.Text(); utf8.ValidString(reply) && !utf8.ValidString(text) || a.Status == Answered && text == "" {
				t.Fatalf("the reply is %q", text)
			}
		}
	})
}
