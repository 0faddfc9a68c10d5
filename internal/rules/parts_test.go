package rules

import (
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestCoresChangeNothing(t *testing.T) {
	const turn = " | user: Which port? | say: Let me look. | tool | steer: And the host? | say: Port 3000.\n\nThe host is local."
	events := eventsOf("user: Go." + strings.Repeat(turn, leastPart))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := Find(events, RegexV2)
	runtime.GOMAXPROCS(3)
	same := func(a, b Ask) bool { return a.Question == b.Question && a.Reply == b.Reply && a.Status == b.Status }
	if shared := Find(events, RegexV2); len(alone) != 2*leastPart || !slices.EqualFunc(alone, shared, same) {
		t.Errorf("%d asks on one core differ from %d on three", len(alone), len(shared))
	}
}

func TestAPanicInAPartReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	defer func() {
		if cause := recover(); cause != "oops" {
			t.Errorf("got %v", cause)
		}
	}()
	inParts(2*leastPart, func(int, int) []Ask { panic("oops") })
}
