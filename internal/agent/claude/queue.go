package claude

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"archie/internal/transcript"
)

// queue follows the client's input queue, which holds prompts typed while the
// assistant works, and notifications. An item leaves it in one of three ways:
//
//	dequeue  it starts the next turn, and a user record repeats it
//	remove   it joins the running turn; from 2.1.97 an attachment repeats it
//	popAll   the person took it back
//
// Older clients do not say which item left: it is the person's oldest, or else the oldest.
type queue struct {
	waiting
	dequeued bag // left by dequeue, and their user record is still to come
}

// apply follows one operation, and returns the text that it put into the running turn.
func (q *queue) apply(operation, text string) (removed string) {
	switch operation {
	case "enqueue":
		// A client can enqueue one prompt many times. The copies would later be taken for other items.
		if again := text != "" && q.here[text] > 0 && queuedAuthor(text) == person; !again {
			q.add(text)
		}
	case "dequeue":
		q.dequeued.add(q.take(text))
	case "remove":
		return q.take(text)
	case "popAll":
		if text == "" {
			q.waiting = waiting{}
		}
		q.drop(text)
	}
	return ""
}

func (q *queue) take(text string) string {
	if text == "" {
		text = q.next()
	}
	q.drop(text)
	return text
}

// delivered notes a prompt's user record, and reports whether it came from the queue.
// One that did not shows that the queue was empty, whatever a crash left in it.
func (q *queue) delivered(text string) bool {
	if q.dequeued.drop(text) || q.drop(text) {
		return true
	}
	if len(q.dequeued) == 0 {
		q.waiting = waiting{}
	}
	q.dequeued = nil
	return false
}

// waiting is the items in the queue. One that leaves keeps its place in line
// until it gets to the front, so that no step depends on how many there are.
type waiting struct {
	lines      [2][]string // the person's items, and the others
	here, left bag
}

func (w *waiting) add(text string) {
	line := &w.lines[0]
	if queuedAuthor(text) != person {
		line = &w.lines[1]
	}
	*line = append(*line, text)
	w.here.add(text)
}

// drop removes the oldest item with that text, and reports whether there was one.
func (w *waiting) drop(text string) bool {
	found := w.here.drop(text)
	if found {
		w.left.add(text)
	}
	return found
}

// next returns the item that is to leave first, or "".
func (w *waiting) next() string {
	for i := range w.lines {
		for line := &w.lines[i]; len(*line) > 0; *line = (*line)[1:] {
			if first := (*line)[0]; !w.left.drop(first) {
				return first
			}
		}
	}
	return ""
}

// bag counts texts. The nil bag is empty.
type bag map[string]int

func (b *bag) add(text string) {
	if *b == nil {
		*b = bag{}
	}
	(*b)[text]++
}

// drop takes one text out, and reports whether it was there.
func (b *bag) drop(text string) bool {
	n := (*b)[text]
	if n > 1 {
		(*b)[text]--
	} else {
		delete(*b, text)
	}
	return n > 0
}

func (b *builder) addAttachment(at transcript.Event, r *record) {
	text := typedText(r.texts)
	first, replaces := b.withdrawRemoved(text)
	if !replaces {
		b.attached.add(text)
	}
	at.First = first
	b.addMidTurn(at, r.authorOf(text), text)
}

func (b *builder) addQueueOperation(at transcript.Event, r *record) {
	text := b.queue.apply(r.operation, typedText(r.texts))
	if text == "" || b.attached.drop(text) {
		return
	}
	// Items that leave together share a time, and their records can come in any order.
	if !at.Time.IsZero() {
		at.First = at.Time.Add(time.Duration(len(b.removed)))
	}
	if b.addMidTurn(at, queuedAuthor(text), text) {
		b.removed[text] = append(b.removed[text], len(b.Events)-1)
	}
}

func (b *builder) addMidTurn(at transcript.Event, author author, text string) (added bool) {
	first, _, _ := strings.Cut(text, " ")
	switch {
	case author == notifier:
		b.notify(at, text)
	case author == person && text != "" && !isLocalCommand(first) && !b.justSteered(text):
		b.emit(at, transcript.Steer, text)
	default:
		return false
	}
	return true
}

// justSteered reports whether the last thing said in the turn is this very text, typed mid-turn.
func (b *builder) justSteered(text string) bool {
	const recent = 64 // events
	for _, e := range slices.Backward(b.Events[max(0, len(b.Events)-recent):]) {
		if e.Kind != withdrawn && (e.Text != "" || e.Kind == transcript.Prompt) {
			return e.Kind == transcript.Steer && e.Text == text
		}
	}
	return false
}

// withdrawRemoved takes back the event made at an item's remove, now that its own record has come.
// It returns that event's time, which names the prompt for good.
func (b *builder) withdrawRemoved(text string) (first time.Time, found bool) {
	made := b.removed[text]
	if len(made) == 0 {
		return time.Time{}, false
	}
	event := &b.Events[made[0]]
	event.Kind, b.removed[text] = withdrawn, made[1:]
	return cmp.Or(event.First, event.Time), true
}
