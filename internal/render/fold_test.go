package render

import (
	"strings"
	"testing"

	"archie"
)

func TestFolded(t *testing.T) {
	answered := func(seq int, question, excerpt string) archie.Ask {
		return archie.Ask{Sequence: seq, AskedBy: archie.User, Status: archie.Answered, Question: question, AnswerExcerpt: excerpt}
	}
	draft := func(seq int, question string) archie.Ask {
		return archie.Ask{Sequence: seq, AskedBy: archie.User, Status: archie.NoReply, Question: question, Rewound: true}
	}
	open := func(question string) archie.Ask {
		return archie.Ask{Status: archie.Flagged, Question: question, Open: true}
	}
	unsure := answered(1, "Why?", "So.")
	unsure.Unsure = true
	for want, list := range map[string][]archie.Ask{
		"Is it on? Why? (unsure)":          {answered(1, "Is it on?", "So."), unsure},
		"Is it on?|Why?":                   {answered(1, "Is it on?", "Yes."), answered(1, "Why?", "So.")},
		"Why?|Why?":                        {answered(3, "Why?", "So."), answered(1, "Why?", "So.")},
		"Merge?|Tag?":                      {open("Merge?"), open("Tag?")},
		"Where are the old orders kept?":   {answered(3, "Where are the old orders kept?", "Here."), draft(2, "Where are the orders kept?"), draft(1, "Where are orders?")},
		"Is the cache on?|Who sends mail?": {answered(3, "Is the cache on?", "Yes."), draft(1, "Who sends mail?")},
	} {
		var got []string
		for _, group := range Folded(pointersTo(list)) {
			got = append(got, group.Joined().Question+map[bool]string{true: " (unsure)"}[group.Unsure])
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDoubtShowsInEveryList(t *testing.T) {
	ask := archie.Ask{Status: archie.Answered, Question: "Why?", AnswerExcerpt: "So.", Unsure: true}
	asks, found := &archie.Asks{Asks: []archie.Ask{ask}}, &archie.Recall{Matches: []archie.Ask{ask}}
	overview := &archie.Snapshot{Asks: asks.Asks, Counts: archie.Counts{TotalQuestions: 1, Answered: 1}}
	for _, text := range []string{
		Screen{}.Asks(asks), Screen{Width: 80}.Asks(asks), Screen{}.Recall(found), Compact{}.Asks(asks), Compact{}.Recall(found),
		Notes{}.Overview(overview), Notes{}.Matches(found, ""), Handover(&archie.Handover{Answers: asks.Asks}, UsualHandover),
	} {
		if !strings.Contains(text, "unsure") {
			t.Errorf("no mark in:\n%s", text)
		}
	}
	ask.RunnerUp = &archie.Quote{Pointer: archie.Pointer{Sequence: 77}, Excerpt: "Or so."}
	shown := &archie.Show{Receipt: archie.Receipt{Handle: "abcd"}, Asks: []archie.Ask{ask}}
	for _, text := range []string{Screen{}.Show(shown), Screen{}.ShowAsMarkdown(shown), Compact{}.Show(shown), Notes{}.Message(shown)} {
		if !strings.Contains(text, "77") || !strings.Contains(text, "Or so.") {
			t.Errorf("no runner-up in:\n%s", text)
		}
	}
}
