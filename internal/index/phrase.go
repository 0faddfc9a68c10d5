package index

// A phrase is words between quotes, which must stand side by side. An identifier is stored as its parts and
// then as a whole, so a phrase is also looked for as it would be stored if some of its words were one:
//
//	phrase            text            stored
//	"dry run mode"    dry-run mode    dry run dryrun mode
//	"use github"      use GitHub      use git hub github

import (
	"cmp"
	"slices"
	"strings"

	"archie/internal/prose"
)

// phrasesOf returns what a query has between quotes, in FTS5's syntax and with its spelling mended.
// A quote that nothing closes is only a character.
func phrasesOf(text string, mended map[string]string) (phrases []string) {
	quoted := strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(text), `"`)
	for i := 1; i < len(quoted)-1 && len(phrases) < mostWords; i += 2 {
		var stored, byParts, byWholes []string
		prose.EachSearchTerm(quoted[i], func(term string, parts int) {
			term = cmp.Or(mended[term], term)
			stored = append(stored, term)
			byWholes = append(byWholes[:max(0, len(byWholes)-parts)], term)
			if parts == 0 {
				byParts = append(byParts, term)
			}
		})
		if len(stored) < 2 {
			continue
		}
		ways := [][]string{stored, byParts, byWholes}
		if short := len(byParts) <= 8 && len(phrases) < 4; short { // which bounds the time
			ways = slices.Concat(ways, withWordsJoined(byParts), withAWordSplit(byWholes))
		}
		var spellings []string
		for _, terms := range ways {
			spellings = append(spellings, spellingsOf(terms[:min(len(terms), mostWords)])...)
		}
		phrases = append(phrases, anyOf(spellings))
	}
	return phrases
}

// withWordsJoined returns some words as they are stored where a run of them is an identifier.
// At their end that makes no difference.
func withWordsJoined(words []string) (ways [][]string) {
	for end := 2; end < len(words); end++ {
		for start := range end - 1 {
			ways = append(ways, slices.Concat(words[:end], []string{strings.Join(words[start:end], "")}, words[end:]))
		}
	}
	return ways
}

// withAWordSplit returns some words as they are stored where one is an identifier of two parts.
// At their start that makes no difference.
func withAWordSplit(words []string) (ways [][]string) {
	for i := 1; i < len(words); i++ {
		for at := range words[i] {
			if at > 0 {
				ways = append(ways, slices.Concat(words[:i], []string{words[i][:at], words[i][at:]}, words[i:]))
			}
		}
	}
	return ways
}
