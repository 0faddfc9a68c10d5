package main

import (
	"maps"
	"math"
	"slices"

	"archie/internal/rules"
)

const (
	shrink       = 0.3 // how hard each weight is pulled towards zero
	plantedWorth = 0.2 // of a real question

	unsureShare    = 0.075 // how many answers are marked unsure
	falselyLeftOut = 0.002 // how many answered questions may be called left out
)

// stage is one of the choices that the rules make.
type stage struct {
	title   string
	signals []string
	choices func(e *example, soFar *rules.Model) []choice
}

// stages are in the order of their fitting: "no answer" is weighed against the message that was chosen.
func stages() []stage {
	message, skip, passage := rules.SignalNames()
	return []stage{
		{"Which message.", message, func(e *example, _ *rules.Model) []choice { return []choice{e.messages} }},
		{"Whether it passes the question over.", skip, (*example).skipChoices},
		{"Which passage.", passage, func(e *example, _ *rules.Model) []choice { return e.passages }},
	}
}

func (e *example) skipChoices(model *rules.Model) []choice {
	strengths := e.Skip(model)
	if strengths == nil {
		return nil
	}
	c := choice{worth: 1}
	if e.planted {
		c.worth = plantedWorth
	}
	c.add(strengths, len(e.Answers) == 0)
	c.add(make([]float64, len(strengths)), len(e.Answers) > 0)
	return []choice{c}
}

// choicesOf returns a stage's choices that teach something: those with a right option and a wrong one.
func (s stage) choicesOf(examples []*example, soFar *rules.Model) (all []choice) {
	for _, e := range examples {
		all = append(all, s.choices(e, soFar)...)
	}
	return slices.DeleteFunc(all, func(c choice) bool { return !slices.Contains(c.right, true) || !slices.Contains(c.right, false) })
}

// fit returns the weights that suit some examples.
func fit(examples []*example) *rules.Model {
	model := &rules.Model{Weights: map[string]int{}, LeftOut: 1}
	for _, s := range stages() {
		s.fit(model, examples, "")
	}
	return model
}

// fit sets the stage's weights in a model, with one signal held at zero if it is named.
func (s stage) fit(model *rules.Model, examples []*example, without string) {
	pulls := make([]float64, len(s.signals))
	for i, name := range s.signals {
		pulls[i] = shrink
		if name == without {
			pulls[i] = 1e9
		}
	}
	for i, weight := range solve(s.choicesOf(examples, model), s.weightsIn(model), pulls) {
		model.Weights[s.signals[i]] = int(math.Round(100 * weight))
	}
}

// weightsIn returns a model's weights for the stage, as solve has them.
func (s stage) weightsIn(model *rules.Model) (weights []float64) {
	for _, name := range s.signals {
		weights = append(weights, float64(model.Weights[name])/100)
	}
	return weights
}

// strangers holds, for each author, the model that was fitted to everybody else.
type strangers map[string]*rules.Model

func fitWithoutEachAuthor(examples []*example) strangers {
	models := strangers{}
	for _, author := range authorsOf(examples) {
		models[author] = fit(notBy(author, examples))
	}
	return models
}

func notBy(author string, examples []*example) []*example {
	return slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return e.session.author == author })
}

// setThresholds gives every model the thresholds that meet unsureShare and falselyLeftOut on strangers' questions.
func setThresholds(model *rules.Model, others strangers, examples []*example) {
	var right, skipped []float64
	for _, e := range examples {
		ask, odds := e.Judge(others[e.session.author])
		if e.planted || ask.Status != rules.Answered {
			continue
		}
		if e.answered() {
			skipped = append(skipped, odds.NoAnswer)
		}
		if ask.Unsure { // whatever the threshold
			odds.Best = 0
		}
		right = append(right, odds.Right())
	}
	sure, leftOut := quantile(right, unsureShare), quantile(skipped, 1-falselyLeftOut)
	for _, m := range append(slices.Collect(maps.Values(others)), model) {
		m.Sure, m.LeftOut = sure, leftOut
	}
}

// quantile returns the chance that a share of some chances are below, rounded up to hundredths.
func quantile(chances []float64, share float64) float64 {
	if len(chances) == 0 {
		return share
	}
	slices.Sort(chances)
	return math.Ceil(100*chances[int(share*float64(len(chances)))]) / 100
}
