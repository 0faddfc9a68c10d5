package summarize

import (
	"errors"
	"strings"

	"archie/internal/prose"
	"archie/internal/redact"
	"archie/internal/render"
)

const lineLength = 200 // characters

var errEmpty = errors.New("the reply was empty")

// line makes a summary of a model's text, which is trusted with nothing.
func (c *Client) line(text string) (string, error) {
	// Some local servers leave a model's reasoning in its reply.
	if strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		_, text, _ = strings.Cut(text, "</think>")
	}
	// A shorter key is a word that stands in for one, such as "ollama", and an answer may well have that word.
	const shortestKey = 8
	key := c.key
	if len(key) < shortestKey {
		key = ""
	}
	text = c.safeLine(text, key)
	if text == "" {
		return "", errEmpty
	}
	return text, nil
}

// quote makes a server's words fit for an error message.
func (c *Client) quote(text string) string { return c.safeLine(text, c.key) }

// safeLine returns one short line, with no secret in it and nothing that a terminal would obey.
func (c *Client) safeLine(text, key string) string {
	text = render.Safe(text)
	if key != "" {
		text = strings.ReplaceAll(text, key, "[redacted:key]")
	}
	return prose.Clip(prose.OneLine(redact.String(text, c.home)), lineLength)
}
