package main

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"archie/internal/rules"
)

// figures are named as the corpora's scoring tools name them.
var figures = []struct{ name, meaning string }{
	{"pointer", "answered questions whose pointer holds the answer"},
	{"buried", "the same, where that is not in the turn's last message"},
	{"mid_turn", "the same, where the question was typed mid-turn"},
	{"excerpt", "answered questions whose excerpt shows the answer"},
	{"telling", "excerpts that do not stop at a colon"},
	{"sure", "answers that are not marked unsure"},
	{"sure_right", "those of them that are right"},
	{"unsure_right", "answers that are marked unsure, and are right"},
	{"open_recall", "unanswered questions that are listed so"},
	{"open_precision", "questions listed as unanswered that are"},
	{"skipped", "planted questions that are not shown as answered"},
	{"doubted", "the same, or marked unsure"},
}

// tally holds the hits and the total of each figure.
type tally map[string]struct{ hits, total int }

func (t tally) count(figure string, applies, hit bool) {
	counts := t[figure]
	if applies && hit {
		counts.hits++
	}
	if applies {
		counts.total++
	}
	t[figure] = counts
}

// stopsAtColon matches an excerpt that only leads in: "Here is the comparison: …".
var stopsAtColon = regexp.MustCompile(`[:：]\s*(…|$)`)

func (t tally) add(e *example, model *rules.Model) {
	ask, _ := e.Judge(model)
	shown := ask.Status == rules.Answered
	if e.planted {
		t.count("skipped", true, !shown)
		t.count("doubted", true, !shown || ask.Unsure)
		return
	}
	right := shown && e.answered() && e.holds(ask.Reply.Event.Seq)
	t.count("pointer", e.answered(), right)
	t.count("buried", e.Buried, right)
	t.count("mid_turn", e.answered() && e.MidTurn, right)
	t.count("excerpt", e.answered(), right && e.shownBy(ask.Reply))
	t.count("telling", shown, !stopsAtColon.MatchString(excerptOf(ask.Reply)))
	t.count("sure", shown, !ask.Unsure)
	t.count("sure_right", shown && !ask.Unsure, right)
	t.count("unsure_right", shown && ask.Unsure, right)
	t.count("open_recall", !e.answered(), !shown)
	t.count("open_precision", !shown, !e.answered())
}

// reportFigures gives each figure cross-validated, for each corpus and for all, and last as fitted.
func reportFigures(out *bytes.Buffer, examples []*example, model *rules.Model, others strangers) {
	byCorpus, all, fitted := map[string]tally{}, tally{}, tally{}
	for _, e := range examples {
		if byCorpus[e.corpus] == nil {
			byCorpus[e.corpus] = tally{}
		}
		byCorpus[e.corpus].add(e, others[e.session.author])
		all.add(e, others[e.session.author])
		fitted.add(e, model)
	}
	corpora := slices.Sorted(maps.Keys(byCorpus))
	fmt.Fprintf(out, "Per cent (out of), with each of %d authors left out of the fit in turn.\n%-14s", len(others), "")
	for _, title := range slices.Concat(corpora, []string{"all", "all, as fitted"}) {
		fmt.Fprintf(out, "%16s", title)
	}
	for _, figure := range figures {
		fmt.Fprintf(out, "\n%-14s", figure.name)
		column := func(t tally) {
			hits, total := t[figure.name].hits, t[figure.name].total
			if total == 0 {
				fmt.Fprintf(out, "%16s", "")
				return
			}
			fmt.Fprintf(out, "%9.1f %6s", 100*float64(hits)/float64(total), fmt.Sprintf("(%d)", total))
		}
		for _, corpus := range corpora {
			column(byCorpus[corpus])
		}
		column(all)
		column(fitted)
		fmt.Fprint(out, "  ", figure.meaning)
	}
	fmt.Fprintln(out)
}

// reportSignals gives what each signal earns: how much the log-likelihood of strangers'
// right answers falls without it. At 1, it makes them all e times likelier.
func reportSignals(out *bytes.Buffer, examples []*example, model *rules.Model, others strangers) {
	for _, s := range stages() {
		with := s.likelihood(examples, others, "")
		fmt.Fprintf(out, "\n%-38s weight  earns (of %.1f)\n", s.title, -with)
		for _, name := range s.signals {
			fmt.Fprintf(out, "  %-36s %6d %6.1f\n", name, model.Weights[name], with-s.likelihood(examples, others, name))
		}
	}
}

// likelihood fits a stage again without each author, and sums the log of the chance that it gives that author's right answers.
func (s stage) likelihood(examples []*example, others strangers, without string) (sum float64) {
	for _, author := range authorsOf(examples) {
		model := &rules.Model{Weights: maps.Clone(others[author].Weights)}
		s.fit(model, notBy(author, examples), without)
		weights := s.weightsIn(model)
		theirs := slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return e.session.author != author })
		for _, c := range s.choicesOf(theirs, model) {
			_, right := c.chances(weights)
			sum += c.worth * math.Log(right)
		}
	}
	return sum
}
