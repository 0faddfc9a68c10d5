package pi

import (
	"slices"
	"time"

	"archie/internal/agent"
	"archie/internal/transcript"
)

// tree puts entries in the order of a conversation. Going back with /tree adds a
// branch to the same file, so the line after a question need not answer it:
//
//	2 user: Which port? ─┬─ 3 assistant: Let me look. ── 6 assistant: Port 3000.
//	                     └─ 4 user: Which host? ── 5 assistant: localhost.
//
// An entry belongs to the turn of the nearest prompt above it, and the turns
// come in the order of their prompts: 2 3 6, then 4 5. The live branch leads from
// the last line to the root, and what is not on it was rewound: here 4 and 5.
type tree struct {
	log   agent.Log
	nodes []node // the first stands above every root
	byID  map[string]int
	turns [][]int // the nodes of each
}

type node struct {
	parent, turn int
	from, to     int // its events in the log
	written      time.Time
	working      bool // the assistant's last step on this branch called a tool
}

func newTree() *tree {
	return &tree{nodes: make([]node, 1), byID: map[string]int{}, turns: make([][]int, 1)}
}

func (t *tree) add(seq int, e *entry) {
	if _, again := t.byID[e.at.ID]; again {
		return
	}
	parent, found := t.byID[e.parent]
	if !found && !e.root {
		parent = len(t.nodes) - 1 // its parent's line is damaged, or the format has no ids
	}
	above := t.nodes[parent]
	n := node{parent: parent, turn: above.turn, from: len(t.log.Events), written: e.at.Time, working: above.working}
	if len(e.events) > 0 {
		last := &e.events[len(e.events)-1]
		if last.Kind == transcript.Prompt {
			// After a crash, too, a prompt follows a tool's result; but it is typed later.
			waited := !e.typed.IsZero() && !e.typed.After(above.written)
			undated := e.typed.IsZero() || above.written.IsZero()
			if above.working && (waited || undated) {
				last.Kind = transcript.Steer
			} else {
				last.Queued = waited && above.turn > 0
				n.turn, t.turns = len(t.turns), append(t.turns, nil)
			}
		}
		if last.Kind != transcript.Notification {
			n.working = last.Kind == transcript.ToolCall || last.Kind == transcript.Steer
		}
	}
	e.at.Seq = seq
	t.log.Add(e.at, e.events...)
	n.to = len(t.log.Events)
	if n.to > n.from {
		t.turns[n.turn] = append(t.turns[n.turn], len(t.nodes))
	}
	if e.at.ID != "" {
		t.byID[e.at.ID] = len(t.nodes)
	}
	t.nodes = append(t.nodes, n)
}

func (t *tree) events() []transcript.Event {
	live := make([]bool, len(t.nodes))
	for i := len(t.nodes) - 1; i > 0; i = t.nodes[i].parent {
		live[i] = true
	}
	ordered := make([]transcript.Event, 0, len(t.log.Events))
	for _, i := range slices.Concat(t.turns...) {
		events := t.log.Events[t.nodes[i].from:t.nodes[i].to]
		if !live[i] {
			transcript.Rewind(events)
		}
		ordered = append(ordered, events...)
	}
	return ordered
}
