package digest

import (
	"maps"
	"slices"
	"time"

	"archie/internal/redact"
	"archie/internal/rules"
)

// A transcript can lose what it held: it is emptied, cut, or deleted and begun
// again. This file compares a stored record with a later reading to find that.

// LostFrom returns what a stored record has that a later reading of its transcript
// lacks, or nil: the messages that are missing, and the asks that are in them or
// point to them. An ask that the rules no longer find in a message is not lost.
//
// otherRules says that an earlier archie made the stored record. That may have
// read a message differently, or taken a client's own text for one, so then a
// transcript that is whole has lost nothing.
func (r *Record) LostFrom(now *Record, otherRules bool) *Record {
	missing, displaced, byTime := map[int]bool{}, false, now.byTime()
	for _, m := range r.Said {
		if now.find(m, byTime, otherRules) == nil {
			missing[m.Seq] = true
			displaced = displaced || len(now.Messages(m.Seq)) > 0
		}
	}
	untouched := now.Size == r.Size && now.Modified.Equal(r.Modified)
	grown := now.Size > r.Size && now.Damage <= r.Damage && !displaced && len(missing) < len(r.Seqs())
	if len(missing) == 0 || otherRules && (untouched || grown) {
		return nil
	}
	lost := r.only(missing, now)
	if now.masker != nil { // what follows the lost part may name a secret in it
		maskAll(lost.texts(), now.masker.said, now.masker.Home)
	}
	return lost
}

// KeepMasks masks in a new reading what a stored record of the same session has
// masked. The message that showed it to be a secret may have been lost since.
func (r *Record) KeepMasks(stored *Record) {
	var earlier []redact.Said
	byTime := r.byTime()
	for _, m := range stored.Said {
		if later := r.find(m, byTime, false); later != nil && later.Text != m.Text {
			earlier = append(earlier, redact.Said{Text: later.Text, Was: m.Text})
		}
	}
	if len(earlier) > 0 {
		maskAll(r.texts(), earlier, "")
	}
}

// byTime returns the record's messages by their times. Where they have none, their texts stand in.
func (r *Record) byTime() map[timeKey][]*Message {
	byTime := make(map[timeKey][]*Message, len(r.Said))
	for i := range r.Said {
		at := timeKeyOf(r.Said[i])
		byTime[at] = append(byTime[at], &r.Said[i])
	}
	return byTime
}

type timeKey struct {
	time int64
	text string
}

func timeKeyOf(m Message) timeKey {
	if m.Time.IsZero() {
		return timeKey{text: m.Text}
	}
	return timeKey{time: m.Time.UnixNano()}
}

// find returns the message that an earlier one has become, or nil. It is at the same
// seq, or at another with the same time, or is a prompt that a client wrote again a little later.
func (r *Record) find(earlier Message, byTime map[timeKey][]*Message, otherRules bool) *Message {
	const mostRepeated = 20 // seqs
	for i := r.From(earlier.Seq); i < len(r.Said) && r.Said[i].Seq <= earlier.Seq+mostRepeated; i++ {
		later := &r.Said[i]
		readAnew := otherRules && later.ByUser == earlier.ByUser && !later.Time.IsZero() && later.Time.Equal(earlier.Time)
		repeated := earlier.ByUser && later.ByUser && later.Text == earlier.Text
		if repeated || later.Seq == earlier.Seq && (readAnew || later.Continues(earlier)) {
			return later
		}
	}
	for _, later := range byTime[timeKeyOf(earlier)] {
		if later.Continues(earlier) {
			return later
		}
	}
	return nil
}

// Continues reports whether a message says what an earlier one did: as it was,
// with more written since, or with other words masked.
func (m Message) Continues(earlier Message) bool {
	return m.ByUser == earlier.ByUser && redact.Continues(m.Text, earlier.Text)
}

// only returns the messages at some seqs, and their asks, each with the other messages that it needs.
func (r *Record) only(missing map[int]bool, now *Record) *Record {
	lost := &Record{Header: r.Header, Ended: r.Ended}
	seqs, asked := slices.Collect(maps.Keys(missing)), map[[2]string]bool{}
	for _, ask := range now.Asks {
		asked[[2]string{ask.ID, ask.Question}] = true
	}
	typedOn := slices.ContainsFunc(now.Said, func(m Message) bool { return m.ByUser && m.Time.After(r.Ended) })
	for _, ask := range r.Asks {
		// A question that has only moved is no loss, unless it has left its answer behind.
		moved := asked[[2]string{ask.ID, ask.Question}] && (ask.Excerpt == "" || !missing[ask.Pointer.Seq])
		if moved || !missing[ask.Asked.Seq] && !missing[ask.Pointer.Seq] {
			continue
		}
		if typedOn { // which closes all but a question that was left out, as it would have in one transcript
			ask.Open, ask.Working = ask.Open && ask.Reason == rules.LeftOut, time.Time{}
		}
		lost.Asks = append(lost.Asks, ask)
		seqs = append(seqs, ask.Asked.Seq, ask.Pointer.Seq)
	}
	lost.Said = r.Messages(seqs...)
	return lost
}
