package redact

import (
	"slices"

	"archie/internal/parallel"
)

// A Speaker is who a text is from.
type Speaker uint8

// The speakers of a conversation. A form's question and its options are the assistant's, and its answer is the person's.
const (
	Person Speaker = iota
	Assistant
	Tool // a command line or a file's path
)

// Said is one text of a conversation. It may be raw, or have been masked before under older rules.
type Said struct {
	By   Speaker
	Text string
	// Was is how an earlier reading of this same text was stored, or "". What is masked there stays a secret, here and
	// wherever the conversation repeats it, though the turn that named it may have been cut from the transcript since.
	Was string
}

// Conversation locates everything to hide in each text, given in the order said. A secret that is found in one text is
// hidden in all of them, also where nothing says what it is. home is the user's home folder ("" for none).
func Conversation(said []Said, home string) []Message {
	messages, names := make([]Message, len(said)), make([][]name, len(said))
	parallel.Each(len(said), func(i int) {
		var spans []span
		spans, names[i] = read(said[i].Text, home)
		messages[i].text = said[i].Text
		messages[i].add(spans, home)
	})
	unnamed := make([][]span, len(said))
	parallel.Each(len(said), func(i int) {
		// A name that the reply itself gives shows better where its secret starts.
		isNamed := func(s span) bool {
			return slices.ContainsFunc(touching(messages[i].spans, s.start, s.end), span.isSecret)
		}
		unnamed[i] = append(slices.DeleteFunc(replied(said[:i+1], names), isNamed), maskedIn(said[i].Was, said[i].Text)...)
	})
	var known secrets
	for i := range messages {
		m := &messages[i]
		known.add(m.text, m.spans, isDistinctive)
		// What nothing beside it shows to be a secret will be repeated so too, though it be an ordinary word.
		spans := slices.DeleteFunc(unnamed[i], m.hides)
		known.add(m.text, spans, isOwnPassword)
		m.add(spans, home)
	}
	if slices.Sort(known.values); len(known.values) > 0 {
		parallel.Each(len(said), func(i int) { messages[i].add(known.in(said[i].Text), home) })
	}
	return messages
}
