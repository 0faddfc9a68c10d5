package index

import (
	"fmt"
	"slices"

	"archie/internal/record"
	"archie/internal/transcript"
)

// Dismissed reports whether the entry with an id was closed by hand.
func (x *Index) Dismissed(id string) bool { return x.decisions.Dismissed[id] != "" }

// Dismissal is entries that are to be closed by hand, or opened again. The zero Dismissal has none.
type Dismissal struct {
	entries map[string]transcript.Key // the session of each, by its id
	origins []int64
}

func (d *Dismissal) add(id string, session transcript.Key) {
	if d.entries == nil {
		d.entries = map[string]transcript.Key{}
	}
	d.entries[id] = session
}

// AddAsks adds the asks of a record that have some ids.
func (d *Dismissal) AddAsks(r *record.Record, ids []string) {
	for i, origin := range originsOf(r) {
		if slices.Contains(ids, r.Asks[i].ID) {
			d.add(r.Asks[i].ID, r.Key())
			d.origins = append(d.origins, origin)
		}
	}
}

// AddStored adds a stored ask.
func (d *Dismissal) AddStored(a *Ask) {
	d.add(a.ID, a.Session.Key())
	d.origins = append(d.origins, a.origin)
}

// AddLastTurn adds a session's turn that did not end.
func (d *Dismissal) AddLastTurn(session *record.Header) { d.add(LastTurnID(session), session.Key()) }

// LastTurnID is the id of a session's last turn as an entry. It changes whenever the session goes on.
func LastTurnID(session *record.Header) string {
	return fmt.Sprintf("turn-%.16s-%d-%d", hashOf(session.Key()), session.Last.Seq, nanos(session.Last.Active))
}

// Dismiss closes some entries by hand, or undoes that. The copies that forks are known to have go with them.
func (x *Index) Dismiss(chosen Dismissal, undo bool) error {
	id, key := "", transcript.Key{}
	const copies = `asks JOIN sessions ON sessions.key = asks.key >> 32 WHERE origin` + inList
	list := columns{{"asks.id", &id}, {"agent", &key.Agent}, {"sessions.id", &key.ID}}
	if err := list.each(x.db, func() { chosen.add(id, key) }, copies, jsonList(chosen.origins)); err != nil {
		return err
	}
	return x.decide(func(d *decisions) {
		for id, session := range chosen.entries {
			d.Dismissed[id] = hashOf(session)
			if undo {
				delete(d.Dismissed, id)
			}
		}
	})
}
