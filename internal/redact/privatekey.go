package redact

import "strings"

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
