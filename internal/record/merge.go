package record

// A session can be in several places that differ: a transcript that was cut, or had a turn
// replaced, and what was stored of it; two copies that went different ways. They are one case.
// The record is the union of their messages, and what only the index has is marked gone.
//
//	transcript   A   B'  C   D
//	stored       A   B   C
//	record       A   B (gone)   B'  C   D
//
// A message is known by who said it, when, and what it says, and not by its line, which can
// change. Its text is compared and never hashed, since a hash could give a secret away.

import (
	"slices"
	"strings"
	"time"

	"archie/internal/redact"
	"archie/internal/rules"
)

// key finds the messages that may be the same as another: by their time, their seq, or their text.
type key struct {
	role Role
	time int64
	seq  int
	text string
}

func timeKey(e *entry) key {
	if e.Time.IsZero() {
		return untimedKey(e)
	}
	return key{role: e.Role, time: e.Time.UnixNano()}
}

func seqKey(e *entry) key     { return key{role: e.Role, seq: e.Seq} }
func untimedKey(e *entry) key { return key{role: e.Role} }
func textKey(e *entry) key    { return key{role: e.Role, text: e.Text} }

// candidates holds the places of the messages that have not found their like yet.
type candidates struct {
	entries []*entry
	places  map[key][]int
	taken   []bool
}

func candidatesOf(entries []*entry) *candidates {
	c := &candidates{entries, make(map[key][]int, 2*len(entries)), make([]bool, len(entries))}
	for i, e := range entries {
		keys := []key{timeKey(e), seqKey(e)}
		if e.Time.IsZero() {
			keys = append(keys, textKey(e))
		}
		if !e.first.IsZero() {
			keys = append(keys, key{role: e.Role, time: e.first.UnixNano()})
		}
		for _, k := range keys {
			c.places[k] = append(c.places[k], i)
		}
	}
	return c
}

// take returns the place of the first message under a key that fits, or -1.
func (c *candidates) take(k key, fits func(*entry) bool) int {
	places := c.places[k]
	for len(places) > 0 && c.taken[places[0]] {
		places = places[1:]
	}
	c.places[k] = places
	for _, at := range places {
		if !c.taken[at] && fits(c.entries[at]) {
			c.taken[at] = true
			return at
		}
	}
	return -1
}

// likes returns, for each message of a draft, where among some others it is, or -1.
// The surest likes are taken first, so that "ok" does not take the place of another "ok".
func (d *draft) likes(others []*entry) []int {
	c, likes := candidatesOf(others), slices.Repeat([]int{-1}, len(d.entries))
	find := func(keyOf func(*entry) key, fits func(e, other *entry) bool) {
		for i, e := range d.entries {
			if likes[i] < 0 {
				likes[i] = c.take(keyOf(e), func(other *entry) bool { return fits(e, other) })
			}
		}
	}
	find(seqKey, func(e, other *entry) bool { return e.Time.Equal(other.Time) && d.same(e, other) })
	find(textKey, func(e, _ *entry) bool { return e.Time.IsZero() }) // so that few with no time are left to compare in pairs
	find(timeKey, d.same)
	find(seqKey, d.same)
	find(timeKey, func(e, other *entry) bool { // it was still being written
		return (!e.Time.IsZero() || e.Seq == other.Seq) && d.begins(e, other)
	})
	if d.stored != nil && d.stored.Fallback { // a poorer record of the session, perhaps with no times
		find(untimedKey, d.same)
	}
	if d.stored != nil && d.stored.Outdated { // another release may have read the same record differently
		find(seqKey, func(e, other *entry) bool { return !e.Gone && !e.Time.IsZero() && e.Time.Equal(other.Time) })
	}
	return likes
}

// begins reports whether another message says what one of the draft's does, and perhaps more.
func (d *draft) begins(e, other *entry) bool {
	if d.stored == nil {
		return strings.HasPrefix(other.Text, e.Text)
	}
	return redact.Continues(other.Text, beforeTheGap(e.Text))
}

// same reports whether another message says what one of the draft's does, but for what is masked or left out.
func (d *draft) same(e, other *entry) bool {
	if e.Text == other.Text || d.stored == nil {
		return e.Text == other.Text
	}
	wasShortened := beforeTheGap(e.Text) != e.Text
	return d.begins(e, other) && (wasShortened || redact.Continues(e.Text, other.Text))
}

// mergeInto adds to some messages those of the draft that they lack, each run of them between its own neighbours.
func (d *draft) mergeInto(merged []*entry) []*entry {
	likes := d.likes(merged)
	if d.stored != nil && d.stored.Outdated && len(merged) > 0 {
		d.dropMisread(merged, likes)
	}
	shared := make([]bool, len(merged))
	runs, after := map[int][]*entry{}, -1 // by the shared message that they follow
	for i, e := range d.entries {
		switch at := likes[i]; {
		case at >= 0:
			d.entries[i] = merged[at]
			shared[at], after = true, at
			if d.stored != nil {
				merged[at].was = beforeTheGap(e.Text)
			}
		case e != nil:
			runs[after] = append(runs[after], e)
		}
	}
	if len(runs) == 0 {
		return merged
	}
	union, run := make([]*entry, 0, len(merged)+len(d.entries)), runs[-1]
	for at, e := range merged {
		// Where both went on from one message, the one that did so first comes first.
		wentOnFirst := len(run) > 0 && !shared[at] && !e.Time.IsZero() && e.Time.Before(run[0].Time)
		midTurn := len(run) > 0 && !shared[at] && !e.Opens && run[0].Opens
		if !wentOnFirst && !midTurn {
			union = append(union, run...)
			run = nil
		}
		union = append(union, e)
		if shared[at] {
			run = runs[at]
		}
	}
	return append(union, run...)
}

// dropMisread takes out of a stored draft what another release took for a message, and this one does not.
// That can be told only where there was one transcript, and it has lost nothing: it is untouched, or has grown and moved nothing.
func (d *draft) dropMisread(merged []*entry, likes []int) {
	now, then := merged[0].source.reading, d.stored
	occupied := map[int]bool{}
	for _, e := range merged {
		occupied[e.Seq] = occupied[e.Seq] || e.Spoken()
	}
	grown := !then.Gone && now.Size > then.Size && now.Damage.Lines <= then.Damage.Lines && slices.Max(append(likes, -1)) >= 0
	for i, e := range d.entries {
		displaced := likes[i] < 0 && !e.Gone && occupied[e.Seq]
		moved := likes[i] >= 0 && merged[likes[i]].Seq < e.Seq
		grown = grown && !displaced && !moved
	}
	lostNothing := grown || d.untouched(now)
	if then.Copied || !lostNothing {
		return
	}
	for i, e := range d.entries {
		if likes[i] < 0 && !e.Gone {
			d.entries[i] = nil
		}
	}
}

// untouched reports whether a transcript is as it was when the stored draft was made of it.
func (d *draft) untouched(now Reading) bool {
	return now.Size == d.stored.Size && now.Modified.Equal(d.stored.Modified)
}

// mergeAsks adds to some asks those of a later draft that are in, or point to, a message that it alone has.
// Any other is the rules' to find again, or not.
func (d *draft) mergeAsks(merged, own []Ask, said []*entry) []Ask {
	known, ids := map[int][]int{}, map[string]bool{}
	for i, ask := range merged {
		known[ask.In] = append(known[ask.In], i)
		ids[ask.ID] = true
	}
	lastTyped, replies := -1, map[rules.Place]bool{}
	for at, e := range said {
		if e.Role == User && e.source != d {
			lastTyped = at
		} else if e.Role == User {
			replies[e.Place] = true
		}
	}
	for _, ask := range own {
		onlyHere := said[ask.In].source == d || said[ask.At].source == d || replies[ask.Reply.Place]
		if !onlyHere {
			continue
		}
		ask.Gone = said[ask.In].Gone || said[ask.At].Gone
		same := slices.IndexFunc(known[ask.In], func(i int) bool { return merged[i].ID == ask.ID || merged[i].Question == ask.Question })
		if same >= 0 {
			if other := &merged[known[ask.In][same]]; progress(&ask) > progress(other) {
				ask.ID, ask.Asked = other.ID, other.Asked
				*other = ask
			}
			continue
		}
		for ids[ask.ID] { // the question that replaced it has the same time and length
			ask.ID += "0"
		}
		ids[ask.ID] = true
		merged = append(merged, ask)
	}
	for i := range merged {
		// Typing on closes all but a question that was left out, as it would have in one transcript.
		if a := &merged[i]; said[a.At].source == d && a.At < lastTyped {
			a.Open = a.Open && a.Reason == rules.LeftOut
			a.Working = time.Time{}
		}
	}
	return merged
}

// progress is how far an ask got: to no reply, to the person, to their reply, or to an answer.
func progress(a *Ask) int {
	switch {
	case a.Status == rules.NoReply:
		return 0
	case a.Status == rules.Answered:
		return 3
	case a.Reply.Seq > 0:
		return 2
	}
	return 1
}
