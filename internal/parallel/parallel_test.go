package parallel

import (
	"slices"
	"testing"
)

func TestEachNumberIsDoneOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		calls := make([]int, n)
		Each(n, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("the calls for %d numbers were %v", n, calls)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	Each(100, func(i int) {
		if i == 70 {
			panic("broken")
		}
	})
}
