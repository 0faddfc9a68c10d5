package redact

import (
	"encoding/binary"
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

// stride is how far apart a text is probed. Any secret has four bytes from one of the probes on.
const stride = minRepeated - 3

// secrets are values to hide wherever they stand. The zero value has none.
type secrets struct {
	kinds   map[string]kind
	values  []string // the keys of kinds, sorted, once all are added
	longest int
	starts  *[1 << 15]bool // the hashes of their first bytes, which rule out nearly all of a text
}

// add takes the secrets among the spans of a text, if they are worth seeking elsewhere.
func (s *secrets) add(text string, spans []span, isWorthSeeking func(string) bool) {
	for _, found := range spans {
		v := text[found.start:found.end]
		isCutShort := strings.HasPrefix(text[found.end:], "…") && strings.HasSuffix(v, "-")
		if !found.isSecret() || len(v) > maxRepeated || isCutShort || !isWorthSeeking(v) {
			continue
		}
		s.addValue(v, found.kind)
		s.addValue(url.QueryEscape(v), found.kind) // as a URL would have it
		if joined := strings.ReplaceAll(v, " ", ""); len(joined) >= minEmbedded {
			s.addValue(joined, found.kind) // as an app password is also typed
		}
		if body := v[strings.LastIndexAny(v, "_-")+1:]; isGibberish(body) || found.kind == key && len(body) >= minEmbedded {
			s.addValue(body, found.kind) // without a vendor's prefix
		}
	}
}

func (s *secrets) addValue(v string, k kind) {
	if s.kinds == nil {
		s.kinds, s.starts = map[string]kind{}, new([1 << 15]bool)
	}
	if old, isKnown := s.kinds[v]; isKnown {
		k = min(old, k)
	}
	s.kinds[v] = k
	s.longest = max(s.longest, len(v))
	for shift := range stride {
		s.starts[startHash(v[shift:])] = true
	}
}

func startHash(s string) uint32 { return binary.LittleEndian.Uint32([]byte(s[:4])) * 0x9e3779b1 >> 17 }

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
		return classChanges(v) >= 2 && !isJoinedWords(v) || len(v) >= 16 && !has(v[1:], isUpper)
	}
	isPhrase := len(v) >= 14 && strings.Count(v, " ") >= 2
	return isPhrase || isPasswordLike(v) || isRandom(v) || isGibberish(strings.ReplaceAll(v, "/", ""))
}

// isOwnPassword reports whether a secret is at least not one that everybody uses.
func isOwnPassword(v string) bool {
	return len(v) >= minRepeated && !slices.Contains(stockPasswords, strings.ToLower(v))
}

// in returns the places of the secrets in a text, in order.
func (s *secrets) in(text string) []span {
	var spans []span
	for probe, at := 0, 0; probe+4 <= len(text); probe += stride {
		if !s.starts[startHash(text[probe:])] {
			continue
		}
		for at = max(at, probe-stride+1); at <= probe; at++ {
			v := s.prefixOf(head(text[at:], s.longest))
			isWord := v != "" && startsWord(text, at) && !isAlnum(byteAt(text, at+len(v)))
			if isWord || len(v) >= minEmbedded {
				spans = append(spans, span{at, at + len(v), s.kinds[v]})
				at += len(v) - 1
			}
		}
	}
	return spans
}

// prefixOf returns the longest secret that text starts with, or "".
func (s *secrets) prefixOf(text string) string {
	// Such a secret sorts just before the text, or else is a prefix of what the text shares with the one that does.
	for len(text) >= minRepeated {
		i, isEqual := slices.BinarySearch(s.values, text)
		if isEqual {
			return text
		}
		if i == 0 {
			break
		}
		text = text[:min(sharedPrefix(s.values[i-1], text), len(text)-1)]
	}
	return ""
}
