package gemini

// {"$set":{"messages":[…]}} is the whole history anew. As a rule it only repeats lines above it, without
// some turns and with new ids on others. But a file can begin with a history that is on no other line.
// So snapshots count until the first prompt or reply that has a line of its own, and no longer.

import (
	"sync/atomic"

	"archie/internal/jsonl"
	"archie/internal/transcript"
)

type snapshots struct {
	over   atomic.Bool     // a message has had a line of its own; the decoders read this
	only   map[string]bool // the ids of the messages that have been seen in snapshots alone
	last   [][]transcript.Event
	damage transcript.Damage
}

// snapshotOf returns the events of each message in a snapshot, or of the person's alone.
func snapshotOf(history jsonl.Value, withReplies bool) (messages [][]transcript.Event, broken bool) {
	for _, message := range history.Records() {
		if !withReplies && !message.Get("type").Is("user") {
			continue
		}
		events := eventsOf(message)
		for i := range events {
			events[i].ID, events[i].Time = message.Get("id").String(), message.Get("timestamp").Time()
		}
		broken = broken || withReplies && message.Broken()
		if len(events) > 0 {
			messages = append(messages, events)
		}
	}
	return messages, broken
}

func (b *builder) addSnapshot(seq int, messages [][]transcript.Event) {
	b.renamed = map[string]string{}
	present := map[string]bool{}
	for _, events := range messages {
		present[events[0].ID] = true
		if last := events[len(events)-1]; last.Typed() {
			b.renamed[last.ID] = last.Text
		}
	}
	if b.snapshots.over.Load() {
		return
	}
	vanished := map[string]int{} // the texts of the last snapshot's messages whose ids are gone
	for _, events := range b.snapshots.last {
		if !present[events[0].ID] {
			vanished[events[0].Text]++
		}
	}
	for _, events := range messages {
		id, text := events[0].ID, events[0].Text
		switch _, known := b.byID[id]; {
		case id != "" && (known || b.snapshots.only[id]):
		case vanished[text] > 0: // compression gave it a new id
			vanished[text]--
			b.snapshots.only[id] = true
		default:
			for i := range events {
				events[i].Seq = seq
			}
			b.add(id, events)
			b.snapshots.only[id] = true
		}
	}
	b.snapshots.last = messages
}
