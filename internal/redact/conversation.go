package redact

import "archie/internal/parallel"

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
	messages := make([]Message, len(said))
	inBatches(len(said), func(i int) {
		m := &messages[i]
		m.text = said[i].Text
		m.add(append(read(m.text, home), maskedIn(said[i].Was, m.text)...), home)
	})
	var known secrets
	for _, m := range messages {
		known.add(m.text, m.spans)
	}
	if known.sort(); len(known.values) > 0 {
		inBatches(len(said), func(i int) { messages[i].add(known.in(said[i].Text), home) })
	}
	return messages
}

// inBatches calls do for each number below n, on all cores. A few texts are done without starting a goroutine.
func inBatches(n int, do func(i int)) {
	const size = 32
	parallel.Each((n+size-1)/size, func(batch int) {
		for i := batch * size; i < min(n, (batch+1)*size); i++ {
			do(i)
		}
	})
}
