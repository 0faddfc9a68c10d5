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

// keyAddresses are parts of an address whose path grants access by itself: a webhook's, or a blockchain node's.
var keyAddresses = strings.Fields("hook rpc mainnet testnet sepolia infura alchemy quiknode getblock chainstack p2pify hc-ping")

// pathKeySize measures the key that is the part of a URL's path at text[at], or returns 0. Random parts are mostly ids,
// which follow what they identify. A key follows the API's version, or is in one of keyAddresses.
//
//	accepts  node.example.com/v2/KEY; example.com/with/key/KEY; hooks.slack.com/services/T01/B02/KEY
//	rejects  api.example.com/v2/orders/ID; github.com/sam/hooks/commit/HASH; cache/v2/HASH
func pathKeySize(text string, at int) int {
	end := skip(head(text, at+maxCommand), at, isBase64URL)
	if s := text[at:end]; len(s) < minKey || startsFileType(text[end:]) || !isRandom(s) || !all(s, isAlnum) && isJoinedWords(s) {
		return 0
	}
	before := tail(text[:at-1], maxBefore)
	address := before[skipBack(before, len(before), func(c byte) bool { return isDotted(c) || isOneOf(c, "/:@") }):]
	_, rest, hasScheme := strings.Cut(address, "://")
	if hasScheme {
		address = rest
	}
	host, path, _ := strings.Cut(address, "/")
	last := path[strings.LastIndexByte(path, '/')+1:]
	isVersion := len(last) == 2 && last[0] == 'v' && isDigit(last[1])
	isHook := strings.Contains("/"+path, "/webhook") && !strings.Contains(host, "git")
	isHost := hasScheme || strings.IndexByte(host, '.') > 0
	grantsAccess := slices.ContainsFunc(keyAddresses, func(part string) bool { return strings.Contains(host, part) })
	if isHost && (isVersion || isHook || grantsAccess || namesSecret(last)) {
		return end - at
	}
	return 0
}

// bareCredentials hides the password before the "@" of an address that has no scheme, and reports whether there is one.
//
//	accepts  app:swordfish@tcp(db:3306)/shop; app:Hunter22@db:5432; sqlplus app/swordfish@orders
//	rejects  mailto:sam99@example.com; node:20-slim@sha256:…; npm:left-pad2@latest
func (f *finder) bareCredentials(at int) bool {
	before := tail(f.text[:at], maxSample)
	wordStart := skipBack(before, len(before), func(c byte) bool { return isPrintable(c) && !isQuote(c) })
	word, separator := before[wordStart:], ":"
	isOracle := strings.HasSuffix(before[:wordStart], "sqlplus ") || strings.Contains(word, "oracle:thin:")
	if isOracle {
		separator = "/"
	}
	user, pass, _ := strings.Cut(word, separator)
	if user == "" || isPlaceholder(pass) || HasMask(word) || strings.Contains(word, "://") {
		return false
	}
	host := head(f.text[at+1:], maxSample)
	hostEnd := skip(host, 0, isDotted)
	hasPort := byteAt(host, hostEnd) == ':' && isDigit(byteAt(host, hostEnd+1)) && host[:hostEnd] != "sha256"
	isServer := hasPort || byteAt(host, hostEnd) == '/'
	isLikely := (isServer || has(pass, isUpper)) && isAlnum(byteAt(host, 0)) && isPasswordLike(pass)
	isLogin := isLikely || isOracle || hasAnyPrefix(host, "tcp(", "unix(")
	if isLogin {
		f.hide(at-len(pass), at, password)
	}
	return isLogin
}
