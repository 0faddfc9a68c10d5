package app

import (
	"slices"

	"archie/internal/rules"
)

// ending is how a session's last turn stands. Only its transcript can tell, so without that it is "".
func (a *App) ending(s *session) rules.Ending {
	if s.read == nil {
		return ""
	}
	return rules.EndingOf(s.read.Session, a.Now())
}

// lastExchange returns, in order, the seqs at which each side last spoke.
func (s *session) lastExchange() (seqs []int) {
	spoke := map[bool]bool{} // by whether it was the person
	for _, seq := range slices.Backward(s.source.Seqs()) {
		for _, m := range s.source.Messages(seq) {
			if !spoke[m.ByUser] {
				spoke[m.ByUser] = true
				seqs = slices.Insert(seqs, 0, seq)
			}
		}
		if len(spoke) == 2 {
			break
		}
	}
	return slices.Compact(seqs)
}
