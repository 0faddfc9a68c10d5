// Package hook is the command that a client runs on its events. It answers a
// prompt that is addressed to archie, points out a repeat, and says at a turn's
// end what the person may have missed. Whatever goes wrong here, the client goes on.
package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"archie"
	"archie/internal/agent"
	"archie/internal/background"
	"archie/internal/jsonl"
	"archie/internal/render"
	"archie/internal/sessions"
)

// deadline is the longest that a client is kept waiting.
const deadline = time.Second

// Hook answers one event.
type Hook struct {
	Archive     *archie.Archive
	Finder      *sessions.Finder // its Only is the adapter whose event it is; "" for the first that understands it
	Scan        bool             // start the background scans
	HoldRepeats bool
	NoRecap     bool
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
	if json.NewDecoder(transform.NewReader(in, unicode.BOMOverride(transform.Nop))).Decode(&data) != nil {
		return
	}
	input, _ := jsonl.Parse(data)
	if sessions.IsBorrowed(input) {
		return
	}
	for _, a := range h.Finder.Agents {
		client, hooked := a.(agent.Hooked)
		if !hooked || !h.Finder.Chosen(a.Name()) {
			continue
		}
		if event, ours := client.DecodeHook(input, h.Finder.Env); ours {
			h.request(a.Name(), event, func(r agent.HookReply) { offer(client.EncodeHook(r)) }).answer(ctx)
			return
		}
	}
}

// request is one event, with all that it takes to answer it.
type request struct {
	agent.HookEvent
	Hook
	session *archie.Selector // nil until the client has written a transcript
	screen  render.Notes
	offer   func(agent.HookReply)
}

func (h Hook) request(agentName string, event agent.HookEvent, offer func(agent.HookReply)) *request {
	h.Archive, h.Finder = new(*h.Archive), new(*h.Finder)
	h.Archive.Dir = cmp.Or(event.Dir, h.Archive.Dir)
	h.Finder.Env.Dir = h.Archive.Dir
	r := &request{HookEvent: event, Hook: h, offer: offer}
	r.screen = render.Notes{Now: h.Archive.Now(), Command: event.Command, Handle: event.Handle}
	r.session = (*archie.Selector)(h.Finder.Reported(agentName, event.Transcript, event.SessionID))
	return r
}

func (r *request) answer(ctx context.Context) {
	if r.Scan {
		r.startScan()
	}
	switch {
	case r.Kind == agent.Prompted:
		(&prompt{request: r}).answer(ctx)
	case r.NoRecap, r.session == nil:
	case r.Kind == agent.TurnEnded:
		r.recap(ctx)
	case r.Kind == agent.Resumed:
		r.remind(ctx)
	}
}

// startScan tells nobody of a failure. Doctor finds the sessions that were not kept.
func (r *request) startScan() {
	scans := background.Scans{Env: r.Finder.Env}
	start := scans.StartIfDue
	if r.Kind == agent.SessionEnded {
		start = scans.Start
	}
	if scans.Enable() == nil {
		_ = start(r.Archive.Now())
	}
}

// say shows text, if there is any, and lets the client go on.
func (r *request) say(text string) {
	if text != "" {
		r.offer(agent.HookReply{Text: text})
	}
}
