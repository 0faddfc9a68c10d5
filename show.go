package archie

import (
	"context"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/record"
)

// ShowQuery asks for the whole message at a seq.
type ShowQuery struct {
	Selector
	View
	Seq     int // 0 for the session's end
	Context int // how many messages to add on each side
}

// Show is the whole messages at a seq, and the asks that are at that seq or point to it.
type Show struct {
	Receipt    Receipt   `json:"receipt"`
	Sequence   int       `json:"sequence"`
	Asks       []Ask     `json:"asks"`
	Messages   []Message `json:"messages"`
	Ending     Ending    `json:"ending,omitempty"`
	Resume     string    `json:"resume_command,omitempty"`
	Truncated  bool      `json:"truncated"`
	NextOffset int       `json:"next_offset,omitempty"`

	AtEnd   bool      `json:"-"` // no seq was asked for, so this is the session's end
	Prompts []Message `json:"-"` // what the person said that the message answers, where that is not among Messages
}

// Message is all that one side said at one seq.
type Message struct {
	Sequence   int        `json:"sequence"`
	Timestamp  *time.Time `json:"timestamp"`
	Role       Role       `json:"role"`
	Text       string     `json:"text"`
	SourceGone bool       `json:"source_gone,omitempty"` // the transcript is there, but no longer holds it
}

func messageOf(m *record.Message) Message {
	message := Message{Sequence: m.Seq, Timestamp: timeOrNull(m.Time), Role: Role(m.Role), Text: m.Text, SourceGone: m.Gone}
	if !m.Spoken() && m.Role != index.Title {
		message.Role = Tool
	}
	return message
}

// Show gives the message at a seq. With no seq it gives what each side said last, and all that is open.
// A transcript that has lost a part can have another message at a seq than it had. Then both are given.
func (a *Archive) Show(_ context.Context, q ShowQuery) (*Show, error) {
	r := &Show{Receipt: a.begin(q.View), Sequence: q.Seq, AtEnd: q.Seq == 0, Asks: []Ask{}}
	s, err := a.load(q.Selector, q.View, &r.Receipt)
	if err != nil {
		return nil, err
	}
	chosen := s.at(q.Seq)
	shown := s.around(chosen, q.Context)
	if r.AtEnd {
		shown, r.Ending = s.lastExchange(), a.endingOf(&s.Header)
		if len(shown) > 0 {
			last := shown[len(shown)-1:]
			r.Sequence, shown = s.Said[last[0]].Seq, append(s.around(last, q.Context), shown...)
		}
	} else if len(chosen) == 0 {
		return nil, s.nothingAt(q.Seq)
	}
	var prompts []int
	for i := range s.Asks {
		ask := &s.Asks[i]
		if wanted := ask.Involves(r.Sequence) || r.AtEnd && ask.Open; !wanted {
			continue
		}
		r.Asks = append(r.Asks, askOf(s.ID, ask))
		r.Asks[len(r.Asks)-1].RunnerUp = quoteOf(ask.RunnerUp)
		if ask.ByUser && slices.Contains(chosen, ask.At) {
			prompts = append(prompts, ask.In)
		}
	}
	if len(prompts) == 0 && len(chosen) > 0 {
		prompts = s.promptOf(chosen[0])
	}
	prompts = slices.DeleteFunc(prompts, func(at int) bool { return slices.Contains(shown, at) })
	r.Messages, r.Prompts = s.messages(shown), s.messages(prompts)
	if !s.Gone {
		r.Resume = a.mask(a.finder().Resume(s.Header.Header), q.View)
	}
	a.finish(&r.Receipt)
	return r, nil
}

// at returns where in Said the messages at a seq are. Where nobody spoke there, they are what a tool did.
func (s *session) at(seq int) []int {
	var spoken, done []int
	for i := range s.Said {
		switch m := &s.Said[i]; {
		case m.Seq != seq:
		case m.Spoken():
			spoken = append(spoken, i)
		default:
			done = append(done, i)
		}
	}
	if len(spoken) > 0 {
		return spoken
	}
	return done
}

// around returns some places in Said, with those of the prompts and replies at a number of seqs on each side.
func (s *session) around(places []int, context int) []int {
	all := slices.Clone(places)
	for _, at := range places {
		all = slices.Concat(all, s.beside(at, -1, context), s.beside(at, +1, context))
	}
	return all
}

// beside returns the places of the prompts and replies at the next seqs in one direction, and at the same seq.
func (s *session) beside(at, step, seqs int) (places []int) {
	for seq, i := s.Said[at].Seq, at+step; 0 <= i && i < len(s.Said); i += step {
		if !s.Said[i].Spoken() {
			continue
		}
		if s.Said[i].Seq != seq {
			seq, seqs = s.Said[i].Seq, seqs-1
		}
		if seqs < 0 {
			break
		}
		places = append(places, i)
	}
	return places
}

// promptOf returns the place of the prompt that a message follows, or its own where the person said it.
func (s *session) promptOf(at int) []int {
	for i := at; i >= 0; i-- {
		if m := &s.Said[i]; m.Role == record.User && (m.Opens || i == at) {
			return []int{i}
		}
	}
	return nil
}

// lastExchange returns, in order, the places at which each side last spoke.
func (s *session) lastExchange() (places []int) {
	spoke := map[record.Role]bool{}
	for at := len(s.Said) - 1; at >= 0 && len(spoke) < 2; at-- {
		if m := &s.Said[at]; m.Spoken() && !m.Gone && !spoke[m.Role] {
			spoke[m.Role] = true
			places = slices.Insert(places, 0, at)
		}
	}
	return places
}

func inOrder(places []int) []int { return slices.Compact(slices.Sorted(slices.Values(places))) }

func (s *session) messages(places []int) []Message {
	messages := []Message{}
	for _, at := range inOrder(places) {
		messages = append(messages, messageOf(&s.Said[at]))
	}
	return messages
}

// nothingAt is the error for a seq that has no message. It names the nearest that have.
func (s *session) nothingAt(seq int) error {
	var seqs []int
	for _, m := range s.Said {
		if m.Spoken() {
			seqs = append(seqs, m.Seq)
		}
	}
	seqs = inOrder(seqs)
	i, _ := slices.BinarySearch(seqs, seq)
	nearest := seqs[max(0, i-1):min(len(seqs), i+1)]
	switch len(nearest) {
	case 0:
		return fmt.Errorf("no message at seq %d: the session has none", seq)
	case 1:
		return fmt.Errorf("no message at seq %d; the nearest is at seq %d", seq, nearest[0])
	}
	return fmt.Errorf("no message at seq %d; the nearest are at seq %d and seq %d", seq, nearest[0], nearest[1])
}

// Length is the number of characters in all the messages.
func (r *Show) Length() (n int) {
	for _, m := range r.Messages {
		n += utf8.RuneCountInString(m.Text)
	}
	return n
}

// Part returns the result with n characters of its messages, from offset on.
func (r Show) Part(offset, n int) *Show {
	if end := offset + n; end < r.Length() {
		r.Truncated, r.NextOffset = true, end
	}
	messages := []Message{}
	for _, m := range r.Messages {
		skipped := prose.Head(m.Text, offset)
		offset -= utf8.RuneCountInString(skipped)
		m.Text = prose.Head(m.Text[len(skipped):], n)
		if m.Text != "" {
			n -= utf8.RuneCountInString(m.Text)
			messages = append(messages, m)
		}
	}
	r.Messages = messages
	return &r
}
