package app

import (
	"cmp"
	"context"
	"fmt"

	"archie/internal/digest"
	"archie/internal/indexer"
	"archie/internal/prose"
	"archie/internal/report"
	"archie/internal/rules"
	"archie/internal/store"
	"archie/internal/transcript"
)

// Model writes summaries. Only the command line has one to give.
type Model interface {
	Name() string
	// Summarize calls done once for each pair, one call at a time, unless it fails as a whole.
	Summarize(ctx context.Context, pairs []digest.Pair, done func(i int, reply report.Reply)) error
}

// listed is the pair of an answered ask.
type listed struct {
	digest.Pair
	place   int // in the list of asks
	session transcript.Ref
}

// pairsIn returns the pairs of some of a session's entries. They are redacted, whatever the view.
func (a *App) pairsIn(s *session, view View, shown []entry) (list []listed) {
	var masked *digest.Session
	if view.Raw && s.read != nil {
		masked = a.digest(s.read.Session, View{Method: view.Method})
	}
	for place, e := range shown {
		if masked != nil && e.source == s.read {
			e.source = masked
		}
		if e.Status == rules.Answered {
			list = append(list, listed{digest.PairOf(e.source, e.ask()), place, s.Ref})
		}
	}
	return list
}

// storedPairs returns the pairs of some asks from the index.
func storedPairs(ctx context.Context, x *indexer.Index, found []store.Ask) (list []listed, err error) {
	records := map[*store.Session]*digest.Record{}
	for place, ask := range found {
		if ask.Status != rules.Answered {
			continue
		}
		if records[ask.Session] == nil {
			records[ask.Session], err = x.Record(ctx, ask.Session)
		}
		if err != nil {
			return nil, err
		}
		list = append(list, listed{digest.PairOf(records[ask.Session], &ask.Ask), place, ask.Session.Ref})
	}
	return list, nil
}

// summarizing is the work of giving a list of asks their summaries.
type summarizing struct {
	asks   []report.Ask
	model  Model
	asking map[digest.Pair][]listed // a pair can be listed twice, and is sent once
	report.Summaries
	tokens          report.Tokens
	failure, unkept error // the first of each
}

// summarize gives each listed pair a stored summary, or else asks the model and stores its reply at once.
func (a *App) summarize(ctx context.Context, r *report.Asks, model Model, list []listed) error {
	return a.useIndex(ctx, indexer.Options{}, &r.Receipt, func(steady context.Context, x *indexer.Index) error {
		s := &summarizing{asks: r.Asks, model: model, asking: map[digest.Pair][]listed{}}
		missing, err := s.lookUp(steady, x, list)
		if err == nil && len(missing) > 0 {
			err = model.Summarize(ctx, missing, func(i int, reply report.Reply) { s.receive(steady, x, missing[i], reply) })
		}
		if err == nil {
			for _, warning := range s.account(&r.Receipt) {
				r.Receipt.Warnings = append(r.Receipt.Warnings, a.mask(warning, View{}))
			}
		}
		return err
	})
}

func (s *summarizing) key(p digest.Pair) store.SummaryKey {
	return store.SummaryKey{Pair: p, Model: s.model.Name()}
}

// lookUp returns the pairs that have no stored summary.
func (s *summarizing) lookUp(ctx context.Context, x *indexer.Index, list []listed) (missing []digest.Pair, err error) {
	var distinct []digest.Pair
	for _, l := range list {
		if s.asking[l.Pair] == nil {
			distinct = append(distinct, l.Pair)
		}
		s.asking[l.Pair] = append(s.asking[l.Pair], l)
	}
	for _, p := range distinct {
		stored, err := x.Summary(ctx, s.key(p))
		if err != nil {
			return nil, err
		}
		if stored == nil {
			missing = append(missing, p)
			continue
		}
		s.Stored += s.show(p, stored.Line)
		s.tokens.Add(report.Tokens{Input: stored.Input, Output: stored.Output})
	}
	return missing, nil
}

// show gives a line to the asks of a pair, and returns how many they are.
func (s *summarizing) show(p digest.Pair, line string) int {
	for _, l := range s.asking[p] {
		s.asks[l.place].Summary = line
	}
	return len(s.asking[p])
}

func (s *summarizing) receive(ctx context.Context, x *indexer.Index, p digest.Pair, reply report.Reply) {
	s.Spent.Add(reply.Tokens)
	s.tokens.Add(reply.Tokens)
	if reply.Err != nil {
		s.Failed, s.failure = s.Failed+len(s.asking[p]), cmp.Or(s.failure, reply.Err)
		return
	}
	s.New += s.show(p, reply.Line)
	err := errStdinNotStored
	if of := s.asking[p][0].session; of.Path != "-" {
		err = x.KeepSummary(ctx, of, s.key(p), store.Summary{Line: reply.Line, Input: reply.Tokens.Input, Output: reply.Tokens.Output})
	}
	s.unkept = cmp.Or(s.unkept, err)
}

// account puts in the receipt what the model did, and returns what went wrong.
func (s *summarizing) account(r *report.Receipt) (warnings []string) {
	if len(s.asking) == 0 {
		return nil
	}
	r.NoModel, r.Model, r.Tokens, r.Summaries = false, s.model.Name(), &s.tokens, &s.Summaries
	if s.failure != nil {
		warnings = append(warnings, fmt.Sprintf("%d of %s got no summary: %v",
			s.Failed, prose.Count(s.New+s.Stored+s.Failed, "answer"), s.failure))
	}
	if s.unkept != nil {
		warnings = append(warnings, "summaries were not stored, so the next run asks for them again: "+s.unkept.Error())
	}
	return warnings
}
