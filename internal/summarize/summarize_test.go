package summarize

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"archie"
	"archie/internal/paths"
)

var key = "test-" + strings.Repeat("k3", 8)

func clientWith(variables map[string]string) (*Client, error) {
	return New(paths.Env{Getenv: func(name string) string { return variables[strings.TrimPrefix(name, "ARCHIE_")] }})
}

// server is an API on loopback, and a client of it.
type server struct {
	*Client
	requests atomic.Int32
}

// serve answers with each handler in turn, and from then on with the last.
func serve(t *testing.T, provider string, handlers ...http.HandlerFunc) *server {
	s := &server{}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(s.requests.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(api.Close)
	var err error
	if s.Client, err = clientWith(map[string]string{"API_URL": api.URL + "/v1/", "MODEL": "tiny", "API_KEY": key, "PROVIDER": provider}); err != nil {
		t.Fatal(err)
	}
	s.backoff = time.Millisecond
	return s
}

func (s *server) run(ctx context.Context, n int) ([]archie.Reply, error) {
	pairs, replies := make([]archie.Pair, n), make([]archie.Reply, n)
	for i := range pairs {
		pairs[i] = archie.Pair{Question: "Which port?", Answer: "It listens on 3000."}
	}
	return replies, s.Summarize(ctx, pairs, func(i int, reply archie.Reply) { replies[i] = reply })
}

// with responds with a status, a body, and headers as name and value.
func with(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func says(text, finish string) http.HandlerFunc {
	quoted, _ := json.Marshal(text)
	return with(200, fmt.Sprintf(`{"choices":[{"message":{"content":%s},"finish_reason":%q}],"usage":{"prompt_tokens":70,"completion_tokens":5}}`, quoted, finish))
}

func complains(status int, message string, header ...string) http.HandlerFunc {
	return with(status, fmt.Sprintf(`{"error":{"message":%q}}`, message), header...)
}

func hangs(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func hangsUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

var fine = says("Port 3000.", "stop")

func TestRequests(t *testing.T) {
	const user = `{"role":"user","content":"Question:\nWhich port?\n\nAnswer:\nIt listens on 3000."}`
	for _, c := range []struct {
		provider, want string
		respond        http.HandlerFunc
	}{
		{"openai", `POST /v1/chat/completions [Bearer KEY] [] [] {"model":"tiny","max_tokens":200,"messages":[{"role":"system","content":"…"},` + user + `]}`, fine},
		{
			"anthropic", `POST /v1/messages [] [KEY] [2023-06-01] {"model":"tiny","max_tokens":200,"system":"…","messages":[` + user + `]}`,
			with(200, `{"content":[{"type":"thinking","thinking":"Hm."},{"type":"text","text":"Port "},{"type":"text","text":"3000."}],
				"stop_reason":"end_turn","usage":{"input_tokens":10,"cache_read_input_tokens":60,"output_tokens":5}}`),
		},
	} {
		s := serve(t, c.provider, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			got := fmt.Sprintf("%s %s %v %v %v %s", r.Method, r.URL, r.Header["Authorization"], r.Header["X-Api-Key"], r.Header["Anthropic-Version"], body)
			if got = strings.NewReplacer(key, "KEY", instructions, "…").Replace(got); got != c.want {
				t.Errorf("sent %s\nwant %s", got, c.want)
			}
			c.respond(w, r)
		})
		want := archie.Reply{Line: "Port 3000.", Tokens: archie.Tokens{Input: 70, Output: 5}}
		if replies, err := s.run(t.Context(), 1); err != nil || replies[0] != want {
			t.Errorf("%s: %+v, %v", c.provider, replies, err)
		}
	}
}

func TestOnePair(t *testing.T) {
	type handlers = []http.HandlerFunc
	for _, c := range []struct {
		name, provider string
		handlers       handlers
		requests       int32
		line, failure  string
	}{
		{"several lines", "", handlers{says("\nPort\n\n3000.\n", "stop")}, 1, "Port 3000.", ""},
		{"reasoning", "", handlers{says("<think>Hm.</think>\nPort 3000.", "stop")}, 1, "Port 3000.", ""},
		{"escapes", "", handlers{says("\x1b[31mPort\x1b]0;x\a\u202e", "stop")}, 1, "Port]0;x", ""},
		{"secrets", "", handlers{says(key+" sam@example.com", "stop")}, 1, "[redacted:key] [redacted:email]", ""},
		{"long", "", handlers{says(strings.Repeat("é", 999), "stop")}, 1, strings.Repeat("é", 199) + "…", ""},
		{"no usage", "", handlers{with(200, `{"choices":[{"message":{"content":"Yes."}}]}`)}, 1, "Yes.", ""},
		{"empty", "", handlers{says(" \x1b", "stop")}, 1, "", "empty"},
		{"null", "", handlers{with(200, `{"choices":[{"message":{"content":null}}]}`)}, 1, "", "empty"},
		{"no blocks", "anthropic", handlers{with(200, `{"content":[],"stop_reason":"end_turn"}`)}, 1, "", "empty"},
		{"token limit", "", handlers{says("Port 30", "length")}, 1, "", "cut short"},
		{"token limit", "anthropic", handlers{with(200, `{"content":[{"type":"text","text":"Port 30"}],"stop_reason":"max_tokens"}`)}, 1, "", "cut short"},
		{"filtered", "", handlers{says("Port", "content_filter")}, 1, "", "declined"},
		{"refusal", "anthropic", handlers{with(200, `{"content":[],"stop_reason":"refusal"}`)}, 1, "", "declined"},
		{"error with 200", "", handlers{complains(200, "Upstream failed for "+key)}, 1, "", "error: Upstream failed for [redacted:key]"},
		{"error with 200", "anthropic", handlers{with(200, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`)}, 1, "", "Overloaded"},
		{"flat error with 200", "", handlers{with(200, `{"error":"out of memory"}`)}, 1, "", "out of memory"},
		{"error beside text", "", handlers{with(200, `{"error":{"code":502},"choices":[{"message":{"content":"Port"}}]}`)}, 1, "", "no reason"},
		{"error in a choice", "", handlers{with(200, `{"choices":[{"message":{"content":"Port"},"finish_reason":"error","error":{"message":"Lost it"}}]}`)}, 1, "", "Lost it"},
		{"finished in error", "", handlers{says("Port 30", "error")}, 1, "", "no reason"},
		{"null error", "", handlers{with(200, `{"error":null,"choices":[{"message":{"content":"Yes."},"error":{}}]}`)}, 1, "Yes.", ""},
		{"talk of limits", "", handlers{says("The usage limit is an error.", "stop")}, 1, "The usage limit is an error.", ""},
		{"no body", "", handlers{with(200, "")}, 1, "", "API's form"},
		{"no choices", "", handlers{with(200, `{"choices":[]}`)}, 1, "", "API's form"},
		{"a web page", "anthropic", handlers{with(200, "<html>")}, 1, "", "API's form"},
		{"endless", "", handlers{says(strings.Repeat("x", maxBody), "stop")}, 1, "", "API's form"},
		{"broken off", "", handlers{with(200, `{"choi`, "Content-Length", "99")}, 1, "", "broke off"},
		{"hung up", "", handlers{hangsUp, fine}, 2, "Port 3000.", ""},
		{"busy", "", handlers{complains(429, "Slow down"), complains(529, "Overloaded"), fine}, 3, "Port 3000.", ""},
		{"down", "", handlers{complains(500, "Oops "+key)}, maxTries, "", "HTTP 500: Oops [redacted:key]"},
		{"bad request", "", handlers{with(400, `{"error":"too long"}`)}, 1, "", "HTTP 400: too long"},
	} {
		s := serve(t, c.provider, c.handlers...)
		replies, err := s.run(t.Context(), 1)
		got := replies[0]
		if err != nil || got.Line != c.line || s.requests.Load() != c.requests ||
			(got.Err == nil) != (c.failure == "") || !strings.Contains(fmt.Sprint(got.Err), c.failure) || got.Line != "" && got.Tokens.Input == 0 {
			t.Errorf("%s %s: %+v after %d requests, %v", c.provider, c.name, got, s.requests.Load(), err)
		}
	}
}

func TestWhatEveryPairWouldMeetStopsAtOnce(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer elsewhere.Close()
	for want, respond := range map[string]http.HandlerFunc{
		"refused the key (HTTP 401)":  complains(401, "Incorrect API key provided: "+key[:9]+"***"),
		"or this use of it":           complains(403, "No access for "+key),
		`no model "tiny"`:             with(404, `{"type":"error","error":{"type":"not_found_error","message":"model: tiny"}}`),
		"check ARCHIE_MODEL":          complains(400, "model 'tiny' not found"),
		"cannot pay (HTTP 402":        complains(402, "Check your billing"),
		"cannot pay (HTTP 429":        with(429, `{"error":{"message":"You are out","code":"insufficient_quota"}}`),
		"usage limit (HTTP 400: This": complains(400, "This API key has reached its usage limits until March"),
		"used now (Insufficient":      complains(200, "Insufficient credits"),
		"does not follow":             with(307, "", "Location", elsewhere.URL),
	} {
		s := serve(t, "anthropic", respond)
		_, err := s.run(t.Context(), 10)
		if said := fmt.Sprint(err); !strings.Contains(said, want) || strings.Contains(said, key[:9]) || s.requests.Load() != 1 {
			t.Errorf("after %d requests: %v; want %s", s.requests.Load(), err, want)
		}
	}
}

func TestNoServer(t *testing.T) {
	closed, plain := httptest.NewServer(fine), httptest.NewServer(fine)
	defer plain.Close()
	closed.Close()
	for _, url := range []string{closed.URL, "https://" + plain.Listener.Addr().String()} {
		c, _ := clientWith(map[string]string{"API_URL": url + "?key=" + key, "MODEL": "tiny"})
		_, err := (&server{Client: c}).run(t.Context(), 3)
		if said := fmt.Sprint(err); !strings.Contains(said, "cannot reach 127.0.0.1") || strings.Contains(said, key) {
			t.Error(err)
		}
	}
}

func TestSlowReplyIsNotAskedForAgain(t *testing.T) {
	s := serve(t, "", hangs)
	s.http.Timeout = 500 * time.Millisecond
	if replies, err := s.run(t.Context(), 1); err != nil || !strings.Contains(fmt.Sprint(replies[0].Err), "no reply came") || s.requests.Load() > 1 {
		t.Errorf("%+v, %v", replies, err)
	}
}

func TestRetryAfter(t *testing.T) {
	s, start := serve(t, "", complains(429, "Slow down", "Retry-After", "0.2"), fine), time.Now()
	if replies, _ := s.run(t.Context(), 1); replies[0].Err != nil || time.Since(start) < 200*time.Millisecond {
		t.Errorf("%+v after %s", replies, time.Since(start))
	}
	for _, later := range []string{"3600", "1e99", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)} {
		s := serve(t, "", complains(429, "Slow down", "Retry-After", later))
		if replies, _ := s.run(t.Context(), 5); !strings.Contains(fmt.Sprint(replies[4].Err), "try again then") || s.requests.Load() != 1 {
			t.Errorf("%s: %+v after %d requests", later, replies, s.requests.Load())
		}
	}
}

func TestGooglesRetryDelay(t *testing.T) {
	overQuota := func(form, per, delay string) http.HandlerFunc {
		const body = `{"error":{"code":429,"message":"You exceeded your current quota.","details":[` +
			`{"violations":[{"quotaId":"RequestsPer%sPerModel"}]},{"retryDelay":%q}]}}`
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusTooManyRequests)
			_, _ = fmt.Fprintf(w, form, fmt.Sprintf(body, per, delay))
		}
	}
	for _, form := range []string{"%s", "[%s]"} {
		s, start := serve(t, "", overQuota(form, "Minute", "0.2s"), fine), time.Now()
		if replies, _ := s.run(t.Context(), 1); replies[0].Err != nil || time.Since(start) < 200*time.Millisecond {
			t.Errorf("%s: %+v after %s", form, replies, time.Since(start))
		}
		for want, handler := range map[string]http.HandlerFunc{
			"no requests for 1h0m0s":                   overQuota(form, "Minute", "3600s"),
			"daily quota (HTTP 429: You exceeded your": overQuota(form, "Day", "20s"),
		} {
			s := serve(t, "", handler)
			if replies, _ := s.run(t.Context(), 5); !strings.Contains(fmt.Sprint(replies[4].Err), want) || s.requests.Load() != 1 {
				t.Errorf("%s: %+v after %d requests, want %s", form, replies, s.requests.Load(), want)
			}
		}
	}
}

func TestTokenLimitGoesByItsNewNameWhereItMust(t *testing.T) {
	s := serve(t, "", func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), `"max_tokens"`) || !strings.Contains(string(body), `"max_completion_tokens":200`) {
			complains(400, "Use 'max_completion_tokens' instead.")(w, r)
			return
		}
		fine(w, r)
	})
	if replies, _ := s.run(t.Context(), 3); replies[0].Err != nil || s.requests.Load() != 4 {
		t.Errorf("%+v after %d requests", replies, s.requests.Load())
	}
}

func TestFailuresInARowEndTheRun(t *testing.T) {
	s := serve(t, "", says("", "length"))
	replies, err := s.run(t.Context(), 100)
	if err != nil || replies[99].Err == nil || replies[0].Tokens.Input == 0 || s.requests.Load() >= maxFailuresInARow+maxParallel {
		t.Errorf("%d requests, %v", s.requests.Load(), err)
	}
}

func TestAFewAtATimeUntilInterrupted(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	var waiting atomic.Int32
	s := serve(t, "", fine, func(w http.ResponseWriter, r *http.Request) {
		if waiting.Add(1) == maxParallel {
			interrupt()
		}
		hangs(w, r)
	})
	replies, err := s.run(ctx, 30)
	if err != nil || replies[0].Line == "" || replies[1].Err == nil || replies[29].Err == nil || s.requests.Load() != 1+maxParallel {
		t.Errorf("%d requests, %v", s.requests.Load(), err)
	}
}

func TestSettings(t *testing.T) {
	type variables = map[string]string
	for _, c := range []struct {
		variables variables
		want      string // in the error, or else in the endpoint and the estimate
	}{
		{variables{"API_URL": ""}, "ARCHIE_API_URL is not set"},
		{variables{"API_URL": "", "PROVIDER": "anthropic"}, "ARCHIE_API_URL is not set"},
		{variables{"MODEL": " "}, "ARCHIE_MODEL is not set"},
		{variables{"API_URL": "localhost:11434"}, "must start with http"},
		{variables{"API_URL": "https://me:" + key + "@api.example"}, "cannot hold a user"},
		{variables{"API_KEY": key + "\nX: y"}, "line break"},
		{variables{"PROVIDER": key}, "must be anthropic"},
		{variables{"PRICE": "cheap"}, "ARCHIE_PRICE must"},
		{variables{"PRICE": "-1,NaN"}, "ARCHIE_PRICE must"},
		{variables{"PRICE": "0,25,1,25"}, "ARCHIE_PRICE must"},
		{variables{"TIMEOUT": "0"}, "ARCHIE_TIMEOUT must"},
		{variables{"PROVIDER": "Anthropic"}, "https://api.example/v1/messages "},
		{variables{"API_URL": "https://api.example/x?version=2"}, "https://api.example/x/chat/completions?version=2 "},
		{variables{}, "40000 out (at most 200000). Set ARCHIE_PRICE"},
		{variables{"PRICE": "0,5"}, "about $0.2000 ($1.0000 with"},
		{variables{"PRICE": "$0/$5"}, "about $0.2000"},
	} {
		all := variables{"API_URL": "https://api.example", "MODEL": "tiny"}
		maps.Copy(all, c.variables)
		client, err := clientWith(all)
		got := fmt.Sprint(err)
		if err == nil {
			got = client.endpoint.String() + " " + client.Estimate(make([]archie.Pair, 1000))
		}
		if !strings.Contains(got, c.want) || strings.Contains(got, key) {
			t.Errorf("%v: %s; want %s", c.variables, got, c.want)
		}
	}
}
