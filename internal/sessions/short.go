package sessions

import (
	"slices"
	"strings"
	"unicode/utf8"

	"archie/internal/transcript"
)

const shortestID = 8

// Names returns what a short id must not be mistaken for, given the result of All.
// That includes the sessions that Only hides: the id may be typed again without it.
func (f *Finder) Names(all []transcript.Ref) []string {
	refs := all
	if f.Only != "" {
		refs = slices.Concat(all, f.list(func(name string) bool { return !f.Chosen(name) }))
	}
	names := make([]string, 0, len(refs))
	for _, ref := range refs {
		names = append(names, ref.ID)
		if ref.Alias != "" {
			names = append(names, ref.Alias)
		}
	}
	return names
}

// ShortIDs maps each id to its shortest prefix, of 8 characters or more, that no other has.
func ShortIDs(ids []string) map[string]string {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	short := make(map[string]string, len(ids))
	for i, id := range ids {
		length := shortestID
		if i > 0 {
			length = max(length, sharedPrefix(id, ids[i-1])+1)
		}
		if i+1 < len(ids) {
			length = max(length, sharedPrefix(id, ids[i+1])+1)
		}
		short[id] = shorten(id, length)
	}
	return short
}

// shorten cuts an id at length, or later where that would end on a dash or inside a
// character. A tag such as "ses_" says little, and does not count as characters.
func shorten(id string, length int) string {
	length = max(length, strings.IndexByte(id[:min(len(id), shortestID)], '_')+1+shortestID)
	for length < len(id) && (id[length-1] == '-' || !utf8.RuneStart(id[length])) {
		length++
	}
	return id[:min(length, len(id))]
}

func sharedPrefix(a, b string) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// ShortID returns the shortest prefix of an id, of 8 characters or more, that none of the others has.
func ShortID(id string, others []string) string {
	length := shortestID
	for _, other := range others {
		if other != id {
			length = max(length, sharedPrefix(id, other)+1)
		}
	}
	return shorten(id, length)
}
