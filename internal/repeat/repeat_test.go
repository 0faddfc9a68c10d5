package repeat

import (
	"testing"

	"archie/internal/rules"
	"archie/internal/transcript"
)

func TestRepeats(t *testing.T) {
	const port = "Which port does the shop listen on?"
	for _, c := range []struct {
		earlier, prompt string
		repeat          bool
	}{
		{port, port, true},
		{port, "which port does the shop listen on", true},
		{port, "Sorry. Remind me, what port is the shop listening on again?", true},
		{port, "Quick question - which **port** does the shop listen on?!", true},
		{"What's a slug?", "What is a slug?", true},
		{"ポートは何番ですか？", "ポートは何番ですか?", true},
		{port + " Where is the log kept?", "Where is the log kept? " + port, true},
		{"Can you help me understand the cache?", "Can you help me understand the cache?", true},

		{port, "Which port does the admin listen on?", false},
		{port, "Which port does the shop not listen on?", false},
		{port, "Restart the shop. " + port, false},
		{port, port + " And why?", false},
		{port, port + "\n```\nlisten(80)\n```", false},
		{"Is Go faster than Rust?", "Is Rust faster than Go?", false},
		{"Is the parser in C++?", "Is the parser in C#?", false},
		{"Does the shop use http?", "Does the shop use https?", false},
		{"What does git branch -d do?", "What does git branch -D do?", false},
		{"What does offset 5 mean?", "What does offset -5 mean?", false},
		{"What type has ptr?", "What type has *ptr?", false},
		{"Why is x - y negative?", "Why is x * y negative?", false},
		{"Why is x - y negative?", "Why is x y negative?", false},
		{"What does i-- return?", "What does i return?", false},
		{"What type is char*?", "What type is char?", false},
		{"What does the plan cost?", "What does plan A cost?", false},
		{"Why is b + c negative?", "Why is a + b + c negative?", false},
		{"What ends a block?", "What ends a `do` block?", false},
		{"The shop uses Redis?", "The shop uses Redis.", false},
	} {
		if got := repeats(c.earlier, c.prompt); got != c.repeat {
			t.Errorf("%q after %q: a repeat is %t, want %t", c.prompt, c.earlier, got, c.repeat)
		}
	}
}

func TestSomeQuestionsAreNeverRepeats(t *testing.T) {
	for _, question := range []string{
		"Can you run the tests?", "Could we ship it?", "Does it pass now?", "Is CI green?", "What's left?",
		"Do the integration tests of the checkout pass on the staging server now?",
		"Does the build work?", "Is the server up?", "Did the migration run?", "Which branch am I on?",
		"Why is that?", "What does this error mean?", "Thoughts?", "Update?", "?",
	} {
		if repeats(question, question) {
			t.Errorf("%q was taken for a repeat", question)
		}
	}
}

func TestARepeatPointsToTheNewestAnswer(t *testing.T) {
	const asked = "Which port is used?"
	if got := Of(&transcript.Event{Text: asked}).In(sessionOf(asked, "Port 80.", asked, "Port 3000.", asked)).Reply.Text(); got != "Port 3000." {
		t.Errorf("got %q", got)
	}
}

func TestAnUnsureAnswerIsNotPointedTo(t *testing.T) {
	const asked = "How long are avatars of banned members kept?"
	session := sessionOf(asked, "", "On staging.", "Avatars are kept for a week.")
	session.Events[1].Kind = transcript.Interrupt
	if a := rules.Find(session, rules.Default)[0]; a.Status != rules.Answered || !a.Unsure {
		t.Fatalf("the question is %s, and unsure is %t", a.Status, a.Unsure)
	}
	if a := Of(&transcript.Event{Text: asked}).In(session); a != nil {
		t.Errorf("got %q", a.Reply.Text())
	}
}

func repeats(earlier, prompt string) bool {
	return Of(&transcript.Event{Text: prompt}).In(sessionOf(earlier, "Yes. The log is kept in /var, and the shop listens on port 80.")) != nil
}

// sessionOf takes prompts and replies in turn.
func sessionOf(texts ...string) *transcript.Session {
	var s transcript.Session
	for i, text := range texts {
		s.Events = append(s.Events, transcript.Event{Seq: i + 1, Text: text, Kind: [...]transcript.Kind{transcript.Prompt, transcript.Reply}[i%2]})
	}
	return &s
}
