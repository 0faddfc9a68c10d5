package redact

import (
	"strings"
	"sync"
)

// minKey is the length of the shortest vendor key, an AWS key id.
const minKey = 20

// A format is a family of keys: a fixed prefix, then at least minBody bytes of one class.
type format struct {
	prefix  string
	minBody int
	class   func(byte) bool
}

var formats = [...]format{
	{"sk-", 20, isBase64URL},       // Anthropic, OpenAI, OpenRouter, DeepSeek
	{"xai-", 32, isAlnum},          // xAI
	{"gsk_", 20, isAlnum},          // Groq
	{"hf_", 30, isAlnum},           // Hugging Face
	{"api_org_", 30, isAlnum},      // Hugging Face: organisation
	{"r8_", 30, isAlnum},           // Replicate
	{"pplx-", 32, isAlnum},         // Perplexity
	{"nvapi-", 32, isBase64URL},    // NVIDIA
	{"tvly-", 24, isBase64URL},     // Tavily
	{"pcsk_", 32, isIdent},         // Pinecone
	{"lsv2_", 32, isIdent},         // LangSmith
	{"ghp_", 20, isAlnum},          // GitHub: personal
	{"gho_", 20, isAlnum},          // OAuth
	{"ghu_", 20, isAlnum},          // app, for a user
	{"ghs_", 20, isDotted},         // app installation
	{"ghr_", 20, isAlnum},          // refresh
	{"github_pat_", 20, isIdent},   // fine-grained
	{"glpat-", 20, isDotted},       // GitLab: personal
	{"gldt-", 20, isDotted},        // deploy
	{"glrt-", 20, isDotted},        // runner
	{"glptt-", 20, isDotted},       // pipeline trigger
	{"glcbt-", 20, isDotted},       // job
	{"gloas-", 20, isDotted},       // OAuth application
	{"glagent-", 20, isDotted},     // cluster agent
	{"glft-", 20, isDotted},        // feed
	{"glffct-", 20, isDotted},      // feature flags
	{"glimt-", 20, isDotted},       // incoming mail
	{"glsoat-", 20, isDotted},      // SCIM
	{"GR1348941", 20, isBase64URL}, // runner registration
	{"sgp_", 40, isIdent},          // Sourcegraph
	{"squ_", 40, isAlnum},          // Sonar: user
	{"sqp_", 40, isAlnum},          // project
	{"sqa_", 40, isAlnum},          // global analysis

	{"AKIA", 16, isUpperOrDigit},            // AWS: key id
	{"ASIA", 16, isUpperOrDigit},            // temporary key id
	{"ABIA", 16, isUpperOrDigit},            // bearer token
	{"ACCA", 16, isUpperOrDigit},            // context credential
	{"ABSK", 60, isBase64},                  // Bedrock
	{"bedrock-api-key-", 28, isBase64},      // Bedrock, short-lived
	{"LTAI", 16, isAlnum},                   // Alibaba Cloud
	{"AIza", 30, isBase64URL},               // Google: API key
	{"ya29.", 20, isDotted},                 // access token
	{"GOCSPX-", 20, isBase64URL},            // client secret
	{"dop_v1_", 32, isAlnum},                // DigitalOcean: personal
	{"doo_v1_", 32, isAlnum},                // OAuth
	{"dor_v1_", 32, isAlnum},                // refresh
	{"sbp_", 32, isIdent},                   // Supabase: personal
	{"sb_secret_", 20, isBase64URL},         // project
	{"nfp_", 32, isAlnum},                   // Netlify
	{"fo1_", 40, isBase64URL},               // Fly.io: personal
	{"fm1a_", 20, isAnyBase64},              // macaroon
	{"fm1r_", 20, isAnyBase64},              // macaroon
	{"fm2_", 20, isAnyBase64},               // macaroon
	{"HRKU-", 32, isBase64URL},              // Heroku
	{"v1.0-", 64, isHexOrDash},              // Cloudflare: origin CA
	{"sha256~", 43, isBase64URL},            // OpenShift
	{"tk-us-", 48, isBase64URL},             // Scalingo
	{"pul-", 40, isHex},                     // Pulumi
	{"pnu_", 36, isAlnum},                   // Prefect
	{"ico-", 32, isAlnum},                   // Infracost
	{"API-", 26, isUpperOrDigit},            // Octopus Deploy
	{"dnkey-", 64, isBase64URL},             // Defined Networking
	{"dapi", 32, isHex},                     // Databricks
	{"pscale_", 32, isDotted},               // PlanetScale
	{"tskey-", 20, isBase64URL},             // Tailscale
	{"hvs.", 24, isBase64URL},               // Vault
	{"hvb.", 24, isBase64URL},               // Vault: batch
	{"dp.pt.", 32, isAlnum},                 // Doppler: personal
	{"dp.st.", 32, isDotted},                // service
	{"ops_eyJ", 32, isBase64},               // 1Password
	{"A3-", 36, isBase64URL},                // 1Password: secret key
	{"AGE-SECRET-KEY-", 32, isUpperOrDigit}, // age

	{"npm_", 30, isAlnum},          // npm
	{"pypi-", 40, isBase64URL},     // PyPI
	{"rubygems_", 40, isHex},       // RubyGems
	{"dckr_pat_", 20, isBase64URL}, // Docker Hub
	{"AKCp", 64, isAlnum},          // Artifactory: API key
	{"cmVmd", 59, isAlnum},         // reference token
	{"CLOJARS_", 60, isAlnum},      // Clojars
	{"sk_", 24, isIdent},           // Stripe, Clerk, ElevenLabs
	{"rk_live_", 16, isAlnum},      // Stripe: restricted
	{"rk_test_", 16, isAlnum},      // restricted, for tests
	{"rk_prod_", 16, isAlnum},      // restricted, for production
	{"whsec_", 24, isBase64},       // webhook secret
	{"shpat_", 32, isHex},          // Shopify: access token
	{"shpss_", 32, isHex},          // shared secret
	{"shpca_", 32, isHex},          // custom app
	{"shppa_", 32, isHex},          // private app
	{"sq0atp-", 20, isBase64URL},   // Square: access token
	{"sq0csp-", 20, isBase64URL},   // client secret
	{"EAA", 56, isBase64URL},       // Square and Facebook: access token
	{"FLWSECK", 18, isBase64URL},   // Flutterwave
	{"shippo_", 45, isIdent},       // Shippo
	{"EZAK", 54, isAlnum},          // EasyPost
	{"EZTK", 54, isAlnum},          // EasyPost, for tests
	{"duffel_", 48, isBase64URL},   // Duffel

	{"xoxb-", 15, isBase64URL},    // Slack: bot
	{"xoxp-", 15, isBase64URL},    // user
	{"xoxa-", 15, isBase64URL},    // workspace
	{"xoxr-", 15, isBase64URL},    // workspace refresh
	{"xoxe-", 15, isBase64URL},    // refresh
	{"xoxs-", 15, isBase64URL},    // session
	{"xoxo-", 15, isBase64URL},    // legacy
	{"xoxc-", 15, isBase64URL},    // browser
	{"xapp-", 15, isBase64URL},    // app
	{"SG.", 40, isDotted},         // SendGrid
	{"xkeysib-", 64, isBase64URL}, // Brevo
	{"key-", 32, isHex},           // Mailgun
	{"SK", 32, isHex},             // Twilio: API key
	{"AC", 32, isHex},             // account
	{"lin_api_", 32, isAlnum},     // Linear
	{"ntn_", 32, isAlnum},         // Notion
	{"figd_", 32, isBase64URL},    // Figma
	{"ATATT3", 32, isBase64URL},   // Atlassian
	{"PMAK-", 32, isBase64URL},    // Postman
	{"p8e-", 32, isAlnum},         // Adobe
	{"fio-u-", 64, isBase64URL},   // Frame.io
	{"tfp_", 40, isDotted},        // Typeform
	{"rdme_", 64, isAlnum},        // ReadMe
	{"NRAK-", 27, isAlnum},        // New Relic: user
	{"NRII-", 32, isBase64URL},    // insert
	{"dt0c01.", 64, isDotted},     // Dynatrace
	{"glc_", 32, isBase64},        // Grafana: cloud
	{"eyJrIjoi", 64, isBase64},    // API key
	{"glsa_", 32, isIdent},        // service account
	{"sntrys_", 32, isAnyBase64},  // Sentry: organisation
	{"sntryu_", 32, isHex},        // user
}

func isAnyBase64(c byte) bool { return isBase64(c) || isBase64URL(c) }
func isHexOrDash(c byte) bool { return isHex(c) || c == '-' }

// keyBytes marks the bytes that keys are made of. A table is much faster on prose than comparing ranges.
var keyBytes = func() (table [256]bool) {
	for c := range byte(0x80) {
		table[c] = isDotted(c) || isOneOf(c, "+/~")
	}
	return table
}()

// formatsByInitial lists the formats whose prefix starts with each ASCII character.
var formatsByInitial = sync.OnceValue(func() *[0x80][]format {
	var table [0x80][]format
	for _, form := range formats {
		table[form.prefix[0]] = append(table[form.prefix[0]], form)
	}
	return &table
})

// vendorKeys hides keys that are known by their shape. It looks only inside runs of key characters long enough to hold
// one, and finds those by probing backwards from the far end, so most bytes of prose are never read.
//
//	accepts  "ghp_" and 36 letters and digits
//	rejects  sk-learn-is-a-library-for-python
func (f *finder) vendorKeys() {
	isKeyByte := func(c byte) bool { return keyBytes[c] }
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

// keySize measures the vendor key that starts at text[at], or returns 0.
func keySize(text string, at int) int {
	if !isLetter(text[at]) || !startsWord(text, at) {
		return 0
	}
	s := text[at:]
	for _, form := range formatsByInitial()[s[0]] {
		if byteAt(s, 1) != form.prefix[1] || !strings.HasPrefix(s, form.prefix) {
			continue
		}
		sample := head(s[len(form.prefix):], 64)
		sample = sample[:skip(sample, 0, form.class)]
		if len(sample) >= form.minBody && !isWords(sample) {
			return len(strings.TrimRight(s[:skip(s, len(form.prefix), form.class)], "."))
		}
	}
	return max(discordTokenSize(s), dottedTokenSize(s))
}

// isWords tells "learn-is-a-library" from the body of a key, which mixes cases, has many digits or has a long piece.
func isWords(s string) bool {
	if has(s, isUpper) && has(s, isLower) || count(s, isDigit) >= 6 {
		return false
	}
	for i := 0; i < len(s); i++ {
		end := skip(s, i, isAlnum)
		if end-i >= 16 {
			return false
		}
		i = end
	}
	return true
}
