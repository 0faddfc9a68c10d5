package index

import (
	"cmp"

	"archie/internal/transcript"
)

// A fork is a session that goes on from another. Most clients copy the earlier turns into it, and those are known again
// by their origins; Codex names the parent instead. Either way, what the person has dealt with in a fork waits no longer.

// withoutCopies keeps, of the asks or turns that have one origin, the first in some order.
func withoutCopies[T *Ask | *candidate](list []T, origin func(T) int64, order func(a, b T) int) (kept []T) {
	places := make(map[int64]int, len(list))
	for _, item := range list {
		if at, seen := places[origin(item)]; !seen {
			places[origin(item)] = len(kept)
			kept = append(kept, item)
		} else if order(item, kept[at]) < 0 {
			kept[at] = item
		}
	}
	return kept
}

// askCopy is an ask as one of the sessions that share it has it.
type askCopy struct {
	id     string
	closed bool
}

func (x *Index) copiesOf(origins []int64, except transcript.Key) (map[int64][]askCopy, error) {
	copies := map[int64][]askCopy{}
	if x.db == nil || len(origins) == 0 {
		return copies, nil
	}
	origin, c := int64(0), askCopy{}
	list := columns{{"origin", &origin}, {"id", &c.id}, {"NOT open AND NOT rewound", &c.closed}}
	const others = `asks WHERE origin` + inList + ` AND key >> 32 NOT IN (SELECT key FROM sessions WHERE agent = ? AND id = ?)`
	err := list.each(x.db, func() { copies[origin] = append(copies[origin], c) }, others, jsonList(origins), except.Agent, except.ID)
	answered := func() { copies[origin] = append(copies[origin], askCopy{closed: true}) }
	for _, from := range []string{answeredInAFork, answeredInASequel} {
		err = cmp.Or(err, columns{{"asks.origin", &origin}}.each(x.db, answered, from, jsonList(origins)))
	}
	return copies, err
}

// answeredInAFork finds the closing questions that a fork has replied to. The rules list one only until the
// person types again, so the fork has no copy of the ask: it has the same message, and a prompt after that.
const answeredInAFork = `json_each(?) AS listed
	CROSS JOIN asks ON asks.key = (SELECT key FROM asks WHERE origin = listed.value) AND asks.reason = 'closing_question' -- any copy will do
	CROSS JOIN messages AS own ON own.key = (asks.key >> 32 << 32) + asks.asked_in AND own.time != 0
	CROSS JOIN messages AS fork ON fork.role = 'assistant' AND fork.time = own.time AND fork.text = own.text
		AND (own.time % 1000000000 != 0 OR fork.event_id = own.event_id) -- as in originOf
	WHERE NOT EXISTS (SELECT 1 FROM asks AS same WHERE same.origin = asks.origin AND same.key >> 32 = fork.key >> 32)
		AND EXISTS (SELECT 1 FROM messages WHERE key BETWEEN fork.key AND fork.key | 0x7fffffff AND role = 'user')`

// sequelOfOwn joins a session, own, to the first message of each fork that names it as its parent and repeats nothing of it.
const sequelOfOwn = `
	CROSS JOIN sessions AS fork ON fork.parent = own.id AND fork.parent != '' AND fork.agent = own.agent AND NOT fork.subagent
	CROSS JOIN messages AS first ON first.key = fork.key << 32 AND first.role = 'user'`

// answeredInASequel finds what was put to the person before such a fork began.
const answeredInASequel = `asks CROSS JOIN sessions AS own ON own.key = asks.key >> 32` + sequelOfOwn + `
	WHERE asks.origin` + inList + ` AND asks.status = 'flagged_back_to_user' AND first.time > asks.pointer_time`

// WentOn returns those of some sessions whose last turn a fork has too, and has gone on from.
// Of forks that stopped at the same place, all but one are returned.
func (x *Index) WentOn(list []*Session) (map[*Session]bool, error) {
	const each = `json_each(?) AS listed CROSS JOIN sessions AS own ON own.key = listed.value`
	const inACopy = each + `
		CROSS JOIN turns AS last ON last.key = (SELECT max(key) FROM turns WHERE key >= own.key << 32 AND key < (own.key << 32) + ?)
		CROSS JOIN turns AS same ON same.origin = last.origin
		CROSS JOIN sessions AS fork ON fork.key = same.key >> 32
		WHERE (fork.ended, fork.modified, fork.key) > (own.ended, own.modified, own.key)`
	const inASequel = each + sequelOfOwn + ` WHERE first.time > own.ended`
	key, listed, went := int64(0), byKey(list), map[*Session]bool{}
	own, keys := columns{{"own.key", &key}}, keysIn(listed)
	note := func() { went[listed[key]] = true }
	return went, cmp.Or(own.each(x.db, note, inACopy, keys, titleRow), own.each(x.db, note, inASequel, keys))
}
