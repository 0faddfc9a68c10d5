package main

import (
	"path/filepath"
	"slices"

	"archie/internal/prose"
	"archie/internal/rules"
)

// example is a labelled question that the rules found.
type example struct {
	label
	*rules.Trial
	session session
	corpus  string

	messages choice   // among those that could answer
	passages []choice // within each that does
}

// plantings is how many copies of each session get planted questions.
const plantings = 3

// examplesOf returns the real questions of some sessions, and planted ones.
func examplesOf(sessions []session, folder string) (examples []*example) {
	for _, s := range sessions {
		examples = append(examples, s.examples()...)
		for seed := range uint64(plantings) {
			examples = append(examples, s.planted(seed).examples()...)
		}
	}
	for _, e := range examples {
		e.corpus = filepath.Base(folder)
	}
	return examples
}

// examples pairs each label with at most one question: those with the same text first.
func (s session) examples() (examples []*example) {
	if len(s.labels) == 0 {
		return nil
	}
	trials, paired := rules.Trials(s.Session), map[int]bool{}
	for _, exactly := range []bool{true, false} {
		for n, l := range s.labels {
			at := slices.IndexFunc(trials, func(t *rules.Trial) bool {
				return !paired[n] && slices.Contains(l.Lines, t.Question.Event.Seq) && same(l.Question, t.Question.Text(), exactly)
			})
			if at >= 0 {
				examples, paired[n] = append(examples, s.example(l, trials[at])), true
				trials = slices.Delete(trials, at, at+1)
			}
		}
	}
	// Whether the reply to a second sending answers the first is a matter of convention, and corpora differ on it.
	return slices.DeleteFunc(examples, func(e *example) bool { return e.Status == "none" && e.SentAgain() })
}

func (s session) example(l label, t *rules.Trial) *example {
	e := &example{label: l, Trial: t, session: s, messages: choice{worth: 1}}
	if len(l.Answers) == 0 {
		return e
	}
	for n, message := range t.Messages() {
		holds := l.holds(message.Reply.Event.Seq)
		e.messages.add(message.Strengths, holds)
		if !holds || !l.answered() {
			continue
		}
		var within choice
		for _, passage := range t.Passages(n) {
			within.add(passage.Strengths, e.shownBy(passage.Reply))
		}
		e.passages = append(e.passages, within)
	}
	for i := range e.passages {
		e.passages[i].worth = 1 / float64(len(e.passages))
	}
	return e
}

// excerptOf returns what a list would show of an answer.
func excerptOf(answer rules.Quote) string {
	const length, window = 200, 1600
	head := prose.Head(answer.Text(), window)
	return prose.Excerpt(head, length, len(head) < len(answer.Text()))
}

func authorsOf(examples []*example) (authors []string) {
	for _, e := range examples {
		authors = append(authors, e.session.author)
	}
	slices.Sort(authors)
	return slices.Compact(authors)
}
