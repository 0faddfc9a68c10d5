package claude

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"archie/internal/agent"
	"archie/internal/transcript"
)

// builder turns records into events. It keeps what is needed to understand a later record.
type builder struct {
	agent.Log
	learnt
	origin origin
	branch string
	titles map[string]string // by record type
	seen   map[uint64]bool   // uuids, hashed: a map of strings reads them all again as it grows

	queue    queue
	removed  map[string][]int // the events made for removed queue items, until a record repeats them
	attached bag              // mid-turn prompts whose attachment came before their remove

	message string // the id of the assistant's last message
	calls   []int  // the indexes of its calls that have no result yet

	command   int            // 1 + the index of the last slash command's event
	children  map[string]int // the index of the latest prompt under each parent
	rewinds   []rewind
	inChannel bool // the person last spoke from a chat, and gets replies through its tool
}

// learnt is what the decoders may know of the builder, so that they need not read it again.
type learnt struct {
	located atomic.Bool // origin has its folder
	chained atomic.Bool // records name their parents
}

var seed = maphash.MakeSeed()

// newBuilder makes room for a transcript of some size.
func newBuilder(size int64) *builder {
	b := &builder{titles: map[string]string{}, removed: map[string][]int{}, children: map[string]int{}}
	b.Expect(size)
	b.seen = make(map[uint64]bool, cap(b.Events))
	return b
}

// rewind is a range of events that the person took back.
type rewind struct{ first, end int }

// finish gives a session its header and events.
func (b *builder) finish(session *transcript.Session, ref transcript.Ref) *transcript.Session {
	session.Header = b.origin.header(ref)
	session.Name, session.Title = b.titles["custom-title"], cmp.Or(b.titles["ai-title"], b.titles["summary"])
	session.Branch = agent.Branch(b.branch)
	for _, at := range b.calls {
		b.Events[at].Running = true
	}
	marked := len(b.Events) // rewinds can overlap, and each event is marked once
	for _, r := range slices.Backward(b.rewinds) {
		if r.first < marked {
			transcript.Rewind(b.Events[r.first:min(r.end, marked)])
			marked = r.first
		}
	}
	session.Events = slices.DeleteFunc(b.Events, func(e transcript.Event) bool { return e.Kind == withdrawn })
	return session
}

// withdrawn is the kind of an event that a later record showed to be none.
const withdrawn transcript.Kind = 0

func (b *builder) add(seq int, r *record) {
	if !r.origin.subagent {
		for _, result := range r.results {
			b.endCall(result)
		}
	}
	if r.onlyEndsCalls() {
		return
	}
	if b.origin.dir == "" && r.origin != (origin{}) {
		b.origin = r.origin
		b.located.Store(r.origin.dir != "")
	}
	id := maphash.String(seed, r.id)
	if r.origin.subagent || b.seen[id] {
		return
	}
	b.origin.subagent = false
	b.branch = cmp.Or(r.branch, b.branch)
	b.inChannel = r.sender == "channel" || b.inChannel && r.sender != "human"
	if r.id != "" {
		b.seen[id] = true
	}
	at := transcript.Event{Seq: seq, Time: r.time, ID: r.id}
	switch r.kind {
	case "assistant":
		b.addAssistant(at, r)
	case "user":
		b.addToolResults(at, r)
		b.addUser(at, r)
	case "attachment":
		b.addAttachment(at, r)
	case "queue-operation":
		b.addQueueOperation(at, r)
	case "system":
		if r.ends {
			b.End()
		} else if authorOf(typedText(r.texts)) == localOutput {
			b.withdrawCommand()
		}
	default:
		b.titles[r.kind] = strings.Join(r.texts, "")
	}
}

// emit adds an event with all that at says of it.
func (b *builder) emit(at transcript.Event, kind transcript.Kind, text string) {
	at.Kind, at.Text = kind, text
	if at.Typed() {
		at.Pasted = pastedIn(text)
	}
	b.Add(at, at)
}

func (b *builder) addAssistant(at transcript.Event, r *record) {
	if r.parent != "" {
		b.chained.Store(true)
	}
	if r.message == "" || r.message != b.message {
		b.calls, b.message = b.calls[:0], r.message
	}
	if len(r.texts) > 0 {
		b.Add(at, transcript.Event{Kind: transcript.Reply, Text: strings.Join(r.texts, "\n\n"), Phase: r.phase, Ends: r.phase == transcript.Final})
	}
	for _, event := range r.events {
		if b.inChannel && b.Last().Kind == transcript.Reply && b.Last().Link != "" {
			b.Events[len(b.Events)-1].Phase = transcript.Preamble // the work went on after that message to the chat
		}
		if event.Kind == transcript.Reply && event.Link != "" && !b.inChannel {
			event = transcript.Event{Kind: transcript.ToolCall, Link: event.Link}
		}
		b.Add(at, event)
		if event.Kind == transcript.ToolCall {
			b.calls = append(b.calls, len(b.Events)-1)
		}
	}
}

// endCall takes a result as that of the call which it names, or of the first that lacks one where it names none.
func (b *builder) endCall(r result) {
	const mostTogether = 64 // that are looked through, so that the time stays linear
	named := slices.IndexFunc(b.calls[:min(len(b.calls), mostTogether)], func(at int) bool {
		return b.Events[at].Link == r.call || r.call == ""
	})
	if named >= 0 {
		b.Events[b.calls[named]].Failed = r.failed
		copy(b.calls[1:], b.calls[:named])
		b.calls = b.calls[1:]
	}
}

// addToolResults adds what the person said through a tool: choices, or feedback on a refusal.
func (b *builder) addToolResults(at transcript.Event, r *record) {
	if r.invalid != "" {
		b.WithdrawForms(formLink(r.invalid, ""))
	}
	for _, result := range r.events {
		if result.Kind == transcript.Choice && result.Text == "" {
			b.Skip(at, result.Link)
			continue
		}
		if result.Kind == transcript.Choice {
			b.Await(result.Link, result.Options)
		}
		b.Add(at, transcript.Event{Kind: result.Kind, Link: result.Link, Text: result.Text, Pasted: pastedIn(result.Text)})
	}
}

func (b *builder) addUser(at transcript.Event, r *record) {
	text := typedText(r.texts)
	switch author := r.authorOf(text); {
	case author == notifier:
		b.queue.delivered(text)
		b.notify(at, text)
	case author == interrupt:
		b.emit(at, transcript.Interrupt, "")
	case author == localOutput:
		b.withdrawCommand()
	case author == client:
	case text == "" && (len(r.results) > 0 || len(r.texts) > 0): // all of it was context
	case len(r.results) > 0:
		b.emit(at, transcript.Steer, text)
	case author == command:
		b.addCommand(at, r, text)
	case author == approvedPlan:
		b.addPrompt(at, r, planFeedback(text))
	default:
		b.addPrompt(at, r, text)
	}
}

// authorOf goes by the record's own marks first, and by its text where it has none.
func (r *record) authorOf(text string) author {
	author := authorOf(text)
	switch {
	case r.sender == "channel" && author == person, r.sender == "auto-continuation" && author == approvedPlan:
		return author
	case r.sender != "" && r.sender != "human":
		return notifier
	case r.meta && author != notifier:
		return client
	case r.sender == "human" && author != command && author != approvedPlan:
		return person
	}
	return author
}

func (b *builder) notify(at transcript.Event, text string) {
	at.Link = element(text, "tool-use-id")
	b.emit(at, transcript.Notification, "")
}

func (b *builder) addPrompt(at transcript.Event, r *record, text string) {
	at.Queued = b.queue.delivered(text) || r.queued
	// The same words with no reply between are one prompt, and not a repeat.
	if made := b.removed[text]; len(made) > 0 && !slices.ContainsFunc(b.Events[made[0]:], isReply) {
		at.First, _ = b.withdrawRemoved(text)
	}
	clear(b.removed)
	b.attached = nil
	// A second prompt under one parent is the person going back to before the first.
	if r.parent != "" || b.chained.Load() {
		place := r.origin.session + r.parent
		if first, ok := b.children[place]; ok && !at.Queued {
			b.rewinds = append(b.rewinds, rewind{first, len(b.Events)})
		}
		b.children[place] = len(b.Events)
	} else if len(b.children) == 0 {
		b.children[r.origin.session] = len(b.Events)
	}
	b.emit(at, transcript.Prompt, text)
}

func isReply(e transcript.Event) bool { return e.Kind == transcript.Reply }

// addCommand takes a command's arguments as the typed text, or its name where it has none.
func (b *builder) addCommand(at transcript.Event, r *record, text string) {
	name, arguments := ownCommand(element(text, "command-name")), element(text, "command-args")
	if isLocalCommand(name) && r.sender != "human" {
		return
	}
	if _, ours := transcript.Lookup(name); ours {
		arguments = name + " " + arguments
	}
	b.addPrompt(at, r, cmp.Or(arguments, name))
	b.command = len(b.Events)
}

// withdrawCommand takes back a command whose output follows it directly: it started no turn.
func (b *builder) withdrawCommand() {
	if b.command > 0 && b.command == len(b.Events) {
		b.Events[b.command-1].Kind = withdrawn
	}
}
