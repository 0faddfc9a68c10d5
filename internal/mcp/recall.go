package mcp

import (
	"cmp"
	"context"
	"errors"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"archie"
)

const recallDescription = "Search this and earlier sessions for questions that were already answered, and for anything else that was said. " +
	"Call it before you investigate, explain or decide something that may have come up before: it takes milliseconds, " +
	"and saves working the answer out again. Any wording will do, and slips of spelling are mended. " +
	"matches are earlier questions, each with an excerpt of its answer; passages are other prompts and replies that have the words. " +
	"session_show with a session_id and a sequence (for a match, pointer.sequence) gives the whole message. " +
	"With neither, nothing like it was said, and closest has only what shares a word with it."

type recallArgs struct {
	Query string `json:"query" jsonschema:"the question, or its key words"`
	rangeArgs
	All        bool   `json:"all,omitempty" jsonschema:"search every repository's sessions, not only this one's"`
	SessionID  string `json:"session_id,omitempty" jsonschema:"search only this session: its id or a unique prefix of it"`
	IncludeRaw bool   `json:"include_raw,omitempty" jsonschema:"leave secrets unmasked, for this call only"`
}

func (t tools) recall(ctx context.Context, _ *sdk.CallToolRequest, args recallArgs) (*sdk.CallToolResult, *archie.Recall, error) {
	q := archie.RecallQuery{Words: args.Query, Raw: args.IncludeRaw, Offset: args.Offset}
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
	return fit(max(r.Returned, len(r.Passages)), func(n int) (*archie.Recall, int) {
		part := r.Shorter(q.Offset, n)
		return part, part.NextOffset
	}, t.screen().Recall)
}
