package archie

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

// ParseTime reads a moment as people give it: RFC 3339, a date (its midnight in
// now's zone), or an age such as 30m, 2h, 1d or 3w. "" is the zero time.
func ParseTime(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t, nil
	}
	if t, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil {
		return t, nil
	}
	const day = 24 * time.Hour
	unit := map[byte]time.Duration{'m': time.Minute, 'h': time.Hour, 'd': day, 'w': 7 * day}[text[len(text)-1]]
	if n, err := strconv.ParseUint(text[:len(text)-1], 10, 63); err == nil && unit != 0 {
		return now.Add(-min(time.Duration(n), math.MaxInt64/unit) * unit), nil
	}
	return time.Time{}, fmt.Errorf("%q is not a time: use RFC 3339, YYYY-MM-DD, or an age such as 30m, 2h, 1d or 3w", text)
}
