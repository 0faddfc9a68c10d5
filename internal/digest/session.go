package digest

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"archie/internal/rules"
	"archie/internal/transcript"
)

// Lengths in characters, with the ellipsis.
const (
	excerptLength  = 200
	questionLength = 300
	titleLength    = 80
	// regex_v1 has no cap of its own; this one keeps any entry within an MCP reply.
	questionLengthV1 = 2000
)

// betweenEvents joins the events that make up one Message.
const betweenEvents = "\n\n"

// Options say how a session is digested.
type Options struct {
	Method rules.Method
	Raw    bool   // leave secrets as they are
	Home   string // shown as ~
}

// Session is the Source for a transcript that has been read. One goroutine may use it at a time.
type Session struct {
	*transcript.Session

	masker *masker
	asks   func() []rules.Ask
	spoken func() []*transcript.Event // the events that somebody said, by seq
}

// New digests a session. Its asks are found when they are first needed.
func New(session *transcript.Session, options Options) *Session {
	return &Session{
		Session: session,
		masker:  newMasker(session, options),
		asks:    sync.OnceValue(func() []rules.Ask { return rules.Find(session, cmp.Or(options.Method, rules.Default)) }),
		spoken:  sync.OnceValue(func() []*transcript.Event { return spokenIn(session.Events) }),
	}
}

func spokenIn(events []transcript.Event) (spoken []*transcript.Event) {
	for i := range events {
		if isSpoken(&events[i]) {
			spoken = append(spoken, &events[i])
		}
	}
	slices.SortStableFunc(spoken, func(a, b *transcript.Event) int { return cmp.Compare(a.Seq, b.Seq) })
	return spoken
}

func isSpoken(e *transcript.Event) bool {
	switch e.Kind {
	case transcript.Prompt, transcript.Steer, transcript.Choice, transcript.Reply, transcript.Form:
		return e.Text != ""
	}
	return false
}

// Heading returns the session's header with its title masked. Where the agent gave none, the first prompt is the title.
func (s *Session) Heading() transcript.Header {
	header, title := s.Header, &transcript.Event{Text: s.Called()}
	for i := 0; title.Text == "" && i < len(s.Events); i++ {
		if s.Events[i].Kind == transcript.Prompt {
			title = &s.Events[i]
		}
	}
	header.Title = s.masker.head(rules.Whole(title), titleLength)
	return header
}

// States implements Source.
func (s *Session) States() []rules.State {
	states := make([]rules.State, len(s.asks()))
	for i := range states {
		states[i] = s.asks()[i].State
	}
	return states
}

// Ask implements Source.
func (s *Session) Ask(i int) Ask { return s.Mask(&s.asks()[i]) }

// Mask returns an ask of this session as it may be shown.
func (s *Session) Mask(raw *rules.Ask) Ask {
	ask := Ask{
		State:   raw.State,
		Context: s.masker.tail(raw.Context, excerptLength),
		Excerpt: s.masker.excerpt(raw),
		Offset:  s.offsetOf(cmp.Or(raw.Reply, raw.Question)),
	}
	limit := questionLength
	if s.masker.Method == rules.RegexV1 {
		limit = questionLengthV1
	}
	// A question asks at its end, and a flag line says at its start what it is about.
	if raw.Reason == rules.FlagLine {
		ask.Question = s.masker.head(raw.Question, limit)
	} else {
		ask.Question = s.masker.tail(raw.Question, limit)
	}
	if reply := raw.UserReply; reply.Event != nil {
		ask.UserReply = &Reply{rules.PlaceOf(reply.Event), s.masker.head(reply, excerptLength)}
	}
	return ask
}

// offsetOf returns where a quote starts in the masked text of its Message.
func (s *Session) offsetOf(quote rules.Quote) (offset int) {
	for _, e := range s.spokenAt(quote.Event.Seq) {
		switch {
		case e == quote.Event:
			return offset + len(s.masker.span(e, 0, quote.Start))
		case byUser(e) == byUser(quote.Event):
			offset += len(s.wholeText(e)) + len(betweenEvents)
		default:
			offset = 0
		}
	}
	return 0
}

// Seqs implements Source.
func (s *Session) Seqs() (seqs []int) {
	for _, e := range s.spoken() {
		seqs = append(seqs, e.Seq)
	}
	return slices.Compact(seqs)
}

// Messages implements Source.
func (s *Session) Messages(seqs ...int) (messages []Message) {
	for _, seq := range slices.Compact(slices.Sorted(slices.Values(seqs))) {
		events := s.spokenAt(seq)
		for i, e := range events {
			if i > 0 && byUser(events[i-1]) == byUser(e) {
				messages[len(messages)-1].Text += betweenEvents + s.wholeText(e)
			} else {
				messages = append(messages, Message{rules.PlaceOf(e), byUser(e), s.wholeText(e)})
			}
		}
	}
	return messages
}

func (s *Session) spokenAt(seq int) []*transcript.Event {
	spoken := s.spoken()
	from := func(seq int) int { return sort.Search(len(spoken), func(i int) bool { return spoken[i].Seq >= seq }) }
	return spoken[from(seq):from(seq+1)]
}

func byUser(e *transcript.Event) bool { return e.Typed() || e.Kind == transcript.Choice }

func (s *Session) wholeText(e *transcript.Event) string {
	text := s.masker.span(e, 0, len(e.Text))
	if len(e.Options) > 0 {
		text += "\n\n- " + s.masker.text(strings.Join(e.Options, "\n- "))
	}
	return text
}
