package redact

// Secrets that are made of words, or look it.

import (
	"strings"

	"archie/internal/lang"
)

// maxSeed bounds the bytes of a seed phrase.
const maxSeed = 256

// seedsIn hides the seed phrases that start between two offsets: twelve words or more, in a row or in a list.
// Where nothing names one, it must have just 12 or 24. A sentence differs by its grammar: the commonest words, and endings.
//
//	accepts  orbit canvas maple tunnel frost gadget velvet ribbon oyster punch silk walnut
//	rejects  seed the tables with the rows that you find there; wallet shows zero after user sends funds when state looks fine
func (f *finder) seedsIn(at, last int, n name) {
	const minWords = 12
	mayBeList := n.hint == phraseHint && !isAnyOf(n.text, "seed", "seeds", "wallet", "gmail", "smtp") // "seed" could head a list of tables
	isNamed := mayBeList && n.text != ""
	text, first, words := head(f.text, last+2*maxSeed), 0, 0
	for at < min(len(text), last) || words > 0 {
		start := skip(text, at, func(c byte) bool { return !isLetter(c) })
		end := skip(text, start, func(c byte) bool { return isLetter(c) || 0x80 <= c && c < 0xe0 }) // with accents
		gap, isSeed := text[at:start], isSeedWord(text[start:end])
		rowGoesOn := words > 0 && isSeed && (gap == " " || mayBeList && isListGap(gap))
		if !rowGoesOn {
			isLongEnough := words >= minWords && (n.hint != noHint || words%minWords == 0)
			if isLongEnough && (isNamed || 4*countOfGrammar(text[first:at]) < words) {
				f.hide(first, at, secret)
			}
			first, words = start, 0
		}
		if isSeed {
			words++
		}
		at = end
	}
}

// countOfGrammar counts the words that have an ending or are vague, as many are in a terse sentence and few in a seed phrase.
func countOfGrammar(row string) (n int) {
	for w := range strings.FieldsSeq(row) {
		if strings.HasSuffix(w, "s") && !strings.HasSuffix(w, "ss") || strings.HasSuffix(w, "ed") || lang.IsVague(w) {
			n++
		}
	}
	return n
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
	const minGroups = 4
	text := head(f.text, n.end+maxBytesApart)
	isAppPassword := hasSuffixFold(text[:n.start], "app ") || hasAnyPrefix(n.text, "App-")
	for at := max(0, n.start-maxName/2); at < min(len(text), n.end+maxSample); at = skip(text, at, isAlnum) + 1 {
		groups, isOdd := groupsAt(text, at)
		end := at + groups*len("abcd ") - 1
		// A stored text may have the first group masked already.
		isRest := groups == minGroups-1 && isOdd && strings.HasSuffix(text[:at], password.marker()+" ") && endsLine(text[end:])
		if groups < minGroups && !isRest {
			continue
		}
		before := strings.TrimRight(text[:at], " ")
		last := byteAt(before, len(before)-1)
		isStated := !isAlnum(last) && !isOneOf(last, "].,") || strings.HasSuffix(before, " is") || strings.HasSuffix(before, "'s")
		isMeant := isAppPassword || n.hint > tokenHint && at >= n.end && isStated
		if startsWord(text, at) && (isMeant || isOdd && (isStated || n.hint != phraseHint)) {
			f.hide(at, end, password)
			return
		}
	}
}

// groupsAt counts the groups of four characters in a row from text[at], and reports whether one of them is no word.
func groupsAt(text string, at int) (groups int, isOdd bool) {
	for more := byteAt(text, at+len("abcd efgh")) == ' '; more && skip(text, at, isAlnum) == at+4; at += len("abcd ") {
		group := text[at : at+4]
		if all(group, isDigit) || lang.IsVague(strings.ToLower(group)) {
			break
		}
		groups++
		isOdd = isOdd || !isSayable(group) || strings.ContainsAny(group, "qjz0123456789")
		more = byteAt(text, at+4) == ' '
	}
	return groups, isOdd
}
