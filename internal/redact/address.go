package redact

// Addresses: of mailboxes and private machines, and the secrets in URLs.

import (
	"cmp"
	"net/netip"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// atSign hides what stands before an "@": a password, or else an e-mail address.
//
//	accepts  sam.lee+shop@example.co.uk
//	rejects  git@github.com:owner/repo; pkg@1.2.3; icon@2x.png; ssh://deploy@example.com
func (f *finder) atSign(at int) {
	if _, inURL := slices.BinarySearch(f.hosts, at); inURL || f.bareCredentials(at) {
		return
	}
	start := len(strings.TrimRightFunc(f.text[:at], letterOr("0123456789.+-_%'")))
	start = min(at, skip(f.text, pastEscape(f.text, start), func(c byte) bool { return isOneOf(c, ".+-_%'") }))
	if domain := domainAt(f.text[at+1:]); start < at && f.text[start:at] != "git" && isMailDomain(domain) {
		f.hide(start, at+1+len(domain), email)
	}
}

// domainAt returns the domain that s starts with, up to the last letter of its last label.
func domainAt(s string) string {
	rest := strings.TrimLeftFunc(s, letterOr("0123456789.-"))
	s, _, _ = strings.Cut(s[:len(s)-len(rest)], "..")
	s = strings.TrimRight(s, ".-")
	return s[:skip(s, strings.LastIndexByte(s, '.')+1, func(c byte) bool { return isLetter(c) || c >= utf8.RuneSelf })]
}

func isMailDomain(domain string) bool {
	first, rest, _ := strings.Cut(domain, ".")
	isVersion := all(strings.TrimPrefix(first, "v"), isDigit) && !isLower(byteAt(rest, 0))
	top := extension(domain)
	return first != "" && len(top) >= 2 && !isVersion && !isFileType(top)
}

func extension(name string) string { return strings.TrimPrefix(path.Ext(name), ".") }

func startsFileType(s string) bool { return byteAt(s, 0) == '.' && isLetter(byteAt(s, 1)) }

func isFileType(extension string) bool {
	return isAnyOf(extension, "png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "ico", "pdf", "js", "mjs", "jsx", "ts", "tsx", "go", "rb",
		"css", "html", "json", "yml", "yaml", "toml", "txt", "log", "tgz", "gz", "patch", "pem", "key", "env",
		"service", "socket", "timer")
}

// privateIPv4 hides an RFC 1918, link-local or carrier-grade NAT address.
//
//	accepts  192.168.1.20:8080
//	rejects  127.0.0.1; 8.8.8.8; v10.2.0.1; version 10.2.0.1; 1.10.2.0.1
func (f *finder) privateIPv4(at int) int {
	followsNumber := byteAt(f.text, at-1) == '.' && isDigit(byteAt(f.text, at-2))
	if followsNumber || !startsWord(f.text, at) {
		return 0
	}
	end := skip(f.text, at, func(c byte) bool { return isDigit(c) || c == '.' })
	address := strings.TrimRight(f.text[at:end], ".")
	if isPrivate(address) && !isLetter(byteAt(f.text, at+len(address))) && !announcesVersion(f.text[:at]) {
		f.hide(at, at+len(address), ip)
	}
	return end
}

// announcesVersion reports whether s ends like `version `, `"Version": "` or `pkg==`.
func announcesVersion(s string) bool {
	isPinned := strings.HasSuffix(s, "==") && isAlnum(byteAt(s, len(s)-3))
	return isPinned || hasSuffixFold(strings.TrimRight(tail(s, 16), " :=>\"'`*"), "version")
}

// privateIPv6 hides a unique local or link-local address whose first colon is text[at].
//
//	accepts  fd12:3456::1; [fe80::1]:22
//	rejects  ::1; 2001:db8::1; fd12:34
func (f *finder) privateIPv6(at int) {
	start := at - len("fe80")
	if byteAt(f.text, start)|' ' != 'f' || !startsWord(f.text, start) {
		return
	}
	end := skip(head(f.text, start+maxName), start, func(c byte) bool { return isHex(c) || c == ':' })
	address := f.text[start:end]
	if !strings.HasSuffix(address, "::") {
		address = strings.TrimSuffix(address, ":")
	}
	if isPrivate(address) && !isLetter(byteAt(f.text, end)) {
		f.hide(start, start+len(address), ip)
	}
}

func isPrivate(address string) bool {
	a, _ := netip.ParseAddr(address) // what is no address is in no range
	carrierNAT := netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10)
	return a.IsPrivate() || a.IsLinkLocalUnicast() || carrierNAT.Contains(a)
}

// urlCredentials hides the password in a URL, or a token that stands in for the user.
//
//	accepts  postgres://app:p@ss/w0rd@db.example.com/shop
//	rejects  http://localhost:5173/@vite/client
func (f *finder) urlCredentials(at int) int {
	start := at + len("://")
	url, _, _ := strings.Cut(f.text[start:], "://")
	url = leading(url, func(c byte) bool { return c > ' ' && c != '"' && c != '`' })
	user := skip(url, 0, func(c byte) bool { return !isOneOf(c, ":/?#[,") })
	if name, _, hasHost := strings.Cut(url[:user], "@"); hasHost {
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
var keyAddresses = strings.Fields("hook rpc nodes mainnet testnet sepolia infura alchemy quiknode getblock chainstack p2pify hc-ping blastapi mcp")

// pathKeySize measures the key that is the part of a URL's path at text[at], or returns 0. Random parts are mostly ids,
// which follow what they identify. A key follows the API's version, or is in one of keyAddresses.
//
//	accepts  node.example.com/v2/KEY; example.com/with/key/KEY; hooks.slack.com/services/T01/B02/KEY
//	rejects  api.example.com/v2/orders/ID; github.com/sam/hooks/commit/HASH; cache/v2/HASH
func pathKeySize(text string, at int) int {
	part := leading(head(text[at:], maxCommand), isBase64URL)
	isKey := len(part) >= minKey && isRandom(part) && (all(part, isAlnum) || !isJoinedWords(part))
	if !isKey || startsFileType(text[at+len(part):]) {
		return 0
	}
	before := tail(text[:at-1], maxBefore)
	address := trailing(before, func(c byte) bool { return isDotted(c) || isOneOf(c, "/:@") })
	_, rest, hasScheme := strings.Cut(address, "://")
	address = cmp.Or(rest, address)
	host, path, _ := strings.Cut(address, "/")
	last := path[strings.LastIndexByte(path, '/')+1:]
	isVersion := len(last) == 2 && last[0] == 'v' && isDigit(last[1]) || path == "api"
	isWebhook := strings.Contains("/"+path, "/webhook") && !strings.Contains(host, "git")
	isNode := strings.Contains(tail(before, len(address)+maxName/2), "RPC_")
	isHost := hasScheme || strings.IndexByte(host, '.') > 0
	grantsAccess := slices.ContainsFunc(keyAddresses, func(part string) bool { return strings.Contains(host, part) })
	if isHost && (isVersion || isWebhook || isNode || grantsAccess || namesSecret(last)) {
		return len(part)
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
