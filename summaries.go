package archie

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"archie/internal/agent"
	"archie/internal/index"
	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/sessions"
)

// Model writes summaries. It is the only thing that archie hands text to.
type Model interface {
	Name() string
	// Summarize calls done once for each pair, one call at a time, unless it fails as a whole.
	Summarize(ctx context.Context, pairs []Pair, done func(i int, reply Reply)) error
}

// Pair is all that a Model is given of a session: one question and its answer, masked and cut short.
type Pair struct{ Question, Answer string }

// Reply is what a Model made of one pair. One that failed may still have cost tokens.
type Reply struct {
	Line   string // masked, and safe to show
	Tokens Tokens
	Err    error
}

// Tokens counts what a model read and wrote.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// Add counts more tokens.
func (t *Tokens) Add(more Tokens) { t.Input, t.Output = t.Input+more.Input, t.Output+more.Output }

// Summaries counts the answered entries of a list, by what became of them.
type Summaries struct {
	New    int    `json:"new"`
	Stored int    `json:"stored"`
	Failed int    `json:"failed"`
	Spent  Tokens `json:"tokens_spent"` // by this run
}

// listedPair is the pair of an answered ask.
type listedPair struct {
	Pair
	place   int // in the list of asks
	session sessions.Found
}

// summarizeSession summarizes the listed answers of one session. What is sent is masked, whatever the view.
func (a *Archive) summarizeSession(ctx context.Context, r *Asks, q AsksQuery, s *session) error {
	masked, answered := s.Masked(), map[string]*record.Ask{}
	for i := range masked.Asks {
		answered[masked.Asks[i].ID] = &masked.Asks[i]
	}
	var list []listedPair
	for place, ask := range r.Asks {
		if ask.Status == Answered {
			list = append(list, listedPair{Pair(masked.PairOf(answered[ask.ID])), place, s.found()})
		}
	}
	return a.summarize(ctx, r, q.Model, list)
}

// storedPairs returns the pairs of some asks from the index.
func storedPairs(x *index.Index, asks []*index.Ask) (list []listedPair, err error) {
	records := map[*index.Session]*record.Record{}
	for place, ask := range asks {
		if ask.Status != rules.Answered {
			continue
		}
		if records[ask.Session] == nil {
			records[ask.Session], err = x.Record(ask.Session)
		}
		if err != nil {
			return nil, err
		}
		r := records[ask.Session]
		if at := slices.IndexFunc(r.Asks, func(other record.Ask) bool { return other.ID == ask.ID }); at >= 0 {
			list = append(list, listedPair{Pair(r.PairOf(&r.Asks[at])), place, sessions.Found{Source: agent.Source{Ref: r.Ref}}})
		}
	}
	return list, nil
}

// summarizing is the work of giving a list of asks their summaries.
type summarizing struct {
	asks   []Ask
	model  Model
	asking map[Pair][]listedPair // a pair can be listed twice, and is sent once
	Summaries
	tokens          Tokens
	failure, unkept error // the first error of the model's, and the first in storing a summary
}

// summarize gives each listed pair a stored summary, or else asks the model and stores its reply at once.
func (a *Archive) summarize(ctx context.Context, r *Asks, model Model, list []listedPair) error {
	return a.useIndex(index.Query, &r.Receipt, func(x *index.Index) error {
		s := &summarizing{asks: r.Asks, model: model, asking: map[Pair][]listedPair{}}
		missing, err := s.lookUp(x, list)
		if err == nil && len(missing) > 0 {
			err = model.Summarize(ctx, missing, func(i int, reply Reply) { s.receive(context.WithoutCancel(ctx), x, missing[i], reply) })
		}
		if err != nil {
			return err
		}
		for _, warning := range s.account(&r.Receipt) {
			r.Receipt.warn(a.mask(warning, View{}))
		}
		return nil
	})
}

// lookUp returns the pairs that have no stored summary.
func (s *summarizing) lookUp(x *index.Index, list []listedPair) (missing []Pair, err error) {
	var distinct []Pair
	for _, l := range list {
		if s.asking[l.Pair] == nil {
			distinct = append(distinct, l.Pair)
		}
		s.asking[l.Pair] = append(s.asking[l.Pair], l)
	}
	for _, p := range distinct {
		stored, err := x.Summary(record.Pair(p), s.model.Name())
		if err != nil {
			return nil, err
		}
		if stored == nil {
			missing = append(missing, p)
			continue
		}
		s.Stored += s.show(p, stored.Line)
		s.tokens.Add(Tokens{Input: stored.Input, Output: stored.Output})
	}
	return missing, nil
}

// show gives a line to the asks of a pair, and returns how many they are.
func (s *summarizing) show(p Pair, line string) int {
	for _, l := range s.asking[p] {
		s.asks[l.place].Summary = line
	}
	return len(s.asking[p])
}

func (s *summarizing) receive(ctx context.Context, x *index.Index, p Pair, reply Reply) {
	s.Spent.Add(reply.Tokens)
	s.tokens.Add(reply.Tokens)
	if reply.Err != nil {
		s.Failed += len(s.asking[p])
		s.failure = cmp.Or(s.failure, reply.Err)
		return
	}
	s.New += s.show(p, reply.Line)
	err := errStdinNotStored
	if of := s.asking[p][0].session; of.Path != "-" {
		err = x.KeepSummary(ctx, of, record.Summary{
			Pair: record.Pair(p).Key(), Model: s.model.Name(), Line: reply.Line, Input: reply.Tokens.Input, Output: reply.Tokens.Output,
		})
	}
	s.unkept = cmp.Or(s.unkept, err)
}

// account puts in the receipt what the model did, and returns what went wrong.
func (s *summarizing) account(r *Receipt) (warnings []string) {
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
