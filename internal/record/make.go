package record

import (
	"cmp"
	"slices"
	"strings"

	"archie/internal/parallel"
	"archie/internal/redact"
	"archie/internal/rules"
)

// Options say how a record is made.
type Options struct {
	Method rules.Method // that found the asks
	Raw    bool         // leave secrets as they are, but for those that only the index has
	Home   string       // shown as ~
}

// Make returns the record of a session, from its transcripts, the fullest first, and from what
// was stored of it. Either may be missing, but not both.
//
// Masking needs nothing of the rules, so the two run side by side: each has stretches that only one core can work on.
func Make(readings []Reading, stored *Record, o Options) *Record {
	var (
		r      = &Record{}
		drafts []*draft
		said   []*entry
		kept   []Ask
	)
	parallel.Do(func() {
		for _, reading := range readings {
			reading.Asks()
		}
	}, func() {
		drafts, said = r.merge(readings, stored)
		kept = r.fill(drafts, said, o)
	})
	r.cutAsks(drafts, said, kept, o.Method)
	r.Title, r.Name = headOf(r.Title, titleLength), headOf(r.Name, titleLength)
	r.describe()
	return r
}

// merge gives the record its header, and returns a draft of each source, and the messages of them all.
func (r *Record) merge(readings []Reading, stored *Record) (drafts []*draft, said []*entry) {
	for _, reading := range readings {
		d := draftOf(reading)
		if len(drafts) == 0 {
			said = d.entries
		} else {
			said = d.mergeInto(said)
		}
		drafts = append(drafts, d)
	}
	if len(drafts) > 0 {
		r.Header = drafts[0].header()
	}
	if stored != nil {
		d := storedDraft(stored)
		gone := len(drafts) == 0 || len(said) == 0 && len(stored.Said) > 0
		said = d.mergeInto(said)
		drafts = append(drafts, d)
		r.inherit(d, said, gone)
	}
	return drafts, said
}

// Join returns a stored record, which may be nil, with what another of the same session has besides, as gone.
func Join(r, lost *Record) *Record {
	if r == nil {
		return lost
	}
	d := storedDraft(lost)
	kept := storedDraft(r).entries
	said := d.mergeInto(kept)
	joined := &Record{Header: r.Header, Asks: r.Asks}
	joined.Lost = true
	for at, e := range said {
		e.place, e.Gone = at, e.Gone || e.source == d
		joined.Said = append(joined.Said, e.Message)
	}
	for i := range joined.Asks {
		a := &joined.Asks[i]
		a.In, a.At = kept[a.In].place, kept[a.At].place
	}
	joined.Asks = d.mergeAsks(joined.Asks, d.storedAsks(), said)
	slices.SortStableFunc(joined.Asks, func(a, b Ask) int { return b.In - a.In })
	return joined
}

// inherit takes from the stored draft what the transcripts cannot say, and marks what they have lost.
func (r *Record) inherit(d *draft, said []*entry, gone bool) {
	stored := d.stored
	r.Summaries, r.Lost = slices.Clone(stored.Summaries), stored.Lost
	if gone {
		ref := cmp.Or(r.Ref, stored.Ref)
		r.Header = stored.Header
		r.Ref, r.Gone, r.Outdated = ref, true, false
		return
	}
	for _, e := range said {
		if e.source == d {
			e.Gone, r.Lost = true, true
		}
	}
	if r.Lost {
		r.Dir, r.Branch = cmp.Or(r.Dir, stored.Dir), cmp.Or(r.Branch, stored.Branch)
		r.Title, r.Name = cmp.Or(r.Title, stored.Title), cmp.Or(r.Name, stored.Name)
	}
}

// fill gives the record the merged messages, masked as one conversation. It returns the stored asks that may be kept.
func (r *Record) fill(drafts []*draft, said []*entry, o Options) (kept []Ask) {
	for at, e := range said {
		e.place = at
	}
	last := drafts[len(drafts)-1]
	kept = last.storedAsks()
	if len(drafts) > 1 && !r.Gone && o.Method == rules.RegexV1 {
		kept = nil // they are another method's
	}
	if !o.Raw || r.Gone {
		r.mask(said, kept, o.Home)
		// A mask that is not found again was wrong only if the rules alone have changed.
		// Else what named its secret has been edited out.
		onlyRulesChanged := func() bool { return last.stored.Outdated && last.untouched(drafts[0].reading) }
		if !r.Lost && slices.ContainsFunc(said, (*entry).lostAMask) && !onlyRulesChanged() {
			r.Lost = true
			r.mask(said, kept, o.Home)
		}
	}
	r.Said = make([]Message, len(said))
	for at, e := range said {
		r.Said[at] = e.Message
		r.Said[at].Text = shortened(e.cut(0, len(e.Text)), e.Spoken())
		if e.Time.After(r.Ended) {
			r.Ended = e.Time
		}
	}
	return kept
}

// cutAsks gives the record the asks of every draft, with their texts cut from the masked messages.
func (r *Record) cutAsks(drafts []*draft, said []*entry, kept []Ask, method rules.Method) {
	found := 0 // in the first transcript, and so in order already
	for i, d := range drafts {
		switch {
		case d.stored != nil:
			r.Asks = d.mergeAsks(r.Asks, kept, said)
		case i == 0:
			r.Asks = d.asks(method)
			found = len(r.Asks)
		default:
			r.Asks = d.mergeAsks(r.Asks, d.asks(method), said)
		}
	}
	if len(r.Asks) > found {
		slices.SortStableFunc(r.Asks, func(a, b Ask) int { return b.In - a.In })
	}
}

// storedAsks returns the asks of a stored draft that may outlast the merge, with their places in the merged record.
func (d *draft) storedAsks() (asks []Ask) {
	if d.stored == nil || !slices.ContainsFunc(d.entries, func(e *entry) bool { return e != nil && e.source == d }) {
		return nil
	}
	for _, ask := range d.stored.Asks {
		if in, at := d.entries[ask.In], d.entries[ask.At]; in != nil && at != nil {
			d.follow(&ask, in, at)
			asks = append(asks, ask)
		}
	}
	return asks
}

// mask finds what to hide in each message. The texts that were cut from the conversation earlier are masked with it, in place.
func (r *Record) mask(said []*entry, stored []Ask, home string) {
	others := []*string{&r.Title, &r.Name, &r.Branch, &r.Last.Tool}
	for i := range stored {
		a := &stored[i]
		others = append(others, &a.Question, &a.Context, &a.Excerpt, &a.RunnerUp.Excerpt, &a.Reply.Excerpt)
	}
	for i := range r.Summaries {
		others = append(others, &r.Summaries[i].Line)
	}
	texts := make([]redact.Said, 0, len(said)+len(others))
	for _, e := range said {
		text := redact.Said{By: speakerOf(e.Role), Text: e.Text}
		if r.Lost { // else the transcript has all that the masks were found by, and a wrong one can go
			text.Was = e.was
		}
		texts = append(texts, text)
	}
	for _, text := range others {
		texts = append(texts, redact.Said{By: redact.Assistant, Text: *text})
	}
	hidden := redact.Conversation(texts, home)
	for at, e := range said {
		e.hidden = &hidden[at]
	}
	for i, text := range others {
		*text = hidden[len(said)+i].Mask(0, len(*text))
	}
	// A short secret is masked only where it is given, so a reply is cut again from its message.
	for i := range stored {
		reply, later := &stored[i].Reply, said[stored[i].At:]
		if reply.Seq == 0 {
			continue
		}
		if at := slices.IndexFunc(later, func(e *entry) bool { return e.Role == User && e.Place == reply.Place }); at >= 0 {
			reply.Excerpt = piece{later[at], 0, len(later[at].Text)}.head(excerptLength)
		}
	}
}

// lostAMask reports whether an entry may show something that was masked when it was stored.
func (e *entry) lostAMask() bool {
	return redact.HasMask(e.was) && !strings.HasPrefix(e.cut(0, len(e.Text)), e.was)
}

func speakerOf(role Role) redact.Speaker {
	switch role {
	case User:
		return redact.Person
	case Assistant:
		return redact.Assistant
	}
	return redact.Tool
}
