package rules

import (
	"strings"
	"testing"

	"archie/internal/transcript"
)

// checkClosing takes what follows "user: Go. | final: ", and the closing questions in it.
func checkClosing(t *testing.T, cases map[string]string) {
	t.Helper()
	for script, want := range cases {
		if got := listing("user: Go. | final: "+script, func(a *Ask) bool { return a.Reason == ClosingQuestion }); got != want {
			t.Errorf("%q:\n got %q\nwant %q", script, got, want)
		}
	}
}

func TestWhatClosesAMessage(t *testing.T) {
	checkClosing(t, map[string]string{
		"Merge it?":                                "Merge it?",
		"**Merge it?**":                            "**Merge it?**",
		"Tell me which.":                           "Tell me which.",
		"Shall I merge? The checks are green.":     "Shall I merge?",
		"Shall I merge?\n\nAnything else?":         "Shall I merge?",
		"どちらにしますか？":                                "どちらにしますか？",
		"¿Lo subo ahora?":                          "¿Lo subo ahora?",
		"Done. Anything else?":                     "",
		"Why a queue? Mail is slow.":               "",
		"Why did I pick a queue? Mail is slow.":    "",
		"Two points:\n- Same bucket?\n- Noted.":    "[Two points:] - Same bucket?\n- Noted.",
		"Redis?\n- Fast.":                          "Redis?\n- Fast.",
		"Push it? 🙂":                               "Push it?",
		"Do you need a queue? No, mail is fast.":   "",
		"It prints \"Shall I go on?\"":             "",
		"Run:\n```\nread -p Shall I?\n```":         "",
		"## What do I do next?\nRun it.":           "",
		"> Shall I merge?":                         "",
		"Shall I merge?\n\nOne.\n\nTwo.":           "Shall I merge?",
		"Shall I merge?\n\nOne.\n\nTwo.\n\nThree.": "",
		"Tell me which.\n\nOne.":                   "Tell me which.",
		"Tell me which.\n\nOne.\n\nTwo.":           "",
		"- Shall I merge?\n\nOne.":                 "- Shall I merge?",
		"- Shall I merge?\n\nOne.\n\nTwo.":         "",
		"Shall I merge?\n" + padding(5985):         "Shall I merge?",
		"Shall I merge?\n" + padding(6000):         "",
	})
}

func TestWhatIsInView(t *testing.T) {
	option := func(n int) string { return "\n- " + padding(n-3) }
	checkClosing(t, map[string]string{
		"Which store?\n\n1. Redis. It is fast.\n   And warm.\n\n2. SQLite\n\nBoth work.": "Which store?\n\n1. Redis. It is fast.\n   And warm.\n\n2. SQLite",
		"Two ways:\n\n**A)** Redis\nOption B: SQLite\n\nTell me which.":                  "**A)** Redis\nOption B: SQLite\n\nTell me which.",
		"Built. Shall I tag the release now? Or wait for QA?":                            "Shall I tag the release now? Or wait for QA?",
		"Which? Two ways:\n\n### Option A\nKeep it.\n\n### Option B\nDrop it.":           "Which? Two ways:\n\n### Option A\nKeep it.\n\n### Option B\nDrop it.",
		"- Redis\n- SQLite\n\nBoth work. Which do you prefer?":                           "- Redis\n- SQLite\n\nBoth work. Which do you prefer?",
		"- Built\n- Tested\n\nShall I push the branch to origin?":                        "Shall I push the branch to origin?",
		"Two:\n- A." + option(200) + option(200) + "\n\nWhich?":                          "[- A." + option(200) + "] " + option(200)[1:] + "\n\nWhich?",
		"Shall I merge?\n\nGreen. Say the word.":                                         "Shall I merge?",
		"Why a queue? Mail is slow. Shall I add the mail queue today?":                   "Shall I add the mail queue today?",
		"Shall I add it now, today? Anything else?":                                      "Shall I add it now, today?",
		"Shall I add it now, today? Say the word.":                                       "Shall I add it now, today? Say the word.",
		"An index would help. Want it in?":                                               "[An index would help.] Want it in?",
		"Built. Shall I push the branch?":                                                "[Built.] Shall I push the branch?",
		"Which?" + option(200) + option(94):                                              "Which?" + option(200) + option(94),
		"Which?" + option(200) + option(95):                                              "Which?" + option(200),
	})
}

func TestWhatIsRhetorical(t *testing.T) {
	checkClosing(t, map[string]string{
		"It was a typo. Who would have thought?":                    "",
		"It is one line now. Neat, huh?":                            "",
		"It is twice as fast. Pretty good, right?":                  "",
		"Era un espacio. ¿Quién lo diría?":                          "",
		"It was the clock again. Isn't it always?":                  "",
		"Built. The result? Half the size.":                         "",
		"Who should review the mail queue change?":                  "Who should review the mail queue change?",
		"Built.\n\nMerge the mail queue change today? It is green.": "Merge the mail queue change today?",
	})
}

func TestBlockedWorkWaitsOnThePerson(t *testing.T) {
	const blocked = "I'm blocked until you run `gcloud auth login`."
	checkClosing(t, map[string]string{
		blocked: blocked,
		blocked + "\n\nThe token is old.\n\nNothing was changed.\n\nThe rest is ready.": blocked,
		"I can't deploy the worker until you grant the billing role.":                   "I can't deploy the worker until you grant the billing role.",
		"The pull request for the mail queue is waiting for your review.":               "The pull request for the mail queue is waiting for your review.",
		"The request was blocked by your proxy, so I used the mirror.":                  "",
		"The old branch stays until you delete it.":                                     "",
	})
}

func TestAQuestionCarriesWhatItPointsTo(t *testing.T) {
	const that = "Would you like me to go ahead and do that now?"
	checkClosing(t, map[string]string{
		padding(300) + "\n\nAn index on the date would fix it. It takes a minute.\n\n" + that: "[An index on the date would fix it. It takes a minute.] " + that,
		"An index on the date would halve the time.\n\nEasy.\n\n---\n\n" + that:               "[An index on the date would halve the time.\n\nEasy.] " + that,
		"I can clear it with:\n```\nmake clean\n```\n" + that:                                 "[I can clear it with:\n```\nmake clean\n```] " + that,
		"Two faults:\n- A leak.\n- " + padding(300) + "\n\nShall I fix these?":                "[Two faults:\n- A leak.] Shall I fix these?",
	})
}

func TestOffers(t *testing.T) {
	for message, want := range map[string]bool{
		"Want me to add a test?":                      true,
		"If you like, I can split the file.":          true,
		"需要我加一个索引吗？":                                  true,
		"Want me to proceed?":                         false,
		"Want me to use Redis, or do you prefer SQL?": false,
		"Which bucket is it?":                         false,
		"I'm blocked until you log in.\n\nOne.\n\nWant me to write the docs meanwhile?": false,
	} {
		if a := firstAsk(eventsOf("user: Go. | final: "+message), RegexV2); a.Offer != want || !a.Open {
			t.Errorf("%q: offer %v, open %v", message, a.Offer, a.Open)
		}
	}
}

func TestWhileAClosingQuestionIsListed(t *testing.T) {
	checkClosing(t, map[string]string{
		"Merge it? | user: Yes.":                         "",
		"Merge it? | user":                               "",
		"Merge it? | steer: Yes.":                        "",
		"Merge it? | user: /asks | final: Shall I push?": "Merge it?",
		"Merge it? | notify | final: The build is done.": "Merge it?",
		"Merge it? | notify | final: Tag it?":            "Tag it? + Merge it?",
		"Shall I merge the branch? | notify | final: Still want me to merge the branch?": "Still want me to merge the branch?",
		"Merge it? | notify | final: Merge it?":                                          "Merge it?",
		"Ok. | user: On. | say: Shall I look? | tool | stop":                             "",
		"⚑ The key is old.\n\nRotate it?":                                                "",
		"Ok. | user: On. | say: Shall I push? | form: Push?":                             "",
		"Ok. | user: Discounts? | final: Which kind do you want?":                        "",
	})
}

func TestAClosingQuestionIsTheAssistantsAndOpen(t *testing.T) {
	session := &transcript.Session{Events: eventsOf("user: Go. | final: " + strings.Repeat("Built. ", 9) + "Shall I push?")}
	a := Find(session, RegexV2)[0]
	if a.ByUser || !a.Open || a.Status != Flagged || a.Rule != "closing_question" || a.Reason != "closing_question" || a.Pointer.Seq != 2 {
		t.Errorf("got %+v", a.State)
	}
	if found := Find(session, RegexV1); len(found) > 0 {
		t.Error("regex_v1 lists it")
	}
	transcript.Rewind(session.Events)
	if found := Find(session, RegexV2); len(found) > 0 {
		t.Error("it is listed though it was taken back")
	}
}
