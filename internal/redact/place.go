package redact

// Secrets that their place in a command, a header or a call gives away, though no name is tied to them.

import (
	"regexp"
	"strings"
)

// How far a command is read on either side of a trigger.
const maxBefore, maxCommand = 200, 1024

// A place is where a secret stands. Its pattern is tried only on a line that has one of its triggers.
type place struct {
	triggers string // divided by "|"
	// pattern is a regular expression in which § is any of the triggers, and … any of one command's arguments. Its group
	// is the value; an empty one shows where the value starts.
	pattern string
	holds   func(string) bool
	kind    kind
}

const (
	// secretReaders take a secret on their standard input.
	secretReaders = "sudo -S|chpasswd|passwd |--password-stdin|--with-token|secret set|secret put|secret create|secrets create|" +
		"secrets versions add"
	pipedTo = `(?:echo|printf)(?: -[ne]+| ['"]?%s(?:\\n)?['"]?)? (?:['"]?\w+:)?([^|\n]+)\|(?:… )?`
	// typists are how browser tests type into a field, and passwordField is how they find the one for a password.
	typists       = ".fill(|fillField(|fill_in |.type(|typeText(|send_keys(|sendKeys(|SendKeys(|setValue(|pressSequentially(|enterText("
	passwordField = `(?i:passw|pass\b|pwd?\b)[^;\n]*?`
)

var places = [...]place{
	// mysql -pswordfish; sshpass -p swordfish; anything -u sam -p hunter2. Not: mysql -p shop; ssh -p 2222
	{"mysql|mariadb|7z |7za |rar |unrar", `§… -p()`, isArgument, password},
	{"mysql|mariadb| -u| -U| --user", `§… -[pP] ()`, isMadeUp, password},
	{"sshpass|mongo|cqlsh|cypher-shell|twine|useradd|usermod|docker login|podman login|registry login|az login|oc login|cf login|-keychain|supabase",
		`§… -p[ =]?()`, isArgument, password},
	{"sqlcmd|bcp |mosquitto_|ipmitool|zip |unzip|ssh-keygen", `§(?:… )?-P ?()`, isArgument, password},
	{"ssh-keygen", `§… -N ?()`, isArgument, password},
	{"redis-cli|valkey-cli", `§… (?:-a|AUTH|auth) ()`, isArgument, password},
	{"ldap|add-generic-password|add-internet-password", `§… -w ()`, isArgument, password},
	{"openssl", `§… (?:-k |pass:)()`, isArgument, password},
	{"xfreerdp", `§… /p:()`, isArgument, password},

	// curl -u sam:swordfish; curl -u KEY:. Not: docker run -u 1000:1000
	{"curl|smbclient|rpcclient|lftp", `§… (?:-[a-zA-Z]*[uU]|--user|--proxy-user)[ =]?['"]?[^\s:%,]*[:%,]()`, isGiven, password},
	{"curl", `§… (?:-u|--user) ['"]?([\w-]{16,}):`, isRandom, secret},
	{"http |https |xh ", `§(?:… )?(?:-a|--auth) ['"]?[^\s:]+:()`, isGiven, password},

	// echo swordfish | sudo -S make; gh secret set NAME --body swordfish. Not: echo $TOKEN | gh secret set NAME
	{secretReaders, pipedTo + "§", isPlainPassword, password},
	{"env add|base64", pipedTo + `§(?:$|[^ ]| [^-]| -[^dD-])`, isMadeUp, secret},
	{secretReaders + "|secretsmanager", `§…(?:<<< ?| -b ?| --(?:body|value|secret-string)[ =])()`, isPlainPassword, secret},

	// IDENTIFIED BY 'swordfish'; a line of .pgpass. Not: a row is identified by 'id'
	{"IDENTIFIED ", `§(?:WITH \S+ )?BY ()`, isPlainPassword, password},
	{"identified ", `(?i:create user|alter user|grant)\s[^;]*?§(?:with \S+ )?by ()`, isPlainPassword, password},
	{":5432:", `§[^\s:]+:[^\s:]+:()`, isPlainPassword, password},

	// Authorization: Basic c2FtOnB3. Not: Authorization: Bearer header; Basic base64(user:token)
	{"Authorization|authorization|AUTHORIZATION", `§\W{1,8}(?i:` + schemes + `)[ \t]+([\w.+/=~|%:-]+\(?)`, isCredential, secret},
	{"Bearer |bearer |BEARER ", `§([\w.+/=~|%:-]+)`, isRandom, secret},

	// admin / hunter22; connect(url, "root", "hunter22"); NEO4J_AUTH=neo4j/swordfish
	{`admin / |root / |demo / |admin:|root", |root', `, `§()`, isMadeUp, password},
	{"_AUTH=", `§\w+[/:]()`, isPlainPassword, password},

	// ?appid=KEY; "sessionid": "KEY"
	{"?key=|&key=|appid=|?code=|&code=|sessionid|Authorization: ", `§(?:['"]: ['"])?([\w%-]+=*)`, isGenerated, secret},

	// page.fill('#password', 'swordfish'); getByLabel('Password').fill('swordfish')
	{typists, `§[^;\n]*?` + passwordField + `, ?(?:with: )?()['"]`, isTyped, password},
	{typists, passwordField + `\s*§(['"\x60][^'"\x60\n]*.)(?:\)|, ?\{)`, isTyped, password},

	// What can be nothing but a secret, after any command's short flag or typed into any field.
	{" -p | -t | -k | -A |" + typists, `§()`, isSurelySecret, secret},

	// A JSON web token, though its signature be cut off. Its header is JSON in base64, which can outlast maxCommand.
	{"eyJ", `(§[\w-]{7,}\.[\w=-]{3}[\w.=-]*|§[\w-]{1000,}$)`, isGiven, jwt},

	// Keys whose mark is not at their start, or that are too short for vendorKeys: Telegram, Terraform, Entra, Neon.
	{":AA", `(\d{6,}:AA[\w-]{28,})`, isGiven, key},
	{".atlasv1.", `([a-zA-Z\d]+\.atlasv1\.[\w-]{31,})`, isGiven, key},
	{"7Q~|8Q~", `([\w.~-]{3}§[\w.~-]{31,})`, isGiven, key},
	{"npg_", `(§[a-zA-Z\d]{12,})`, func(v string) bool { return !all(v[len("npg_"):], isLower) }, key},
}

// schemes stand between a header's name and its credential.
const schemes = "bearer|basic|token|bot|apikey|key|flyv1"

// rule returns how the place is sought at any of its triggers.
func (p place) rule() func(f *finder, at int) int {
	const arguments = "(?:[^\n|&;`]|[^ &]&|;[^ ]|\\\\\r?\n)*?"
	anyTrigger := "(?:" + strings.ReplaceAll(regexp.QuoteMeta(p.triggers), `\|`, "|") + ")"
	pattern := lazily(strings.ReplaceAll(strings.ReplaceAll(p.pattern, "§", anyTrigger), "…", arguments))
	return func(f *finder, at int) int {
		if isLetter(f.text[at]) && isLetter(byteAt(f.text, at-1)) && !startsWord(f.text, at) {
			return 0 // inside a word
		}
		return f.placed(p, pattern(), at)
	}
}

// placed hides what stands in a place, on the line that has its trigger at text[at].
func (f *finder) placed(p place, pattern *regexp.Regexp, at int) int {
	start, end, hidden := at, lineEnd(f.text, at), 0
	if !strings.HasPrefix(p.pattern, "§") {
		start = max(0, at-maxBefore)
	}
	for _, match := range pattern.FindAllStringSubmatchIndex(f.text[start:end], -1) {
		from, to, text := start+match[2], start+match[3], f.text
		if from < to && to < at+maxCommand {
			text = text[:to]
		}
		f.isMarkedUp = true
		if from < hidden || from == to && byteAt(text, from) == '`' {
			continue
		}
		if v := valueAt(text, from); !isPlaceholder(v.text) && p.holds(v.text) {
			hidden = f.hideValue(v.whole(text), p.kind)
		}
	}
	return max(hidden, min(end, at+maxCommand/2))
}

// lineEnd returns the end of the line that text[at] is in, past lines that end in a backslash, but within maxCommand.
func lineEnd(text string, at int) int {
	for line := range strings.Lines(head(text[at:], maxCommand)) {
		at += len(line)
		if !strings.HasSuffix(strings.TrimRight(line, "\r\n"), `\`) {
			break
		}
	}
	return at
}

func isGiven(string) bool          { return true }
func isSurelySecret(v string) bool { return isUnmistakable(v) && !strings.Contains(v, ":") }
func isTyped(v string) bool        { return v[0] != '#' } // not a selector

func isCredential(v string) bool {
	return (len(v) >= 16 || !all(v[1:], isLower)) && !strings.HasSuffix(v, "(")
}

// isArgument reports whether what follows a flag is not a port, a file, the next flag, a sentence about the flag, or
// the rest of one of find's, as in -print.
func isArgument(v string) bool {
	isNumeric := all(v, func(c byte) bool { return isDigit(c) || c == ':' || c == '.' })
	isPort := isNumeric && (len(v) <= 5 || !all(v, isDigit))
	isSentence := !isAlnum(v[0]) && len(v) < 6 || all(v, isLetter) && isAboutFlag(v)
	isFlag := v[0] == '-' && !isGibberish(v) || isAnyOf(v, "rint", "rint0", "ath", "rune")
	return !isPort && !isFlag && !isSentence && !isLocation(v)
}

// Any word of these commands may be a secret, and so may the value of any pair in a list of cookies or of literals.
const (
	secretCommands = "secrets set|kv put|put-parameter|vault login|htpasswd |wpa_passphrase |add_user |net use|mc alias set|" +
		"set --secret|wandb login|cargo login"
	secretPairs = "create secret|Cookie|cookie|COOKIE| -b |sessionid=|SESSIONID=|SESSID=|.sid=|; sid=|; session=|_session="
)

// listed hides each value that looks like a secret, from text[at] to the end of the command or header.
//
//	accepts  kubectl create secret generic db --from-literal=app=hunter22; Cookie: lang=en; sid=a1B2c3D4
//	rejects  kubectl create secret tls web-v2 --key tls.key; Cookie: theme=dark
func (f *finder) listed(at int, onlyPairs bool) int {
	for end := lineEnd(f.text, at); at < end && !hasAnyPrefix(f.text[at:], "`", " &&", " | "); {
		at = skip(f.text, at, func(c byte) bool { return isOneOf(c, ` "';=`) })
		v := wordAt(f.text, at)
		isPair := strings.HasSuffix(strings.TrimRight(f.text[:at], `"'`), "=")
		at = max(v.end(), at+1)
		if (isPair || !onlyPairs) && isMadeUp(v.text) || isPair && isRandom(v.text) {
			at = f.hideValue(v, secret)
		}
	}
	return at
}
