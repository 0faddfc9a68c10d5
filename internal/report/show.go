package report

import (
	"time"
	"unicode/utf8"

	"archie/internal/digest"
	"archie/internal/prose"
)

// Show is the jump: whole messages, and the asks that are at the seq or point to it.
type Show struct {
	Receipt    Receipt   `json:"receipt"`
	Sequence   int       `json:"sequence"`
	Asks       []Ask     `json:"asks"`
	Messages   []Message `json:"messages"`
	Resume     string    `json:"resume_command,omitempty"`
	Truncated  bool      `json:"truncated"`
	NextOffset int       `json:"next_offset,omitempty"`
}

// Message is all that one side said at one seq.
type Message struct {
	Sequence  int        `json:"sequence"`
	Timestamp *time.Time `json:"timestamp"`
	Role      string     `json:"role"`
	Text      string     `json:"text"`
}

// MessageOf returns a message as it is reported.
func MessageOf(m digest.Message) Message {
	return Message{m.Seq, timeOrNull(m.Time), role(m.ByUser), m.Text}
}

// Length is the number of characters in all the messages.
func (r *Show) Length() (n int) {
	for _, m := range r.Messages {
		n += utf8.RuneCountInString(m.Text)
	}
	return n
}

// Part returns the report with n characters of its messages, from offset on.
func (r Show) Part(offset, n int) *Show {
	if end := offset + n; end < r.Length() {
		r.Truncated, r.NextOffset = true, end
	}
	messages := []Message{}
	for _, m := range r.Messages {
		skipped := prose.Head(m.Text, offset)
		offset -= utf8.RuneCountInString(skipped)
		if m.Text = prose.Head(m.Text[len(skipped):], n); m.Text != "" {
			n -= utf8.RuneCountInString(m.Text)
			messages = append(messages, m)
		}
	}
	r.Messages = messages
	return &r
}
