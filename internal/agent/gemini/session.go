package gemini

import (
	"cmp"
	"slices"

	"archie/internal/agent"
	"archie/internal/jsonl"
	"archie/internal/transcript"
)

// Read implements agent.Agent.
func (Agent) Read(source agent.Source) (*transcript.Session, error) {
	stream, err := source.Open()
	if err != nil {
		return nil, err
	}
	source.Stream = stream
	b := builder{byID: map[string]int{}, snapshots: snapshots{only: map[string]bool{}}}
	var session *transcript.Session
	if isDocument(stream) {
		session, err = b.readDocument(source)
	} else {
		session, err = source.ReadSession(known, b.decode)
	}
	if err != nil {
		return nil, err
	}
	session.Header = b.origin.header(source.Ref)
	session.Title, session.Damage = b.title, cmp.Or(session.Damage, b.snapshots.damage)
	if !session.Subagent {
		session.Events = b.events()
	}
	return session, nil
}

// builder keeps each message in its first place and its last version.
type builder struct {
	origin           origin
	title            string
	prompt, promptID string // the latest
	messages         [][]transcript.Event
	byID             map[string]int
	snapshots        snapshots
	renamed          map[string]string // the text of each prompt in the latest copy of the history, by its id there
}

func (b *builder) readDocument(source agent.Source) (*transcript.Session, error) {
	data, err := source.ReadAll()
	if err != nil {
		return nil, err
	}
	fields, whole := jsonl.Salvage(data)
	if !known(jsonl.Record{Object: fields}) && matchDocument(data) == agent.NoMatch {
		return nil, agent.ErrNotTranscript
	}
	b.origin, b.title = originOf(fields), fields.Get("summary").String()
	damage := agent.ReadMessages(fields.Get("messages"), whole, func(position int, message jsonl.Object) {
		use := b.decodeMessage(message)
		if !message.Get("type").IsString() {
			message.Reject()
		}
		if use != nil && !message.Broken() {
			use(position)
		}
	})
	return &transcript.Session{Damage: damage}, nil
}

func (b *builder) decode(line jsonl.Record) func(seq int) {
	switch {
	case line.Get("type").Exists():
		return b.decodeMessage(line.Object)
	case line.Get("$rewindTo").Exists():
		id := line.Get("$rewindTo").String()
		return func(int) { b.rewind(id) }
	case line.Get("$set").Exists():
		return b.decodeUpdate(line.Get("$set").Object())
	case line.Doubtful:
		return nil
	}
	o, title := originOf(line.Object), line.Get("summary").String()
	return func(int) {
		if b.origin.id == "" {
			b.origin, b.title = o, cmp.Or(title, b.title)
		}
	}
}

func (b *builder) decodeUpdate(update jsonl.Object) func(seq int) {
	title, history := update.Get("summary").String(), update.Get("messages")
	messages, broken := snapshotOf(history, !b.snapshots.over.Load())
	isSnapshot := history.IsArray()
	return func(seq int) {
		b.title = cmp.Or(title, b.title)
		if broken && !b.snapshots.over.Load() {
			b.snapshots.damage.Add(seq, "it holds a message that is not valid")
		}
		if isSnapshot {
			b.addSnapshot(seq, messages)
		}
	}
}

func (b *builder) decodeMessage(message jsonl.Object) func(seq int) {
	events := eventsOf(message)
	if len(events) == 0 {
		return nil
	}
	id, time := message.Get("id").String(), message.Get("timestamp").Time()
	reworded := events[0].Kind == transcript.Prompt && sendsOtherWords(message, events[0].Text)
	return func(seq int) {
		switch first := &events[0]; {
		case reworded && first.Text == b.prompt && id != b.promptID: // a hook's reason to go on, shown as the prompt again
			*first = transcript.Event{Kind: transcript.Notification}
		case first.Kind == transcript.Prompt:
			b.prompt, b.promptID = first.Text, id
		}
		for i := range events {
			events[i].Seq, events[i].Time, events[i].ID = seq, time, id
		}
		if kind := events[0].Kind; kind == transcript.Prompt || kind == transcript.Reply {
			b.snapshots.over.Store(true)
		}
		b.add(id, events)
	}
}

// add takes a message, or a new version of one. An event keeps the first line of its own that it was on.
func (b *builder) add(id string, events []transcript.Event) {
	place, again := b.byID[id]
	if !again || id == "" {
		b.byID[id], b.messages = len(b.messages), append(b.messages, events)
		return
	}
	for i, old := range b.messages[place] {
		if i < len(events) && !b.snapshots.only[id] && old.Kind == events[i].Kind && old.Text == events[i].Text {
			events[i].Seq = old.Seq
		}
	}
	b.messages[place] = events
	delete(b.snapshots.only, id)
}

// rewind takes back a message and all after it. After compression the client
// knows a prompt by a new id, and it is found by its words.
func (b *builder) rewind(id string) {
	from, found := b.byID[id]
	if text := b.renamed[id]; !found && text != "" {
		for i, events := range slices.Backward(b.messages) {
			if events[0].Typed() && events[0].Text == text && !events[0].Rewound {
				from, found = i, true
				break
			}
		}
	}
	if found {
		for _, events := range b.messages[from:] {
			transcript.Rewind(events)
		}
	}
}

func (b *builder) events() []transcript.Event {
	var log agent.Log
	for _, events := range b.messages {
		for _, event := range events {
			log.Add(event, event)
		}
	}
	return log.Events
}
