package redact

import (
	"net/url"
	"slices"
	"strings"
)

// Lengths of a secret that is hidden wherever it is repeated.
const (
	minRepeated = 6    // as a word
	minEmbedded = 10   // even inside another word
	maxRepeated = 1024 // a longer one is a private key or a token, which its shape gives away
)

// secrets are values to hide wherever they stand. The zero value has none.
type secrets struct {
	kinds   map[string]kind
	values  []string // the keys of kinds
	longest int
	// For each byte, the places among a secret's first six where any has it, as bits. This rules out most of a text.
	places [256]uint8
}

// add takes the secrets among the spans of a text, except those that are ordinary words too.
func (s *secrets) add(text string, spans []span) {
	for _, found := range spans {
		v := text[found.start:found.end]
		isCutShort := strings.HasPrefix(text[found.end:], "…") && strings.HasSuffix(v, "-")
		if found.kind > secret || len(v) > maxRepeated || isCutShort || !isDistinctive(v) {
			continue
		}
		s.addValue(v, found.kind)
		s.addValue(url.QueryEscape(v), found.kind) // as a URL would have it
		if body := v[strings.LastIndexAny(v, "_-")+1:]; isGibberish(body) {
			s.addValue(body, found.kind) // without a vendor's prefix
		}
	}
}

func (s *secrets) addValue(v string, k kind) {
	if s.kinds == nil {
		s.kinds = map[string]kind{}
	}
	if old, isKnown := s.kinds[v]; isKnown {
		s.kinds[v] = min(old, k)
		return
	}
	s.kinds[v], s.values = k, append(s.values, v)
	s.longest = max(s.longest, len(v))
	for place := range minRepeated {
		s.places[v[place]] |= 1 << place
	}
}

// isDistinctive reports whether a secret is unlike what a conversation says for other reasons.
//
//	accepts  hunter2; correcthorsebattery; 84920571
//	rejects  postgres; test; change-me; 123456; test_api_key_value
func isDistinctive(v string) bool {
	switch {
	case len(v) < minRepeated:
		return false
	case all(v, isDigit):
		return len(v) >= 8
	case all(v, isLetter):
		isScrambled := classChanges(v) >= 3 && !isJoinedWords(v)
		return isScrambled || len(v) >= 16 && !has(v[1:], isUpper)
	}
	isPhrase := len(v) >= 16 && strings.Count(v, " ") >= 3
	return isPhrase || isPasswordLike(v) || isRandom(v) || isGibberish(strings.ReplaceAll(v, "/", ""))
}

// sort readies the secrets for searching, once all are added.
func (s *secrets) sort() { slices.Sort(s.values) }

// in returns the places of the secrets in a text, in order.
func (s *secrets) in(text string) []span {
	var spans []span
	for at := 0; at+minRepeated <= len(text); at++ {
		if s.places[text[at]]&1 == 0 {
			continue
		}
		v := s.prefixOf(head(text[at:], s.longest))
		isWord := v != "" && startsWord(text, at) && !isAlnum(byteAt(text, at+len(v)))
		if isWord || len(v) >= minEmbedded {
			spans = append(spans, span{at, at + len(v), s.kinds[v]})
			at += len(v) - 1
		}
	}
	return spans
}

// prefixOf returns the longest secret that text starts with, or "".
func (s *secrets) prefixOf(text string) string {
	for place := range minRepeated {
		if s.places[text[place]]&(1<<place) == 0 {
			return ""
		}
	}
	// Such a secret sorts just before the text, or else is a prefix of what the text shares with the one that does.
	for len(text) >= minRepeated {
		i, isEqual := slices.BinarySearch(s.values, text)
		if isEqual {
			return text
		}
		if i == 0 {
			break
		}
		nearest, shared := s.values[i-1], 0
		for shared < min(len(nearest), len(text)) && nearest[shared] == text[shared] {
			shared++
		}
		text = text[:shared]
	}
	return ""
}
