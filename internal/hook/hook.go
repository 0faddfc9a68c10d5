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
	"archie/internal/jsonl"
	"archie/internal/render"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// deadline is the longest that a prompt is kept waiting.
const deadline = time.Second

// Hook answers one event.
type Hook struct {
	App         *app.App
	Agent       string // the adapter whose event it is; "" for the first that understands it
	HoldRepeats bool
}

// Run reads an event and writes the reply, if there is one. The work offers a
// better reply after each step, and the last one stands when it ends, panics or
// runs out of time.
func (h Hook) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	offers := make(chan string)
	offer := func(output string) {
		select {
		case offers <- output:
		case <-ctx.Done():
		}
	}
	go func() {
		defer cancel()
		defer func() { _ = recover() }() // the last offer stands
		h.answer(ctx, in, offer)
	}()
	var last string
	for {
		select {
		case last = <-offers:
		case <-ctx.Done():
			if last == "" {
				return nil
			}
			_, err := fmt.Fprintln(out, last)
			return err
		}
	}
}

func (h Hook) answer(ctx context.Context, in io.Reader, offer func(output string)) {
	var data json.RawMessage
	if json.NewDecoder(in).Decode(&data) != nil {
		return
	}
	input, _ := jsonl.Parse(data)
	for _, a := range h.App.Finder.Agents {
		client, hooked := a.(agent.Hooked)
		if !hooked || h.Agent != "" && h.Agent != a.Name() {
			continue
		}
		if event, ours := client.DecodeHook(input, h.App.Finder.Env); ours {
			h.prompt(event, func(r agent.HookReply) { offer(client.EncodeHook(r)) }).answer(ctx)
			return
		}
	}
}

// prompt is one event, with all that it takes to answer it.
type prompt struct {
	agent.HookEvent
	Hook
	session *sessions.Selector // nil until the client has written a transcript
	screen  render.Notes
	offer   func(agent.HookReply)
}

func (h Hook) prompt(event agent.HookEvent, offer func(agent.HookReply)) *prompt {
	h.App = h.App.In(event.Dir)
	p := &prompt{HookEvent: event, Hook: h, offer: offer}
	p.screen = render.Notes{Now: h.App.Now(), Command: event.Command}
	if _, err := os.Stat(event.Transcript); err == nil {
		p.session = &sessions.Selector{Session: h.App.Finder.Env.Abs(event.Transcript), Paths: true}
	}
	return p
}

func (p *prompt) answer(ctx context.Context) {
	words, addressed := transcript.Lookup(p.Prompt.Text)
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
func (p *prompt) block(text string) { p.offer(agent.HookReply{Text: text, Block: true}) }

func (p *prompt) fail(err error) { p.block("archie: " + render.Line(p.App.Explain(err))) }
