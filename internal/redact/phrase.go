package redact

// Secrets that are made of words, or look it.

import (
	"strings"

	"archie/internal/lang"
)

// seedNear hides the seed phrase that starts near a name, and returns how far it read.
//
//	accepts  seed phrase: and twelve words or more, in a row or in a list
//	rejects  seed the tables with the rows that you find there for all users
func (f *finder) seedNear(n name) (at int) {
	const minWords, maxSeed = 12, 512
	text, first, words := head(f.text, n.end+maxSeed), 0, 0
	mayBeList := !isAnyOf(n.text, "seed", "seeds", "wallet") // "seed" alone could head a list of tables
	if at = n.end; mayBeList && n.hint == seedHint {
		at = max(0, n.start-maxSeed/2)
	}
	for at < len(text) && (at < n.end+maxName || words > 0) {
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

func isBareSeed(s string) bool {
	return strings.Count(s, " ")%12 == 11 && all(strings.ReplaceAll(s, " ", ""), isLower)
}

func isListGap(gap string) bool {
	isListByte := func(c byte) bool { return c <= ' ' || isDigit(c) || isOneOf(c, ",.)") }
	return all(gap, isListByte) && gap != ". " && !strings.Contains(gap, "\n\n")
}

// isSeedWord reports whether a word could be in BIP-39's lists, whose words are short, and none of the commonest.
func isSeedWord(word string) bool {
	switch word {
	case "the", "and", "for", "with", "are", "was", "were", "not", "but", "from", "your", "our", "its", "has", "had", "been", "should",
		"would", "could", "does", "how", "why", "which", "who", "their", "them", "these", "those", "here", "than", "some", "per", "may":
		return false
	}
	return len(word) >= 3 && len(word) <= 8 && !has(word, isUpper)
}

// groupsNear hides the app password that starts near a name: four groups of four characters, or more. Unless it is
// stated, or called an app password, one of them must be no word.
//
//	accepts  my app password for mail kqzv mwpa rtlx bnoe
//	rejects  the password must have some more; tests pass, next step adds more code
func (f *finder) groupsNear(n name) {
	const minGroups, size = 4, len("abcd ")
	text := head(f.text, n.end+maxBytesApart)
	isGroup := func(at int) bool {
		return skip(text, at, isAlnum) == at+4 && !all(text[at:at+4], isDigit) && !lang.IsVague(strings.ToLower(text[at:at+4]))
	}
	for at := max(0, n.start-maxName/2); at < min(len(text), n.end+maxName); at = skip(text, at, isAlnum) + 1 {
		end, isOdd := at, false
		for byteAt(text, at+2*size-1) == ' ' && (end == at || byteAt(text, end-1) == ' ') && isGroup(end) {
			group := text[end : end+4]
			end, isOdd = end+size, isOdd || !isSayable(group) || strings.ContainsAny(group, "qjz0123456789")
		}
		// A stored text may have the first group masked already.
		isRest := isOdd && end-at == (minGroups-1)*size && strings.HasSuffix(text[:at], password.marker()+" ") && endsLine(text[end-1:])
		if end-at < minGroups*size && !isRest {
			continue
		}
		before := strings.TrimRight(text[:at], " ")
		last := byteAt(before, len(before)-1)
		isStated := !isAlnum(last) && !isOneOf(last, "].,") || strings.HasSuffix(before, " is") || strings.HasSuffix(before, "'s")
		isMeant := n.hint > tokenHint && at >= n.end && (isStated || hasSuffixFold(text[:n.start], "app "))
		if startsWord(text, at) && (isOdd || isMeant) {
			f.hide(at, end-1, password)
			return
		}
	}
}
