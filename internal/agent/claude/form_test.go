package claude

import (
	"testing"

	"archie/internal/rules"
)

// resulted is the result of the call in form, with the given members in its toolUseResult.
func resulted(members string) string {
	const questions = `"questions":[{"question":"Which?","options":[{"label":"Red"},{"label":"Blue"}]}]`
	return userWith(`[{"type":"tool_result","tool_use_id":"t1"}]`, `"toolUseResult":{`+questions+","+members+"}")
}

func TestWhatIsTypedOnAForm(t *testing.T) {
	noted := func(answer string) string {
		return resulted(`"answers":{"Which?":"` + answer + `"},"annotations":{"Which?":{"notes":"Is it dark?"}}`)
	}
	invalid := userWith(`[{"type":"tool_result","tool_use_id":"t1","is_error":true,"content":"<tool_use_error>InputValidationError: no"}]`)
	checkEvents(t, []eventCase{
		{"a note on an option", "1 form Which? | 2 choice+free Red\n\nIs it dark?", script(form, noted("Red"))},
		{"a note alone", "1 form Which? | 2 choice+free Is it dark?", script(form, noted("(notes only)"))},
		{"a note that repeats the answer", "1 form Which? | 2 choice+free Is it dark?", script(form, noted("Is it dark?"))},
		{"a preview is no note", "1 form Which? | 2 choice Red", script(form, resulted(`"answers":{"Which?":"Red"},"annotations":{"Which?":{"preview":"A?"}}`))},
		{"a response", "1 form Which? | 2 choice+free Why?", script(form, resulted(`"answers":{},"response":"Why?"`))},
		{"a response with no answers", "1 form Which? | 2 choice+free Why?", script(form, resulted(`"response":"Why?"`))},
		{"a response beside an answer", "1 form Which? | 2 choice Red | 2 steer Why?", script(form, resulted(`"answers":{"Which?":"Red"},"response":"Why?"`))},
		{"a call that failed", "1 call t1/Which?", script(form, invalid)},
	})
}

func TestASkippedFormIsNotOpen(t *testing.T) {
	for result, open := range map[string]bool{`"answers":{}`: false, `"answers":{},"afkTimeoutMs":60000`: true} {
		asks := rules.Find(read(t, script("user: Paint it.", form, resulted(result))), rules.Default)
		if len(asks) != 1 || asks[0].Open != open || asks[0].Status != rules.Flagged {
			t.Errorf("%s gave %+v", result, asks)
		}
	}
}

func TestWhatIsTypedOnAPlan(t *testing.T) {
	const plan = "Implement the following plan:\n\nWhy so?\nUser feedback on this plan: none yet\n\nFor more, read the full transcript at: /a.jsonl"
	const feedback = "\n\nUser feedback on this plan: Is it safe?"
	checkEvents(t, []eventCase{
		{"nothing", "1 prompt", script(user(plan))},
		{"feedback", "1 prompt Is it safe?", script(user(plan + feedback))},
		{"feedback in a marked record", "1 prompt Is it safe?", script(user(plan+feedback, `"origin":{"kind":"auto-continuation"}`))},
	})
}
