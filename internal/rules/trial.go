package rules

import (
	"slices"

	"archie/internal/transcript"
)

// Trial is a person's question with all that could answer it, before any weighing. It lets
// cmd/fit see the signals, and try weights, through the very code that Find runs.
type Trial struct {
	Question Quote

	w      *weighing
	q      *query
	places []place
}

// Option is a message or a passage, with the strength of each signal that weighs it.
type Option struct {
	Reply     Quote
	Strengths []float64
}

// SignalNames returns the names of the signals of each choice, in the order of their strengths.
func SignalNames() (message, skip, passage []string) {
	names := func(signals []signal) (names []string) {
		for _, s := range signals {
			names = append(names, s.name)
		}
		return names
	}
	return names(messageSignals), names(skipSignals), names(passageSignals)
}

// Trials returns a Trial for each question that the person asked.
func Trials(session *transcript.Session) (trials []*Trial) {
	c := newConversation(session.Turns())
	for turn := range c.turns {
		w := c.weighing(turn)
		for _, q := range w.queries {
			trials = append(trials, &Trial{q.Quote, w, q, w.placesFor(q)})
		}
	}
	return trials
}

// Messages returns the messages that could answer.
func (t *Trial) Messages() (options []Option) {
	for _, p := range t.places {
		p.moveTo(0)
		options = append(options, Option{Whole(p.m.Event), strengths(&p, messageSignals)})
	}
	return options
}

// Passages returns the passages of one of those messages.
func (t *Trial) Passages(message int) (options []Option) {
	p := t.places[message]
	for index := range p.m.passages {
		p.moveTo(index)
		options = append(options, Option{p.quote(), strengths(&p, passageSignals)})
	}
	return options
}

// SentAgain reports whether the question's turn was cut short, and the next prompt asked the same.
func (t *Trial) SentAgain() bool {
	return slices.ContainsFunc(t.places, func(p place) bool { return p.m.route == resent })
}

// Skip returns the strengths of "no answer" against the message that a model chooses, or nil where it is no rival.
func (t *Trial) Skip(model *Model) []float64 {
	if best := model.ranker().judge(t.places).best; best != nil && best.maySkip() {
		return strengths(best, skipSignals)
	}
	return nil
}

// Judge returns what Find would say under a model, and how close the call is.
func (t *Trial) Judge(model *Model) (Ask, Odds) {
	r := model.ranker()
	j := r.judge(t.places)
	return t.w.ask(t.q, r, j), j.Odds
}

func strengths(p *place, signals []signal) []float64 {
	each := make([]float64, len(signals))
	for i, s := range signals {
		each[i] = s.strength(p)
	}
	return each
}
