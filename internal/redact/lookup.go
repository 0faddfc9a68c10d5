package redact

// Finding the messages that have a word, among megabytes of them, in a fraction of a millisecond.

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"strings"
)

// A sketch is a set of hashes: one for each digit and hyphen of a text, taken with the two bytes before it. Nearly
// every word that could be a secret has some, and a text can have the word only if its sketch has the word's.
type sketch [8]uint64

func sketchOf(text string) (s sketch) {
	add := func(i int) {
		if i >= 2 {
			hash := (uint32(text[i-2])<<16 | uint32(text[i-1])<<8 | uint32(text[i])) * 0x9e3779b1 >> 23
			s[hash/64] |= 1 << (hash % 64)
		}
	}
	at := 0
	for ; at+8 <= len(text); at += 8 {
		for found := digitsAndHyphens(binary.LittleEndian.Uint64([]byte(text[at : at+8]))); found != 0; found &= found - 1 {
			add(at + bits.TrailingZeros64(found)/8)
		}
	}
	for ; at < len(text); at++ {
		if isDigit(text[at]) || text[at] == '-' {
			add(at)
		}
	}
	return s
}

// digitsAndHyphens takes eight bytes, and sets the top bit of those that are a digit or a hyphen.
func digitsAndHyphens(eight uint64) uint64 {
	const each = 0x0101010101010101
	low := eight & (0x7f * each)
	notDigit := (low ^ '0'*each) + (0x80-10)*each
	notHyphen := (low ^ '-'*each) + (0x80-1)*each
	return ^(notDigit&notHyphen | eight) & (0x80 * each)
}

func (s *sketch) covers(part *sketch) bool {
	for i := range s {
		if part[i]&^s[i] != 0 {
			return false
		}
	}
	return true
}

// A library is texts in which words are looked up.
type library struct {
	texts    []string
	sketches []sketch // made at the first look
}

// having yields the texts that have a word.
func (l *library) having(word string) iter.Seq[string] {
	if l.sketches == nil {
		l.sketches = make([]sketch, len(l.texts))
		for i, text := range l.texts {
			l.sketches[i] = sketchOf(text)
		}
	}
	wanted, rare := sketchOf(word), rarestByte(word)
	return func(yield func(string) bool) {
		for i, text := range l.texts {
			if l.sketches[i].covers(&wanted) && containsWord(text, word, rare) && !yield(text) {
				return
			}
		}
	}
}

// rarestByte returns the index of the byte of a word that is likely to be least common in a conversation.
func rarestByte(word string) int {
	const commonFirst = "etaoirnslcdhpumfg.-bywv_k12x0"
	rarest, best := 0, -1
	for i := range len(word) {
		rank := strings.IndexByte(commonFirst, word[i])
		if rank < 0 {
			return i
		}
		if rank > best {
			rarest, best = i, rank
		}
	}
	return rarest
}

// containsWord is strings.Contains, made several times faster by jumping from one word[rare] to the next.
func containsWord(text, word string, rare int) bool {
	for len(text) >= len(word) {
		at := strings.IndexByte(text[rare:], word[rare])
		if at < 0 {
			return false
		}
		if strings.HasPrefix(text[at:], word) {
			return true
		}
		text = text[at+1:]
	}
	return false
}
