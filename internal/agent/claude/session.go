package claude

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"archie/internal/agent/markup"
	"archie/internal/transcript"
)

// builder turns records into events. It holds what one record cannot tell alone.
type builder struct {
	events  []transcript.Event
	origin  origin
	located atomic.Bool       // origin has its folder; the decoders read this
	titles  map[string]string // by record type
	seen    map[uint64]bool   // uuids, hashed: a map of strings reads them all again as it grows

	queue    queue
	removed  map[string][]int // the events made for removed queue items, until a record repeats them
	attached bag              // mid-turn prompts whose attachment came before their remove

	command  int                 // 1 + the index of the last slash command's event
	options  map[string][]string // of each form, by link
	children map[string]int      // the index of the latest prompt under each parent
	rewinds  []rewind
	chained  bool // whether records name their parents at all
}

var seed = maphash.MakeSeed()

func newBuilder() *builder {
	return &builder{
		titles: map[string]string{}, seen: map[uint64]bool{}, removed: map[string][]int{},
		options: map[string][]string{}, children: map[string]int{},
	}
}

// rewind is a range of events that the person took back.
type rewind struct{ first, end int }

// finish gives a session its header and events.
func (b *builder) finish(session *transcript.Session, ref transcript.Ref) *transcript.Session {
	session.Header = b.origin.header(ref)
	session.Title = cmp.Or(b.titles["custom-title"], b.titles["ai-title"], b.titles["summary"])
	marked := len(b.events) // rewinds can overlap, and each event is marked once
	for _, r := range slices.Backward(b.rewinds) {
		if r.first < marked {
			transcript.Rewind(b.events[r.first:min(r.end, marked)])
			marked = r.first
		}
	}
	session.Events = slices.DeleteFunc(b.events, func(e transcript.Event) bool { return e.Kind == withdrawn })
	for i := range session.Events {
		if e := &session.Events[i]; e.Typed() {
			e.Pasted = append(pastedIn(e.Text), markup.Images(e.Text)...)
		}
	}
	return session
}

// withdrawn is the kind of an event that a later record showed to be none.
const withdrawn transcript.Kind = 0

func (b *builder) add(seq int, r *record) {
	if b.origin.dir == "" && r.origin != (origin{}) {
		b.origin = r.origin
		b.located.Store(r.origin.dir != "")
	}
	id := maphash.String(seed, r.id)
	if r.origin.subagent || b.seen[id] {
		return
	}
	b.origin.subagent = false
	if r.id != "" {
		b.seen[id] = true
	}
	if len(b.events) == cap(b.events) {
		b.events = slices.Grow(b.events, len(b.events)) // append's own steps of a quarter allocate five times the result
	}
	at := transcript.Event{Seq: seq, Time: r.time, ID: r.id}
	switch r.kind {
	case "assistant":
		b.addAssistant(at, r)
	case "user":
		b.addBlocks(at, r.events)
		b.addUser(at, r)
	case "attachment":
		b.addAttachment(at, r)
	case "queue-operation":
		b.addQueueOperation(at, r)
	case "system":
		if voiceOf(typedText(r.texts)) == localOutput {
			b.withdrawCommand()
		}
	default:
		b.titles[r.kind] = strings.Join(r.texts, "")
	}
}

func (b *builder) emit(at transcript.Event, kind transcript.Kind, text string) {
	at.Kind, at.Text = kind, text
	b.events = append(b.events, at)
}

func (b *builder) addAssistant(at transcript.Event, r *record) {
	b.chained = b.chained || r.parent != ""
	if text := strings.Join(r.texts, "\n\n"); strings.TrimSpace(text) != "" {
		at.Phase = r.phase
		b.emit(at, transcript.Reply, text)
	}
	b.addBlocks(at, r.events)
}

func (b *builder) addBlocks(at transcript.Event, blocks []transcript.Event) {
	for _, event := range blocks {
		event.Seq, event.Time, event.ID = at.Seq, at.Time, at.ID
		switch event.Kind {
		case transcript.Form:
			b.options[event.Link] = event.Options
		case transcript.Choice:
			event.Free = transcript.FreeText(event.Text, slices.Concat(event.Options, b.options[event.Link]))
			event.Options = nil
		}
		b.events = append(b.events, event)
	}
}

func (b *builder) addUser(at transcript.Event, r *record) {
	text := typedText(r.texts)
	switch voice := r.voiceOf(text); {
	case voice == waker:
		b.queue.delivered(text)
		b.notify(at, text)
	case voice == interrupt:
		b.emit(at, transcript.Interrupt, "")
	case voice == localOutput:
		b.withdrawCommand()
	case voice == client, text == "" && (r.toolResult || len(r.texts) > 0):
	case r.toolResult:
		b.emit(at, transcript.Steer, text)
	case voice == command:
		b.addCommand(at, r, text)
	case voice == silent:
		b.addPrompt(at, r, "")
	default:
		b.addPrompt(at, r, text)
	}
}

// voiceOf goes by the record's own marks first, and by its text where it has none.
func (r *record) voiceOf(text string) voice {
	voice := voiceOf(text)
	switch {
	case r.sender != "" && r.sender != "human":
		return waker
	case r.meta && voice != waker:
		return client
	case r.sender == "human" && voice != command && voice != silent:
		return person
	}
	return voice
}

func (b *builder) notify(at transcript.Event, text string) {
	at.Link = element(text, "tool-use-id")
	b.emit(at, transcript.Notification, "")
}

func (b *builder) addPrompt(at transcript.Event, r *record, text string) {
	at.Queued = b.queue.delivered(text) || r.queued
	// The same words with no reply between are one prompt, and not a repeat.
	if made := b.removed[text]; len(made) > 0 && !slices.ContainsFunc(b.events[made[0]:], isReply) {
		b.withdrawRemoved(text)
	}
	clear(b.removed)
	b.attached = nil
	// A second prompt under one parent is the person going back to before the first.
	if r.parent != "" || b.chained {
		place := r.origin.session + r.parent
		if first, ok := b.children[place]; ok && !at.Queued {
			b.rewinds = append(b.rewinds, rewind{first, len(b.events)})
		}
		b.children[place] = len(b.events)
	} else if len(b.children) == 0 {
		b.children[r.origin.session] = len(b.events)
	}
	b.emit(at, transcript.Prompt, text)
}

func isReply(e transcript.Event) bool { return e.Kind == transcript.Reply }

// addCommand takes a command's arguments as the typed text, or its name where it has none.
func (b *builder) addCommand(at transcript.Event, r *record, text string) {
	name, arguments := element(text, "command-name"), element(text, "command-args")
	if isLocalCommand(name) && r.sender != "human" {
		return
	}
	if _, ours := transcript.Lookup(name); ours {
		arguments = name + " " + arguments
	}
	b.addPrompt(at, r, cmp.Or(arguments, name))
	b.command = len(b.events)
}

// withdrawCommand takes back a command whose output follows it directly: it started no turn.
func (b *builder) withdrawCommand() {
	if b.command > 0 && b.command == len(b.events) {
		b.events[b.command-1].Kind = withdrawn
	}
}

func (b *builder) addAttachment(at transcript.Event, r *record) {
	text := typedText(r.texts)
	if !b.withdrawRemoved(text) {
		b.attached.add(text)
	}
	b.addMidTurn(at, r.voiceOf(text), text)
}

func (b *builder) addQueueOperation(at transcript.Event, r *record) {
	text := b.queue.apply(r.operation, typedText(r.texts))
	if text == "" || b.attached.drop(text) {
		return
	}
	if b.addMidTurn(at, voiceOf(text), text) {
		b.removed[text] = append(b.removed[text], len(b.events)-1)
	}
}

func (b *builder) addMidTurn(at transcript.Event, voice voice, text string) (added bool) {
	first, _, _ := strings.Cut(text, " ")
	switch {
	case voice == waker:
		b.notify(at, text)
	case voice == person && text != "" && !isLocalCommand(first):
		b.emit(at, transcript.Steer, text)
	default:
		return false
	}
	return true
}

// withdrawRemoved takes back the event made at an item's remove, now that its own record has come.
func (b *builder) withdrawRemoved(text string) bool {
	made := b.removed[text]
	if len(made) == 0 {
		return false
	}
	b.events[made[0]].Kind, b.removed[text] = withdrawn, made[1:]
	return true
}
