package redact

import (
	"slices"
	"strings"
)

func isURLByte(c byte) bool { return c > ' ' && c != '"' && c != '`' }

// urlCredentials hides the password in a URL, or a token that stands in for the user.
//
//	accepts  postgres://app:p@ss/w0rd@db.example.com/shop
//	rejects  http://localhost:5173/@vite/client
func (f *finder) urlCredentials(at int) int {
	start := at + len("://")
	url, _, _ := strings.Cut(f.text[start:], "://")
	url = url[:skip(url, 0, isURLByte)]
	user := skip(url, 0, func(c byte) bool { return !isOneOf(c, ":/?#[,") })
	name, _, hasHost := strings.Cut(url[:user], "@")
	if hasHost {
		f.hosts = append(f.hosts, start+len(name))
		if isRandom(name) {
			f.hide(start, start+len(name), secret)
		}
	}
	if byteAt(url, user) != ':' {
		return 0
	}
	if pass := urlPassword(url[user+1:]); pass != "" {
		end := start + user + 1 + len(pass)
		f.hosts = append(f.hosts, end)
		if !isPlaceholder(pass) {
			f.hide(end-len(pass), end, password)
		}
	}
	return 0
}

// urlPassword takes what follows "scheme://user:" and returns the part before the "@" that introduces the host.
func urlPassword(s string) string {
	if port := skip(s, 0, isDigit); port > 0 && isOneOf(byteAt(s, port), "/?,)]'") {
		return ""
	}
	end := 0
	for at := range len(s) {
		if s[at] != '@' {
			continue
		}
		end = at
		hostEnd := skip(s, at+1, func(c byte) bool { return isDotted(c) || c == ':' })
		host := s[at+1 : hostEnd]
		isHost := strings.ContainsAny(host, ".:") || host == "localhost"
		if isHost && isOneOf(byteAt(s, hostEnd), "/?,)'") {
			break
		}
	}
	return s[:end]
}

// webhook hides the part of a webhook address that grants access.
//
//	accepts  the ids and token after hooks.slack.com/services/
//	rejects  https://hooks.slack.com/services/...
func (f *finder) webhook(at int) int {
	onSlackOrTeams := hasAnyPrefix(f.text[at:], "hooks.slack.com/", "hook.office.com/")
	before := tail(f.text[:at], len("discordapp.com/api/v10/web"))
	onDiscord := strings.HasPrefix(f.text[at:], "hooks/") && strings.Contains(before, "discord") && strings.Contains(before, ".com/api/")
	if !onSlackOrTeams && !onDiscord {
		return 0
	}
	start := at + strings.IndexByte(f.text[at:], '/') + 1
	if strings.HasPrefix(f.text[start:], "services/") {
		start += len("services/")
	}
	end := skip(f.text, start, func(c byte) bool { return isBase64URL(c) || c == '/' || c == '@' })
	if end-start >= 20 {
		f.hide(start, end, key)
	}
	return end
}

// bareCredentials hides the password in an address that has no scheme. at is the "@" before the host.
//
//	accepts  app:swordfish@tcp(db:3306)/shop; app:Hunter22@db:5432; sqlplus app/swordfish@orders
//	rejects  mailto:sam99@example.com; node:20-slim@sha256:…; npm:left-pad2@latest
func (f *finder) bareCredentials(at int) {
	if _, inURL := slices.BinarySearch(f.hosts, at); inURL {
		return
	}
	before := tail(f.text[:at], maxSample)
	wordStart := skipBack(before, len(before), func(c byte) bool { return isPrintable(c) && !isQuote(c) })
	word := before[wordStart:]
	if strings.Contains(word, "://") {
		return
	}
	separator := ":"
	isOracle := strings.HasSuffix(before[:wordStart], "sqlplus ") || strings.Contains(word, "oracle:thin:")
	if isOracle {
		separator = "/"
	}
	user, pass, _ := strings.Cut(word, separator)
	if user == "" || isPlaceholder(pass) || strings.Contains(word, markerPrefix) {
		return
	}
	host := head(f.text[at+1:], maxSample)
	hostEnd := skip(host, 0, isDotted)
	hasPort := byteAt(host, hostEnd) == ':' && isDigit(byteAt(host, hostEnd+1)) && host[:hostEnd] != "sha256"
	isServer := hasPort || byteAt(host, hostEnd) == '/'
	isSurelyLogin := isOracle || hasAnyPrefix(host, "tcp(", "unix(")
	isLikelyLogin := (isServer || has(pass, isUpper)) && isAlnum(byteAt(host, 0)) && isPasswordLike(pass)
	if isSurelyLogin || isLikelyLogin {
		f.hide(at-len(pass), at, password)
		f.hosts = append(f.hosts, at)
	}
}

// bearerToken hides a random word after "Bearer", even outside a header.
//
//	rejects  Bearer authentication
func (f *finder) bearerToken(at int) int {
	f.hasName = true
	start := at + len("Bearer ")
	if token := credentialAt(f.text, start); isRandom(token) {
		f.hide(start, start+len(token), secret)
	}
	return 0
}

// authorization hides the credential after the scheme in an Authorization header.
//
//	accepts  Authorization: Basic c2FtOnB3
//	rejects  Authorization: Bearer $TOKEN; Authorization: Bearer header
func (f *finder) authorization(at int) int {
	scheme := skip(f.text, at+len("authorization"), func(c byte) bool { return isOneOf(c, "\"'`\\*]:=>, ") })
	end := skip(head(f.text, scheme+8), scheme, isLetter)
	if !isScheme(f.text[scheme:end]) || !isBlank(byteAt(f.text, end)) {
		return 0
	}
	start := skip(f.text, end, isBlank)
	token := credentialAt(f.text, start)
	isWord := len(token) < 16 && all(token, isLower)
	isCall := byteAt(f.text, start+len(token)) == '(' // base64(user:password)
	if !isWord && !isCall && !isPlaceholder(token) {
		f.hide(start, start+len(token), secret)
	}
	return 0
}

// credentialAt returns the run of the characters that a header's credential is made of.
func credentialAt(text string, start int) string {
	end := skip(text, start, func(c byte) bool { return isDotted(c) || isBase64(c) || isOneOf(c, "~|%:") })
	return strings.TrimRight(text[start:end], ".:")
}

func isScheme(word string) bool {
	return isAnyOf(word, "bearer", "basic", "token", "bot", "apikey", "key", "flyv1")
}
