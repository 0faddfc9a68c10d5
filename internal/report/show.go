package report

import (
	"slices"
	"time"
	"unicode/utf8"

	"archie/internal/digest"
	"archie/internal/prose"
	"archie/internal/rules"
)

// Show is the whole messages at a seq, and the asks that are at that seq or point to it.
type Show struct {
	Receipt    Receipt      `json:"receipt"`
	Sequence   int          `json:"sequence"`
	Asks       []Ask        `json:"asks"`
	Messages   []Message    `json:"messages"`
	Ending     rules.Ending `json:"ending,omitempty"`
	AtEnd      bool         `json:"-"` // no seq was asked for, so this is the session's end
	Resume     string       `json:"resume_command,omitempty"`
	Truncated  bool         `json:"truncated"`
	NextOffset int          `json:"next_offset,omitempty"`
}

// Message is all that one side said at one seq.
type Message struct {
	Sequence   int        `json:"sequence"`
	Timestamp  *time.Time `json:"timestamp"`
	Role       string     `json:"role"`
	Text       string     `json:"text"`
	SourceGone bool       `json:"source_gone,omitempty"` // the transcript is there, but no longer holds it
}

// MessageOf returns a message as it is reported.
func MessageOf(m digest.Message) Message {
	return Message{Sequence: m.Seq, Timestamp: timeOrNull(m.Time), Role: role(m.ByUser), Text: m.Text}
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
		m.Text = prose.Head(m.Text[len(skipped):], n)
		if m.Text != "" {
			n -= utf8.RuneCountInString(m.Text)
			messages = append(messages, m)
		}
	}
	r.Messages = messages
	return &r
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

// Answers is how a session ends, and some of its questions with their whole answers, oldest first.
type Answers struct {
	Receipt Receipt
	Title   string
	Counts
	Ending  rules.Ending
	Last    []Message // what each side said last
	Resume  string
	Answers []Answer
}

// Handover says where things stand, in one session or in all.
type Handover struct {
	Receipt Receipt
	OfAll   bool
	Counts
	Page           // of the asks that the filters match; a limit keeps the newest
	Waiting  []Ask // what is open, whatever the page
	Sessions []Answers
}
