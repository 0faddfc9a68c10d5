package app

import (
	"archie/internal/digest"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/store"
	"archie/internal/transcript"
)

// session is one session as it stands now: what its transcript holds, and what only the index still does.
type session struct {
	transcript.Header                  // its title is masked
	read              *digest.Session  // nil where the transcript is gone
	kept              []*digest.Record // what the transcript has lost, the newest first
	source            digest.Source    // the first of those that has a message
	entries           []entry          // newest first
}

// entry is an ask of a session, which can be counted and filtered before its text is masked.
type entry struct {
	rules.State
	source digest.Source
	place  int // among the source's asks
}

func (e *entry) ask() *digest.Ask {
	ask := e.source.Ask(e.place)
	ask.State = e.State
	return &ask
}

// sessionOf puts a session together from its transcript, which may be nil, and what was kept.
func (a *App) sessionOf(read *digest.Session, kept []*digest.Record, dismissed store.Dismissed) *session {
	s := &session{read: read, kept: kept}
	if len(kept) > 0 && (read == nil || len(read.Seqs()) == 0) {
		s.Header, s.source = kept[0].Header, kept[0]
	} else {
		s.Header, s.source = read.Heading(), read
	}
	now, places := a.Now(), map[string]int{}
	for _, source := range s.sources() {
		for i, state := range source.States() {
			e := entry{dismissed.Apply(state, now), source, i}
			// A transcript that lost its end can still have a question whose answer was kept.
			at, again := places[e.ID]
			switch {
			case !again || s.entries[at].ask().Question != e.ask().Question:
				places[e.ID], s.entries = len(s.entries), append(s.entries, e)
			case s.entries[at].Status == rules.NoReply:
				s.entries[at] = e
			}
		}
	}
	return s
}

func (s *session) sources() (sources []digest.Source) {
	if s.read != nil {
		sources = append(sources, s.read)
	}
	for _, record := range s.kept {
		sources = append(sources, record)
	}
	return sources
}

// lost reports whether a source is something that the session's transcript, which is still there, no longer holds.
func (s *session) lost(source digest.Source) bool { return s.read != nil && source != s.read }

func (s *session) report(e *entry) report.Ask {
	ask := report.AskOf(s.ID, e.ask())
	ask.SourceGone = s.lost(e.source)
	return ask
}

func (s *session) counts() (counts report.Counts) {
	counts.Wordless = s.read != nil && s.read.Wordless()
	for i := range s.entries {
		counts.Add(&s.entries[i].State)
	}
	return counts
}
