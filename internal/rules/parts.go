package rules

import (
	"runtime"
	"slices"
	"sync"
)

const (
	leastPart = 4096 // events, which take a few milliseconds
	mostParts = 4
)

// inParts shares a long session's events among the cores, and joins what is found in order.
func inParts(events int, find func(start, end int) []Ask) []Ask {
	parts := min(events/leastPart, runtime.GOMAXPROCS(0), mostParts)
	if parts < 2 {
		return find(0, events)
	}
	found := make([][]Ask, parts)
	panics := make([]func(), parts)
	var running sync.WaitGroup
	for n := range parts {
		running.Go(func() {
			// A panic must reach the caller's goroutine, where the prompt hook can survive it.
			defer func() {
				if cause := recover(); cause != nil {
					panics[n] = func() { panic(cause) }
				}
			}()
			found[n] = find(events*n/parts, events*(n+1)/parts)
		})
	}
	running.Wait()
	for _, again := range panics {
		if again != nil {
			again()
		}
	}
	return slices.Concat(found...)
}
