package hook

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"archie"
	"archie/internal/sessions"
)

// lookUp answers a prompt that is addressed to archie. Notes.Help lists its forms.
func (p *prompt) lookUp(ctx context.Context, words string) error {
	first, _, _ := strings.Cut(words, " ")
	address, isAddress := addressIn(words)
	switch {
	case slices.Contains([]string{"--help", "-h", "help", "?"}, words):
		p.block(p.screen.Help())
		return nil
	case first == dismissFlag, first == undoFlag:
		return p.dismiss(ctx, strings.Fields(words))
	case words != "" && !isAddress:
		if seq, err := strconv.ParseUint(strings.TrimPrefix(words, "seq "), 10, 31); err == nil {
			p.hint = p.screen.SeqHint(int(seq))
		}
		return p.search(ctx, words)
	case address.Session != "":
		err := p.show(ctx, archie.Selector{Session: address.Session}, address.Seq)
		if _, unknown := errors.AsType[*sessions.NotFoundError](err); unknown {
			return p.search(ctx, words)
		}
		return err
	case p.session == nil:
		p.block(p.screen.NewSession())
		return nil
	case isAddress:
		return p.show(ctx, *p.session, address.Seq)
	}
	return p.overview(ctx)
}

// addressIn reads words as an address. "C#12" is a search, and so is "issue #12" once it names no session.
func addressIn(words string) (sessions.Address, bool) {
	const shortestID = 4
	address, ok := sessions.ParseAddress(words)
	address.Session = strings.TrimSpace(address.Session)
	return address, ok && (address.Session == "" || len(address.Session) >= shortestID)
}

func (p *prompt) overview(ctx context.Context) error {
	s, _, err := p.Archive.Follow(ctx, *p.session, archie.View{})
	if err == nil {
		p.block(p.screen.Overview(s))
	}
	return err
}

func (p *prompt) show(ctx context.Context, session archie.Selector, seq int) error {
	if seq == 0 {
		return errors.New("there is no message at seq 0: they start at 1")
	}
	r, err := p.Archive.Show(ctx, archie.ShowQuery{Selector: session, Seq: seq})
	if err == nil {
		p.block(p.screen.Message(r))
	}
	return err
}

// search shows where some words were said in this repository's sessions. Where the
// index has much to catch up on, or cannot be used, what this session has stands in.
func (p *prompt) search(ctx context.Context, words string) error {
	const most = 5
	const timeToSearch = 300 * time.Millisecond // is kept back from the refresh of the index
	end, _ := ctx.Deadline()
	ctx, cancel := context.WithDeadline(ctx, end.Add(-timeToSearch))
	defer cancel()

	var here *archie.Recall
	q := archie.RecallQuery{Words: words, Session: p.session, Scope: archie.InSession, Limit: most}
	if p.session != nil {
		here, _ = p.Archive.Recall(ctx, q) // where it cannot be read, the others are still searched
	}
	if here != nil {
		p.block(p.screen.Matches(here, "time ran out before other sessions were searched"))
	} else {
		q.Session = nil
	}
	q.Scope = archie.InRepo
	found, err := p.Archive.Recall(ctx, q)
	switch {
	case err == nil:
		p.block(p.screen.Matches(found, ""))
	case here != nil:
		p.block(p.screen.Matches(here, "other sessions were not searched: "+p.Archive.Explain(err)))
	default:
		return err
	}
	return nil
}
