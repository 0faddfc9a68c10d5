package mcp

import (
	"encoding/json"
	"fmt"
	"sort"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"archie"
	"archie/internal/render"
)

// replyLimit keeps a whole reply, with its envelope, under 30 KB. Clients move
// a larger one out to a file, where the model does not see it.
const replyLimit = 29_000

// fit returns the longest version of a report that fits in a reply. cut gives
// the report with n of its parts, and the offset of the rest or 0.
//
// A reply holds the report twice, since some clients show the model only the
// structured content and others only the text. The text is the same JSON where
// there is room for that, and otherwise the shorter form that draw gives.
func fit[R render.Report](parts int, cut func(n int) (R, int), draw func(R) string) (*sdk.CallToolResult, R, error) {
	whole, _ := cut(parts)
	asJSON, err := render.JSON(whole)
	if err != nil || fits(whole, string(asJSON)) {
		return textResult(string(asJSON)), whole, err
	}
	drawn := func(n int) (R, string) {
		r, next := cut(n)
		if next == 0 {
			return r, draw(r)
		}
		return r, draw(r) + fmt.Sprintf("This reply was cut. Call again with offset=%d for the rest.\n", next)
	}
	most := sort.Search(min(parts, replyLimit), func(n int) bool { return !fits(drawn(n + 1)) })
	r, text := drawn(max(most, min(1, parts)))
	return textResult(text), r, nil
}

func fits[R render.Report](r R, text string) bool {
	structured, err := json.Marshal(r)
	quoted, _ := json.Marshal(text) // a string always can be
	return err == nil && len(structured)+len(quoted) <= replyLimit
}

func textResult(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// leaveRoom keeps the asks at one seq, of which there can be thousands, from crowding out its message.
func leaveRoom(r *archie.Show) {
	const share = replyLimit / 4
	size := 0
	for i := range r.Asks {
		encoded, _ := json.Marshal(&r.Asks[i]) // fit meets the same error
		size += len(encoded)
		if size > share {
			r.Receipt.Warnings = append(r.Receipt.Warnings,
				fmt.Sprintf("showing %d of the %d asks at this seq; session_asks lists them all", i, len(r.Asks)))
			r.Asks = r.Asks[:i]
			return
		}
	}
}
