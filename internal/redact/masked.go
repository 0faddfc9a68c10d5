package redact

// Two readings of one text are compared by walking along both. Where one has a marker, the other may have anything up
// to the place where the two agree again:
//
//	Log in with [redacted:password] from ~/shop.
//	Log in with two words           from /home/sam/shop.

import "strings"

const (
	agreement = 24  // how many equal bytes show that two readings are in step again
	maxGaps   = 16  // how often two readings may differ in more than masks, and still be compared
	maxExtra  = 512 // how much more one reading's marker may cover than the other's in the same place
)

// HasMask reports whether something in text has been masked.
func HasMask(text string) bool { return strings.Contains(text, markerPrefix) }

// Continues reports whether text says what stored did, but for what either has masked, and perhaps goes on further.
func Continues(text, stored string) bool {
	c := comparison{text: text, stored: stored}
	return strings.HasPrefix(text, stored) || c.walk()
}

// maskedIn returns the places in text of the secrets that stored, an earlier reading of it, has masked.
func maskedIn(stored, text string) []span {
	if stored == text || !HasMask(stored) {
		return nil
	}
	c := comparison{text: text, stored: stored}
	for gaps := 0; !c.walk() && gaps < maxGaps; gaps++ {
		// The readings differ in more than masks, as when the middle of a long text was left out. The words before
		// the next marker may still show its place.
		next := max(0, strings.Index(c.stored, markerPrefix))
		lead := tail(c.stored[:next], agreement/2)
		at := strings.Index(text[c.at:], lead)
		if at < 0 || lead == "" {
			break
		}
		c.at, c.stored = c.at+at+len(lead), c.stored[next:]
	}
	return c.hidden
}

// A comparison is a walk along a text and a stored reading of it.
type comparison struct {
	text   string
	at     int    // how far text is walked
	stored string // what is left to walk
	hidden []span // the places in text that stored has masked
}

// walk goes on while the readings differ in masks alone, and reports whether it reached the end of the stored one.
func (c *comparison) walk() bool {
	for {
		same := sharedPrefix(c.text[c.at:], c.stored)
		c.at, c.stored = c.at+same, c.stored[same:]
		if c.stored == "" || !c.passMask() {
			return c.stored == ""
		}
	}
}

// passMask steps over the marker that either reading is at, and over what it stands for in the other.
func (c *comparison) passMask() bool {
	rest := c.text[c.at:]
	storedKind, inStored := markerAt(c.stored)
	textKind, inText := markerAt(rest)
	switch {
	case inStored > 0 && inText > 0:
		// One marker may cover more than the other, as when newer rules take more words.
		if a, b := head(rest[inText:], maxExtra), head(c.stored[inStored:], maxExtra); b != "" && !agree(a, b) {
			if extra := hiddenSize(b, a, secret); extra > 0 {
				inStored += extra
			} else {
				inText += hiddenSize(a, b, secret)
			}
		}
	case inStored > 0:
		inText = hiddenSize(rest, c.stored[inStored:], storedKind)
		if inText > 0 && storedKind != homeFolder {
			c.hidden = append(c.hidden, span{c.at, c.at + inText, storedKind})
		}
	case inText > 0:
		inStored = hiddenSize(c.stored, rest[inText:], textKind)
		if inStored == 0 && all(c.stored, isPrintable) {
			inStored = len(c.stored) // the stored reading ends in what is masked now
		}
	}
	if inText == 0 || inStored == 0 {
		return false
	}
	c.at, c.stored = c.at+inText, c.stored[inStored:]
	return true
}

// hiddenSize measures what a marker stands for at the start of raw, or returns 0. after is what follows the marker.
func hiddenSize(raw, after string, k kind) int {
	if k == homeFolder && !isSeparator(byteAt(raw, 0)) && byteAt(raw, 1) != ':' {
		return 0
	}
	if after == "" || startsWithMarker(after) {
		return lastSecretSize(raw, k)
	}
	mayHaveSpaces := k != email && k != ip
	for size := 1; size < len(raw) && (mayHaveSpaces || !isOneOf(raw[size-1], " \t\n")); size++ {
		// After "/home" alone, the rest of a path may agree by chance.
		isPartOfHome := k == homeFolder && (strings.HasSuffix(raw[:size], "/home") || strings.HasSuffix(raw[:size], "Users"))
		if raw[size] == after[0] && !isPartOfHome && agree(raw[size:], after) {
			return size
		}
	}
	return 0
}

// lastSecretSize measures a secret that nothing followed when it was masked. It returns 0 where a sentence starts instead.
func lastSecretSize(s string, k kind) int {
	if k == privateKey {
		return len(s)
	}
	word := skip(s, 0, func(c byte) bool { return c > ' ' })
	if spans := plainest.answers(s); len(spans) > 0 && spans[0].start == 0 {
		return max(word, spans[0].end) // it may be a phrase
	}
	if k <= secret && byteAt(s, word) == ' ' && !isDistinctive(s[:word]) {
		return 0
	}
	return word
}

// agree reports whether two readings start alike: for long enough, or up to a marker or the end of one.
func agree(a, b string) bool {
	same := sharedPrefix(head(a, agreement+len(markerPrefix)), b)
	atMarker := startsWithMarker(a[same:]) || startsWithMarker(b[same:])
	endsWord := !isAlnum(byteAt(a, same)) && !isAlnum(byteAt(b, same))
	ends := same == len(a) || same == len(b)
	return same >= agreement || same > 0 && (atMarker || ends && (endsWord || same > 3))
}

// sharedPrefix measures what two texts start with, up to their first marker.
func sharedPrefix(a, b string) (n int) {
	atMarker := func() bool { return a[n] == '[' && (startsWithMarker(a[n:]) || startsWithMarker(b[n:])) }
	for n < min(len(a), len(b)) && a[n] == b[n] && !atMarker() {
		n++
	}
	return n
}

// markerAt returns the kind and size of the marker that s starts with. The size is 0 if there is none.
func markerAt(s string) (kind, int) {
	for k := range formatting {
		if strings.HasPrefix(s, k.marker()) {
			return k, len(k.marker())
		}
	}
	return 0, 0
}

func startsWithMarker(s string) bool { return hasAnyPrefix(s, markers[:formatting]...) }
