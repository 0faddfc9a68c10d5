package app

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"archie/internal/digest"
	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// Snapshot is one reading of a session, held so that any number of questions
// can be put to it. One goroutine may use it at a time.
type Snapshot struct {
	report.Contents
	Selector sessions.Selector // names this same session, however it was first chosen

	session *session
	seqs    map[digest.Source][]int // of the messages in each of its sources
	entries map[*report.Ask]*entry
	lowered []string // the text of each ask, for Select
}

func snapshotOf(from *session, receipt report.Receipt) *Snapshot {
	s := &Snapshot{session: from, seqs: map[digest.Source][]int{}, entries: map[*report.Ask]*entry{}}
	s.Receipt, s.Title, s.Counts = receipt, from.Title, from.counts()
	for _, source := range from.sources() {
		s.seqs[source] = source.Seqs()
	}
	s.Asks = make([]report.Ask, len(from.entries))
	for i := range s.Asks {
		ask := &s.Asks[i]
		*ask, s.entries[ask] = from.report(&from.entries[i]), &from.entries[i]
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
	seqs, all := ownSeqs(ask), s.seqs[s.entries[ask].source]
	if ask.Status == rules.NoReply {
		const instead = 2
		next := before(all, ask.Sequence+1)
		seqs = append(seqs, all[next:min(len(all), next+instead)]...)
	}
	if context > 0 {
		seqs = slices.Concat(seqs, around(all, ask.Sequence, context), around(all, ask.Pointer.Sequence, context))
	}
	return s.answerAt(ask, seqs)
}

// Holds returns an error, which names the nearest seqs, unless there is a message at a seq.
func (s *Snapshot) Holds(seq int) error {
	for _, seqs := range s.seqs {
		if slices.Contains(seqs, seq) {
			return nil
		}
	}
	return messageAt(s.seqs[s.session.source], seq)
}

// Passage gives a passage's message and some on each side, and points to the line that has its words.
func (s *Snapshot) Passage(p *report.Passage, context int) (parts []report.Part) {
	seq, offset, sources := p.Sequence, p.Offset, s.session.sources()
	if p.SourceGone { // the transcript may now have another message at that seq
		slices.Reverse(sources)
	}
	at := slices.IndexFunc(sources, func(source digest.Source) bool { return slices.Contains(s.seqs[source], seq) })
	if at < 0 {
		return nil
	}
	pointed := false
	for _, m := range s.session.messages(sources[at], around(s.seqs[sources[at]], seq, context)) {
		part := report.Part{Message: m}
		if m.Sequence == seq && !pointed && offset < len(m.Text) {
			pointed, part.Pointed = true, true
			part.Start = strings.LastIndexByte(m.Text[:offset], '\n') + 1
		}
		parts = append(parts, part)
	}
	return parts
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

// before is how many of some seqs, which are in order, come before one.
func before(seqs []int, seq int) int {
	i, _ := slices.BinarySearch(seqs, seq)
	return i
}

// answerAt gives an ask the messages at some seqs.
func (s *Snapshot) answerAt(ask *report.Ask, seqs []int) report.Answer {
	e := s.entries[ask]
	all := s.seqs[e.source]
	answer, whole, messages := report.Answer{Ask: ask}, e.ask(), e.source.Messages(seqs...)
	for i, m := range messages {
		part := report.Part{Message: report.MessageOf(m), Pointed: whole.PointsTo(m)}
		if i > 0 {
			part.Skipped = max(0, before(all, m.Seq)-before(all, messages[i-1].Seq)-1)
		}
		if part.Pointed {
			part.Start = whole.Start(m.Text)
		}
		answer.Messages = append(answer.Messages, part)
	}
	return answer
}

// oldestFirst turns a list round, but keeps the asks of one message in the order written.
func oldestFirst(list []*report.Ask) []*report.Ask {
	slices.SortStableFunc(list, func(a, b *report.Ask) int { return cmp.Compare(a.Sequence, b.Sequence) })
	return list
}
