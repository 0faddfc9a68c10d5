package archie

import (
	"context"
	"slices"
	"strings"

	"archie/internal/prose"
	"archie/internal/record"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// Handover is what another agent needs to take up a session's work. It is masked, and each list has the newest first.
type Handover struct {
	Receipt Receipt
	Origin
	Folder string
	Goal   *Message // the first prompt that says something; nil where there is none

	Open   []Ask
	Ending Ending
	Doing  string    // where the last turn did not end, its command, its file or its tool
	Last   []Message // what each side said last, in order

	Instructions []Statement // that are meant to last: "Never touch legacy_orders."
	Decisions    []Statement
	Files        []string // that were changed; those in Folder by their paths from there
	Answers      []Ask
}

// Statement is something that the person said, in their own words.
type Statement struct {
	Sequence int
	Words    string
	Asked    string // the assistant's question that it answers, if any
	Option   string // of that question, where the words only name one: "B"
}

// Handover gathers from a session what it was for, where it stands, and what the person laid down in it.
func (a *Archive) Handover(_ context.Context, selector Selector) (*Handover, error) {
	h := &Handover{Receipt: a.begin(View{})}
	s, err := a.load(selector, View{}, &h.Receipt)
	if err != nil {
		return nil, err
	}
	h.Origin, h.Folder = a.originOf(&s.Header, s.Repo, h.Receipt.Handle, View{}), a.mask(s.Dir, View{})
	h.Ending, h.Last = a.endingOf(&s.Header), s.messages(s.lastExchange())
	if doing := s.at(s.Last.Doing.Seq); h.Ending != EndedDone && len(doing) > 0 && !s.Said[doing[0]].Spoken() {
		h.Doing = s.Last.Doing.Excerpt
	} else if h.Ending.unfinished() {
		h.Doing = s.Last.Tool
	}
	for i := range s.Asks {
		switch ask := &s.Asks[i]; {
		case ask.Open:
			h.Open = append(h.Open, askOf(s.ID, ask))
		case ask.Status == rules.Answered && ask.ByUser && !ask.Rewound:
			h.Answers = append(h.Answers, askOf(s.ID, ask))
		case ask.Reason == rules.QuestionForm && ask.Reply.Excerpt != "" && !ask.Rewound:
			h.Decisions = append(h.Decisions, Statement{Sequence: ask.Reply.Seq, Words: ask.Reply.Excerpt, Asked: ask.Question})
		}
	}
	h.read(s.Said, s.Last.Doing.Seq)
	a.finish(&h.Receipt)
	return h, nil
}

// read takes from a session's messages the goal, the person's statements and the files.
// waiting is the seq of the call that needs approval, if one does.
func (h *Handover) read(said []record.Message, waiting int) {
	onForms, lastReply := map[int]bool{}, ""
	for _, d := range h.Decisions {
		onForms[d.Sequence] = true
	}
	for i := range said {
		m := &said[i]
		_, ours := transcript.Lookup(m.Text)
		switch {
		case m.Failed, h.Ending == NeedsPermission && !m.Spoken() && m.Seq >= waiting:
		case m.Role == record.Role(transcript.Edit): // to take a turn back need not undo its edits
			h.Files = append(h.Files, strings.TrimPrefix(strings.TrimPrefix(m.Text, h.Folder+"/"), h.Folder+`\`))
		case m.Rewound:
		case m.Role == record.Assistant:
			lastReply = m.Text
		case m.Role == record.User && !ours && !onForms[m.Seq]:
			if h.Goal == nil || !isGoal(h.Goal.Text) && isGoal(m.Text) {
				h.Goal = new(messageOf(m))
			}
			h.note(m.Seq, rules.Statements(lastReply, m.Text))
			fallthrough
		case m.Role == record.User:
			lastReply = ""
		}
	}
	slices.SortStableFunc(h.Decisions, func(a, b Statement) int { return a.Sequence - b.Sequence })
	wording := func(s Statement) string { return strings.ToLower(s.Asked + s.Words) }
	h.Instructions, h.Decisions = latestOfEach(h.Instructions, wording), latestOfEach(h.Decisions, wording)
	h.Files = latestOfEach(h.Files, func(path string) string { return path })
}

// isGoal tells "Fix the cart" from "hi", "hello there" and "/init".
func isGoal(prompt string) bool {
	const leastWords, leastLetters = 3, 20
	head := prose.Head(prompt, 2*leastLetters)
	return len(strings.Fields(head)) >= leastWords || prose.Size(head) >= leastLetters
}

func (h *Handover) note(seq int, statements []rules.Statement) {
	for _, s := range statements {
		list := &h.Decisions
		if s.Standing {
			list = &h.Instructions
		}
		*list = append(*list, Statement{seq, s.Words, s.Asked, s.Option})
	}
}

// latestOfEach turns a list round, and keeps the first of those that have one key.
func latestOfEach[T Statement | string](list []T, key func(T) string) (kept []T) {
	seen := map[string]bool{}
	for _, item := range slices.Backward(list) {
		if !seen[key(item)] {
			seen[key(item)] = true
			kept = append(kept, item)
		}
	}
	return kept
}
