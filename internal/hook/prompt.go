package hook

import (
	"context"
	"fmt"

	"archie"
	"archie/internal/agent"
	"archie/internal/render"
	"archie/internal/transcript"
)

// prompt is the request for a prompt that is about to be sent. No other event can be blocked.
type prompt struct {
	*request
	hint string // what else the person may have meant
}

func (p *prompt) answer(ctx context.Context) {
	if p.session != nil && p.takeMark("resumed", p.SessionID) {
		p.remind(ctx)
	}
	words, addressed := transcript.Lookup(p.Prompt.Text)
	if !addressed {
		p.pointOutRepeat(ctx)
		return
	}
	defer func() {
		if cause := recover(); cause != nil {
			p.fail(fmt.Errorf("internal error: %v", cause))
		}
	}()
	p.block("archie ran out of time; `archie asks` and `archie recall` have no such limit.")
	if err := p.lookUp(ctx, words); err != nil {
		p.fail(err)
	}
}

// block shows text in place of sending the prompt.
func (p *prompt) block(text string) {
	p.offer(agent.HookReply{Text: text + p.hint, Block: true})
}

func (p *prompt) fail(err error) { p.block("archie: " + render.Line(p.Archive.Explain(err))) }

// pointOutRepeat says so where a prompt asks what this session has already answered.
func (p *prompt) pointOutRepeat(ctx context.Context) {
	if p.session == nil || len(p.Prompt.Pasted) > 0 {
		return
	}
	repeat, err := p.Archive.Repeat(ctx, *p.session, p.Prompt.Text)
	switch {
	case err != nil, repeat == nil:
	case p.HoldRepeats && p.Attended && p.firstHold(repeat):
		p.block(p.screen.Held(&repeat.Ask))
	default:
		p.say(p.screen.Repeat(&repeat.Ask))
	}
}

// firstHold reports whether this session has never had this question held. Where that
// cannot be noted, nothing is held: the person could otherwise never get the prompt through.
func (p *prompt) firstHold(repeat *archie.Repeat) bool {
	return p.mark("held", repeat.SessionID, repeat.Essence) == nil
}
