package redact

// Secrets that are made of words, or look it.

import (
	"slices"
	"strings"

	"archie/internal/lang"
)

// seedAfter hides the seed phrase that starts soon after a name, and returns how far it read.
//
//	accepts  seed phrase: and twelve words or more, in a row or in a list
//	rejects  seed the tables with the rows that you find there for all users
func (f *finder) seedAfter(n name) (at int) {
	const minWords, maxSeed = 12, 512
	text, first, words := head(f.text, n.end+maxSeed), 0, 0
	mayBeList := len(n.text) > len("wallet") || n.text == "" // "seed" alone could head a list of tables
	for at = n.end; at < len(text) && (at < n.end+maxName || words > 0); {
		start := skip(text, at, func(c byte) bool { return !isLetter(c) })
		end := skip(text, start, func(c byte) bool { return isLetter(c) || 0x80 <= c && c < 0xe0 }) // with accents
		gap, isSeed := text[at:start], isSeedWord(text[start:end])
		if !isSeed || gap != " " && (!mayBeList || !isListGap(gap)) {
			if words >= minWords {
				break
			}
			words = 0
		}
		if words == 0 {
			first = start
		}
		if at = end; isSeed {
			words++
		}
	}
	if words >= minWords {
		f.hide(first, at, secret)
	}
	return at
}

func isListGap(gap string) bool {
	isListByte := func(c byte) bool { return c <= ' ' || isDigit(c) || isOneOf(c, ",.)") }
	return all(gap, isListByte) && gap != ". " && !strings.Contains(gap, "\n\n")
}

// isSeedWord reports whether a word could be in BIP-39's lists, whose words are short, and none of the commonest.
func isSeedWord(word string) bool {
	return len(word) >= 3 && len(word) <= 8 && !has(word, isUpper) && !slices.Contains(notInSeeds, word)
}

// groupsAfter hides the app password that starts soon after a name: four groups of four characters, or more. Unless a sign
// or a word such as "is" gives it, one of them must be no word.
//
//	accepts  my app password for mail kqzv mwpa rtlx bnoe
//	rejects  the password must have some more; tests pass, next step adds more code
func (f *finder) groupsAfter(n name) {
	const minGroups, size = 4, len("abcd ")
	text := head(f.text, n.end+maxBytesApart)
	isGroup := func(at int) bool {
		return skip(text, at, isAlnum) == at+4 && !all(text[at:at+4], isDigit) && !lang.IsVague(strings.ToLower(text[at:at+4]))
	}
	for at := n.end; at < min(len(text), n.end+maxName); at = skip(text, at, isAlnum) + 1 {
		end, isOdd := at, false
		for (end == at || byteAt(text, end-1) == ' ') && isGroup(end) {
			group := text[end : end+4]
			end, isOdd = end+size, isOdd || !isSayable(group) || strings.ContainsAny(group, "qjz0123456789")
		}
		if end-at < minGroups*size {
			continue
		}
		before := strings.TrimRight(text[:at], padding)
		isGiven := n.hint > tokenHint && (before == "" || isOneOf(before[len(before)-1], ":=") || strings.HasSuffix(before, " is"))
		if isOdd || isGiven {
			f.hide(at, end-1, password)
			return
		}
	}
}
