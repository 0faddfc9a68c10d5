package summarize

import (
	"errors"
	"math"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const settingsHelp = `--summarize sends questions and answers to a model that you choose. Nothing was sent. Set:
  ARCHIE_API_URL    the API's base, such as http://localhost:11434/v1 for Ollama
  ARCHIE_MODEL      the model's name there
and where they apply:
  ARCHIE_API_KEY    your key; a local server needs none
  ARCHIE_PROVIDER   anthropic for its Messages API; the default is openai, for chat completions
  ARCHIE_PRICE      dollars a million tokens in and out, such as 0.25,1.25, for the estimate
  ARCHIE_TIMEOUT    seconds to wait for one reply; the default is 60`

// settings name a model and where it is. No error quotes one: a key can end up in any of them.
type settings struct {
	api        api
	endpoint   *url.URL
	model, key string
	price      *price // nil where none is set
	timeout    time.Duration
}

// price is in dollars a million tokens.
type price struct{ input, output float64 }

func readSettings(getenv func(string) string) (s settings, err error) {
	get := func(name string) string { return strings.TrimSpace(getenv("ARCHIE_" + name)) }
	for _, name := range []string{"API_URL", "MODEL"} {
		if get(name) == "" {
			return s, errors.New("ARCHIE_" + name + " is not set.\n" + settingsHelp)
		}
	}
	s.model, s.key = get("MODEL"), get("API_KEY")
	if strings.ContainsFunc(s.key, unicode.IsControl) {
		return s, errors.New("ARCHIE_API_KEY has a line break or another control character in it")
	}
	switch strings.ToLower(get("PROVIDER")) {
	case "", "openai":
		s.api = &chatAPI{}
	case "anthropic":
		s.api = messagesAPI{}
	default:
		return s, errors.New("ARCHIE_PROVIDER must be anthropic, or openai for any server that speaks chat completions")
	}
	base, err := url.Parse(get("API_URL"))
	isWeb := err == nil && (base.Scheme == "http" || base.Scheme == "https")
	if !isWeb || base.Hostname() == "" {
		return s, errors.New("ARCHIE_API_URL must start with http:// or https:// and a host, as in http://localhost:11434/v1")
	}
	if base.User != nil {
		return s, errors.New("ARCHIE_API_URL cannot hold a user or password: put the key in ARCHIE_API_KEY")
	}
	s.endpoint = s.api.endpoint(base)
	s.price, err = parsePrice(get("PRICE"))
	if err != nil {
		return s, err
	}
	s.timeout, err = parseTimeout(get("TIMEOUT"))
	return s, err
}

// parsePrice reads "0.25,1.25", "$0.25/$1.25", or one figure for both.
func parsePrice(text string) (*price, error) {
	if text == "" {
		return nil, nil
	}
	figures := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",/: $", r) })
	if len(figures) == 1 || len(figures) == 2 {
		input, inputOK := amount(figures[0])
		output, outputOK := amount(figures[len(figures)-1])
		if inputOK && outputOK {
			return &price{input, output}, nil
		}
	}
	return nil, errors.New("ARCHIE_PRICE must be the dollars for a million tokens in and out, as in 0.25,1.25")
}

func parseTimeout(text string) (time.Duration, error) {
	if text == "" {
		return time.Minute, nil
	}
	if n, ok := amount(text); ok && n > 0 {
		return seconds(n), nil
	}
	return 0, errors.New("ARCHIE_TIMEOUT must be a number of seconds, as in 60")
}

// amount reads a number that is finite and not negative.
func amount(text string) (float64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && n >= 0 && !math.IsInf(n, 0)
}

func seconds(n float64) time.Duration {
	return time.Duration(min(n, math.MaxInt32) * float64(time.Second))
}
