package hook

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"archie/internal/app"
	"archie/internal/sessions"
)

// lookUp answers a prompt that is addressed to archie:
//
//	/asks                 what is open, and the latest answers
//	/asks WORDS           the best earlier answers
//	/asks #412            the whole message at that seq
//	/asks bacff441#412    the same, in another session
func (p *prompt) lookUp(ctx context.Context, words string) error {
	const shortID = 4 // "C#12" is a search, and so is "issue #12", which names no session
	session, number, _ := strings.Cut(words, "#")
	session = strings.TrimSpace(session)
	seq, notANumber := strconv.Atoi(number)
	switch {
	case words != "" && (notANumber != nil || session != "" && len(session) < shortID):
		return p.search(ctx, words)
	case session != "":
		err := p.show(ctx, sessions.Selector{Session: session}, seq)
		if _, unknown := errors.AsType[*sessions.NotFoundError](err); unknown {
			return p.search(ctx, words)
		}
		return err
	case p.session == nil:
		p.block(p.screen.NewSession())
		return nil
	case words != "":
		return p.show(ctx, *p.session, seq)
	}
	return p.overview(ctx)
}

func (p *prompt) overview(ctx context.Context) error {
	const each = 6
	r, err := p.App.Overview(ctx, *p.session, each)
	if err == nil {
		p.block(p.screen.Overview(r))
	}
	return err
}

func (p *prompt) show(ctx context.Context, session sessions.Selector, seq int) error {
	r, err := p.App.Show(ctx, app.ShowQuery{Selector: session, Seq: seq})
	if err == nil {
		p.block(p.screen.Message(r))
	}
	return err
}
