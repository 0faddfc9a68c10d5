package lang

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	snowball "github.com/kljensen/snowball/english"
)

// Stem returns a lower-case word without its English ending: "caches", "cached" and
// "caching" all give "cach". A word with anything but a to z in it is left as it is.
// It is safe for concurrent use.
func Stem(word string) string {
	const shortest, longest = 3, 32 // bytes; shorter words have no ending to lose, and longer ones are data
	if len(word) < shortest || len(word) > longest || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	slot := &recentStems[maphash.String(stemSeed, word)%uint64(len(recentStems))]
	if recent := slot.Load(); recent != nil && recent.word == word {
		return recent.stem
	}
	word = strings.Clone(word) // or it would keep its whole text in memory
	fresh := &stemmed{word, snowball.Stem(word, true)}
	slot.Store(fresh)
	return fresh.stem
}

type stemmed struct{ word, stem string }

// recentStems remembers one word for each hash, since the stemmer takes microseconds and words recur.
var (
	recentStems [1 << 15]atomic.Pointer[stemmed]
	stemSeed    = maphash.MakeSeed()
)
