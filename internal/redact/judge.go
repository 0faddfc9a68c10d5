package redact

// What a value looks like: a secret, or one of the many things that stand where a secret could.

import (
	"strings"
	"unicode/utf8"
)

// symbols are those that people put in a password.
const symbols = "!@#$%^&*"

func isWordByte(c byte) bool { return isLetter(c) || isOneOf(c, "_-'/") || c >= utf8.RuneSelf }

// isCompound reports whether a word is several, joined as in code: db_password, dbPassword.
func isCompound(word string) bool {
	rest, _ := lastWord(word)
	return rest != "" && !strings.Contains(word, "-")
}

// isPlaceholder reports whether v only stands for a secret: $TOKEN, ${token}, <your key>, {{ key }}, YOUR_KEY, ****.
func isPlaceholder(v string) bool {
	if name, ok := strings.CutPrefix(v, "$"); ok && all(name, isIdent) {
		isVariable := !has(name, isLower) && (!has(name, isDigit) || strings.Contains(name, "_"))
		return isVariable || len(name) < 2 || namesSecret(name) && !has(name, isDigit)
	}
	switch {
	case len(v) < 6 && all(v, func(c byte) bool { return !isAlnum(c) && c < utf8.RuneSelf }),
		len(v) >= 3 && strings.Trim(v, "*.xX•…") == "", strings.HasSuffix(v, "_xxx"), strings.HasSuffix(v, "-xxx"),
		v[0] == '#' && (len(v) == 4 || len(v) == 7) && all(v[1:], isHex), // the colour of a design token
		hasAnyPrefix(v, "${", "$(", "{{", "#{", "%{", "你的", markerPrefix), isAnyOf(v, "redacted"):
		return true
	case isOneOf(v[0], "<{[%"):
		return all(v[1:], func(c byte) bool { return isWordByte(c) || isOneOf(c, " .|>}]%") || isDigit(c) && v[len(v)-1] == '>' })
	}
	return hasAnyPrefix(strings.ToLower(head(v, 5)), "your_", "your-") && !has(v, isDigit)
}

// isLocation reports whether v says where a secret is kept. A leading slash is not enough: base64 can start with one.
func isLocation(v string) bool {
	isFile := strings.Contains(v, "/") && all(v, func(c byte) bool { return isDotted(c) || c == '/' }) && isFileType(extension(v))
	isURL := strings.HasPrefix(v[skip(v, 0, isLower):], "://")
	return isFile || isURL || strings.Count(v, `\`) >= 3 || hasAnyPrefix(v, "~/", "./", "../", "//", ".env", "$HOME/", "arn:",
		"/etc/", "/run/", "/var/", "/usr/", "/opt/", "/tmp/", "/srv/", "/mnt/", "/app/", "/api/", "/path/",
		"/root/", "/home/", "/Users/", `C:\`)
}

// isCode reports whether v reads as an expression or a type: getToken(user, cfg.token, &token, Option<String>.
func isCode(v string) bool {
	if byteAt(v, 0) == '(' && all(v[1:], isLetter) { // the first of a list
		return true
	}
	v = strings.TrimLeft(v, "&*!(")
	end := skip(v, 0, func(c byte) bool { return isIdent(c) || isOneOf(c, ".:?") })
	name, rest := v[:end], v[end:]
	if byteAt(rest, 0) == '(' && strings.Contains(name, ".") {
		return true
	}
	if count(name, isDigit) > 2 || isDigit(byteAt(name, 0)) || isRandom(name) {
		return false
	}
	if rest == "" || rest == "!" {
		return strings.ContainsAny(name, ".:") && !isDigit(name[len(name)-1])
	}
	if isOneOf(rest[0], ")}") {
		return namesSecret(name) && !has(name, isDigit)
	}
	isCall := name != "" && !strings.ContainsAny(rest, "!@#$%&~") && classChanges(rest) <= len(rest)/6
	return isOneOf(rest[0], "([<{") && (isCall || !has(rest, isDigit) || all(rest[1:], isDigit))
}

// isRandom reports whether v looks generated: long, and changing often between digits, lower case and upper case.
func isRandom(v string) bool {
	if len(v) < 16 || !all(v, func(c byte) bool { return isDotted(c) || isBase64(c) || isOneOf(c, "%~|:") }) {
		return false
	}
	changes := classChanges(v)
	return changes >= 4 && changes >= len(v)/6 && (has(v, isDigit) || changes >= len(v)/4 || count(v, isUpper) >= len(v)/3)
}

// isGenerated is isRandom without the long names of code, such as getUserByIdV2FromCache.
func isGenerated(v string) bool { return isRandom(v) && !isJoinedWords(v) }

// classChanges counts the steps between a letter and a digit, and from lower case to upper.
func classChanges(v string) int {
	changes := 0
	for i := 1; i < len(v); i++ {
		a, b := v[i-1], v[i]
		letterAndDigit := isAlnum(a) && isAlnum(b) && isDigit(a) != isDigit(b)
		if letterAndDigit || isLower(a) && isUpper(b) {
			changes++
		}
	}
	return changes
}

// isGibberish reports whether v is surely no word, name or path, so that it stands out in a sentence.
//
//	accepts  q7Rk2vXp9Lw; 32 hexadecimal digits
//	rejects  getUserByIdV2FromCache; 2026-03-01T10:20:30Z; a short git hash
func isGibberish(v string) bool {
	if len(v) < 10 || !all(v, isPrintable) || count(v, isLetter) < len(v)/6 || isJoinedWords(v) {
		return false
	}
	isShortAndMixed := hasBothCases(v) && has(v, isDigit) && classChanges(v) >= max(4, len(v)/4) && !strings.ContainsAny(v, `([{<"`)
	isOfOneCase := !hasBothCases(v) && all(v, isAlnum) && !all(v, isHex) && classChanges(v) >= len(v)/2
	return isRandom(v) || isShortAndMixed || isOfOneCase
}

// isJoinedWords reports whether v is mostly words, joined by capitals or punctuation: getUserV2, api/v2/user-list.
func isJoinedWords(v string) bool {
	inWords, numbers := 0, 0
	for i := 0; i < len(v); {
		letters, digits := skip(v, i, isLower)-i, skip(v, i, isDigit)-i
		if letters >= 3 && !isDigit(byteAt(v, i-1)) && isSayable(v[max(0, i-1):i+letters]) {
			inWords += letters
		}
		if digits > 0 {
			numbers++
		}
		i += max(1, letters, digits)
	}
	isJoined := has(v, isUpper) || strings.ContainsAny(v, "_-./")
	return isJoined && 2*inWords >= len(v) && numbers <= 3
}

// isSayable reports whether a run of letters has vowels enough for a word.
func isSayable(s string) bool {
	return 6*count(s, func(c byte) bool { return isOneOf(c|' ', "aeiouy") }) >= len(s)
}

// isScrambled reports whether v is letters in random case, as one generated password in eight is: ydsOuccmJuRE.
func isScrambled(v string) bool {
	return len(v) >= 10 && all(v, isLetter) && classChanges(v) >= 2 && !isJoinedWords(v)
}

// isPasswordLike reports whether v could be a password that somebody made up, and is no ordinary word.
//
//	accepts  hunter2; Winter!sun; correct-horse-battery
//	rejects  wrong; argon2id; 256-bit; login.py:42; user.password2; $PASSWORD
func isPasswordLike(v string) bool {
	if len(v) < 6 || strings.ContainsAny(v, " \t\n") || isPlaceholder(v) || isLocation(v) {
		return false
	}
	if isGibberish(v) || isScrambled(v) {
		return true
	}
	if !has(v, isLetter) || isCode(v) || isTechnical(v) || isReference(v) {
		return false
	}
	hasSymbol := strings.ContainsAny(strings.Trim(v, "!*@#&$"), symbols)
	isPassphrase := len(v) >= 16 && all(v, func(c byte) bool { return isLower(c) || c == '-' }) && strings.Count(v, "-") >= 2
	return has(v, isDigit) || hasSymbol || isPassphrase
}

// isMadeUp is isPasswordLike without the hashes, tickets and names of things that any sentence may have.
//
//	accepts  hunter22; Winter!sun
//	rejects  3f9c2ab; SHOP-123; feature-2; UserFormV2Props
func isMadeUp(v string) bool {
	if all(v, isLower) || !isPasswordLike(v) {
		return false
	}
	project, number, _ := strings.Cut(v, "-")
	isTicket := number != "" && all(project, isUpper) && all(number, isDigit)
	isHash := len(v) < 16 && all(v, isHex)
	isCamelCase := isJoinedWords(v) && classChanges(v) >= 2 && all(tail(v, 4), isLower)
	isName := isTicket || isHash || isCamelCase || isLowerName(v)
	return !isName || strings.ContainsAny(v, symbols)
}

// isUnmistakable reports whether v can hardly be anything but a secret, where there is talk of one.
//
//	accepts  q7Rk2vXp9Lw; Winter2031!
//	rejects  hunter22; a uuid; left-pad@1.3; PR#1234
func isUnmistakable(v string) bool {
	if isGibberish(v) {
		return !isCode(v) && !mayBeID(v) && !isLocation(v) && !isPlaceholder(v)
	}
	isMixed := hasBothCases(v) && has(v, isDigit) && strings.ContainsAny(v, symbols)
	return isMixed && isAlnum(v[0]) && !strings.ContainsAny(v, "./([") && isPasswordLike(v)
}

// isKeyLike is isPasswordLike without the short hashes and the names of things that talk of keys and tokens is full of.
func isKeyLike(v string) bool {
	return len(v) >= 7 && isPasswordLike(v) && (has(v, isDigit) || isScrambled(v)) && !all(v, isHex) && !isLowerName(v)
}

// isTechnical reports whether v is a measure, a time, a version or the name of a standard: 256-bit, v2.1, SHA-256, argon2id.
func isTechnical(v string) bool {
	if digits := skip(v, 0, isDigit); digits > 0 {
		isDate := digits == 4 && byteAt(v, 4) == '-' && byteAt(v, 7) == '-'
		isMeasure := digits <= 4 && !has(v[digits:], isUpper) && (!has(v[digits:], isDigit) || !isLetter(v[digits]))
		return isDate || isMeasure || isAnyOf(v, "1Password")
	}
	return isAnyOf(leading(v, isLetter), "v", "x", "sha", "md", "hmac", "argon", "pbkdf", "bcrypt", "scrypt", "aes",
		"rsa", "ed", "hs", "rs", "es", "chacha", "pkcs", "base", "utf", "latin", "oauth", "fido", "http", "tls", "ipv",
		"rfc", "iso", "erc", "cve", "int", "uint", "float", "varchar", "python", "node", "gpt", "sqlite", "step", "issue", "option")
}

// isReference reports whether v points somewhere: to a file or a line of one, a flag, a setting or a mailbox.
func isReference(v string) bool {
	file, _, _ := strings.Cut(v, ":")
	file, _, _ = strings.Cut(file, "#L")
	isFile := isFileType(extension(file)) || isAnyOf(extension(file), "py", "rs", "md", "sh", "java", "php", "sql", "tf")
	_, domain, _ := strings.Cut(v, "@")
	isPath := strings.Contains(v, "/") && !has(v, isUpper) || strings.Count(v, "/") >= 2
	isSetting := strings.Contains(v, "_") && !has(v, isLower) || strings.Contains(strings.TrimRight(v, "="), "=")
	return v[0] == '-' || isPath || isSetting || isFile || isMailDomain(domain)
}

// namesSecret reports whether v is itself the name of a secret, as a variable is: db_password, apiKey.
func namesSecret(v string) bool {
	_, word := lastWord(v)
	return hasSuffixFold(word, "password") || hasSuffixFold(word, "token") || hasSuffixFold(word, "secret") ||
		isAnyOf(word, "key", "apikey", "pass", "passwd", "passphrase", "pwd", "pw", "auth", "credential", "credentials")
}

// isIdentifier reports whether v has the shape of a uuid or a git hash.
func isIdentifier(v string) bool {
	isUUID := len(v) == 36 && strings.Count(v, "-") == 4 && count(v, isHex) == 32
	return isUUID || len(v) == 40 && all(v, isHex)
}

// mayBeID reports whether gibberish could as well identify something: it has a uuid or a git hash in it, or is a path or a host.
func mayBeID(v string) bool {
	isPath := isFileType(extension(v)) || !has(v, isUpper) && (strings.Contains(v, "/") || strings.Count(v, ".") >= 2)
	isID := hasAnyPrefix(v, "user_", "org_", "req_", "resp_", "msg_", "toolu_", "srvtoolu_", "call_", "ses_", "run_", "cs_", "pk_", "pub_")
	return isPath || isID || isIdentifier(v) || isIdentifier(tail(v, 36)) || strings.HasSuffix(v, "Key")
}

// isKeyword reports whether a bare word is a type, a constant or a remark about the value.
func isKeyword(v string) bool {
	return isAnyOf(v, "string", "str", "text", "varchar", "bytes", "int", "int32", "int64", "u32", "u64", "number", "bool",
		"boolean", "any", "unknown", "object", "secretstr", "true", "false", "null", "nil", "none", "undefined", "yes", "no",
		"on", "off", "0", "1", "await", "new", "required", "optional", "empty", "unset", "set", "missing", "invalid",
		"expired", "hidden", "hashed", "value", "read", "write", "inherit")
}

// isLowerName reports whether v is in the style of a file, a package or a host: step-2, api/v2.
func isLowerName(v string) bool { return !has(v, isUpper) && strings.ContainsAny(v, "/._-") }
