// Package seeded runs property tests that give the same result every time.
package seeded

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		if err := seed.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// CheckFew is Check for a property that is slow. It tries 30 cases, unless -rapid.checks asks for another number than rapid's usual.
func CheckFew(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = checks.Value.Set("30") // both are numbers
		defer func() { _ = checks.Value.Set(checks.DefValue) }()
	}
	Check(t, property)
}
