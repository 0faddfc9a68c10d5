package redact

import (
	"slices"
	"strings"
	"sync"
)

// minKey is the length of the shortest vendor key, an AWS key id.
const minKey = 20

// A format is a family of keys: a fixed prefix, then at least minBody bytes of one class.
type format struct {
	prefixes string // divided by spaces
	minBody  int
	class    func(byte) bool
}

var formats = [...]format{
	{"sk- csk- tvly- nvapi- tgp_v1_", 20, isBase64URL},                         // Anthropic, OpenAI, Cerebras, Tavily, NVIDIA, Together
	{"gsk_ fw_ rnd_ tr_dev_ tr_prod_", 20, isAlnum},                            // Groq, Fireworks, Render, Trigger.dev
	{"xai- hf_ api_org_ r8_ pplx- e2b_ rpa_", 30, isAlnum},                     // xAI, Hugging Face, Replicate, Perplexity, E2B, RunPod
	{"pcsk_ lsv2_ jina_ wandb_v1_ sgp_", 32, isIdent},                          // Pinecone, LangSmith, Jina, Weights & Biases, Sourcegraph
	{"ghp_ gho_ ghu_ ghr_", 20, isAlnum},                                       // GitHub
	{"github_pat_ ghs_ ya29.", 20, isDotted},                                   // GitHub, Google
	{"glpat- gldt- glrt- glptt- glcbt- gloas- glagent-", 20, isDotted},         // GitLab
	{"glft- glffct- glimt- glsoat- GR1348941", 20, isDotted},                   // GitLab
	{"AKIA ASIA ABIA ACCA", 16, isUpperOrDigit},                                // AWS
	{"ABSK bedrock-api-key- ops_eyJ glc_ eyJrIjoi", 28, isBase64},              // Bedrock, 1Password, Grafana
	{"LTAI rk_live_ rk_test_ rk_prod_", 16, isAlnum},                           // Alibaba Cloud, Stripe
	{"GOCSPX- sb_secret_ tskey- dckr_pat_ hvs. hvb.", 20, isBase64URL},         // Google, Supabase, Tailscale, Docker Hub, Vault
	{"AIza HRKU- fo1_ sha256~ A3- pypi-", 30, isBase64URL},                     // Google, Heroku, Fly.io, OpenShift, 1Password, PyPI
	{"dop_v1_ doo_v1_ dor_v1_ nfp_ napi_ pnu_ ico-", 32, isAlnum},              // DigitalOcean, Netlify, Neon, Prefect, Infracost
	{"vck_ vcp_ vci_ vca_ vcr_ npm_ squ_ sqp_ sqa_", 30, isAlnum},              // Vercel, npm, Sonar
	{"fm1a_ fm1r_ fm2_ sntrys_", 20, isAnyBase64},                              // Fly.io, Sentry
	{"pscale_ dp.pt. dp.st. tfp_ dt0c01.", 32, isDotted},                       // PlanetScale, Doppler, Typeform, Dynatrace
	{"API- AGE-SECRET-KEY-", 26, isUpperOrDigit},                               // Octopus Deploy, age
	{"AKCp cmVmd CLOJARS_ EZAK EZTK rdme_", 54, isAlnum},                       // Artifactory, Clojars, EasyPost, ReadMe
	{"sk_ sbp_ shippo_ glsa_ re_", 24, isIdent},                                // Stripe, Supabase, Shippo, Grafana, Resend
	{"whsec_", 24, isBase64},                                                   // webhooks of Stripe and others
	{"shpat_ shpss_ shpca_ shppa_ sntryu_ rubygems_", 32, isHex},               // Shopify, Sentry, RubyGems
	{"key- SK AC dapi pul- fc-", 32, isHex},                                    // Mailgun, Twilio, Databricks, Pulumi, Firecrawl
	{"sq0atp- sq0csp- FLWSECK", 18, isBase64URL},                               // Square, Flutterwave
	{"EAA duffel_ xkeysib- fio-u- v1.0-", 48, isBase64URL},                     // Square and Facebook, Duffel, Brevo, Frame.io, Cloudflare
	{"xoxb- xoxp- xoxa- xoxr- xoxe- xoxs- xoxo- xoxc- xapp-", 15, isBase64URL}, // Slack
	{"lin_api_ ntn_ p8e- NRAK-", 27, isAlnum},                                  // Linear, Notion, Adobe, New Relic
	{"figd_ ATATT3 PMAK- NRII- pat-na1- pat-eu1-", 32, isBase64URL},            // Figma, Atlassian, Postman, New Relic, HubSpot
	{"SG. tk-us- dnkey- ctx7sk-", 36, isDotted},                                // SendGrid, Scalingo, Defined Networking, Context7
	{"pat. sat.", 68, isDotted},                                                // Harness
}

// shapes are the keys that start with a long word and no prefix: Discord's, Airtable's and Mailchimp's.
var shapes = lazily(`^(?:[MNO][DTjz][a-zA-Z\d]{21,27}\.[\w-]{6}\.[\w-]{27,}|pat[a-zA-Z\d]{14}\.[a-f\d]{64}|[a-f\d]{32}-us\d+)`)

func isAnyBase64(c byte) bool { return isBase64(c) || isBase64URL(c) }

// keyBytes are those that keys are made of.
var keyBytes = tableOf(func(c byte) bool { return isDotted(c) || isOneOf(c, "+/~") })

// formatsByInitial lists, for each ASCII character, a format for each prefix that starts with it.
var formatsByInitial = sync.OnceValue(func() *[0x80][]format {
	var table [0x80][]format
	for _, form := range formats {
		for prefix := range strings.FieldsSeq(form.prefixes) {
			table[prefix[0]] = append(table[prefix[0]], format{prefix, form.minBody, form.class})
		}
	}
	return &table
})

// vendorKeys hides keys that are known by their shape. It looks only inside runs of key characters long enough to hold
// one, and finds those by probing backwards from the far end, so most bytes of prose are never read.
//
//	accepts  "ghp_" and 36 letters and digits
//	rejects  sk-learn-is-a-library-for-python
func (f *finder) vendorKeys() {
	isKeyByte := func(c byte) bool { return keyBytes[c] == 1 }
	sawAWS := false
	for at := 0; at+minKey <= len(f.text); {
		if gap := skipBack(f.text[at:], minKey, isKeyByte); gap > 0 {
			at += gap
			continue
		}
		afterEscape := at + len("u003d") // only so near its start can a run have a key right after a letter or digit
		for end := skip(f.text, at, isKeyByte); at+minKey <= end; at++ {
			if size := keySize(f.text, at); size > 0 {
				f.hide(at, at+size, key)
				sawAWS = sawAWS || hasAnyPrefix(f.text[at:], "AKIA", "ASIA")
				at += size - 1
			} else if at >= afterEscape {
				at = skip(f.text[:end], at, isAlnum)
			}
		}
	}
	if sawAWS {
		f.awsSecrets()
	}
}

// keySize measures the key that starts at text[at], or returns 0.
func keySize(text string, at int) int {
	if !isAlnum(text[at]) || !startsWord(text, at) {
		return 0
	}
	s := text[at:]
	for _, form := range formatsByInitial()[s[0]] {
		if prefix := form.prefixes; s[1] == prefix[1] && strings.HasPrefix(s, prefix) {
			sample := head(s[len(prefix):], maxSample)
			sample = sample[:skip(sample, 0, form.class)]
			if len(sample) >= form.minBody && !isWords(sample) {
				return len(strings.TrimRight(s[:skip(s, len(prefix), form.class)], "."))
			}
		}
	}
	word := skip(s, 0, isAlnum)
	switch before := byteAt(text, at-1); {
	case word >= 17 && isOneOf(byteAt(s, word), ".-") && shapes().MatchString(head(s, 2*maxSample)):
		return len(shapes().FindString(head(s, 2*maxSample)))
	case before == '/':
		return pathKeySize(text, at)
	case byteAt(s, word) == '_' && isLower(s[0]) && !isDotted(before) && before != '\\':
		return prefixedKeySize(s)
	}
	return 0
}

// prefixedKeySize measures a key of a vendor that is not listed. Most now make theirs of a short prefix and a long
// random body. Ids are made so too, but are shorter.
//
//	accepts  "acme_live_" and 32 letters of both cases and digits
//	rejects  "cus_" and 14; "pk_live_" and any number, which is published
func prefixedKeySize(s string) int {
	const maxPrefix, minBody = 20, 30
	start := strings.LastIndexByte(s[:skip(head(s, maxPrefix), 0, func(c byte) bool { return isIdent(c) && !isUpper(c) })], '_') + 1
	end := skip(s, start, isAlnum)
	body := head(s[start:end], maxSample)
	isKey := start > 2 && len(body) >= minBody && has(body, isUpper) && has(body, isLower) && isGibberish(body)
	if !isKey || startsFileType(s[end:]) || mayBeID(s[:end]) {
		return 0
	}
	return skip(s, end, isBase64URL)
}

// isWords tells "learn-is-a-library" and "match_anyOfTheseWords" from the body of a key, which mixes cases at random,
// has many digits or has a long piece.
func isWords(s string) bool {
	if has(s, isUpper) && has(s, isLower) {
		return !has(s, isDigit) && count(s, isUpper) < len(s)/4 && isJoinedWords(s) && strings.Contains(s, "_")
	}
	isLong := func(piece string) bool { return len(piece) >= 16 }
	return count(s, isDigit) < 6 && !slices.ContainsFunc(strings.FieldsFunc(s, func(r rune) bool { return !isAlnum(byte(r)) }), isLong)
}

// awsSecrets hides the other half of an AWS key pair. It has no prefix, so it is sought only in the company of a key id.
//
//	accepts  exactly 40 base64 characters of both cases
//	rejects  a git hash
func (f *finder) awsSecrets() {
	for at := 0; at < len(f.text); at++ {
		start := pastEscape(f.text, at)
		at = skip(f.text, start, func(c byte) bool { return c != '=' && isBase64(c) })
		if s := f.text[start:at]; len(s) == 40 && count(s, isUpper) >= 6 && has(s, isLower) {
			f.hide(start, at, key)
		}
	}
}
