package redact

// Two readings of one text are compared by walking along both. Where one has a marker, the other may have anything up
// to the place where the two agree again:
//
//	Log in with [redacted:password] from ~/shop.
//	Log in with two words           from /home/sam/shop.

import "strings"

const (
	agreement = 24  // how many equal bytes show that two readings are in step again
	maxExtra  = 512 // how much more one reading's marker may cover than the other's in the same place
)

// HasMask reports whether something in text has been masked.
func HasMask(text string) bool { return strings.Contains(text, markerPrefix) }

// Continues reports whether text says what stored did, but for what either has masked, and perhaps goes on further.
func Continues(text, stored string) bool {
	if strings.HasPrefix(text, stored) {
		return true
	}
	c := comparison{text: text, stored: stored}
	return c.walk()
}

// maskedIn returns the places in text of the secrets that stored, an earlier reading of it, has masked.
func maskedIn(stored, text string) []span {
	if stored == text || !HasMask(stored) {
		return nil
	}
	c := comparison{text: text, stored: stored}
	for !c.walk() {
		// The readings differ in more than masks, as when the middle of a long text was left out. The words before
		// the next marker may still show its place.
		next := strings.Index(c.stored, markerPrefix)
		if next < 0 {
			break
		}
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
		if c.stored == "" {
			return true
		}
		if !c.passMask() {
			return false
		}
	}
}

// passMask steps over the marker that either reading is at, and over what it stands for in the other.
func (c *comparison) passMask() bool {
	rest := c.text[c.at:]
	storedKind, storedSize := markerAt(c.stored)
	textKind, textSize := markerAt(rest)
	switch {
	case storedSize > 0 && textSize > 0:
		c.at, c.stored = c.at+textSize, c.stored[storedSize:]
		c.passExtra()
		return true
	case storedSize > 0:
		size := hiddenSize(rest, c.stored[storedSize:], storedKind)
		if size == 0 {
			return false
		}
		if storedKind != homeFolder {
			c.hidden = append(c.hidden, span{c.at, c.at + size, storedKind})
		}
		c.at, c.stored = c.at+size, c.stored[storedSize:]
		return true
	case textSize > 0:
		size := hiddenSize(c.stored, rest[textSize:], textKind)
		if size == 0 && !strings.Contains(c.stored, "\n") && isOneWordOrPhrase(c.stored) {
			size = len(c.stored) // the stored reading ends in what is masked now
		}
		c.at, c.stored = c.at+textSize, c.stored[size:]
		return size > 0
	}
	return false
}

// isOneWordOrPhrase reports whether s could be a secret and no more: it has no punctuation that ends a clause.
func isOneWordOrPhrase(s string) bool {
	return len(s) <= maxExtra && !strings.Contains(s, ", ") && !strings.Contains(s, ". ") && !strings.HasSuffix(s, ".")
}

// passExtra steps over what one reading's marker covers beyond the other's, as newer rules may take more words.
func (c *comparison) passExtra() {
	rest := c.text[c.at:]
	if agree(rest, c.stored) || c.stored == "" {
		return
	}
	if size := hiddenSize(head(c.stored, maxExtra), rest, secret); size > 0 {
		c.stored = c.stored[size:]
	} else {
		c.at += hiddenSize(head(rest, maxExtra), c.stored, secret)
	}
}

// hiddenSize measures what a marker stands for at the start of raw, or returns 0. after is what follows the marker.
func hiddenSize(raw, after string, k kind) int {
	switch k {
	case email, ip:
		raw = head(raw, skip(raw, 0, func(c byte) bool { return c > ' ' })+agreement)
	case homeFolder:
		if !isSeparator(byteAt(raw, 0)) && byteAt(raw, 1) != ':' {
			return 0
		}
	}
	if after == "" || startsWithMarker(after) {
		return lastSecretSize(raw, k)
	}
	for size := 1; size < len(raw); size++ {
		if raw[size] == after[0] && agree(raw[size:], after) && (k != homeFolder || isWholeHome(raw[:size])) {
			return size
		}
	}
	return 0
}

// isWholeHome tells "/home/sam" and "/root" from "/home", after which the rest of a path may agree by chance.
func isWholeHome(path string) bool {
	return !strings.HasSuffix(path, "/home") && !strings.HasSuffix(path, "Users")
}

// lastSecretSize measures a secret that nothing followed when it was masked: a word, or a line of ordinary words.
func lastSecretSize(s string, k kind) int {
	word := skip(s, 0, func(c byte) bool { return c > ' ' })
	switch {
	case k == privateKey:
		return len(s)
	case k > secret || isDistinctive(s[:word]) && !all(s[:word], isLetter):
		return word
	}
	return skip(s, 0, func(c byte) bool { return c != '\n' && c != '\r' })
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
func sharedPrefix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		if a[n] == '[' && (startsWithMarker(a[n:]) || startsWithMarker(b[n:])) {
			break
		}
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

func startsWithMarker(s string) bool {
	_, size := markerAt(s)
	return size > 0
}
