package rules

import (
	"strings"
	"testing"

	"archie/internal/transcript"
)

// listing gives asks in short, with the context in brackets: "[Drop it.] Thoughts? + Why?".
func listing(script string, keep func(*Ask) bool) string {
	var got []string
	for _, a := range Find(&transcript.Session{Events: eventsOf(script)}, RegexV2) {
		switch {
		case !keep(&a):
		case a.Context.Event != nil:
			got = append(got, "["+a.Context.Text()+"] "+a.Question.Text())
		default:
			got = append(got, a.Question.Text())
		}
	}
	return strings.Join(got, " + ")
}

// checkQuestions takes scripts without their first "user: ", and the person's questions in each.
func checkQuestions(t *testing.T, cases map[string]string) {
	t.Helper()
	for script, want := range cases {
		if got := listing("user: "+script, func(a *Ask) bool { return a.ByUser }); got != want {
			t.Errorf("%.200q:\n got %.200s\nwant %.200s", script, got, want)
		}
	}
}

// padding is one sentence of exactly n bytes, which asks nothing.
func padding(n int) string { return strings.Repeat("x", n-1) + "." }

func TestQuestionsWithAMark(t *testing.T) {
	checkQuestions(t, map[string]string{
		"Fix it. Which port? Thanks.":                                  "Which port?",
		"ポートは？ホストは?教えて。":                                               "ポートは？ + ホストは?",
		"ما هو المنفذ؟ شكرا":                                           "ما هو المنفذ؟",
		"Hola. ¿Qué puerto usa? Gracias.":                              "¿Qué puerto usa?",
		"Is Redis vs. SQLite faster, e.g. on ARM?":                     "Is Redis vs. SQLite faster, e.g. on ARM?",
		"I would drop the cache. What do you think?":                   "[I would drop the cache.] What do you think?",
		"The build is red again.\n?":                                   "[The build is red again.] ?",
		"キャッシュを消したい。どう思う？":                                             "[キャッシュを消したい。] どう思う？",
		"Drop the cache. Which port?":                                  "Which port?",
		"Why does `a?.b` print \"Sure? No.\" here?":                    "Why does `a?.b` print \"Sure? No.\" here?",
		"Is it on example.com/docs?":                                   "Is it on example.com/docs?",
		"Open https://example.com/plan?id=3 and fix it.":               "",
		"Use (?i)colou?r and x ? y : z and name?: string.":             "",
		"Stop asking “Want me to go on?” all the time.":                "",
		"「続けますか？」と表示されます。":                                             "",
		"Use WHERE id = ? and VALUES (?, ?) and .*? here.":             "",
		"Change it to 'Ready to start?' and ship.":                     "",
		"Isn't it 'fast' and isn't it ours?":                           "Isn't it 'fast' and isn't it ours?",
		"Tidy up:\n?? notes.txt\n?? old/":                              "",
		"a.ts(3,4): error TS1: No x. Is it y?\nOk to go on? (y)\nWhy?": "Why?",
		"Why?\n```\nDid you mean foo?\n```":                            "Why?",
		"> Shall we cache it?\nYes.":                                   "",

		"? Pick a preset\n◇ Where to install?\n[2/4] What next?\nOverwrite? (Y/n)\nWhich?": "Which?",
		"12:00:01 start\nWho is there?\n12:00:02 end\n\nWhat is this log?":                 "What is this log?",
		"error: no such file. Does it exist?\n\nHow do I fix it?":                          "How do I fix it?",
		"Got this feedback:\n\nCould it be injected?\nWhy a map?\n\nIs that fair to say?":  "Is that fair to say?",
		"Build it.\n\n# Spec\nIs it fast?\n## Checks\n- [ ] Is it logged?\n\nHow long?":    "How long?",
		"Review it.\n\n## One\nBad.\n## Two\nWorse.\n## Three\n\nWant me to fix them?":     "",
		"Two things:\n1. Is it cached?\n2. Is it logged?":                                  "1. Is it cached? + 2. Is it logged?",
	})
}

func TestCodeAndItsLookalikes(t *testing.T) {
	checkQuestions(t, map[string]string{
		"Le build casse ? Contexte : mille clés.":    "Le build casse ?",
		"Il casse ? je précise le cas : mille clés.": "Il casse ?",
		"Use n ? Math.max(a) : 0 here.":              "",
		"Normal output?:\n\nretry 2 of 9":            "Normal output?:",
		"Normal?: `retry 2`":                         "Normal?: `retry 2`",
		"Use cart.empty? there.":                     "",
		"The cart is empty? Fill it.":                "The cart is empty?",
		"Needed?\n\n  return if cart.paid?\n  def admin?\n\tlet text = one two three read(path)?":     "Needed?",
		"Two more:\n  the same goes for the old main.go?\n  - main.go?\n  and tests?":                 "the same goes for the old main.go? + - main.go? + and tests?",
		"Needed?\nif cart.paid?\nraise unless valid?\nfetch().await?\nname: String?\nif so, main.go?": "Needed? + if so, main.go?",
		"Two:\n  a b c d e main.go?\n\n  a b c d e f main.go?\n\n\tcart.paid?":                        "a b c d e f main.go?",
		"Two:\nreturn cart.paid?\nnext if paid?\nnext steps?":                                         "next steps?",
		"Use n ? a b c : 0.\nRedis ? a b c d : 0.":                                                    "Redis ?",
		"'Ready?' it says.": "",
		"│ Go on?\n\n⠋ Go on?\n\n● Go on?\n\n● 続ける？\n\nif (a) b? c;\n\nwhile a? {": "● 続ける？",
		"  main.go?": "main.go?",
	})
}

func TestAFileCanFollowTheMark(t *testing.T) {
	checkQuestions(t, map[string]string{
		"Still used?@src/cart.go": "Still used?",
		"Still used?[Image #1]":   "Still used?",
		"Use items?[0] and a?.b.": "",
	})
}

func TestATablesCellsAskNothing(t *testing.T) {
	checkQuestions(t, map[string]string{
		"Plan\tYearly?\nTeam\tno\n\nSeeded?":            "Seeded?",
		"Plan |Yearly? |Seats\nTeam |no |10":            "",
		"Plan  Yearly?\nTeam  no":                       "",
		"Plan  Yearly?  Seats\nStarter  no  1\nSeeded?": "Seeded?",
		"Why?  Fix it.\nThen push.  Thanks":             "Why?",
		"1.\tWhy?\n2.\tFix it":                          "1.\tWhy?",
	})
}

func TestWordsAddedToAnError(t *testing.T) {
	checkQuestions(t, map[string]string{
		"Error: EACCES on save, why does that happen?":   "Error: EACCES on save, why does that happen?",
		"TypeError: x is null, 为什么？":                     "TypeError: x is null, 为什么？",
		"41\tretries = 3, not five?":                     "41\tretries = 3, not five?",
		"41\treturn cart.paid?":                          "",
		"Error: no such command. Did you mean build?":    "",
		"Error: no socket. Is the daemon running?":       "",
		"Error: no module. Perhaps a wrong name?":        "",
		"Error: bad state, what now?\nat run (a.js:1:2)": "",
		"$ make\nError: bad state, what now?\nFix it.":   "",
		"$ make\nError: bad state, what now?":            "Error: bad state, what now?",
		"zsh: no such file - why is that?":               "zsh: no such file - why is that?",
		"> It is slow, why is that?":                     "",
		"Error: no module. What am I missing?":           "What am I missing?",
		"Unknown command: /tset. Try /test?":             "",
	})
}

func TestLayoutThatIsTyped(t *testing.T) {
	const heads = "## A\n## B\n## C\nCached?\n" // 19 bytes, without line breaks
	checkQuestions(t, map[string]string{
		"1. **Tax**: rounded?\n2. **Mail**: queued?\n3. **Logs**: kept?": "1. **Tax**: rounded? + 2. **Mail**: queued? + 3. **Logs**: kept?",
		heads + padding(1200-19):                   "Cached?",
		heads + padding(1201-19):                   "",
		"## A\n## B\nCached?\n" + padding(2000):    "Cached?",
		"Tick these:\n- [x] Logged?\n|Why?|Speed|": "",
	})
}

func TestPastes(t *testing.T) {
	checkQuestions(t, map[string]string{
		"From Ann: \"\"\"Fine.\nCached?\"\"\"\nFair?":          "Fair?",
		"From Ann: \"A \"map\" is odd.\nCached? No.\"\nFair?":  "Fair?",
		"From Ann: \"\nCached?\n\"\nFair?":                     "Fair?",
		"A 27\" screen.\nBigger? Take 32\" then.":              "Bigger?",
		"It says:\nno module\nA fix?":                          "A fix?",
		"It says:\nNo module.\nCan I fix it?":                  "Can I fix it?",
		"She wrote:\nCached?\nLogged?":                         "",
		"She wrote:\nsome points\n- Logged?":                   "",
		"Things that users may ask:\nFree?\nFast?\n\nCovered?": "Covered?",
		"Add this survey:\n\n1. Age?\n2. Town?":                "",
		"I have to ask:\nFree?\nFast?":                         "Free? + Fast?",
	})
}

func TestTheMiddleOfALongPromptIsPasted(t *testing.T) {
	around := func(before, after int) string { return padding(before) + "\nCached?\n" + padding(after) }
	checkQuestions(t, map[string]string{
		around(2000, 1993): "Cached?",
		around(2000, 1994): "",
		around(599, 4000):  "Cached?",
		around(600, 4000):  "",
		around(4000, 599):  "Cached?",
		around(4000, 600):  "",
		"```\n" + around(2000, 2000) + "\n```\nLogged?\n```\n" + padding(2000) + "\n```": "Logged?",
	})
	for size, want := range map[int]int{199: 30, 200: 6} {
		prompt := strings.Repeat(strings.Repeat("x", size-1)+"?\n", 30)
		if got := len(Find(&transcript.Session{Events: eventsOf("user: " + prompt)}, RegexV2)); got != want {
			t.Errorf("30 questions of %d bytes gave %d, want %d", size, got, want)
		}
	}
}

func TestQuestionsWithNoMark(t *testing.T) {
	const why = " why is it slow. "
	checkQuestions(t, map[string]string{
		"Push it. why is it slow\nWhich port?":   "why is it slow + Which port?",
		"The build is red. explain":              "[The build is red.] explain",
		"1. is redis needed\n2 does seem better": "1. is redis needed",
		"Which port? Explain.":                   "Which port?",
		"Rename it to `why is it slow`":          "",
		"> why is it slow\nFix that.":            "",
		"## How it fails\n# Why now\n**Why this matters**\nWhat changed:\nWhy: it is slow.": "",
		"What is wrong here:":                      "What is wrong here:",
		padding(698) + why + padding(2000):         "why is it slow.",
		padding(699) + why + padding(2000):         "",
		padding(2000) + why + padding(698):         "why is it slow.",
		padding(2000) + why + padding(699):         "",
		strings.Repeat("x", 988) + " why is that":  strings.Repeat("x", 988) + " why is that",
		strings.Repeat("x", 1000) + " why is that": "",
	})
}

func TestAnOutlineAsksNothing(t *testing.T) {
	brief := "## Task\n- Read it.\n- Fix it.\n" + padding(500) + "\n"
	checkQuestions(t, map[string]string{
		"Draft the notes. Cover:\n1. What is new\n2. Why it moved\n3. How do I migrate": "",
		"write a guide:\n- how it starts\n- explain the flags":                          "",
		"The summary has:\nWhat was done\nWhy it matters":                               "",
		"写一份文档，包括：\n1. 如何安装\n2. 为什么这样设计":                                                "",
		"Why you should upgrade soon: it is safer.":                                     "",
		"What you should do: rotate the keys.":                                          "",
		"What to do next: rotate the keys.":                                             "",
		"A few things:\n1. why is it slow\n2. fix the test":                             "1. why is it slow",
		"Two questions:\n1. Why is it slow\n2. How to test it":                          "1. Why is it slow + 2. How to test it",
		"One more thing:\nWhy is it slow":                                               "Why is it slow",
		"Why does it say: no such file":                                                 "Why does it say: no such file",
		brief + "Explain each change.":                                                  "",
		brief + "explain the cache":                                                     "explain the cache",
		brief + "Is the cache shared":                                                   "Is the cache shared",
	})
}

func TestAPastedPromptAsksNothing(t *testing.T) {
	checkQuestions(t, map[string]string{
		"Improve it.\n\nYou are a travel agent. Where do they want to go?\nExplain each fare.":  "",
		"Shorten this: You are a support agent. What is wrong? Explain the refund.":             "",
		"Here is my system prompt:\nBe brief. Are they angry?\nWhat do they need?\n\nToo long?": "Too long?",
		"You are a code reviewer. Look at:\n- Is the input checked?\nExplain each finding.":     "",
		"You are a code reviewer. My questions:\n- Is the input checked?":                       "- Is the input checked?",
		"You are a Go expert. Why does it leak?":                                                "Why does it leak?",
		"Hm.\nYou are the one who broke it. Why?":                                               "[You are the one who broke it.] Why?",
		"Fix the bot:\nUser: Is it free?\nAssistant: I cannot say.":                             "",
		"⏺ I added the index.\n\n  Should the old one go?\n\n  Tests pass.\n\nIs that true?":    "Is that true?",
		"$ make\n\n  Why did it stop?":                                                          "Why did it stop?",
		"Reword it.\n### Is it free?\nIt is.":                                                   "",
	})
}

func TestASuggestionAsksWhereTheAssistantOnlyTalks(t *testing.T) {
	checkQuestions(t, map[string]string{
		"could we use a queue | final: A queue would do.":    "could we use a queue",
		"could we use a queue | tool | final: I added one.":  "",
		"could we use a queue | say: I will add one. | tool": "",
	})
}

func TestAYesShowsAQuestion(t *testing.T) {
	checkQuestions(t, map[string]string{
		"so it is cached | tool | say: Yes, for an hour.":             "so it is cached",
		"so it is cached | say: Let me add a test. | say: Yes, done.": "",
		"so it is cached | user: Go on. | say: Yes, for an hour.":     "",
		"It is cached. Add a lock. | say: Yes, adding one.":           "",
		"Safe? It is cached | say: Yes, it is safe.":                  "Safe?",
		"it is " + padding(154) + " | say: Yes.":                      "it is " + padding(154),
		"it is " + padding(155) + " | say: Yes.":                      "",
	})
}

func TestQuotedQuestions(t *testing.T) {
	const asked = "Plan it. | say: 1. **Expiry** — should old carts be deleted after a week? Keep the old logs? Keep the old log? What do you think about it? | "
	checkQuestions(t, map[string]string{
		asked + "user: Keep the old logs?\nNo. Is it big?":                                                  "Is it big?",
		asked + "user: Wait. | say: Waiting. | user: - keep the old logs? yes":                              "",
		asked + "user: Keep the old logs?":                                                                  "Keep the old logs?",
		asked + "user: Keep the old log? Yes.":                                                              "Keep the old log?",
		asked + "user: should old carts be deleted after a week? yes":                                       "",
		asked + "user: old carts be deleted after a week? yes":                                              "old carts be deleted after a week?",
		asked + "user: Drop it. What do you think about it?":                                                "[Drop it.] What do you think about it?",
		"Go. | form: Which mail format? | user: Which mail format? HTML.":                                   "",
		"Hm. Keep the old logs? | say: Keep the old logs? No.":                                              "Keep the old logs?",
		"Keep the old logs? | say: ## Keep the old logs?\nNo. | user: Again. Keep the old logs?":            "Keep the old logs? + Keep the old logs?",
		"Read ```\nGood.\nIs the map needed here?\n``` | say: Read. | user: Good.\nIs the map needed here?": "",
	})
}

func TestOnlyTheLastSixteenQuestionsThatEndAlikeAreCompared(t *testing.T) {
	const first = "Should we drop the orders table now?"
	after := func(n int) string {
		return "Go. | say: " + first + strings.Repeat(" Or copy the orders table now?", n) + " | user: " + first + " No."
	}
	checkQuestions(t, map[string]string{after(15): "", after(16): first})
}

func TestAPasteSentAgain(t *testing.T) {
	const one, both = "Is the map needed here?", "Is the map needed here? + Is the map needed here?"
	paste := func(before, after int) string { return padding(before-1) + " " + one + " " + padding(after-1) }
	checkQuestions(t, map[string]string{
		paste(300, 300) + " | say: Read. | user: " + paste(300, 300): one,
		paste(300, 300) + " | stop | user: " + paste(300, 300):       both,
		paste(299, 300) + " | say: Read. | user: " + paste(299, 300): both,
		paste(300, 299) + " | say: Read. | user: " + paste(300, 299): both,
	})
}

func TestAMessageGivesAThousandAsksAtMost(t *testing.T) {
	for _, method := range []Method{RegexV1, RegexV2} {
		for kind, one := range map[string]string{"user: ": "a? ", "say: ": "⚑ a\n"} {
			for _, n := range []int{1000, 1001} {
				found := Find(&transcript.Session{Events: eventsOf(kind + strings.Repeat(one, n))}, method)
				if len(found) != 1000 || found[998].Capped || found[999].Capped != (n > 1000) {
					t.Errorf("%s: %d of %q gave %d asks, or the wrong one is marked", method, n, one, len(found))
				}
			}
		}
	}
}
