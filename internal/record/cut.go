package record

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"archie/internal/parallel"
	"archie/internal/prose"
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

	// Of anything longer, both ends are kept.
	messageLength = 1_000_000
	actionLength  = 500
)

// gap stands for the middle of a message that is too long.
const gap = " […archie left out the middle…] "

func shortened(text string, spoken bool) string {
	limit := actionLength
	if spoken {
		limit = messageLength
	}
	if len(prose.Head(text, limit)) == len(text) {
		return text
	}
	half := (limit - len(gap)) / 2
	head, tail := prose.Head(text, half), prose.Tail(text, half)
	if open := strings.LastIndexByte(head, '['); open > strings.LastIndexByte(head, ']') && len(head)-open < len(gap) {
		head = head[:open] // half a mask could not be told from text
	}
	return head + gap + tail
}

// beforeTheGap returns as much of a stored message as is known to be the start of the whole.
func beforeTheGap(text string) string {
	before, _, _ := strings.Cut(text, gap)
	return before
}

// cut returns a part of an entry's text, masked unless the record is raw.
func (e *entry) cut(start, end int) string {
	if e.hidden == nil {
		return e.Text[start:end]
	}
	return e.hidden.Mask(start, end)
}

// piece is a span of an entry's text. The zero piece is none.
type piece struct {
	*entry
	start, end int
}

func (d *draft) pieceOf(q rules.Quote) piece {
	if q.Event == nil {
		return piece{}
	}
	at := d.starts[q.Event]
	if roleOf(q.Event) == "" {
		return piece{entry: d.entries[at.entry]}
	}
	return piece{d.entries[at.entry], at.offset + q.Start, at.offset + q.End}
}

// A piece can run for megabytes, so only a window on it is masked. The window
// is wider than the result, which white space and long secrets make shorter.
const windowFactor = 4

// head returns the start of a piece on one line, in at most limit characters.
func (p piece) head(limit int) string {
	if p.entry == nil {
		return ""
	}
	end := p.start + len(prose.Head(p.Text[p.start:p.end], windowFactor*limit))
	text := prose.OneLine(p.cut(p.start, end))
	if end < p.end {
		text += prose.Ellipsis
	}
	return prose.Clip(text, limit)
}

// headOf is head for a text that needs no masking.
func headOf(text string, limit int) string {
	return piece{&entry{Message: Message{Text: text}}, 0, len(text)}.head(limit)
}

// tail returns the end of a piece on one line, in at most limit characters.
func (p piece) tail(limit int) string {
	if p.entry == nil {
		return ""
	}
	start := p.end - len(prose.Tail(p.Text[p.start:p.end], windowFactor*limit))
	text := prose.OneLine(p.cut(start, p.end))
	if start > p.start {
		text = prose.Ellipsis + text
	}
	return prose.ClipStart(text, limit)
}

// excerpt returns the start of a reply, on one line: as it was written under regex_v1, and otherwise as plain sentences.
func (d *draft) excerpt(q rules.Quote, method rules.Method) string {
	p := d.pieceOf(q)
	if method == rules.RegexV1 || q.Event == nil || q.Event.Kind != transcript.Reply {
		return p.head(excerptLength)
	}
	end := p.start + len(prose.Head(q.Text(), 2*windowFactor*excerptLength)) // links and tables take room too
	return prose.Excerpt(p.cut(p.start, end), excerptLength, end < p.end)
}

// asks cuts the text of each ask that the rules found in a transcript's draft.
func (d *draft) asks(method rules.Method) []Ask {
	limit := questionLength
	if method == rules.RegexV1 {
		limit = questionLengthV1
	}
	found := d.reading.Asks()
	asks := make([]Ask, len(found))
	parallel.Each(len(asks), func(i int) {
		raw := &found[i]
		question, pointer := d.pieceOf(raw.Question), d.pieceOf(cmp.Or(raw.Reply, raw.Question))
		ask := Ask{
			State: raw.State, Context: d.pieceOf(raw.Context).tail(excerptLength), Excerpt: d.excerpt(raw.Reply, method),
			Offset: len(pointer.cut(0, pointer.start)),
		}
		ask.Asked.Time, ask.Pointer.Time, ask.Working = ask.Asked.Time.UTC(), ask.Pointer.Time.UTC(), ask.Working.UTC()
		d.follow(&ask, question.entry, pointer.entry)
		// A question asks at its end, and a flag line says at its start what it is about.
		if raw.Reason == rules.FlagLine {
			ask.Question = question.head(limit)
		} else {
			ask.Question = question.tail(limit)
		}
		if raw.UserReply.Event != nil {
			ask.Reply = Quote{placeOf(raw.UserReply.Event), d.pieceOf(raw.UserReply).head(excerptLength)}
		}
		if raw.RunnerUp.Event != nil {
			ask.RunnerUp = Quote{placeOf(raw.RunnerUp.Event), d.excerpt(raw.RunnerUp, method)}
		}
		asks[i] = ask
	})
	return asks
}

// follow gives an ask of the draft the places of its messages in the record, and their seqs where an earlier draft has them.
func (d *draft) follow(ask *Ask, in, at *entry) {
	if in.source != d {
		ask.Asked.Seq = in.Seq
	}
	if at.source != d {
		ask.Pointer.Seq = at.Seq
	}
	ask.In, ask.At = in.place, at.place
}

// runeStart returns the last place up to an offset at which text can be cut.
func runeStart(text string, offset int) int {
	offset = min(offset, len(text))
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}
