package jsonl

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescape appends the decoded content of a JSON string to out. A lone surrogate becomes U+FFFD.
func unescape(out, b []byte) ([]byte, bool) {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	out = slices.Grow(out, len(b))
	for {
		i := bytes.IndexByte(b, '\\')
		if i < 0 {
			return append(out, b...), true
		}
		out, b = append(out, b[:i]...), b[i:]
		// A backslash cannot be last: it would have escaped the closing quote.
		if n := strings.IndexByte(letters, b[1]); n >= 0 {
			out, b = append(out, meanings[n]), b[2:]
			continue
		}
		r, ok := codeUnit(b)
		if !ok {
			return nil, false
		}
		b = b[6:]
		if low, ok := codeUnit(b); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
			r, b = utf16.DecodeRune(r, low), b[6:]
		}
		out = utf8.AppendRune(out, r)
	}
}

// codeUnit reads a leading \uXXXX.
func codeUnit(b []byte) (rune, bool) {
	if len(b) < 6 || b[0] != '\\' || b[1] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(string(b[2:6]), 16, 16)
	return rune(n), err == nil
}

// validUTF8 copies b, with U+FFFD for each byte that is not UTF-8.
func validUTF8(b []byte) string {
	if utf8.Valid(b) {
		return string(b)
	}
	return string(bytes.Runes(b))
}

// HasPrefix reports whether the value is a string that starts with prefix. It
// decodes no more than that takes, so it is cheap on a tool's long output.
func (v Value) HasPrefix(prefix string) bool {
	if !v.IsString() {
		return false
	}
	const longestEscape = len(`\u0000`)
	start := v.raw[1 : len(v.raw)-1]
	if enough := longestEscape * (len(prefix) + 1); len(start) > enough {
		start = start[:enough]
		if i := bytes.LastIndexByte(start, '\\'); i >= enough-longestEscape {
			start = bytes.TrimRight(start[:i], `\`) // the cut may fall inside this escape
		}
	}
	start, _ = unescape(nil, start) // a bad escape gives nothing
	return bytes.HasPrefix(start, []byte(prefix))
}
