package digest

import (
	"slices"
	"sort"
	"time"

	"archie/internal/prose"
	"archie/internal/redact"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// promptLength is how much of a typed message is kept. Past it there is pasted text.
const promptLength = 4000

// Record is the Source that outlives a transcript: its asks, and the messages that they are in or point to.
type Record struct {
	transcript.Header
	Ended time.Time // of the last event that has a time; else when the transcript was written
	Asks  []Ask     // newest first
	Said  []Message // by seq
}

// Record returns what is worth keeping of the session. Of a subagent's that is only the header.
func (s *Session) Record() *Record {
	r := &Record{Header: s.Heading(), Ended: s.Modified}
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
	s.masker.secrets.SearchAll()
	var seqs []int
	for i, state := range s.States() {
		r.Asks = append(r.Asks, s.Ask(i))
		seqs = append(seqs, state.Asked.Seq, state.Pointer.Seq)
	}
	r.Said = s.Messages(seqs...)
	for i := range r.Said {
		if m := &r.Said[i]; m.ByUser {
			m.Text = prose.Clip(m.Text, promptLength)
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
	from := func(seq int) int { return sort.Search(len(r.Said), func(i int) bool { return r.Said[i].Seq >= seq }) }
	for _, seq := range slices.Compact(slices.Sorted(slices.Values(seqs))) {
		messages = append(messages, r.Said[from(seq):from(seq+1)]...)
	}
	return messages
}

// Remask applies today's redaction to text that an earlier one masked.
func (r *Record) Remask(home string) {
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
	redact.MaskAll(texts, home)
}
