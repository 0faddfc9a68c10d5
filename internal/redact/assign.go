package redact

import (
	"slices"
	"strings"

	"archie/internal/lang"
)

// A binding is the way a value is tied to its name. It tells how likely a plain word is to be the secret itself.
type binding uint8

const (
	unbound  binding = iota
	literal          // NAME=value, --name=value, <name>value</name>
	loose            // name: value, name = value, --name value: also how prose and code look
	argument         // PASSWORD 'value', setPassword("value"), define("NAME", "value")
)

// assigned hides a value that syntax ties to a name, in shell, YAML, JSON, XML, SQL, code, query strings and Markdown.
// It returns the end of what it hid. settled is false where the value may yet be elsewhere.
//
//	accepts  DB_PASSWORD=swordfish; "apiKey": "two words"; **Token**: `a1b2c3`; --password hunter2
//	rejects  max_tokens: 4096; password: string; token = getToken(); the token: it expires; the --password flag
func (f *finder) assigned(n name) (end int, settled bool) {
	at, b := bindingAfter(f.text, n)
	if b == unbound {
		return 0, false
	}
	f.isMarkedUp = f.isMarkedUp || strings.ContainsAny(head(f.text[n.end:], at-n.end+maxName/2), "*`")
	if b != literal {
		at = valueStart(f.text, at)
	}
	if strings.HasPrefix(f.text[at:], "```") {
		return 0, false
	}
	v := valueAt(f.text, at)
	mayBeScheme := !v.quoted && n.hint > weakHint && byteAt(f.text, v.end()) == ' '
	if mayBeScheme && isAnyOf(v.text, strings.Split(schemes, "|")...) {
		if next := valueAt(f.text, v.end()+1); isPasswordLike(next.text) || strings.HasPrefix(next.text, markerPrefix) {
			v = next // TOKEN=Bearer a1b2c3
		}
	}
	if (assignment{n, b, v, f.text[v.end():]}).holdsSecret() {
		return f.hideValue(v, n.kind()), true
	}
	isTuple := v.text == "("
	return 0, !isTuple && (b == literal || v.quoted || isCode(v.text))
}

func (n name) kind() kind {
	if n.hint == passwordHint || n.hint == loginHint {
		return password
	}
	return secret
}

// detour is what can stand between a name and the sign that gives its value: a type, or else the field that holds the
// value, where the name is itself the content of a field.
//
//	accepts  password: str =; name: DB_PASSWORD, and "value:" on the next line; key="Password" value=; <key>Password</key><string>
var detour = lazily(`(?i)^(?:([: &]{1,4}str(?:ing)?) ?=|((?:</[a-z]+)?[\s,"'<>{-]*(?:<value|<string|(?:parameter)?value[\\"']*|\{\s*default)))`)

// bindingAfter returns how a value is tied to a name, and the end of the syntax that ties it.
func bindingAfter(text string, n name) (at int, b binding) {
	closed := skipClosers(text, n.end)
	sign := closed
	next := text[closed:]
	isSentence := isBlank(byteAt(next, 0)) && isLetter(byteAt(next, 1)) && !isOneOf(next[1], "sSvV") // not " str" or " value"
	if !isSentence {
		if match := detour().FindStringSubmatchIndex(head(next, maxName)); match != nil {
			sign += max(match[3], match[5])
		}
	}
	if sign > closed && byteAt(text, sign) == '>' {
		return sign + 1, literal
	}
	if at, b := separatorAt(text, sign); b != unbound {
		return at, b
	}
	rest := text[n.end:]
	isFlag := n.text[0] == '-' && !strings.HasPrefix(n.text, "--no-") && !isAlnum(byteAt(text, n.start-1))
	switch {
	case isFlag && byteAt(rest, 0) == ' ' && byteAt(rest, 1) != '-':
		return n.end, loose
	case byteAt(rest, 0) == '>' && isOneOf(byteAt(text, n.start-1), "<:.") && closingTag().MatchString(head(rest, maxCommand/2)):
		return n.end + len(">"), literal
	case n.hint == passwordHint && hasAnyPrefix(rest, " '", ` "`, "('", `("`) && !isQuote(byteAt(text, n.start-1)):
		return n.end + 1, argument
	case closed > n.end && byteAt(text, closed) == ',' && settingCall().MatchString(tail(text[:n.start], maxName/2)):
		return closed + 1, argument
	}
	return 0, unbound
}

// skipClosers skips the quotes, Markdown and bracket that close a name: `"api_key"`, `**API key**`, `env["TOKEN"]`.
func skipClosers(text string, at int) int {
	end := skip(head(text, at+8), at, func(c byte) bool { return isQuote(c) || c == '\\' || c == '*' })
	if end > at && byteAt(text, end) == ']' {
		end++
	}
	return end
}

// separatorAt reads the "=" or ":", in any of their forms, that stands at text[from] or after the blanks there.
func separatorAt(text string, from int) (end int, b binding) {
	at := skip(text, from, isBlank)
	switch rest := text[at:]; {
	case hasAnyPrefix(rest, "==", "::"):
		return 0, unbound
	case hasAnyPrefix(rest, "=>", ":=", "?="):
		return at + 2, loose
	case strings.HasPrefix(rest, ":-"): // ${NAME:-default}
		return at + 2, literal
	case strings.HasPrefix(rest, "=") && at == from && !isBlank(byteAt(rest, 1)):
		return at + 1, literal
	case hasAnyPrefix(rest, "=", ":"):
		return at + 1, loose
	case hasAnyPrefix(rest, "：", "＝"):
		return at + len("："), loose
	}
	return 0, unbound
}

// closingTag follows the name of an XML element, unlike the stand-in "<password>".
var closingTag = lazily(`^>[^<\n]*(?:<[^/a-zA-Z][^<\n]*)?</`)

// settingCall ends in the opening of a call that takes a name and its value, or its default: `define('`, `os.getenv("`.
var settingCall = lazily(`(?i)(?:env|\b(?:define|set|put|setProperty|setdefault))\(["' ]*$`)

// An assignment is a name and its value, up for judgement.
type assignment struct {
	name    name
	binding binding
	value   value
	after   string // the text that follows the value
}

func (a assignment) holdsSecret() bool {
	v, hint := a.value.text, a.name.hint
	switch {
	case isPlaceholder(v), isLocation(v), hint == loginHint && strings.ContainsAny(v, "/:"): // in a login, a user comes first
		return false
	case hint <= weakHint && isCapitals(a.name.text) && !a.name.doubtful:
		return isRandom(v) || len(v) >= 10 && isKeyLike(v)
	case hint <= weakHint:
		isPair := strings.Contains(strings.TrimRight(v, "="), "=")
		return !isPair && !isIdentifier(v) && (isGenerated(v) || a.binding == literal && isUnmistakable(v))
	case a.name.doubtful:
		isStrongName := hint == passwordHint || isCapitals(a.name.text)
		return isPasswordLike(v) && (isStrongName || isKeyLike(v) || isRandom(v))
	case a.binding == argument:
		return a.value.quoted && isPlainPassword(v)
	case a.value.quoted && strings.HasPrefix(a.after, "`") && (hint == tokenHint || strings.Contains(v, " ")):
		return !strings.Contains(v, " ") && (has(v, isDigit) || isRandom(v)) // all checks pass: `lint`
	case a.value.quoted:
		return !isLabel(v) && !isAnyOf(v, "ok", "string") && !strings.HasPrefix(v, "required|")
	case a.binding == literal && isCapitals(a.name.text):
		return !isKeyword(v)
	case isKeyword(v), v == "!secret", hasAnyPrefix(v, "id=", "--"): // docker build --secret id=npm
		return false
	case isCode(v):
		// "open.sesame" is a password, where "form.password" and "prompt()" only fetch one.
		fetches := strings.ContainsAny(v, "([<{})") || namesSecret(v) || isField(v) || hasAnyPrefix(a.after, ",", ")")
		return hint == passwordHint && !fetches
	case all(v, isDigit):
		return len(v) >= 6 || hint == passwordHint && len(v) >= 4
	case all(v, isWordByte):
		return a.wordIsSecret()
	case hint == tokenHint && a.binding == loose && a.name.text[0] != '-':
		return isMadeUp(v) || isRandom(v) || isPasswordLike(v) && !hasSuffixFold(a.name.text, "pass") // tests pass: 120/120
	}
	return len(v) >= 4
}

// wordIsSecret judges a bare value without digits or symbols. It may as well be a variable or the start of a sentence.
func (a assignment) wordIsSecret() bool {
	v := a.value.text
	switch {
	case namesSecret(v) && isCompound(v), strings.EqualFold(v, strings.TrimLeft(a.name.text, "_")):
		return false // password=db_password
	case a.binding == literal, isRandom(v), len(v) >= 16 && all(v, isLower):
		return true
	case a.name.text[0] == '-':
		return !isAboutFlag(v)
	}
	return endsLine(a.after) && a.name.hint != tokenHint && !isAnyOf(v, "unchanged", "same", "blank", "wrong", "incorrect", "correct")
}

// isLabel reports whether a string is what an app shows about a secret, in any language.
//
//	accepts  Password; Forgot your password?; Mot de passe; 密码
//	rejects  password; Password1; my password
func isLabel(v string) bool {
	lower := strings.ToLower(v)
	isWorded := strings.Count(v, " ") >= 2 || isUpper(v[0]) && strings.Contains(v, " ")
	if isWorded {
		return saysAny(lower, passwordWords) || strings.Contains(lower, "token")
	}
	return !isLower(v[0]) && slices.Contains(passwordWords, lower)
}

// isField reports whether a dotted name starts with one that code gives to what holds a secret.
func isField(v string) bool {
	first, _, _ := strings.Cut(v, ".")
	return isCompound(first) || isAnyOf(first, "self", "this", "form", "data", "req", "props", "state", "config", "args", "input", "e")
}

// endsLine reports whether nothing but blanks or a comment stands between the start of s and the end of its line.
func endsLine(s string) bool {
	s = strings.TrimLeft(head(s, maxSample), " \t")
	return s == "" || hasAnyPrefix(s, "\n", "\r", `\n`, "#", "`")
}

// isPlainPassword judges a value whose place says that it is a password, so that an ordinary word will do.
func isPlainPassword(v string) bool {
	isOneWord := len(v) >= 4 && !strings.Contains(v, " ")
	isName := namesSecret(v) && !has(v, isDigit)
	return isOneWord && !isName && !isKeyword(v) && !isPlaceholder(v) && !isLocation(v)
}

// isAboutFlag reports whether a word after a flag belongs to a sentence about the flag.
func isAboutFlag(word string) bool {
	return len(word) < 4 || lang.IsVague(word) ||
		isAnyOf(word, "flag", "flags", "option", "argument", "parameter", "switch", "without", "takes", "needs", "requires", "works", "gets")
}
