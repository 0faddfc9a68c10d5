package rules

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"archie/internal/transcript"
)

// stating returns a sentence of exactly n characters that states something.
func stating(n int) string { return "It is " + strings.Repeat("x", n-7) + "." }

// limitCases stand on either side of each limit.
var limitCases = []outcomeCase{
	{"enough to be early", "user: Why? | say: " + stating(250) + " Next. | tool | say: Done.", "2 " + stating(250)},
	{"too little to be early", "user: Why? | say: " + stating(249) + " Next. | tool | say: Done.", "4 Done."},
	{"the fourth message", "user: Why?" + strings.Repeat(" | say: Hm. | tool", 3) + " | say: " + stating(250) + " Next. | tool | say: Done.", "8 " + stating(250)},
	{"the fifth message", "user: Why?" + strings.Repeat(" | say: Hm. | tool", 4) + " | say: " + stating(250) + " Next. | tool | say: Done.", "12 Done."},
	{"enough before a cut", "user: Why? | say: " + stating(200) + " Next. | tool | stop", "2 " + stating(200)},
	{"too little before a cut", "user: Why? | say: " + stating(199) + " Next. | tool | stop", "1 no_reply_yet interrupted"},
	{"enough after a verdict", "user: Is it? | say: No, " + stating(36) + " | tool | say: Done.", "2 No, " + stating(36)},
	{"too little after a verdict", "user: Is it? | say: No, " + stating(35) + " | tool | say: Done.", "4 Done."},
}

func TestLimits(t *testing.T) { checkOutcomes(t, RegexV2, limitCases) }

// digests holds, for each Version, a digest of its results over the tests' turns.
var digests = map[int]string{1: "76e85d869e33"}

func TestVersionChangesWithTheResults(t *testing.T) {
	results := sha256.New()
	for _, c := range limitCases {
		for _, a := range Find(&transcript.Session{Events: eventsOf(c.script)}, Default) {
			_, _ = fmt.Fprintln(results, a.Question.Span, a.Status, a.Reason, a.Rule, a.Pointer.Seq, a.Reply.Span, a.Open, a.Buried)
		}
	}
	if got := fmt.Sprintf("%.6x", results.Sum(nil)); got != digests[Version] {
		t.Errorf("the results' digest is now %s: raise Version, so that stored asks are worked out again, and record the digest for it", got)
	}
}
