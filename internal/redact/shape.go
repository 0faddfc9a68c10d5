package redact

// Secrets that have no prefix of a vendor, and are known by how they are built.

import "strings"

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

// discordTokenSize measures a bot token: a user id in base64, six bytes of time and a signature, joined by dots.
//
//	rejects  MyVeryLongNamespaceForTests.Models.CustomerOrderHistoryRepository
func discordTokenSize(s string) int {
	if !isOneOf(s[0], "MNO") || !isOneOf(byteAt(s, 1), "DTjz") {
		return 0
	}
	id := skip(head(s, 29), 0, isAlnum)
	if id < 23 || byteAt(s, id) != '.' || byteAt(s, id+7) != '.' || !all(s[id+1:id+7], isBase64URL) {
		return 0
	}
	if end := skip(s, id+8, isBase64URL); end >= id+8+27 {
		return end
	}
	return 0
}

// dottedTokenSize measures a personal token of Airtable ("pat", an id, a dot and 64 hexadecimal digits) or of Harness
// ("pat." or "sat." and parts of 22, 24 and 20 characters).
func dottedTokenSize(s string) int {
	const airtable, harness = 82, 72
	switch {
	case len(s) < harness || s[1:3] != "at":
		return 0
	case len(s) >= airtable && s[0] == 'p' && all(s[:17], isAlnum) && s[17] == '.' && all(s[18:airtable], isHex):
		return airtable
	case isOneOf(s[0], "ps") && s[3] == '.' && s[26] == '.' && s[51] == '.' && all(s[:harness], isDotted):
		return harness
	}
	return 0
}

// telegramToken hides a bot token, which in a URL follows "bot" with no break.
//
//	accepts  "123456789:AA" and 33 more characters
//	rejects  12:AA:34:56:78:9A
func (f *finder) telegramToken(at int) int {
	start, end := skipBack(f.text, at, isDigit), skip(f.text, at+1, isBase64URL)
	if at-start >= 6 && end-at > 30 {
		f.hide(start, end, key)
	}
	return end
}

// jwt hides a JSON web token: a header, which as base64 JSON starts with "eyJ", and more parts after dots.
//
//	accepts  a header and a payload whose signature was cut off
//	rejects  "eyJhbGci..."
func (f *finder) jwt(at int) int {
	if !startsWord(f.text, at) {
		return 0
	}
	header := skip(f.text, at, isBase64URL)
	if header-at < 10 || byteAt(f.text, header) != '.' {
		return header
	}
	end := skip(f.text, header, func(c byte) bool { return isDotted(c) || c == '=' })
	if token := strings.TrimRight(f.text[at:end], "."); at+len(token) > header+3 {
		f.hide(at, at+len(token), jwt)
	}
	return end
}

// terraformToken hides a token of HCP Terraform: 14 characters, ".atlasv1." and a long body.
func (f *finder) terraformToken(at int) int {
	start, end := skipBack(f.text, at, isAlnum), skip(f.text, at+len(".atlasv1."), isBase64URL)
	if end-at >= 40 {
		f.hide(start, end, key)
	}
	return end
}

// azureSecret hides a client secret of Microsoft Entra: three characters, a digit, "Q~" and at least 31 more.
func (f *finder) azureSecret(at int) int {
	start, end := at-4, skip(f.text, at, func(c byte) bool { return isDotted(c) || c == '~' })
	if start >= 0 && isDigit(f.text[at-1]) && all(f.text[start:at], isPrintable) && end-at >= 33 {
		f.hide(start, at+len(strings.TrimRight(f.text[at:end], ".")), key)
	}
	return end
}

// mailchimpKey hides 32 hexadecimal digits with the name of a data centre after them, such as "-us14".
func (f *finder) mailchimpKey(at int) int {
	start, end := skipBack(f.text, at, isHex), skip(f.text, at+len("-us"), isDigit)
	if at-start == 32 && end > at+len("-us") {
		f.hide(start, end, key)
	}
	return end
}

const dashes = "-----"

// privateKey hides a PEM, OpenSSH or PGP private key, up to the closing line or, without one, to the end of the base64.
//
//	accepts  a BEGIN line that names a PRIVATE KEY, and what follows
//	rejects  a CERTIFICATE; a BEGIN line that is only mentioned
func (f *finder) privateKey(at int) int {
	body := labelEnd(f.text, at)
	if !strings.Contains(f.text[at:body], "PRIVATE KEY") {
		return 0
	}
	block, _, _ := strings.Cut(f.text[body:], dashes+"BEGIN ")
	size := unterminatedSize(block)
	if i := strings.Index(block, dashes+"END "); i >= 0 {
		size = labelEnd(block, i)
	}
	if size > 0 {
		f.hide(at, body+size, privateKey)
	}
	return body + size
}

// labelEnd returns the end of the BEGIN or END line that starts at s[at].
func labelEnd(s string, at int) int {
	end := skip(s, at+len(dashes), func(c byte) bool { return isUpperOrDigit(c) || c == ' ' })
	if strings.HasPrefix(s[end:], dashes) {
		end += len(dashes)
	}
	return end
}

// unterminatedSize measures the headers and base64 that s starts with, however its lines are broken, quoted or indented.
func unterminatedSize(s string) int {
	size := 0
	for at := 0; ; {
		start := skipLineBreak(s, at)
		if hasAnyPrefix(s[start:], "Proc-Type:", "DEK-Info:", "Version:", "Comment:") {
			at = skip(s, start, func(c byte) bool { return c != '\n' && c != '\\' })
			continue
		}
		end := skip(s, start, isBase64)
		fillsLine := strings.ContainsAny(s[at:start], "\n\\") && (end == len(s) || isOneOf(s[end], "\r\n\\\"'."))
		if end == start || end-start < 16 && !fillsLine && s[end-1] != '=' {
			return size
		}
		at, size = end, end
	}
}

// skipLineBreak skips what can lie between two lines of a key: space, a literal `\n`, and the marks of code and quotes.
func skipLineBreak(s string, at int) int {
	for at < len(s) {
		next := byteAt(s, at+1)
		if !isOneOf(s[at], " \t\r\n\\\"',>#") && (s[at] != '+' || next > ' ') {
			break
		}
		at = pastEscape(s, at+1)
	}
	return at
}
