package report

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"archie/internal/digest"
	"archie/internal/prose"
	"archie/internal/rules"
)

// Answer is an ask with its whole messages.
type Answer struct {
	*Ask
	Messages []Passage // in order
}

// Passage is a message as part of an Answer.
type Passage struct {
	Message
	Skipped int  // how many messages lie between it and the one before
	Pointed bool // the ask's pointer is to this one
	Start   int  // where in a Pointed text the answer starts; without an answer, the question
}

// Answer gives an ask its messages, and to one with no reply what came instead. A context
// above 0 adds the question's message, and that many on each side of it and of the pointer.
func (s *Snapshot) Answer(a *Ask, context int) Answer {
	seqs := ownSeqs(a)
	if a.Status == rules.NoReply {
		const instead = 2
		next := s.place(a.Sequence + 1)
		seqs = append(seqs, s.seqs[next:min(len(s.seqs), next+instead)]...)
	}
	if context > 0 {
		for _, seq := range []int{a.Sequence, a.Pointer.Sequence} {
			i := s.place(seq)
			seqs = append(seqs, s.seqs[max(0, i-context):min(len(s.seqs), i+context+1)]...)
		}
	}
	return s.answerFrom(a, s.session.Messages(seqs...))
}

// ownSeqs has, in order, the assistant's question with its options, the pointer, and the person's reply.
func ownSeqs(a *Ask) (seqs []int) {
	if a.AskedBy == Assistant {
		seqs = append(seqs, a.Sequence)
	}
	if seqs = append(seqs, a.Pointer.Sequence); a.UserReply != nil {
		seqs = append(seqs, a.UserReply.Pointer.Sequence)
	}
	return slices.Compact(seqs)
}

// place is how many seqs with a message come before one.
func (s *Snapshot) place(seq int) int {
	i, _ := slices.BinarySearch(s.seqs, seq)
	return i
}

func (s *Snapshot) answerFrom(a *Ask, messages []digest.Message) Answer {
	answer := Answer{Ask: a}
	// Both sides can speak at one seq. A reply is by the side that did not ask.
	pointedByUser, quote := a.AskedBy != User, a.AnswerExcerpt
	if quote == "" && a.Pointer.Sequence == a.Sequence {
		pointedByUser, quote = a.AskedBy == User, a.Question
	}
	for i, m := range messages {
		p := Passage{Message: messageOf(m)}
		if i > 0 {
			p.Skipped = max(0, s.place(m.Seq)-s.place(messages[i-1].Seq)-1)
		}
		if p.Pointed = m.Seq == a.Pointer.Sequence && m.ByUser == pointedByUser; p.Pointed {
			p.Start = startOf(quote, m.Text)
		}
		answer.Messages = append(answer.Messages, p)
	}
	return answer
}

// startOf finds an excerpt in the text that it was cut from, or returns 0. An
// excerpt has its white space folded and may have an ellipsis at either end.
func startOf(excerpt, text string) int {
	excerpt = strings.Trim(excerpt, prose.Ellipsis)
	folded := prose.OneLine(text)
	before := folded[:max(0, strings.Index(folded, excerpt))]
	left := len(before) - strings.Count(before, " ")
	for i, r := range text {
		if !unicode.IsSpace(r) {
			if left <= 0 {
				return i
			}
			left -= len(string(r))
		}
	}
	return 0
}

// Pointed returns the message that the ask's pointer is to, or nil.
func (a Answer) Pointed() *Passage {
	if i := slices.IndexFunc(a.Messages, func(p Passage) bool { return p.Pointed }); i >= 0 {
		return &a.Messages[i]
	}
	return nil
}

// Typed reports whether a message is the one in which the person asked.
func (a Answer) Typed(m *Passage) bool {
	return a.AskedBy == User && m.Role == User && m.Sequence == a.Sequence
}

// Answers is a session's questions with their whole answers, oldest first.
type Answers struct {
	Receipt Receipt
	Title   string
	Counts
	Matched int // by the filters; a limit keeps the newest of them
	Answers []Answer
}

// Answers is Asks, with whole messages. The query's Offset is not used.
func (b *Builder) Answers(ctx context.Context, q AsksQuery) (*Answers, error) {
	s, _, err := b.Follow(ctx, q.Selector, q.View)
	if err != nil {
		return nil, err
	}
	matched := s.Select(q.Filter, "")
	r := &Answers{Receipt: s.Receipt, Title: s.Title, Counts: s.Counts, Matched: len(matched)}
	kept := oldestFirst(newest(matched, q.Limit))
	var seqs []int
	for _, a := range kept {
		seqs = append(seqs, ownSeqs(a)...)
	}
	bySeq := map[int][]digest.Message{} // one pass over the session serves them all
	for _, m := range s.session.Messages(seqs...) {
		bySeq[m.Seq] = append(bySeq[m.Seq], m)
	}
	for _, a := range kept {
		var messages []digest.Message
		for _, seq := range ownSeqs(a) {
			messages = append(messages, bySeq[seq]...)
		}
		r.Answers = append(r.Answers, s.answerFrom(a, messages))
	}
	return r, nil
}
