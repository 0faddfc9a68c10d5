package claude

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
		q.add(text)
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
	if authorOf(text) != person {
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
