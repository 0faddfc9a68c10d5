package digest

import (
	"archie/internal/repeat"
	"archie/internal/transcript"
)

// Repeated returns the entry that a prompt asks again, or nil. It cuts out the text of no other.
func Repeated(session *transcript.Session, again repeat.Repeat, options Options) *Entry {
	earlier := again.In(session)
	if earlier == nil {
		return nil
	}
	s, entry := &Session{masker: newMasker(options)}, entryOf(earlier)
	s.Cut(&entry)
	return &entry
}
