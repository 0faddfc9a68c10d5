package render

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"archie/internal/prose"
)

// When gives a date and a time, or "" for none.
func (s Screen) When(t *time.Time) string { return s.local(t, "2006-01-02 15:04") }

// Clock gives a time of day, or "" for none.
func (s Screen) Clock(t *time.Time) string { return s.local(t, "15:04") }

// Day gives a date, or "" for none.
func (s Screen) Day(t *time.Time) string { return s.local(t, "Monday 2 January 2006") }

func (s Screen) local(t *time.Time, layout string) string {
	if t == nil {
		return ""
	}
	return t.In(s.Now.Location()).Format(layout)
}

// Period words the value of --since: "in the last 14 days", "since 2026-03-01".
func Period(since string) string {
	if since == "" {
		return "from any time"
	}
	last := len(since) - 1
	unit := map[byte]string{'m': "minute", 'h': "hour", 'd': "day", 'w': "week"}[since[last]]
	if n, err := strconv.Atoi(since[:last]); err == nil && unit != "" {
		return "in the last " + strings.TrimPrefix(prose.Count(n, unit), "1 ")
	}
	return "since " + Line(since)
}

// Ago gives a time's Age, or "" for none.
func (s Screen) Ago(t *time.Time) string {
	if t == nil {
		return ""
	}
	return Age(*t, s.Now)
}

// Age says how long before now something was: "5m ago".
func Age(t, now time.Time) string {
	const day = 24 * time.Hour
	switch age := now.Sub(t); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%dm ago", age/time.Minute)
	case age < day:
		return fmt.Sprintf("%dh ago", age/time.Hour)
	case age < 60*day:
		return fmt.Sprintf("%dd ago", age/day)
	case age < 730*day:
		return fmt.Sprintf("%dmo ago", age/(30*day))
	default:
		return fmt.Sprintf("%dy ago", age/(365*day))
	}
}
