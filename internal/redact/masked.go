package redact

import "strings"

// HasMask reports whether something in text has been masked.
func HasMask(text string) bool { return strings.Contains(text, markerPrefix) }
