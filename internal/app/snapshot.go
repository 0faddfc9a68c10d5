package app

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
)

// Snapshot is one reading of a session, held so that any number of questions
// can be put to it. One goroutine may use it at a time.
type Snapshot struct {
	report.Contents

	session *session
	seqs    []int // of the messages
	byID    map[string]*entry
	lowered []string // the text of each ask, for Select
}

func snapshotOf(from *session, receipt report.Receipt) *Snapshot {
	s := &Snapshot{session: from, seqs: from.source.Seqs(), byID: map[string]*entry{}}
	s.Receipt, s.Title, s.Counts = receipt, from.Title, from.counts()
	for i := range from.entries {
		ask := from.report(&from.entries[i])
		s.Asks, s.byID[ask.ID] = append(s.Asks, ask), &from.entries[i]
		s.lowered = append(s.lowered, strings.ToLower(ask.Context+" "+ask.Question+" "+ask.AnswerExcerpt))
	}
	return s
}

// Select returns the asks that pass a filter and have each of some words, in
// any case, somewhere in their question or excerpt.
func (s *Snapshot) Select(filter Filter, words string) (kept []*report.Ask) {
	wanted := strings.Fields(strings.ToLower(words))
	for i := range s.Asks {
		if filter.keeps(&s.session.entries[i].State) && prose.HoldsAll(s.lowered[i], wanted) {
			kept = append(kept, &s.Asks[i])
		}
	}
	return kept
}

// Nearest finds an ask of another reading in a list that has the newest first.
// Where it is no longer there, it gives the place of the next older one, or the last.
func Nearest(list []*report.Ask, to *report.Ask) int {
	if same := slices.IndexFunc(list, func(ask *report.Ask) bool { return ask.ID == to.ID }); same >= 0 {
		return same
	}
	older := sort.Search(len(list), func(i int) bool { return list[i].Sequence <= to.Sequence })
	return max(0, min(older, len(list)-1))
}

// Answer gives one of the snapshot's asks its messages, and to one with no reply what came instead.
// A context above 0 adds the question's message, and that many on each side of it and of the pointer.
func (s *Snapshot) Answer(ask *report.Ask, context int) report.Answer {
	seqs := ownSeqs(ask)
	if ask.Status == rules.NoReply {
		const instead = 2
		next := s.place(ask.Sequence + 1)
		seqs = append(seqs, s.seqs[next:min(len(s.seqs), next+instead)]...)
	}
	if context > 0 {
		seqs = slices.Concat(seqs, around(s.seqs, ask.Sequence, context), around(s.seqs, ask.Pointer.Sequence, context))
	}
	return s.answerAt(ask, seqs)
}

// Holds returns an error, which names the nearest seqs, unless there is a message at a seq.
func (s *Snapshot) Holds(seq int) error { return messageAt(s.seqs, seq) }

// Passage gives the message at a seq and some on each side. It points to the line that an excerpt is from.
func (s *Snapshot) Passage(seq int, excerpt string, context int) (parts []report.Part) {
	most := -1
	for _, m := range s.session.source.Messages(around(s.seqs, seq, context)...) {
		part := report.Part{Message: report.MessageOf(m)}
		if start, shared := lineMostLike(m.Text, excerpt); m.Seq == seq && shared > most {
			if earlier := report.Pointed(parts); earlier != nil {
				earlier.Pointed = false // both sides can speak at one seq
			}
			part.Pointed, part.Start, most = true, start, shared
		}
		parts = append(parts, part)
	}
	return parts
}

// lineMostLike returns where the line of text starts that has most of an excerpt's
// pairs of words, and how many. An excerpt is on one line, so it cannot be searched for as it is.
func lineMostLike(text, excerpt string) (start, shared int) {
	words, offset := strings.Fields(strings.Trim(excerpt, prose.Ellipsis)), 0
	for line := range strings.Lines(text) {
		n := 0
		for i := range words {
			if strings.Contains(line, strings.Join(words[i:min(i+2, len(words))], " ")) {
				n++
			}
		}
		if n > shared {
			start, shared = offset, n
		}
		offset += len(line)
	}
	return start, shared
}

// ownSeqs has the assistant's question with its options, the pointer, and the person's reply.
func ownSeqs(ask *report.Ask) []int {
	seqs := []int{ask.Pointer.Sequence}
	if ask.AskedBy == report.Assistant {
		seqs = append(seqs, ask.Sequence)
	}
	if ask.UserReply != nil {
		seqs = append(seqs, ask.UserReply.Pointer.Sequence)
	}
	return seqs
}

// place is how many seqs with a message come before one.
func (s *Snapshot) place(seq int) int {
	i, _ := slices.BinarySearch(s.seqs, seq)
	return i
}

// answerAt gives an ask the messages at some seqs.
func (s *Snapshot) answerAt(ask *report.Ask, seqs []int) report.Answer {
	e := s.byID[ask.ID]
	answer, whole, messages := report.Answer{Ask: ask}, e.ask(), e.source.Messages(seqs...)
	for i, m := range messages {
		part := report.Part{Message: report.MessageOf(m), Pointed: whole.PointsTo(m)}
		if i > 0 {
			part.Skipped = max(0, s.place(m.Seq)-s.place(messages[i-1].Seq)-1)
		}
		if part.Pointed {
			part.Start = whole.Start(m.Text)
		}
		answer.Messages = append(answer.Messages, part)
	}
	return answer
}

// Answers is Asks, with whole messages. The query's Offset is not used.
func (a *App) Answers(ctx context.Context, q AsksQuery) (*report.Answers, error) {
	s, _, err := a.Follow(ctx, q.Selector, q.View)
	if err != nil {
		return nil, err
	}
	matched := s.Select(q.Filter, "")
	r := &report.Answers{Receipt: s.Receipt, Title: s.Title, Counts: s.Counts, Matched: len(matched)}
	_, _, newest := report.PageOf(len(matched), 0, q.Limit)
	for _, ask := range oldestFirst(matched[:newest]) {
		r.Answers = append(r.Answers, s.answerAt(ask, ownSeqs(ask)))
	}
	return r, nil
}

// oldestFirst turns a list round, but keeps the asks of one message in the order written.
func oldestFirst(list []*report.Ask) []*report.Ask {
	slices.SortStableFunc(list, func(a, b *report.Ask) int { return cmp.Compare(a.Sequence, b.Sequence) })
	return list
}
