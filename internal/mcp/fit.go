package mcp

// What a reply holds depends on who calls. An agent that archie knows gets compact text alone, since its model
// reads all that is sent. Any other caller may be a program, and gets the documented structured content too.

import (
	"encoding/json"
	"fmt"
	"sort"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"archie"
	"archie/internal/render"
	"archie/internal/sessions"
)

const (
	// longestReply keeps a whole reply under 30 KB. Clients move a larger one out to a file, where the model does not see it.
	longestReply = 29_000
	mostLines    = 950 // of text; some clients cut at 1,000
	envelope     = 200 // bytes, for what goes around the text
)

// caller is what a client can be sent.
type caller struct {
	textOnly bool
	bytes    int
}

func callerOf(client *sdk.Implementation) caller {
	if client != nil {
		if limit, known := sessions.ReplyLimit(client.Name); known {
			return caller{true, min(limit-envelope, longestReply)}
		}
	}
	return caller{false, longestReply}
}

// fit returns the longest version of a result that fits in a reply. cut gives the result with n of its parts, and the
// offset of the rest or 0. Beside structured content, the text is the same JSON where there is room for that.
func fit[R render.Report](to caller, parts int, cut func(n int) (R, int), write func(R) string) (*sdk.CallToolResult, R, error) {
	fits := func(r R, text string) bool {
		if to.textOnly {
			return to.takes(text, 0) && strings.Count(text, "\n") <= mostLines
		}
		structured, err := json.Marshal(r)
		return err == nil && to.takes(text, len(structured))
	}
	if whole, _ := cut(parts); !to.textOnly {
		if asJSON, err := render.JSON(whole); err != nil || fits(whole, string(asJSON)) {
			return textResult(string(asJSON)), whole, err
		}
	}
	written := func(n int) (R, string) {
		r, next := cut(n)
		if next == 0 {
			return r, write(r)
		}
		return r, write(r) + fmt.Sprintf("There is more: call again with offset=%d.\n", next)
	}
	most := sort.Search(min(parts, to.bytes), func(n int) bool { return !fits(written(n + 1)) })
	r, text := written(max(most, min(1, parts)))
	return textResult(text), r, nil
}

// takes reports whether there is room for a text beside some bytes.
func (c caller) takes(text string, beside int) bool {
	quoted, _ := json.Marshal(text) // a string always can be
	return len(quoted)+beside <= c.bytes
}

func textResult(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// leaveRoom keeps the asks at one seq, of which there can be thousands, from crowding out its message.
func (c caller) leaveRoom(r *archie.Show) {
	size := 0
	for i := range r.Asks {
		encoded, _ := json.Marshal(&r.Asks[i]) // fit meets the same error
		size += len(encoded)
		if size > c.bytes/4 && i > 0 {
			r.Receipt.Warnings = append(r.Receipt.Warnings,
				fmt.Sprintf("showing %d of the %d asks at this seq; session_asks lists them all", i, len(r.Asks)))
			r.Asks = r.Asks[:i]
			return
		}
	}
}
