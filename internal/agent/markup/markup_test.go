package markup

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"archie/internal/seeded"
)

func TestUnwrap(t *testing.T) {
	const same = "="
	for message, want := range map[string]string{
		"<editor_state>a ? b</editor_state>\nWhy?":                                  "Why?",
		"<hook_context a=\"1\">Sure?</hook_context>Why?<reminder>Done?</reminder>":  "Why?",
		"<currentDatetime>noon</currentDatetime><userRequest>Why?</userRequest>":    "Why?",
		"<chat-request>Why?<system-reminder>Sure?</system-reminder></chat-request>": "Why?",
		"<ide-envelope><tabs>a?</tabs><user_query>Why?</user_query></ide-envelope>": "Why?",
		"<voice-note seconds=\"4\">Why?</voice-note>":                               "Why?",
		"<system-reminder>Is the list done?</system-reminder>":                      "",
		"<watcher><watcher_id>7</watcher_id><prompt>Is it up?</prompt></watcher>":   "",
		"<agent-message from=\"tester\">May I start?</agent-message>":               "",
		"[SYSTEM DIRECTIVE: go on]\nAre you done?":                                  "",
		"Are you done?\n<!-- PLUGIN_INTERNAL_INITIATOR -->":                         "",
		"<build-log>Retry?</build-log>\nWhy?":                                       same,
		"<instructions>Why is it slow?</instructions>":                              same,
		"<div><p>Hello</p></div> is not centred. Why?":                              same,
		"<system-reminder> shows in my log. Why?":                                   same,
		"Is `<ide_selection>a</ide_selection>` sent as well?":                       same,
	} {
		if want == same {
			want = message
		}
		if got := Unwrap(message); got != want {
			t.Errorf("%q gave %q, want %q", message, got, want)
		}
	}
}

func TestAttached(t *testing.T) {
	for prompt, want := range map[string]string{
		"<build-log>Retry?</build-log>\nWhy?":       "<build-log>Retry?</build-log>",
		"Why? <source ref=\"a.go\">b ? c</source>":  "<source ref=\"a.go\">b ? c</source>",
		"[Image #2] Why?":                           "[Image #2]",
		"<my-goal>A</my-goal><my-ask>Why?</my-ask>": "",
		"<goal>Why?</goal> Thanks.":                 "",
	} {
		got := ""
		for _, span := range Attached(prompt) {
			got += prompt[span.Start:span.End]
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", prompt, got, want)
		}
	}
}

func TestWithoutReasoning(t *testing.T) {
	for reply, want := range map[string]string{
		"\n<think>Is it 80?</think>\n\nPort 3000.": "Port 3000.",
		"<thinking>\nIs it 80? Or":                 "",
		"Is it 80?\n</think>\nPort 3000.":          "Port 3000.",
		"<think> opens the model's reasoning.":     "<think> opens the model's reasoning.",
		"It ends so:\n```\n</think>\n```":          "It ends so:\n```\n</think>\n```",
	} {
		if got := WithoutReasoning(reply); got != want {
			t.Errorf("%q gave %q, want %q", reply, got, want)
		}
	}
}

func TestWordsOutsideEveryElementAreKept(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"<a-b>c</a-b>", "<ide_x y>?</ide_x>", "<user_query>é</user_query>", "<p></p>", "</>", "<", ">", "<a", " ", "\n",
	}))
	seeded.Check(t, func(t *rapid.T) {
		before := strings.Join(pieces.Draw(t, "before"), "")
		message := before + "\nWhy?\n" + strings.Join(pieces.Draw(t, "after"), "")
		if typed := Unwrap(message); !strings.Contains(typed, "Why?") {
			t.Fatalf("%q gave %q", message, typed)
		}
		for _, span := range Attached(message) {
			if strings.Contains(message[span.Start:span.End], "Why?") {
				t.Fatalf("%q is attached in %q", message[span.Start:span.End], message)
			}
		}
	})
}
