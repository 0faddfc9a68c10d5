package redact

import "slices"

// A kind says what a span holds. Where spans overlap, the kind listed first names the whole.
type kind uint8

const (
	privateKey kind = iota
	jwt
	key
	password
	secret
	email
	ip
	homeFolder
	formatting
)

const markerPrefix = "[redacted:"

func (k kind) marker() string { return markers[k] }

var markers = [...]string{
	privateKey: markerPrefix + "private-key]",
	jwt:        markerPrefix + "jwt]",
	key:        markerPrefix + "key]",
	password:   markerPrefix + "password]",
	secret:     markerPrefix + "secret]",
	email:      markerPrefix + "email]",
	ip:         markerPrefix + "ip]",
	homeFolder: "~",
	formatting: "",
}

// A span is a range of bytes to be replaced by the marker of its kind.
type span struct {
	start, end int
	kind       kind
}

func (s span) isSecret() bool { return s.kind <= secret }

// merge sorts spans and joins those that overlap, in place.
func merge(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	merged := spans[:0]
	for _, s := range spans {
		if n := len(merged); n > 0 && s.start < merged[n-1].end {
			last := &merged[n-1]
			last.end, last.kind = max(last.end, s.end), min(last.kind, s.kind)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// touching returns those of some spans, which are in order and disjoint, that overlap a range.
func touching(spans []span, start, end int) []span {
	first, _ := slices.BinarySearchFunc(spans, start+1, func(s span, at int) int { return s.end - at })
	last, _ := slices.BinarySearchFunc(spans, end, func(s span, at int) int { return s.start - at })
	return spans[first:last]
}

// A view is a text with some spans replaced, which can tell where each of its bytes came from.
type view struct {
	text     string
	replaced []span // in the original
	starts   []int  // where the marker of each replaced span starts in text
}

func rewrite(text string, spans []span) view {
	starts, shift := make([]int, len(spans)), 0
	for i, s := range spans {
		starts[i] = s.start + shift
		shift += len(s.kind.marker()) - (s.end - s.start)
	}
	return view{Message{text, spans}.Mask(0, len(text)), spans, starts}
}

// origins moves spans of the view to the original, in place.
func (v view) origins(spans []span) []span {
	for i, s := range spans {
		spans[i].start, _ = v.origin(s.start)
		_, spans[i].end = v.origin(s.end - 1)
	}
	return spans
}

// origin returns the range of the original that one byte of the view stands for.
func (v view) origin(at int) (start, end int) {
	i, _ := slices.BinarySearch(v.starts, at+1)
	if i == 0 {
		return at, at + 1
	}
	s := v.replaced[i-1]
	past := at - v.starts[i-1] - len(s.kind.marker())
	if past < 0 {
		return s.start, s.end
	}
	return s.end + past, s.end + past + 1
}
