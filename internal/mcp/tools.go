package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"archie"
	"archie/internal/agent"
	"archie/internal/render"
	"archie/internal/sessions"
)

type tools struct {
	archive *archie.Archive
	finder  *sessions.Finder
}

func (t tools) addTo(server *sdk.Server) {
	sdk.AddTool(server, alwaysLoaded(readOnly("session_asks",
		"List a session's questions, newest first, each with its status, an excerpt of its answer and where that is. "+
			"It includes what the assistant asked the user. An open one still waits on somebody; an unsure one is a close call.")), t.asks)
	sdk.AddTool(server, alwaysLoaded(readOnly("session_recall",
		"Search this and earlier sessions for what was asked, said or run, best first. Call it before you work out something "+
			`that may have come up before. It matches words and not meaning, so try a synonym if it finds nothing. "Quotes" make a phrase.`)), t.recall)
	sdk.AddTool(server, readOnly("session_show",
		"Read the whole message at an address (SESSION#SEQ) or a seq. With neither, read how the session ends."), t.show)
	sdk.AddTool(server, readOnly("session_waiting",
		"List what waits on the user in every session of the last 14 days: open questions, and turns that did not end."), t.waiting)
	sdk.AddTool(server, readOnly("session_list", "List recent sessions, with their ids, titles and repositories."), t.list)
	sdk.AddTool(server, readOnly("session_handover",
		"Get what is needed to take up a session's work: its goal, what is open, the user's instructions and decisions, "+
			"the files changed and the latest answers."), t.handover)
}

func readOnly(name, description string) *sdk.Tool {
	return &sdk.Tool{
		Name: name, Description: description,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
}

// alwaysLoaded puts a tool before the model from the start, where it would otherwise see only the name.
func alwaysLoaded(tool *sdk.Tool) *sdk.Tool {
	tool.Meta = sdk.Meta{"anthropic/alwaysLoad": true}
	return tool
}

// The arguments that several tools share.
type (
	sessionArgs struct {
		SessionID string `json:"session_id,omitempty" jsonschema:"a session's id, a unique prefix of it, or an address such as 5e1f0c2a#412; leave out for the calling session"`
	}
	viewArgs struct {
		IncludeRaw bool   `json:"include_raw,omitempty" jsonschema:"leave secrets unmasked, for this call only"`
		Method     string `json:"method,omitempty" jsonschema:"the rules that find answers: regex_v2 (default) or regex_v1"`
	}
	rangeArgs struct {
		Since  string `json:"since,omitempty" jsonschema:"only from this time on: RFC 3339, YYYY-MM-DD, or an age such as 30m, 2h, 1d, 3w"`
		Limit  *int   `json:"limit,omitempty" jsonschema:"how many at most, 1 to 500"`
		Offset int    `json:"offset,omitempty" jsonschema:"how many to skip: a cut reply's next_offset"`
	}
)

func (a sessionArgs) selector() (archie.Selector, error) {
	if strings.ContainsAny(a.SessionID, `/\`) || a.SessionID == "-" {
		return archie.Selector{}, errors.New("session_id is an id or a prefix of one, never a path; session_list gives the ids")
	}
	return archie.Selector{Session: a.address().Session}, nil
}

// address has no Seq where only a session is named.
func (a sessionArgs) address() sessions.Address {
	address, _ := sessions.ParseAddress(a.SessionID)
	return address
}

func (a viewArgs) view() (archie.View, error) {
	method, err := archie.ParseMethod(a.Method)
	return archie.View{Method: method, Raw: a.IncludeRaw}, err
}

// limit checks both numbers, and returns the limit that holds.
func (a rangeArgs) limit(usual int) (int, error) {
	const most = 500
	switch limit := *cmp.Or(a.Limit, &usual); {
	case limit < 1 || limit > most:
		return 0, fmt.Errorf("limit must be from 1 to %d", most)
	case a.Offset < 0:
		return 0, errors.New("offset cannot be negative")
	default:
		return limit, nil
	}
}

// refusal is an error as the agent may see it.
func (t tools) refusal(err error) error { return errors.New(render.Safe(t.archive.Explain(err))) }

// session is the one that a call names, or else the one that it comes from.
func (t tools) session(args sessionArgs, request *sdk.CallToolRequest) (archie.Selector, error) {
	if args.address().Session != "" {
		return args.selector()
	}
	return t.calling(request), nil
}

func (t tools) calling(request *sdk.CallToolRequest) archie.Selector {
	call := agent.Call{Meta: map[string]string{}, Client: os.Getppid()}
	for key, value := range request.Params.Meta {
		call.Meta[key], _ = value.(string)
	}
	return archie.Selector(t.finder.Caller(call))
}

func (t tools) compact() render.Compact { return render.Compact{Now: t.archive.Now()} }

type asksArgs struct {
	sessionArgs
	viewArgs
	rangeArgs
	UnansweredOnly bool `json:"unanswered_only,omitempty" jsonschema:"only entries whose status is not answered"`
	OpenOnly       bool `json:"open_only,omitempty" jsonschema:"only entries that still wait on somebody"`
}

func (t tools) asks(ctx context.Context, request *sdk.CallToolRequest, args asksArgs) (*sdk.CallToolResult, *archie.Asks, error) {
	q := archie.AsksQuery{Filter: archie.Filter{Unanswered: args.UnansweredOnly, Open: args.OpenOnly, Seq: args.address().Seq}, Offset: args.Offset}
	var badSession, badView, badSince, badLimit error
	q.Selector, badSession = t.session(args.sessionArgs, request)
	q.View, badView = args.view()
	q.Since, badSince = archie.ParseTime(args.Since, t.archive.Now())
	q.Limit, badLimit = args.limit(50)
	if err := cmp.Or(badSession, badView, badSince, badLimit); err != nil {
		return nil, nil, t.refusal(err)
	}
	r, err := t.archive.Asks(ctx, q)
	if err != nil {
		return nil, nil, t.refusal(err)
	}
	return fit(callerOf(request.ClientInfo()), r.Returned, func(n int) (*archie.Asks, int) {
		part := r.Shorter(q.Offset, n)
		return part, part.NextOffset
	}, t.compact().Asks)
}

type recallArgs struct {
	Query string `json:"query" jsonschema:"the question, or its key words"`
	rangeArgs
	All        bool   `json:"all,omitempty" jsonschema:"search every repository's sessions, not only this one's"`
	SessionID  string `json:"session_id,omitempty" jsonschema:"search only this session: its id or a unique prefix of it"`
	IncludeRaw bool   `json:"include_raw,omitempty" jsonschema:"leave secrets unmasked, for this call only"`
}

func (t tools) recall(ctx context.Context, request *sdk.CallToolRequest, args recallArgs) (*sdk.CallToolResult, *archie.Recall, error) {
	q := archie.RecallQuery{Words: args.Query, Raw: args.IncludeRaw, Offset: args.Offset, Caller: new(t.calling(request))}
	selector, badSession := sessionArgs{args.SessionID}.selector()
	switch {
	case args.All && args.SessionID != "":
		badSession = errors.New("give all or session_id, not both")
	case args.All:
		q.Scope = archie.Everywhere
	case args.SessionID != "":
		q.Session = &selector
	}
	var badSince, badLimit error
	q.Since, badSince = archie.ParseTime(args.Since, t.archive.Now())
	q.Limit, badLimit = args.limit(5)
	if err := cmp.Or(badSession, badSince, badLimit); err != nil {
		return nil, nil, t.refusal(err)
	}
	r, err := t.archive.Recall(ctx, q)
	if err != nil {
		return nil, nil, t.refusal(err)
	}
	return fit(callerOf(request.ClientInfo()), max(r.Returned, len(r.Passages)), func(n int) (*archie.Recall, int) {
		part := r.Shorter(q.Offset, n)
		return part, part.NextOffset
	}, t.compact().Recall)
}

func (t tools) waiting(ctx context.Context, request *sdk.CallToolRequest, args listArgs) (*sdk.CallToolResult, *archie.Asks, error) {
	q, since := archie.WaitingQuery{View: archie.View{Raw: args.IncludeRaw}, Offset: args.Offset}, cmp.Or(args.Since, archie.UsualWait)
	var badSince, badLimit error
	q.Since, badSince = archie.ParseTime(since, t.archive.Now())
	q.Limit, badLimit = args.limit(50)
	if err := cmp.Or(badSince, badLimit); err != nil {
		return nil, nil, t.refusal(err)
	}
	r, err := t.archive.Waiting(ctx, q)
	if err != nil {
		return nil, nil, t.refusal(err)
	}
	return fit(callerOf(request.ClientInfo()), max(r.Returned, len(r.Unfinished)), func(n int) (*archie.Asks, int) {
		part := r.Shorter(q.Offset, n)
		return part, part.NextOffset
	}, func(r *archie.Asks) string { return t.compact().Waiting(r, render.Period(since)) })
}

type showArgs struct {
	sessionArgs
	viewArgs
	Seq     *int `json:"seq,omitempty" jsonschema:"the message's seq: an ask's pointer.sequence for its answer; leave out with an address, or for the session's end"`
	Context int  `json:"context,omitempty" jsonschema:"how many messages to add on each side"`
	Offset  int  `json:"offset,omitempty" jsonschema:"how many characters to skip: a cut reply's next_offset"`
}

func (t tools) show(ctx context.Context, request *sdk.CallToolRequest, args showArgs) (*sdk.CallToolResult, *archie.Show, error) {
	addressed := args.address().Seq
	q := archie.ShowQuery{Seq: *cmp.Or(args.Seq, &addressed), Context: args.Context}
	var badSession, badView, badNumber error
	q.Selector, badSession = t.session(args.sessionArgs, request)
	q.View, badView = args.view()
	switch {
	case args.Seq != nil && q.Seq < 1, args.Context < 0, args.Offset < 0:
		badNumber = errors.New("seq counts from 1, and context and offset cannot be negative")
	case addressed > 0 && q.Seq != addressed:
		badNumber = errors.New("the address and seq name different messages: give one of them")
	}
	if err := cmp.Or(badSession, badView, badNumber); err != nil {
		return nil, nil, t.refusal(err)
	}
	r, err := t.archive.Show(ctx, q)
	if err != nil {
		return nil, nil, t.refusal(err)
	}
	to := callerOf(request.ClientInfo())
	to.leaveRoom(r)
	return fit(to, max(0, r.Length()-args.Offset), func(n int) (*archie.Show, int) {
		part := r.Part(args.Offset, n)
		return part, part.NextOffset
	}, t.compact().Show)
}

type listArgs struct {
	rangeArgs
	IncludeRaw bool `json:"include_raw,omitempty" jsonschema:"leave secrets unmasked, for this call only"`
}

func (t tools) list(ctx context.Context, request *sdk.CallToolRequest, args listArgs) (*sdk.CallToolResult, *archie.List, error) {
	q := archie.ListQuery{View: archie.View{Raw: args.IncludeRaw}, Offset: args.Offset}
	var badSince, badLimit error
	q.Since, badSince = archie.ParseTime(args.Since, t.archive.Now())
	q.Limit, badLimit = args.limit(20)
	if err := cmp.Or(badSince, badLimit); err != nil {
		return nil, nil, t.refusal(err)
	}
	r, err := t.archive.List(ctx, q)
	if err != nil {
		return nil, nil, t.refusal(err)
	}
	return fit(callerOf(request.ClientInfo()), r.Returned, func(n int) (*archie.List, int) {
		part := r.Shorter(q.Offset, n)
		return part, part.NextOffset
	}, t.compact().List)
}

type handoverArgs struct {
	sessionArgs
	Size *int `json:"size,omitempty" jsonschema:"at most this many characters; 8000 unless given"`
}

// handoverResult is session_handover's structured content.
type handoverResult struct {
	Receipt  archie.Receipt `json:"receipt"`
	Markdown string         `json:"markdown"`
}

// handover is not paged. Where it is too long for its caller it is written again smaller, and so keeps what matters most.
func (t tools) handover(ctx context.Context, request *sdk.CallToolRequest, args handoverArgs) (*sdk.CallToolResult, *handoverResult, error) {
	size := *cmp.Or(args.Size, new(render.UsualHandover))
	if size < render.LeastHandover {
		return nil, nil, fmt.Errorf("size must be at least %d", render.LeastHandover)
	}
	selector, err := t.session(args.sessionArgs, request)
	if err != nil {
		return nil, nil, t.refusal(err)
	}
	r, err := t.archive.Handover(ctx, selector)
	if err != nil {
		return nil, nil, t.refusal(err)
	}
	to := callerOf(request.ClientInfo())
	if !to.textOnly { // it gets the text twice, and a receipt
		to.bytes = to.bytes * 45 / 100
	}
	size = min(size, to.bytes)
	text := render.Handover(r, size)
	for !to.takes(text, 0) && size > render.LeastHandover {
		size = size * 9 / 10
		text = render.Handover(r, size)
	}
	return textResult(text), &handoverResult{r.Receipt, text}, nil
}
