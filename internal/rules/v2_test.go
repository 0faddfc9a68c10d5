package rules

import (
	"testing"

	"archie/internal/transcript"
)

const finding = "The config is read once, when the server starts, and kept in memory from then on. " +
	"Nothing watches the file, and no signal makes the server read it again, so a change needs a restart. " +
	"The worker processes inherit the copy that their parent read, and never open the file themselves."

func TestChoosingTheMessage(t *testing.T) {
	const early = "The config is read once, when the server starts, and kept in memory from then on."
	checkOutcomes(t, RegexV2, []outcomeCase{
		{"a short closing reply", "user: Which port? | say: Let me check the config file for you. | tool | say: Port 3000.", "4 Port 3000."},
		{"narration in any language", "user: Milyen port? | say: Megnézem a beállításokat a szerver fájljában. | tool | say: 3000.", "4 3000."},
		{"the format's own marks", "user: Which port? | pre: Reading server.js. | final: Port 3000. | tool | say: Saved.", "3 Port 3000."},
		{"information comes early", "user: When is the config read? | say: " + finding + " Let me fix that. | tool | say: Done.", "2 " + early},
		{"a request at the close", "user: Can you reload the config? | say: " + finding + " Let me fix that. | tool | say: Done.", "4 Done."},
		{"asking to be told", "user: Can you explain the config? | say: " + finding + " Let me fix that. | tool | say: Done.", "2 " + early},
		{"a verdict", "user: Is it cached? | say: No, each request reads the whole file again. Let me add a cache. | tool | say: Done.", "2 No, each request reads the whole file again."},
		{"replies to notifications trail", "user: Which port? | say: Port 3000. | notify | say: " + finding, "2 Port 3000."},
		{"mid-turn", "user: Run the tests. | tool | steer: Which database? | say: Let me look. | tool | say: SQLite.", "6 SQLite."},
		{"a closing that starts like a note", "user: Which framework? | say: Next.js 14.", "2 Next.js 14."},
		{"a verdict before the cut", "user: Can we share the repo? | say: Yes, both fit in one. Let me set it up. | tool | stop", "2 Yes, both fit in one."},
	})
}

func TestHonestStatuses(t *testing.T) {
	checkOutcomes(t, RegexV2, []outcomeCase{
		{"silence", "user: Which port?", "1 no_reply_yet no_reply"},
		{"narration", "user: Which port? | say: Good question. Let me look at how the server is configured. | tool", "1 no_reply_yet only_narration"},
		{"a call still being written", "user: Which port? | say: The server file:", "1 no_reply_yet only_narration"},
		{"holding", "user: Which port? | final: One moment.", "1 no_reply_yet only_narration"},
		{"a promise", "user: Do they pass? | tool: t | final: The tests are running; I'll report back.", "1 no_reply_yet only_narration"},
		{"interrupted", "user: Why is it slow? | say: Let me time it. | tool | stop", "1 no_reply_yet interrupted"},
		{"cut off mid-sentence", "user: How long? | partial: A cookie lasts until | stop", "1 no_reply_yet interrupted"},
		{"an error", "user: Which port? | error", "1 no_reply_yet error"},
		{"an error, and then a reply", "user: Which port? | error | say: 3000.", "3 3000."},
		{"handed back", "user: Discounts? | say: **Which kind do you want?** There are two.", "2 flagged_back_to_user handed_back"},
		{"handed back in Japanese", "user: 割引は？ | say: どの種類ですか？二つあります。", "2 flagged_back_to_user handed_back"},
		{"left out", "user: What is the tax rate? Where are orders stored? | say: The tax rate is 20%.", "2 The tax rate is 20%. | 1 no_reply_yet left_out"},
		{"answered in other words", "user: What is the tax rate? Where are orders stored? | say: Tax is 20%. In SQLite.", "2 Tax is 20%. | 2 Tax is 20%."},
		{"left out mid-turn", "user: Run the tests. | tool | steer: Which database stores orders? | say: All 12 tests pass.", "3 no_reply_yet left_out"},
	})
}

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

func TestLateAnswers(t *testing.T) {
	checkOutcomes(t, RegexV2, []outcomeCase{
		{"the next turn ends the scan", "user: Which port? | user: Go on. | say: 3000.", "1 no_reply_yet no_reply"},
		{"queued back to back", "queued: Is shipping free? | queued: Are prices in euros? | say: Shipping costs 5.\n\nYes, prices are in euros.", "3 Yes, prices are in euros. | 3 Shipping costs 5."},
		{"queued behind other work", "user: Which port? | tool | queued: Which host? | say: localhost.", "4 localhost. | 1 no_reply_yet no_reply"},
		{"a background task", "user: Do they pass? | tool: t | final: I'll report back. | user: Port? | say: 3000. | notify: t | say: They pass.", "5 3000. | 7 They pass."},
		{"in any language", "user: Átmennek? | tool: t | final: Futnak. | user: Jó. | notify: t | say: Igen, mind a tizenkettő átment.", "6 Igen, mind a tizenkettő átment."},
		{"another task's notification", "user: Do they pass? | tool: t | final: I'll report back. | user: Fine. | notify: u | say: The build is done.", "1 no_reply_yet only_narration"},
		{"answered before the task ends", "user: Is it up? | tool: t | final: Yes, on port 3000. | user: Fine. | notify: t | say: The server has exited now.", "3 Yes, on port 3000."},
	})
}

func TestForms(t *testing.T) {
	checkOutcomes(t, RegexV2, []outcomeCase{
		{"chosen", "user: How do we pay? | form: Which method? | choice: Cards | say: Use a hosted page.", "3 Cards | 4 Use a hosted page."},
		{"left open", "user: Can you add a switch? | say: That depends. | form: Which default? | stop", "3 flagged_back_to_user question_form | 3 flagged_back_to_user question_form"},
		{"a question in return", "user: Add mail. | form: Which format? | free: What is the difference? | say: HTML shows a logo.", "4 HTML shows a logo. | 3 What is the difference?"},
	})
}

func TestWhereTheExcerptStarts(t *testing.T) {
	checkOutcomes(t, RegexV2, []outcomeCase{
		{"past manners", "user: Which port? | say: Good question. It is 3000.", "2 It is 3000."},
		{"past a clause of manners", "user: Which port? | say: That's a fair point — it is 3000.", "2 it is 3000."},
		{"past Japanese manners", "user: ポートは？ | say: いい質問ですね！3000番です。", "2 3000番です。"},
		{"past narration", "user: Which port? | say: Now I have the full picture.\n\n---\n\nIt is 3000.", "2 It is 3000."},
		{"not past a statement", "user: Why so slow? | say: Good tests are slow.", "2 Good tests are slow."},
		{"own paragraphs", "user: What is the tax rate? Where are orders stored? | say: Tax is 20%.\n\nOrders are stored in SQLite.", "2 Tax is 20%. | 2 Orders are stored in SQLite."},
		{"out of order", "user: What is the tax rate? Where are orders stored? | say: Orders are stored in SQLite.\n\nThe tax rate is 20%.", "2 The tax rate is 20%. | 2 Orders are stored in SQLite."},
		{"by number", "user: 1. Rename it.\n2. Is that safe? | say: 1. Renamed.\n2. Nothing else calls it.", "2 2. Nothing else calls it."},
		{"by name", "user: Push it. Is it cached? | say: Pushed to main.\n\nTo your question: never.", "2 To your question: never."},
		{"advice", "user: Which is better? | say: Redis is fast.\n\nCookies are simple.\n\nMy recommendation: cookies.", "2 My recommendation: cookies."},
		{"never a closing offer", "user: Why? What about logging? | say: It was never written.\n\nWant me to add logging? | user: No.", "2 It was never written. | 2 It was never written."},
	})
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
