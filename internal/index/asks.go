package index

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// Ask is a stored ask, with the session that it is from.
type Ask struct {
	record.Ask
	Session     *Session
	key, origin int64
}

func (a *Ask) keyColumns() columns { return columns{{"key", &a.key}, {"origin", &a.origin}} }

// Asks returns the asks of some sessions as they stand at a moment, newest first,
// and one that forks share only once. They have no text until they are filled in.
func (x *Index) Asks(of []*Session, onlyOpen bool, now time.Time) (asks []*Ask, err error) {
	from := `asks`
	if onlyOpen {
		from += ` WHERE open`
	}
	var ask Ask
	inView := byKey(of)
	err = append(stateColumns(&ask.Ask), ask.keyColumns()...).each(x.db, func() {
		session, _ := splitKey(ask.key)
		ask.Session = inView[session]
		if ask.Session != nil {
			asks = append(asks, new(ask))
		}
	}, from)
	asks = withoutCopies(asks, func(a *Ask) int64 { return a.origin }, betterCopy)
	slices.SortFunc(asks, newestFirst)
	return asks, cmp.Or(err, x.settleAsks(asks, now))
}

func byKey(list []*Session) map[int64]*Session {
	sessions := make(map[int64]*Session, len(list))
	for _, s := range list {
		sessions[s.key] = s
	}
	return sessions
}

func newestFirst(a, b *Ask) int {
	return cmp.Or(b.Asked.Time.Compare(a.Asked.Time), compareSessions(a.Session, b.Session), cmp.Compare(b.key, a.key))
}

func compareSessions(a, b *Session) int {
	return cmp.Or(strings.Compare(a.ID, b.ID), strings.Compare(a.Agent, b.Agent))
}

// betterCopy orders the copies of an ask: first the one that got furthest, and among equals one that can be reopened.
func betterCopy(a, b *Ask) int {
	return cmp.Or(
		trueFirst(a.Status == rules.Answered, b.Status == rules.Answered),
		trueFirst(!a.Rewound, !b.Rewound),
		trueFirst(a.Status == rules.Flagged, b.Status == rules.Flagged),
		trueFirst(!a.Open, !b.Open),
		trueFirst(!a.Session.Gone && !a.Gone, !b.Session.Gone && !b.Gone),
		b.Session.Modified.Compare(a.Session.Modified),
		newestFirst(b, a),
	)
}

// trueFirst orders what is so before what is not.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// Fill gives some asks their text, and describes their sessions.
func (x *Index) Fill(asks []*Ask) error {
	wanted := map[int64]*Ask{}
	var sessions []*Session
	for _, a := range asks {
		wanted[a.key] = a
		sessions = append(sessions, a.Session)
	}
	var (
		whole record.Ask
		key   int64
	)
	err := append(askColumns(&whole), column{"key", &key}).each(x.db, func() {
		a := wanted[key]
		whole.Reason, whole.Open, whole.Dismissed, whole.InFork = a.Reason, a.Open, a.Dismissed, a.InFork
		a.Ask = whole
	}, `asks WHERE key`+inList, keysIn(wanted))
	return cmp.Or(err, x.Describe(sessions...))
}

// Tally counts by their status the asks of some sessions that point to a time from since on, and one that forks share once.
func (x *Index) Tally(of []*Session, since time.Time) (map[rules.Status]int, error) {
	// The statuses sort by how far an ask got, so the least is that of the furthest copy.
	const from = `(SELECT min(status) AS status FROM asks INDEXED BY asks_by_origin
		WHERE (pointer_time = 0 OR pointer_time >= ?) AND key >> 32` + inList + ` GROUP BY origin) GROUP BY status`
	tally, status, n := map[rules.Status]int{}, "", 0
	if len(of) == 0 {
		return tally, nil
	}
	note := func() { tally[rules.Status(status)] = n }
	return tally, columns{{"status", &status}, {"count(*)", &n}}.each(x.db, note, from, nanos(since), keysIn(byKey(of)))
}

// Settle makes a record's asks stand as they do at a moment: in progress, dismissed, or dealt with in a fork.
func (x *Index) Settle(r *record.Record, now time.Time) error {
	asks, origins := make([]*record.Ask, len(r.Asks)), originsOf(r)
	for i := range asks {
		asks[i] = &r.Asks[i]
	}
	return x.settle(asks, origins, r.Key(), now)
}

func (x *Index) settleAsks(stored []*Ask, now time.Time) error {
	asks, origins := make([]*record.Ask, len(stored)), make([]int64, len(stored))
	for i, a := range stored {
		asks[i], origins[i] = &a.Ask, a.origin
	}
	return x.settle(asks, origins, transcript.Key{}, now)
}

// settle passes over what is stored of the session that has just been read, if any: that may be out of date.
func (x *Index) settle(asks []*record.Ask, origins []int64, read transcript.Key, now time.Time) error {
	var open []int64
	for i, a := range asks {
		if a.Open {
			open = append(open, origins[i])
		}
	}
	copies, err := x.copiesOf(open, read)
	for i, a := range asks {
		a.Dismissed = a.Status != rules.Answered && x.Dismissed(a.ID)
		for _, other := range copies[origins[i]] {
			a.Dismissed = a.Dismissed || x.Dismissed(other.id)
			a.InFork = a.InFork || other.closed && other.id != a.ID
		}
		a.State = a.State.At(now)
		a.Open = a.Open && !a.Dismissed && !a.InFork
	}
	return err
}
