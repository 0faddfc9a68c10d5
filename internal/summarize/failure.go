package summarize

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A failure's type says what to do next. Any other error costs only its own pair.
type (
	// retryable is a failure that may be over by the next try.
	retryable struct{ error }
	// outage is a failure after which the other pairs are not worth sending for now.
	outage struct{ error }
	// fatal is a failure that every pair would meet, and that the person must mend.
	fatal struct{ error }
)

// statusError explains a response whose status is not 200.
func (c *Client) statusError(sent request, response *http.Response, body []byte) error {
	status, host, text := response.StatusCode, c.endpoint.Host, string(body)
	said := fmt.Sprintf("HTTP %d", status)
	reported := errorIn(body)
	if reported.message != "" {
		said += ": " + c.quote(reported.message)
	}
	badRequest := status == http.StatusBadRequest
	isUnknownModel := badRequest && mentions(text, "model") &&
		mentions(text, "not found", "not_found", "not exist", "invalid model", "invalid_model", "valid model", "unknown model")
	isBusy := status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests || status/100 == 5
	switch {
	case status/100 == 3:
		return fatal{fmt.Errorf("%s redirects elsewhere (HTTP %d), and archie does not follow: set ARCHIE_API_URL to the final address", host, status)}
	case status == http.StatusUnauthorized && c.key == "":
		return fatal{fmt.Errorf("%s wants a key (HTTP 401): set ARCHIE_API_KEY", host)}
	case status == http.StatusUnauthorized: // its message can repeat part of the key
		return fatal{fmt.Errorf("%s refused the key (HTTP 401): check ARCHIE_API_KEY", host)}
	case badRequest && mentionsUsageLimit(text):
		return fatal{fmt.Errorf("the account at %s has reached a usage limit (%s)", host, said)}
	case status == http.StatusForbidden, badRequest && mentions(text, "api key", "api_key"):
		return fatal{fmt.Errorf("%s refused the key, or this use of it (%s): check ARCHIE_API_KEY", host, said)}
	case status == http.StatusPaymentRequired, status/100 == 4 && mentionsNoCredit(text):
		return fatal{fmt.Errorf("the account at %s cannot pay (%s)", host, said)}
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, isUnknownModel:
		return fatal{fmt.Errorf("%s has no model %q at %s (%s): check ARCHIE_MODEL and ARCHIE_API_URL", host, c.model, c.endpoint.Path, said)}
	case isBusy && reported.dailyQuota:
		return outage{fmt.Errorf("the account at %s has used up a daily quota (%s)", host, said)}
	case isBusy:
		if err := c.holdBack(max(retryAfter(response.Header), reported.retryDelay)); err != nil {
			return err
		}
		return retryable{errors.New("the server said " + said)}
	case badRequest && c.api.adapt(sent, text):
		return retryable{errors.New("the server said " + said)}
	}
	return errors.New("the server said " + said)
}

// bodyError explains an error that came with HTTP 200, as a gateway sends one when the model behind it fails. It returns
// nil where the body has none. The request is not tried again, since it may have been charged.
func (c *Client) bodyError(body []byte) error {
	reported := errorIn(body)
	if !reported.isSet {
		return nil
	}
	message := reported.message
	said := cmp.Or(c.quote(message), "it gave no reason")
	if mentionsUsageLimit(message) || mentionsNoCredit(message) {
		return fatal{fmt.Errorf("the account at %s cannot be used now (%s)", c.endpoint.Host, said)}
	}
	return errors.New("the server reported an error: " + said)
}

// errorIn returns the error at the top of a body, or in one of its choices. A body
// that is not JSON, such as a proxy's page, is not worth quoting.
func errorIn(body []byte) serverError {
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 { // Google sends its error in one
		body = list[0]
	}
	var r struct {
		Error   serverError
		Choices []struct {
			Error  serverError
			Finish string `json:"finish_reason"`
		}
	}
	_ = json.Unmarshal(body, &r) // what could be read is enough
	e := r.Error
	for _, choice := range r.Choices {
		e.message = cmp.Or(e.message, choice.Error.message)
		e.isSet = e.isSet || choice.Error.isSet || choice.Finish == "error"
	}
	return e
}

// serverError is an "error" field: an object with a message in both APIs, and a string in Ollama's.
type serverError struct {
	message    string
	isSet      bool
	retryDelay time.Duration
	dailyQuota bool // it is used up, though the delay that comes with it is of seconds
}

// UnmarshalJSON implements json.Unmarshaler. Null, "" and {} are no error.
func (e *serverError) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) == nil {
		data = fields["message"]
	}
	_ = json.Unmarshal(data, &e.message) // anything but a string is no message
	e.isSet = e.message != "" || len(fields) > 0
	e.readDetails(fields["details"])
	return nil
}

// readDetails reads what Google says in place of a Retry-After:
//
//	[{"violations": [{"quotaId": "GenerateRequestsPerMinutePerProjectPerModel"}]}, {"retryDelay": "37s"}]
func (e *serverError) readDetails(data []byte) {
	var details []struct {
		RetryDelay string
		Violations []struct{ QuotaID string }
	}
	_ = json.Unmarshal(data, &details) // no other server has them
	for _, detail := range details {
		if n, ok := amount(strings.TrimSuffix(detail.RetryDelay, "s")); ok {
			e.retryDelay = seconds(n)
		}
		for _, violation := range detail.Violations {
			e.dailyQuota = e.dailyQuota || strings.Contains(violation.QuotaID, "PerDay")
		}
	}
}

func mentionsUsageLimit(text string) bool {
	return mentions(text, "usage limit", "usage_limit", "spend limit", "spending limit", "hard limit", "monthly limit",
		"daily limit", "current quota", "quota exceeded", "budget has been exceeded")
}

func mentionsNoCredit(text string) bool {
	return mentions(text, "insufficient_quota", "insufficient credit", "credit balance", "credit_balance", "spend_limit")
}

// mentions reports whether a text has any of some phrases, which are in lower case.
func mentions(text string, phrases ...string) bool {
	lowered := strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(lowered, phrase) })
}

// connectionError explains a request that got no response.
func (c *Client) connectionError(err error, connected bool) error {
	failure, ok := errors.AsType[*url.Error](err)
	if ok {
		err = failure.Err // without the URL, whose query could hold a key
	}
	switch cause := c.quote(err.Error()); {
	case !connected:
		return fatal{fmt.Errorf("cannot reach %s: %s.\nCheck ARCHIE_API_URL, and that the server is running", c.endpoint.Host, cause)}
	case ok && failure.Timeout(): // the server may still be working, and charging
		return fmt.Errorf("no reply came within %s; ARCHIE_TIMEOUT allows longer", c.timeout)
	default:
		return retryable{errors.New("the connection failed: " + cause)}
	}
}
