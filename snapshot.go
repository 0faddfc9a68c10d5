package archie

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"archie/internal/prose"
	"archie/internal/record"
)

// Snapshot is one reading of a session, held so that any number of questions can be put to it.
type Snapshot struct {
	Receipt  Receipt
	Selector Selector // names this same session, however it was first chosen
	Title    string
	Counts
	Asks []Ask // newest first

	session *session
	records map[*Ask]*record.Ask
	lowered []string // the text of each ask, for Select
}

func snapshotOf(from *session, receipt Receipt) *Snapshot {
	s := &Snapshot{Receipt: receipt, Title: from.Heading(), Counts: countsOf(from.Record), session: from, records: map[*Ask]*record.Ask{}}
	s.Asks = make([]Ask, len(from.Asks))
	for i := range s.Asks {
		ask := &s.Asks[i]
		*ask = askOf(from.ID, &from.Asks[i])
		s.records[ask] = &from.Asks[i]
		s.lowered = append(s.lowered, strings.ToLower(ask.Context+" "+ask.Question+" "+ask.AnswerExcerpt))
	}
	return s
}

// Select returns the asks that pass a filter and have each of some words, in
// any case, somewhere in their question or excerpt.
func (s *Snapshot) Select(filter Filter, words string) (kept []*Ask) {
	wanted := strings.Fields(strings.ToLower(words))
	for i := range s.Asks {
		if filter.keeps(&s.session.Asks[i]) && prose.HoldsAll(s.lowered[i], wanted) {
			kept = append(kept, &s.Asks[i])
		}
	}
	return kept
}

// Nearest finds an ask of another reading in a list that has the newest first.
// Where it is no longer there, it gives the place of the next older one, or the last.
func Nearest(list []*Ask, to *Ask) int {
	if same := slices.IndexFunc(list, func(ask *Ask) bool { return ask.ID == to.ID }); same >= 0 {
		return same
	}
	older := sort.Search(len(list), func(i int) bool { return list[i].Sequence <= to.Sequence })
	return max(0, min(older, len(list)-1))
}

// Answer is an ask with its whole messages.
type Answer struct {
	*Ask
	Messages []Part // in order
}

// Part is a message in an Answer.
type Part struct {
	Message
	Skipped int  // how many messages lie between it and the one before
	Pointed bool // the ask's pointer is to this one
	Start   int  // where in a Pointed text the answer starts; without an answer, the question
}

// Pointed returns the message that is pointed to, or nil.
func Pointed(messages []Part) *Part {
	if i := slices.IndexFunc(messages, func(p Part) bool { return p.Pointed }); i >= 0 {
		return &messages[i]
	}
	return nil
}

// AskedIn reports whether a message is the one in which the person asked.
func (a *Ask) AskedIn(m *Part) bool {
	return a.AskedBy == User && m.Role == User && m.Sequence == a.Sequence
}

// Answer gives one of the snapshot's asks its messages, and to one with no reply what came instead.
// A context above 0 adds the question's message, and that many on each side of it and of the pointer.
func (s *Snapshot) Answer(ask *Ask, context int) Answer {
	const instead = 2 // messages
	a, places := s.records[ask], []int(nil)
	if ask.Status == NoReply {
		places = s.session.beside(a.In, +1, instead)
	}
	if context > 0 {
		places = append(places, s.session.around([]int{a.In, a.At}, context)...)
	}
	return s.answerWith(ask, places)
}

// answerWith gives an ask the assistant's question with its options, the pointer, the person's reply, and the messages at some other places.
func (s *Snapshot) answerWith(ask *Ask, places []int) Answer {
	a, said := s.records[ask], s.session.Said
	places = append(places, a.At)
	if !a.ByUser {
		places = append(places, a.In)
	}
	if a.Reply.Seq > 0 {
		isReply := func(m record.Message) bool { return m.Role == record.User && m.Seq == a.Reply.Seq }
		places = append(places, a.At+max(0, slices.IndexFunc(said[a.At:], isReply)))
	}
	return Answer{ask, s.parts(places, a.At, a.Start(said[a.At].Text))}
}

// parts returns the messages at some places, of which one is pointed to from a start on.
func (s *Snapshot) parts(places []int, pointed, start int) (parts []Part) {
	places, said := inOrder(places), s.session.Said
	for i, at := range places {
		part := Part{Message: messageOf(&said[at]), Pointed: at == pointed}
		if part.Pointed {
			part.Start = start
		}
		for between := at - 1; i > 0 && between > places[i-1]; between-- {
			if said[between].Spoken() {
				part.Skipped++
			}
		}
		parts = append(parts, part)
	}
	return parts
}

// Holds returns an error, which names the nearest seqs, unless there is a message at a seq.
func (s *Snapshot) Holds(seq int) error {
	if len(s.session.at(seq)) > 0 {
		return nil
	}
	return s.session.nothingAt(seq)
}

// Passage gives a passage's message and some on each side, and points to the line that has its words.
func (s *Snapshot) Passage(p *Passage, context int) []Part {
	places := s.session.at(p.Sequence)
	if len(places) == 0 {
		return nil
	}
	// The transcript may now have another message at that seq.
	at := places[max(0, slices.IndexFunc(places, func(at int) bool {
		m := messageOf(&s.session.Said[at])
		return m.Role == p.Role && (m.SourceGone == p.SourceGone || s.Receipt.SourceGone)
	}))]
	text := s.session.Said[at].Text
	return s.parts(s.session.around([]int{at}, context), at, strings.LastIndexByte(text[:min(p.offset, len(text))], '\n')+1)
}

// oldestFirst turns a list round, but keeps the asks of one message in the order written.
func oldestFirst(list []*Ask) []*Ask {
	slices.SortStableFunc(list, func(a, b *Ask) int { return cmp.Compare(a.Sequence, b.Sequence) })
	return list
}
