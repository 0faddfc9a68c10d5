package redact

import "strings"

// HasMask reports whether something in text has been masked.
func HasMask(text string) bool { return strings.Contains(text, markerPrefix) }

// Behind reports whether masked is text with some of its words masked, and returns the marker that stands for each.
//
//	"Mail [redacted:email] now."   "Mail sam@example.com now."   sam@example.com is [redacted:email]
func Behind(masked, text string) (markerOf map[string]string, same bool) {
	pieces := strings.Split(masked, markerPrefix)
	text, same = strings.CutPrefix(text, pieces[0])
	markerOf = map[string]string{}
	for i, piece := range pieces[1:] {
		kind, after, _ := strings.Cut(piece, "]")
		end := strings.Index(text, after)
		if isLast := i == len(pieces)-2; isLast {
			end = strings.LastIndex(text, after)
		}
		if !same || end <= 0 || strings.ContainsAny(text[:end], " \n") {
			return nil, false
		}
		markerOf[text[:end]], text = markerPrefix+kind+"]", text[end+len(after):]
	}
	return markerOf, same && text == ""
}
