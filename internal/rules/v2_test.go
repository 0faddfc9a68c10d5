package rules

import (
	"testing"

	"archie/internal/transcript"
)

func TestTurns(t *testing.T) { checkOutcomes(t, RegexV2, turnCases) }

func TestBothMethodsAgreeOnAHandBack(t *testing.T) {
	for reply, want := range map[string]Status{
		"Sure.\nDo you mean the production database?":   Flagged,
		"Which?\nI need to know which one you mean.":    Flagged,
		"The database is SQLite.\nDo you want another?": Answered,
		"Sure. Do you mean the production database?":    Answered,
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
		"user: When is it read? | say: " + finding + " Next. | tool | say: Done.":                  RuleEarlyAnswer,
		"user: Which port? | say: 3000.":                                                           RuleClosingMessage,
		"user: Pass? | tool: t | final: I'll report back. | user: Ok. | notify: t | say: They do.": RuleLateAnswer,
		"user: Can we? | say: Yes, we can. Let me start. | tool | stop":                            RuleBeforeTheCut,
		"user: Can we? | form: Which?":                                                             RuleQuestionForm,
		"user: Which port?":                                                                        RuleNoAnswer,
	} {
		if got := Find(&transcript.Session{Events: eventsOf(script)}, RegexV2)[0].Rule; got != want {
			t.Errorf("%s: got %s, want %s", script, got, want)
		}
	}
}
