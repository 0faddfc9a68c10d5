package transcript

import (
	"fmt"
	"testing"
)

func TestTurns(t *testing.T) {
	var (
		prompt, queued, steer = Event{Kind: Prompt}, Event{Kind: Prompt, Queued: true}, Event{Kind: Steer}
		reply, leadIn         = Event{Kind: Reply, Text: "Port 80."}, Event{Kind: Reply, Text: "The file:"}
		call, notice          = Event{Kind: ToolCall}, Event{Kind: Notification}
	)
	for _, c := range []struct {
		events []Event
		want   string // of each turn: its prompts, steers, messages and end
	}{
		{nil, ""},
		{[]Event{prompt}, "[0] [] [] running;"},
		{[]Event{prompt, reply, call, steer}, "[0] [3] [1] running;"},
		{[]Event{prompt, leadIn}, "[0] [] [1] running;"},
		{[]Event{prompt, reply, notice}, "[0] [] [1] done;"},
		{[]Event{prompt, reply, notice, call}, "[0] [] [1] running;"},
		{[]Event{prompt, {Kind: ToolCall, Ends: true}}, "[0] [] [] done;"},
		{[]Event{prompt, call, {Kind: Interrupt, Ends: true}}, "[0] [] [] interrupted;"},
		{[]Event{prompt, {Kind: Failure}}, "[0] [] [] failed;"},
		{[]Event{prompt, {Kind: Failure}, reply}, "[0] [] [2] done;"},
		{[]Event{reply, prompt, call, queued, queued}, "[] [] [0] done;[0] [] [] done;[0 1] [] [] running;"},
	} {
		got := ""
		for _, turn := range (&Session{Events: c.events}).Turns() {
			got += fmt.Sprint(turn.Prompts, turn.Steers, turn.Messages, " ", [...]string{"running", "done", "interrupted", "failed"}[turn.End], ";")
		}
		if got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
