package prose

import "strings"

// Respellings returns what a word of the Latin alphabet may be a slip for, the likeliest kinds of slip first:
//
//	two letters swapped              cahcing   caching
//	a letter left out, or one added  promt     prompt
//	a wrong letter                   cacne     cache
//
// A short word is one slip away from too many others, and gets only the first kind, or none.
func Respellings(word string) [][]string {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	const shortestSwapped, shortest, longest = 4, 5, 24
	if len(word) < shortestSwapped || len(word) > longest || strings.Trim(word, alphabet) != "" {
		return nil
	}
	var swapped, resized, replaced []string
	for i := range len(word) + 1 {
		before, after := word[:i], word[i:]
		if len(after) > 1 {
			swapped = append(swapped, before+after[1:2]+after[:1]+after[2:])
		}
		if i == 0 { // people seldom get the first letter wrong
			continue
		}
		if after != "" {
			resized = append(resized, before+after[1:])
		}
		for _, letter := range alphabet {
			resized = append(resized, before+string(letter)+after)
			if after != "" {
				replaced = append(replaced, before+string(letter)+after[1:])
			}
		}
	}
	if len(word) < shortest {
		return [][]string{swapped}
	}
	return [][]string{swapped, resized, replaced}
}
