package jsonl

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// layouts are the spellings of a time that are read, the usual one first.
// Each also takes a fraction of a second. A time with no zone is UTC.
var layouts = [...]string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05",
	"2006-01-02 15:04:05Z07:00", time.DateTime, "2006-01-02 15:04", time.DateOnly,
}

// Time reads a timestamp, in UTC: ISO 8601 and its near spellings, or a count
// since 1970. Anything else is the zero time.
func (v Value) Time() time.Time {
	var usual time.Time
	if v.IsString() && usual.UnmarshalText(v.text()) == nil && inRange(usual) {
		return usual.UTC()
	}
	text := string(v.raw)
	if v.IsString() {
		text = strings.ToUpper(strings.TrimSpace(v.String())) // RFC 3339 allows "t" and "z"
	}
	if text == "" {
		return time.Time{}
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil && inRange(t) {
			return t.UTC()
		}
	}
	if count, err := strconv.ParseFloat(text, 64); err == nil && count > 0 && count < 1e20 {
		return sinceEpoch(count)
	}
	return time.Time{}
}

// inRange reports whether RFC 3339 can spell a time in UTC.
func inRange(t time.Time) bool {
	year := t.UTC().Year()
	return 0 < year && year <= 9999
}

// sinceEpoch tells seconds from milli-, micro- and nanoseconds by their size:
// 1e11 seconds is the year 5138, and 1e11 milliseconds is 1973.
func sinceEpoch(count float64) time.Time {
	for count >= 1e11 {
		count /= 1000
	}
	return time.UnixMicro(int64(math.Round(count * 1e6))).UTC()
}
