// Package hook is the command that a client runs on each prompt. It answers a
// prompt that is addressed to archie, in place of the model, and points out a
// repeat. Every other prompt goes through, whatever goes wrong here.
package hook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"archie/internal/agent"
	"archie/internal/app"
	"archie/internal/render"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// deadline is the longest that a prompt is kept waiting.
const deadline = time.Second

// Hook answers one event.
type Hook struct {
	App         *app.App
	HoldRepeats bool
}

// reply is what the client is told. With the zero reply, the prompt just goes through.
type reply struct {
	Decision      string          `json:"decision,omitempty"`
	Reason        string          `json:"reason,omitempty"`
	SystemMessage string          `json:"systemMessage,omitempty"`
	Specific      json.RawMessage `json:"hookSpecificOutput,omitempty"`
}

// Run reads an event and writes the reply, if there is one. The work offers a
// better reply after each step, and the last one stands when it ends, panics or
// runs out of time.
func (h Hook) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	offers := make(chan reply)
	offer := func(r reply) {
		select {
		case offers <- r:
		case <-ctx.Done():
		}
	}
	go func() {
		defer cancel()
		defer func() { _ = recover() }() // the last offer stands
		h.answer(ctx, in, offer)
	}()
	var last reply
	for {
		select {
		case last = <-offers:
		case <-ctx.Done():
			if last.Reason == "" && last.SystemMessage == "" {
				return nil
			}
			encoder := json.NewEncoder(out)
			encoder.SetEscapeHTML(false)
			return encoder.Encode(last)
		}
	}
}

func (h Hook) answer(ctx context.Context, in io.Reader, offer func(reply)) {
	var event agent.HookEvent
	if json.NewDecoder(in).Decode(&event) != nil {
		return
	}
	for _, a := range h.App.Finder.Agents {
		if hooked, ok := a.(agent.Hooked); ok {
			if submission, ours := hooked.Submission(event, h.App.Finder.Env); ours {
				h.prompt(submission, offer).answer(ctx)
				return
			}
		}
	}
}

// prompt is one submission, with all that it takes to answer it.
type prompt struct {
	agent.Submission
	Hook
	session *sessions.Selector // nil until the client has written a transcript
	screen  render.Notes
	offer   func(reply)
}

func (h Hook) prompt(submission agent.Submission, offer func(reply)) *prompt {
	h.App = h.App.In(submission.Dir)
	p := &prompt{Submission: submission, Hook: h, offer: offer}
	p.screen = render.Notes{Now: h.App.Now(), Command: submission.Command}
	if _, err := os.Stat(submission.Transcript); err == nil {
		p.session = &sessions.Selector{Session: h.App.Finder.Env.Abs(submission.Transcript), Paths: true}
	}
	return p
}

func (p *prompt) answer(ctx context.Context) {
	words, addressed := transcript.Lookup(p.Prompt)
	if !addressed {
		p.pointBack()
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
	p.offer(reply{Decision: "block", Reason: text, Specific: p.BlockOutput})
}

func (p *prompt) fail(err error) { p.block("archie: " + render.Line(p.App.Explain(err))) }
