package digest

import (
	"slices"
	"sort"
	"time"

	"archie/internal/prose"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// How many characters of a message are kept. Past them there is pasted or generated text.
const promptLength, replyLength = 20_000, 200_000

// Record is the Source that outlives a transcript: its asks, prompts and replies.
type Record struct {
	transcript.Header
	Ended  time.Time // of the last event that has a time; else when the transcript was written
	Damage int       // how many of its lines could not be read
	Asks   []Ask     // newest first
	Said   []Message // by seq

	masker *masker // of the session that the record was just made of; else nil
}

// Record returns what is worth keeping of the session. Of a subagent's that is only the header.
func (s *Session) Record() *Record {
	r := &Record{Header: s.Heading(), Ended: s.Modified, Damage: s.Damage.Lines, masker: s.masker}
	for _, e := range slices.Backward(s.Events) {
		if !e.Time.IsZero() {
			r.Ended = e.Time
			break
		}
	}
	if s.Subagent {
		r.Title = ""
		return r
	}
	for i := range s.asks() {
		r.Asks = append(r.Asks, s.Ask(i))
	}
	r.Said = s.Messages(s.Seqs()...)
	for i := range r.Said {
		if m := &r.Said[i]; m.ByUser {
			m.Text = prose.Clip(m.Text, promptLength)
		} else {
			m.Text = prose.Clip(m.Text, replyLength)
		}
	}
	return r
}

// States implements Source.
func (r *Record) States() []rules.State {
	states := make([]rules.State, len(r.Asks))
	for i := range states {
		states[i] = r.Asks[i].State
	}
	return states
}

// Ask implements Source.
func (r *Record) Ask(i int) Ask { return r.Asks[i] }

// Seqs implements Source.
func (r *Record) Seqs() (seqs []int) {
	for _, m := range r.Said {
		seqs = append(seqs, m.Seq)
	}
	return slices.Compact(seqs)
}

// Messages implements Source.
func (r *Record) Messages(seqs ...int) (messages []Message) {
	for _, seq := range slices.Compact(slices.Sorted(slices.Values(seqs))) {
		messages = append(messages, r.Said[r.From(seq):r.From(seq+1)]...)
	}
	return messages
}

// From returns where in Said the messages at a seq, and those after it, begin.
func (r *Record) From(seq int) int {
	return sort.Search(len(r.Said), func(i int) bool { return r.Said[i].Seq >= seq })
}

// Remask applies today's redaction to text that an earlier one masked.
func (r *Record) Remask(home string) { maskAll(r.texts(), nil, home) }

// texts returns all of the record's text, to be changed in place.
func (r *Record) texts() []*string {
	texts := []*string{&r.Title}
	for i := range r.Asks {
		a := &r.Asks[i]
		texts = append(texts, &a.Question, &a.Context, &a.Excerpt)
		if a.UserReply != nil {
			texts = append(texts, &a.UserReply.Excerpt)
		}
	}
	for i := range r.Said {
		texts = append(texts, &r.Said[i].Text)
	}
	return texts
}
