package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"archie"
)

// Report is anything that is given out as JSON.
type Report interface {
	*archie.Ask | *archie.Asks | *archie.Show | *archie.List | *archie.Recall | *archie.Scan | *archie.Forget | *archie.Dismiss | *archie.Doctor
}

// JSON encodes a report on one line. Characters that a terminal would obey are
// escaped, so nothing is lost and nothing acts.
func JSON[R Report](r R) ([]byte, error) {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(r); err != nil {
		return nil, err
	}
	safe := make([]byte, 0, buf.Len())
	for _, c := range string(bytes.TrimSpace(buf.Bytes())) {
		if unsafe(c) {
			safe = fmt.Appendf(safe, `\u%04x`, c)
		} else {
			safe = utf8.AppendRune(safe, c)
		}
	}
	return safe, nil
}
