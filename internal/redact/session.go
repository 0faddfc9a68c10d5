package redact

// A secret that is found in one message is hidden in all the session's, also where nothing says what it is.
//
// To search a long session takes longer than to show a page of it, so the work starts from what is shown. Few words
// there could be a secret. Only the messages that share such a word are searched.

import (
	"iter"
	"strings"
)

// maxLookups is how many words are looked up before every message is searched instead.
const maxLookups = 500

// A Session masks the texts of one conversation. It is not safe for concurrent use.
type Session struct {
	home string
	library
	found    map[string][]span // for each text that was searched
	known    secrets           // the secrets in those
	lookedUp map[string]bool   // words for which every text that has them was searched
	complete bool              // every text was searched
}

// NewSession takes everything that was said in a conversation. home is the user's home folder ("" for none).
func NewSession(texts []string, home string) *Session {
	return &Session{home: home, library: library{texts: texts}, found: map[string][]span{}, lookedUp: map[string]bool{}}
}

// Find locates everything to hide in a text: one of the session's, or one that was made from them.
func (s *Session) Find(text string) Message {
	own := s.search(text)
	if !s.complete {
		s.lookUp(text)
	}
	if repeats := s.known.in(text); len(repeats) > 0 {
		return Message{text, merge(append(repeats, own...))}
	}
	return Message{text, own}
}

// search returns what a text has to hide when it is read alone, and keeps its secrets.
func (s *Session) search(text string) []span {
	spans, isSearched := s.found[text]
	if !isSearched {
		spans = Find(text, s.home).spans
		s.found[text] = spans
		s.known.add(text, spans)
	}
	return spans
}

// MaskAll masks the texts of one conversation in place. Older rules may have masked them before.
func MaskAll(texts []*string, home string) {
	s := NewSession(make([]string, len(texts)), home)
	for i, text := range texts {
		s.texts[i] = *text
	}
	s.SearchAll()
	for _, text := range texts {
		*text = s.Find(*text).Mask(0, len(*text))
	}
}

// SearchAll searches every text now, which is quicker where most of them will be masked.
func (s *Session) SearchAll() {
	for _, text := range s.texts {
		s.search(text)
	}
	s.complete = true
}

// lookUp searches the texts that share an unusual word with a text that is to be shown.
func (s *Session) lookUp(shown string) {
	for word := range unusualWords(shown) {
		if s.lookedUp[word] {
			continue
		}
		if len(s.lookedUp) == maxLookups {
			s.SearchAll()
			return
		}
		s.lookedUp[word] = true
		for text := range s.having(word) {
			s.search(text)
		}
	}
}

// unusualWords yields the words of a text that could be a secret, or the telling part of one. A word with punctuation in
// it, such as "my-pass-123", is yielded whole only if no run of letters and digits in it will do.
func unusualWords(text string) iter.Seq[string] {
	endsWord := func(r rune) bool {
		if r > '~' {
			return !isAlphabetic(r)
		}
		return !isAlnum(byte(r)) && !isOneOf(byte(r), "-_.!?@#$%^&*+~")
	}
	endsRun := func(r rune) bool { return r > '~' || !isAlnum(byte(r)) }
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\n`, " "), endsWord) {
			word = strings.Trim(word, ".?!*_-")
			if len(word) < minRepeated || len(word) < 16 && all(word, isLower) {
				continue
			}
			hasRun := false
			for run := range strings.FieldsFuncSeq(word, endsRun) {
				if isDistinctive(run) {
					hasRun = true
					if !yield(tail(run, minEmbedded)) { // its start may be something else's, as in "%3D"
						return
					}
				}
			}
			if !hasRun && isDistinctive(word) && !yield(word) {
				return
			}
		}
	}
}
