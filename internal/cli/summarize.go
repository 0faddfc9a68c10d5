package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"archie"
	"archie/internal/summarize"
)

// pairsWithoutAsking is how many pairs are sent without an estimate first.
const pairsWithoutAsking = 20

// attendedModel is a model that asks before it spends much, shows its progress, and stops at Ctrl-C.
type attendedModel struct {
	*summarize.Client
	program     *program
	yes         bool
	interrupted bool
}

// summarized gives a query the model that the environment names, and runs it.
func (p *program) summarized(q archie.AsksQuery, yes bool, run func(archie.AsksQuery) error) error {
	client, err := summarize.New(p.env)
	if err != nil {
		return err
	}
	model := &attendedModel{Client: client, program: p, yes: yes}
	q.Model = model
	if err := run(q); err != nil || !model.interrupted {
		return err
	}
	return errors.New("interrupted; run it again for the summaries that are left")
}

// Summarize implements archie.Model.
func (m *attendedModel) Summarize(ctx context.Context, pairs []archie.Pair, done func(int, archie.Reply)) error {
	if err := m.approve(pairs); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	progress, finished := m.program.progress("Summarizing"), 0
	err := m.Client.Summarize(ctx, pairs, func(i int, reply archie.Reply) {
		done(i, reply)
		finished++
		progress(finished, len(pairs))
	})
	m.interrupted = ctx.Err() != nil
	return err
}

func (m *attendedModel) approve(pairs []archie.Pair) error {
	if len(pairs) <= pairsWithoutAsking {
		return nil
	}
	m.program.say(m.Estimate(pairs))
	switch {
	case m.yes:
	case !m.program.stdinIsTerminal():
		return errors.New("nothing was sent; pass --yes to go ahead, or a lower --limit")
	case !m.program.confirm("Send them?"):
		return errors.New("nothing was sent")
	}
	return nil
}
