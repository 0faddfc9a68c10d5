package jsonl

import (
	"testing"
	"time"
)

func TestTime(t *testing.T) {
	moment := time.Date(2026, time.March, 2, 9, 30, 0, 0, time.UTC)
	for want, spellings := range map[time.Time][]string{
		moment: {
			`"2026-03-02T09:30:00Z"`, `"2026-03-02t09:30:00.000z"`, `" 2026-03-02T10:30:00+01:00 "`, `"2026-03-02T04:30:00-0500"`,
			`"2026-03-02T09:30:00"`, `"2026-03-02 09:30:00"`, `"2026-03-02 10:30:00+01:00"`,
			`"2026-03-02 09:30"`, `"2026-03-02T09:30:00\u005a"`,
			`1772443800`, `"1772443800"`, `1772443800000`, `1772443800000000`, `1772443800000000000`, `1.7724438e9`,
		},
		moment.Add(250 * time.Millisecond): {`"2026-03-02T09:30:00.25Z"`, `"2026-03-02 09:30:00,250"`, `1772443800.25`, `1772443800250`},
		moment.Truncate(24 * time.Hour):    {`"2026-03-02"`},
		{}:                                 {``, `null`, `""`, `"soon"`, `"03/02/2026"`, `{}`, `0`, `-5`, `1e99`, `"NaN"`, `"9999-12-31T23:59:59-01:00"`},
	} {
		for _, spelling := range spellings {
			if got := ValueOf([]byte(spelling)).Time(); !got.Equal(want) || got.Location() != time.UTC {
				t.Errorf("%s gave %v, want %v", spelling, got, want)
			}
		}
	}
}
