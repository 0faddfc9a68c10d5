package main

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"archie/internal/transcript"
)

// Only one real question in 200 is passed over, which is too few to learn from. So some are
// planted: a real question is added to an earlier turn of its own session, and the reply
// stays as it was. It is in the same person's words and on the same project, as a real one would be.

const (
	turnsApart = 5    // a question from a nearer turn may well be answered
	steerShare = 0.05 // how many are typed mid-turn
)

// planted returns a copy of a session whose only labels are for planted questions, one to a turn at most.
func (s session) planted(seed uint64) session {
	name := fnv.New64a()
	_, _ = name.Write([]byte(s.ID)) // a hash cannot fail
	random := rand.New(rand.NewPCG(seed, name.Sum64()))

	questions := slices.DeleteFunc(slices.Clone(s.labels), func(l label) bool { return !l.portable() })
	random.Shuffle(len(questions), func(i, j int) { questions[i], questions[j] = questions[j], questions[i] })
	turns := s.Turns()
	copied := session{Session: new(*s.Session), author: s.author}
	for _, n := range random.Perm(max(0, len(turns)-turnsApart)) {
		far := slices.IndexFunc(questions, func(l label) bool { return l.Lines[0] >= turns[n+turnsApart].Events[0].Seq })
		if far < 0 || !takesQuestion(&turns[n]) {
			continue
		}
		question := questions[far].Question
		questions = slices.Delete(questions, far, far+1)
		seq := plant(&turns[n], question, random)
		copied.labels = append(copied.labels, label{Lines: []int{seq}, Question: question, Status: "skipped", planted: true})
	}
	copied.Events = nil
	for _, t := range turns {
		copied.Events = append(copied.Events, t.Events...)
	}
	return copied
}

// portable reports whether a question asks for information, and says enough to stand in another turn.
func (l label) portable() bool {
	return l.Kind == "info" && len(l.Question) >= 30 && len(l.Question) <= 200 &&
		strings.ContainsAny(l.Question, "?？") && !strings.ContainsAny(l.Question, "\n`")
}

// takesQuestion reports whether a turn has a typed prompt of its own, and ends on a reply.
func takesQuestion(t *transcript.Turn) bool {
	prompt := t.Events[0].Text
	typed := len(prompt) >= 20 && len(prompt) <= 600 && prompt[0] != '/' && len(t.Events[0].Pasted) == 0
	endsOnReply := t.End == transcript.Done && t.Events[len(t.Events)-1].Kind == transcript.Reply
	return slices.Equal(t.Prompts, []int{0}) && typed && endsOnReply
}

// plant puts a question into a copy of a turn's events: before or after the prompt's words, or mid-turn. It returns the seq.
func plant(t *transcript.Turn, question string, random *rand.Rand) int {
	t.Events = slices.Clone(t.Events)
	prompt := &t.Events[0]
	call := slices.IndexFunc(t.Events, func(e transcript.Event) bool { return e.Kind == transcript.ToolCall })
	switch draw := random.Float64(); {
	case draw < steerShare && call > 0:
		t.Events = slices.Insert(t.Events, call+1, transcript.Event{Kind: transcript.Steer, Seq: t.Events[call].Seq, Text: question})
		return t.Events[call].Seq
	case draw < 0.5:
		prompt.Text = question + "\n" + prompt.Text
	default:
		prompt.Text += "\n" + question
	}
	return prompt.Seq
}
