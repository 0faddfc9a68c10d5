package summarize

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"archie"
	"archie/internal/record"
)

const (
	maxTries = 4
	maxWait  = time.Minute // that a server can ask for
	maxBody  = 1 << 20
)

// summarize tries one pair until it has a reply, or a failure that will last.
func (c *Client) summarize(ctx context.Context, p archie.Pair) (reply archie.Reply) {
	var pause time.Duration
	for try := 1; ; try++ {
		c.wait(ctx, pause)
		pause = max(2*pause, c.backoff)
		if ctx.Err() == nil {
			reply = c.try(ctx, p)
		}
		if reply.Line == "" && ctx.Err() != nil {
			reply.Err = context.Cause(ctx)
		}
		if try == maxTries || !errors.As(reply.Err, new(retryable)) {
			return reply
		}
	}
}

// wait sleeps for at least some time, and until the server wants requests again.
func (c *Client) wait(ctx context.Context, least time.Duration) {
	for ; ctx.Err() == nil; least = 0 {
		c.mutex.Lock()
		left := max(least, time.Until(c.notBefore))
		c.mutex.Unlock()
		if left <= 0 {
			return
		}
		select {
		case <-time.After(left):
		case <-ctx.Done():
		}
	}
}

// retryAfter reads a Retry-After, which is in seconds or a date.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if n, ok := amount(value); ok {
		return seconds(n)
	}
	if date, err := http.ParseTime(value); err == nil {
		return time.Until(date)
	}
	return 0
}

// holdBack stops every request for as long as the server asks.
func (c *Client) holdBack(wait time.Duration) error {
	if wait > maxWait {
		return outage{fmt.Errorf("%s asks for no requests for %s; try again then", c.endpoint.Host, wait.Round(time.Second))}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if until := time.Now().Add(wait); until.After(c.notBefore) {
		c.notBefore = until
	}
	return nil
}

func (c *Client) try(ctx context.Context, p archie.Pair) (reply archie.Reply) {
	body, err := c.post(ctx, c.api.request(c.model, prompt(p)))
	if err != nil {
		return archie.Reply{Err: err}
	}
	text, tokens, err := c.api.reply(body)
	err = cmp.Or(c.bodyError(body), err)
	if err == nil {
		reply.Line, err = c.line(text)
	}
	if err == nil && tokens.Input <= 0 { // not every server counts
		tokens = archie.Tokens{Input: inputTokens(p), Output: record.Tokens(text)}
	}
	reply.Tokens, reply.Err = archie.Tokens{Input: max(0, tokens.Input), Output: max(0, tokens.Output)}, err
	return reply
}

// post returns the body of a successful response.
func (c *Client) post(ctx context.Context, r request) ([]byte, error) {
	encoded, _ := json.Marshal(r) // strings and numbers always can be
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(encoded))
	if err != nil {
		return nil, c.connectionError(err, connected.Load())
	}
	post.Header.Set("Content-Type", "application/json")
	post.Header.Set("User-Agent", "archie")
	c.api.authorize(post.Header, c.key)
	response, err := c.http.Do(post)
	if err != nil {
		return nil, c.connectionError(err, connected.Load())
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	switch {
	case response.StatusCode != http.StatusOK:
		return nil, c.statusError(r, response, body)
	case err != nil: // it was paid for, so it is not asked for again
		return nil, fmt.Errorf("the reply broke off: %s", c.quote(err.Error()))
	}
	return body, nil
}
