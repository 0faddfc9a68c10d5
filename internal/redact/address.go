package redact

import (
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
	before := f.text[:at]
	followsNumber := byteAt(before, at-1) == '.' && isDigit(byteAt(before, at-2))
	if followsNumber || !startsWord(f.text, at) {
		return 0
	}
	end := skip(f.text, at, func(c byte) bool { return isDigit(c) || c == '.' })
	address := strings.TrimRight(f.text[at:end], ".")
	if isPrivate(address) && !isLetter(byteAt(f.text, at+len(address))) && !announcesVersion(before) {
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
	a, err := netip.ParseAddr(address)
	if err != nil {
		return false
	}
	carrierNAT := netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10)
	return a.IsPrivate() || a.IsLinkLocalUnicast() || carrierNAT.Contains(a)
}
