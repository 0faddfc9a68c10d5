package summarize

// The two APIs. Each gets only the fields that all its models take: some refuse a temperature.
//
//	POST <base>/chat/completions     Authorization: Bearer KEY
//	→ {model, max_tokens, messages: [{role: "system", content}, {role: "user", content}]}
//	← {choices: [{message: {content}, finish_reason}], usage: {prompt_tokens, completion_tokens}}
//
//	POST <base>/messages             x-api-key: KEY, anthropic-version: 2023-06-01
//	→ {model, max_tokens, system, messages: [{role: "user", content}]}
//	← {content: [{type: "text", text}], stop_reason, usage: {input_tokens, output_tokens}}

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync/atomic"

	"archie"
)

// api is one shape of request and reply.
type api interface {
	endpoint(base *url.URL) *url.URL
	authorize(header http.Header, key string)
	request(model, prompt string) request
	// adapt reports whether a complaint about a request is one that the next will avoid.
	adapt(sent request, complaint string) bool
	// reply returns the tokens even with an error, where the body has them.
	reply(body []byte) (text string, tokens archie.Tokens, err error)
}

type request struct {
	Model               string    `json:"model"`
	MaxTokens           int       `json:"max_tokens,omitempty"`
	MaxCompletionTokens int       `json:"max_completion_tokens,omitempty"`
	System              string    `json:"system,omitempty"`
	Messages            []message `json:"messages"`
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

var (
	errMalformed = errors.New("the reply was not in the API's form")
	errCutShort  = errors.New("the reply was cut short at the token limit; a model that reasons first can spend it all on that")
	errDeclined  = errors.New("the model declined")
)

// chatAPI is OpenAI's chat completions. Its newer models refuse max_tokens for
// max_completion_tokens, which Ollama does not take; so it starts with the first.
type chatAPI struct{ renamed atomic.Bool }

func (*chatAPI) endpoint(base *url.URL) *url.URL { return base.JoinPath("chat", "completions") }

func (*chatAPI) authorize(header http.Header, key string) {
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
}

func (c *chatAPI) request(model, prompt string) request {
	r := request{Model: model, MaxTokens: maxOutput, Messages: []message{{"system", instructions}, {"user", prompt}}}
	if c.renamed.Load() {
		r.MaxTokens, r.MaxCompletionTokens = 0, maxOutput
	}
	return r
}

func (c *chatAPI) adapt(sent request, complaint string) bool {
	renamed := sent.MaxTokens > 0 && strings.Contains(complaint, "max_completion_tokens")
	c.renamed.CompareAndSwap(false, renamed)
	return renamed
}

func (*chatAPI) reply(body []byte) (string, archie.Tokens, error) {
	var r struct {
		Choices []struct {
			Message struct{ Content, Refusal string }
			Finish  string `json:"finish_reason"`
		}
		Usage struct {
			Input  int `json:"prompt_tokens"`
			Output int `json:"completion_tokens"`
		}
	}
	err := json.Unmarshal(body, &r)
	switch tokens := archie.Tokens(r.Usage); {
	case err != nil, len(r.Choices) == 0:
		return "", tokens, errMalformed
	case r.Choices[0].Finish == "length":
		return "", tokens, errCutShort
	case r.Choices[0].Finish == "content_filter", r.Choices[0].Message.Refusal != "":
		return "", tokens, errDeclined
	default:
		return r.Choices[0].Message.Content, tokens, nil
	}
}

// messagesAPI is Anthropic's Messages API.
type messagesAPI struct{}

// endpoint also takes a base without its /v1, which is how Anthropic's own clients are given it.
func (messagesAPI) endpoint(base *url.URL) *url.URL {
	if path.Base(base.Path) != "v1" {
		base = base.JoinPath("v1")
	}
	return base.JoinPath("messages")
}

func (messagesAPI) authorize(header http.Header, key string) {
	header.Set("Anthropic-Version", "2023-06-01")
	if key != "" {
		header.Set("X-Api-Key", key)
	}
}

func (messagesAPI) request(model, prompt string) request {
	return request{Model: model, MaxTokens: maxOutput, System: instructions, Messages: []message{{"user", prompt}}}
}

func (messagesAPI) adapt(request, string) bool { return false }

func (messagesAPI) reply(body []byte) (text string, _ archie.Tokens, _ error) {
	var r struct {
		Content []struct{ Type, Text string }
		Stop    string `json:"stop_reason"`
		Usage   struct {
			Input  int `json:"input_tokens"`
			Output int `json:"output_tokens"`
			// Input leaves these out.
			ToCache   int `json:"cache_creation_input_tokens"`
			FromCache int `json:"cache_read_input_tokens"`
		}
	}
	err := json.Unmarshal(body, &r)
	for _, block := range r.Content {
		if block.Type == "text" {
			text += block.Text
		}
	}
	tokens := archie.Tokens{Input: r.Usage.Input + r.Usage.ToCache + r.Usage.FromCache, Output: r.Usage.Output}
	switch {
	case r.Stop == "max_tokens", r.Stop == "model_context_window_exceeded":
		return "", tokens, errCutShort
	case r.Stop == "refusal":
		return "", tokens, errDeclined
	case err != nil, r.Content == nil:
		return "", tokens, errMalformed
	default:
		return text, tokens, nil
	}
}
