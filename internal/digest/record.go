package digest

import (
	"slices"
	"time"

	"archie/internal/prose"
	"archie/internal/redact"
	"archie/internal/transcript"
)

// promptLength is how much of a typed message is kept. Past it there is pasted text.
const promptLength = 4000

// Record is what outlives a transcript: its entries, and the messages that they are in or point to.
type Record struct {
	transcript.Header
	Ended    time.Time // of the last event that has a time; else when the transcript was written
	Entries  []Entry
	Messages []Message
}

// Record returns what is worth keeping of the session. Of a subagent's that is only the header.
func (s *Session) Record() *Record {
	r := &Record{Header: s.Header, Ended: s.Modified}
	for _, e := range slices.Backward(s.events) {
		if !e.Time.IsZero() {
			r.Ended = e.Time
			break
		}
	}
	if s.Subagent {
		r.Title = ""
		return r
	}
	var seqs []int
	for i := range s.Entries {
		seqs = append(seqs, s.Entries[i].Seq, s.Entries[i].Pointer.Seq)
	}
	r.Entries, r.Messages = s.Entries, s.Messages(seqs...)
	for i := range r.Messages {
		if m := &r.Messages[i]; m.ByUser {
			m.Text = prose.Clip(m.Text, promptLength)
		}
	}
	return r
}

// Remask applies today's redaction to text that an earlier one masked.
func (r *Record) Remask(home string) {
	texts := []*string{&r.Title}
	for i := range r.Entries {
		e := &r.Entries[i]
		texts = append(texts, &e.Question, &e.Context, &e.Excerpt)
		if e.UserReply != nil {
			texts = append(texts, &e.UserReply.Excerpt)
		}
	}
	for i := range r.Messages {
		texts = append(texts, &r.Messages[i].Text)
	}
	for _, text := range texts {
		*text = redact.String(*text, home)
	}
}

// Session returns a session that has the record's entries and messages, as they were masked.
func (r *Record) Session() *Session {
	s := &Session{Header: r.Header, Entries: r.Entries, masker: newMasker(Options{Raw: true})}
	for _, m := range r.Messages {
		kind := transcript.Reply
		if m.ByUser {
			kind = transcript.Prompt
		}
		s.events = append(s.events, transcript.Event{Seq: m.Seq, Time: m.Time, Text: m.Text, Kind: kind})
	}
	return s
}
