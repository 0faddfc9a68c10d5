package digest

import (
	"maps"
	"slices"
	"strings"

	"archie/internal/redact"
)

// LostFrom returns what a stored record has that a later reading of its transcript
// lacks, or nil: the messages that are missing, and the asks that are in them or
// point to them. An ask that the rules no longer find in a message is not lost.
//
// otherRules says that an earlier archie made the stored record. That may have
// read a message differently, or taken a client's own text for one, so then a
// transcript that is whole has lost nothing.
func (r *Record) LostFrom(now *Record, otherRules bool) *Record {
	type wording struct {
		time   int64
		byUser bool
		text   string
	}
	present := make(map[wording]bool, len(now.Said))
	for _, m := range now.Said {
		present[wording{m.Time.UnixNano(), m.ByUser, m.Text}] = true
	}
	missing, inPlace := map[int]bool{}, 0
	for _, m := range r.Said {
		switch {
		case slices.ContainsFunc(now.Messages(m.Seq), func(later Message) bool { return later.continues(m, otherRules) }):
			inPlace++
		case !present[wording{m.Time.UnixNano(), m.ByUser, m.Text}]:
			missing[m.Seq] = true
		}
	}
	untouched := now.Size == r.Size && now.Modified.Equal(r.Modified)
	whole := untouched || now.Size >= r.Size && now.Damage <= r.Damage && inPlace > len(missing)
	if len(missing) == 0 || otherRules && whole {
		return nil
	}
	return r.only(missing, now)
}

// continues reports whether a message is an earlier one at its seq: as it was, with more
// written since, or with a word masked that the session has since shown to be a secret.
func (m Message) continues(earlier Message, otherRules bool) bool {
	reworded := m.Time.Equal(earlier.Time) && (otherRules || redact.HasMask(m.Text))
	return m.ByUser == earlier.ByUser && (reworded || strings.HasPrefix(m.Text, earlier.Text))
}

// only returns the messages at some seqs, and their asks, each with the other messages that it needs.
func (r *Record) only(missing map[int]bool, now *Record) *Record {
	lost := &Record{Header: r.Header, Ended: r.Ended}
	seqs, asked := slices.Collect(maps.Keys(missing)), map[[2]string]bool{}
	for _, ask := range now.Asks {
		asked[[2]string{ask.ID, ask.Question}] = true
	}
	for _, ask := range r.Asks {
		// A question that has only moved is no loss, unless it has left its answer behind.
		moved := asked[[2]string{ask.ID, ask.Question}] && (ask.Excerpt == "" || !missing[ask.Pointer.Seq])
		if !moved && (missing[ask.Asked.Seq] || missing[ask.Pointer.Seq]) {
			lost.Asks = append(lost.Asks, ask)
			seqs = append(seqs, ask.Asked.Seq, ask.Pointer.Seq)
		}
	}
	lost.Said = r.Messages(seqs...)
	return lost
}
