package redact

// Keys that are known by their shape: a vendor's prefix, sheer randomness, or the armour of a private key.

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
	for at := 0; at+minKey <= len(f.text); {
		if gap := skipBack(f.text[at:], minKey, isKeyByte); gap > 0 {
			at += gap
			continue
		}
		end := skip(f.text, at, isKeyByte)
		f.unlistedKey(pastEscape(f.text, at), end)
		afterEscape := at + len("u003d") // only so near its start can a run have a key right after a letter or digit
		for ; at+minKey <= end; at++ {
			if size := keySize(f.text, at); size > 0 {
				f.hide(at, at+size, key)
				at += size - 1
			} else if at >= afterEscape {
				at = skip(f.text[:end], at, isAlnum)
			}
		}
	}
}

// unlistedKey hides the run of key bytes text[start:end] if it is too random to be anything but a key, though it has no
// name and no listed prefix. Ids are made so too, but are shorter, or called so.
//
//	accepts  30 to 48 letters of both cases and digits, or more after "acme_live_"; the 40 of base64 in an AWS key pair
//	rejects  the same after "request id" or "pk_live_"; a git hash; a line of base64; a coin's address, which has no 0, O, I or l
func (f *finder) unlistedKey(start, end int) {
	const maxPrefix, minBody, maxBody = 20, 30, 48
	run := strings.TrimRight(f.text[start:end], ".")
	prefix := leading(head(run, maxPrefix), func(c byte) bool { return isIdent(c) && !isUpper(c) })
	prefix = prefix[:strings.LastIndexByte(prefix, '_')+1]
	body := leading(run[len(prefix):], isAlnum)
	if len(run) == 40 && all(run, isBase64) {
		body = run
	}
	if len(body) < minBody || count(body, isUpper) < len(body)/8 || !has(body, isLower) || !isGibberish(head(body, maxSample)) {
		return
	}
	_, label := lastWord(strings.TrimSuffix(tail(f.text[:start], maxName), " is "))
	isLabelled := describesSecret(label) || isAnyOf(label, "hash", "nonce", "cursor", "etag")
	isAddress := all(body[len("0x"):], isHex) || len(body) > 40 && !strings.ContainsAny(body, "0OIl")
	isPartOfMore := len(body) > maxBody || isOneOf(byteAt(f.text, start-1), "%]") || byteAt(f.text, end) == '='
	switch bodyEnd := len(prefix) + len(body); {
	case len(prefix) > 2 && isLower(prefix[0]) && !startsFileType(run[bodyEnd:]) && !mayBeID(run[:bodyEnd]):
		f.hide(start, start+skip(run, bodyEnd, isBase64URL), key)
	case body == run && !isLabelled && !isAddress && !isPartOfMore:
		f.hide(start, start+len(run), secret)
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
			sample := leading(head(s[len(prefix):], maxSample), form.class)
			if len(sample) >= form.minBody && !isWords(sample) {
				return len(strings.TrimRight(s[:skip(s, len(prefix), form.class)], "."))
			}
		}
	}
	switch word := skip(s, 0, isAlnum); {
	case word >= 17 && isOneOf(byteAt(s, word), ".-") && shapes().MatchString(head(s, 2*maxSample)):
		return len(shapes().FindString(head(s, 2*maxSample)))
	case byteAt(text, at-1) == '/':
		return pathKeySize(text, at)
	}
	return 0
}

// isWords tells "learn-is-a-library" and "match_anyOfTheseWords" from the body of a key, which mixes cases at random,
// has many digits or has a long piece.
func isWords(s string) bool {
	if hasBothCases(s) {
		return !has(s, isDigit) && count(s, isUpper) < len(s)/4 && isJoinedWords(s) && strings.Contains(s, "_")
	}
	isLong := func(piece string) bool { return len(piece) >= 16 }
	return count(s, isDigit) < 6 && !slices.ContainsFunc(strings.FieldsFunc(s, func(r rune) bool { return !isAlnum(byte(r)) }), isLong)
}

const dashes = "-----"

var (
	keyEdge = lazily(`^-----[A-Z\d ]*(?:-----)?`)
	// keyBody is headers and base64, however their lines are broken, quoted or indented. Only a line's end may be short.
	keyBody = lazily(`^(?:` + keyBreak + `*(?:(?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]*|[a-zA-Z\d+/=]{16,}|[a-zA-Z\d+/]*=+))*` +
		`(?:(` + keyBreak + `*(?:\n|\\n)` + keyBreak + `*[a-zA-Z\d+/]+)(?:$|[\r\n\\"'.]))?`)
)

const keyBreak = `(?:[\s"',>#]|\\[nrt]?|\+\s)`

// privateKey hides a PEM, OpenSSH or PGP private key, up to the closing line or, without one, to the end of the base64.
//
//	accepts  a BEGIN line that names a PRIVATE KEY, and what follows
//	rejects  a CERTIFICATE; a BEGIN line that is only mentioned
func (f *finder) privateKey(at int) int {
	label := keyEdge().FindString(head(f.text[at:], maxSample))
	if !strings.Contains(label, "PRIVATE KEY") {
		return 0
	}
	body, size := at+len(label), 0
	block, _, _ := strings.Cut(f.text[body:], dashes+"BEGIN ")
	if end := strings.Index(block, dashes+"END "); end >= 0 {
		size = end + len(keyEdge().FindString(head(block[end:], maxSample)))
	} else if match := keyBody().FindStringSubmatchIndex(block); match[3] > 0 {
		size = match[3]
	} else {
		size = match[1]
	}
	if size > 0 {
		f.hide(at, body+size, privateKey)
	}
	return body + size
}
