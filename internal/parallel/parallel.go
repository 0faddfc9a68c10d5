// Package parallel shares work among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// mostWorkers bounds the memory in use at once. One disk does not feed more.
const mostWorkers = 8

// Workers is how many calls Each makes at once.
func Workers() int { return min(runtime.GOMAXPROCS(0), mostWorkers) }

// Each calls do for each number below n, starting them in order, and waits.
// A panic in one call ends the work and is raised again on the caller's
// goroutine, where the prompt hook can survive it.
func Each(n int, do func(i int)) {
	var (
		taken atomic.Int64
		raise atomic.Pointer[func()]
	)
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				raise.Store(new(func() { panic(cause) }))
			}
		}()
		for i := taken.Add(1); i <= int64(n) && raise.Load() == nil; i = taken.Add(1) {
			do(int(i - 1))
		}
	}
	var others sync.WaitGroup
	for range min(n, Workers()) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	if again := raise.Load(); again != nil {
		(*again)()
	}
}

// Do is Each for tasks of different kinds.
func Do(tasks ...func()) { Each(len(tasks), func(i int) { tasks[i]() }) }
