package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isSeparator(c byte) bool { return c == '/' || c == '\\' }

// ownHome shortens the user's home folder, wherever that is.
//
//	accepts  /srv/sam/shop, for the home /srv/sam; D:/sam/shop, for D:\sam
//	rejects  /srv/samantha; /backup/srv/sam
func (f *finder) ownHome(home string) {
	home = strings.TrimRight(home, `/\`)
	if !strings.ContainsAny(home, `/\`) {
		return
	}
	if slashed := strings.ReplaceAll(home, `\`, "/"); slashed != home {
		f.ownHome(slashed)
	}
	for from := 0; ; {
		i := strings.Index(f.text[from:], home)
		if i < 0 {
			return
		}
		start, end := from+i, from+i+len(home)
		if startsPath(f.text, start) && nameSize(f.text[end:]) == 0 {
			f.hide(start, end, homeFolder)
		}
		from = start + 1
	}
}

// linuxHome shortens anybody's folder under /home, since transcripts move between machines.
//
//	accepts  /home/sam/shop
//	rejects  https://example.com/home/page; src/home/index.js; -home-sam-shop
func (f *finder) linuxHome(at int) int {
	f.homeAt(at, at+len("/home/"))
	return 0
}

// usersHome shortens anybody's folder under the Users folder of macOS or Windows.
//
//	accepts  file:///Users/sam; C:\\Users\\Sam Lee\\shop; /mnt/c/Users/sam
//	rejects  /Users/Shared
func (f *finder) usersHome(at int) int {
	start, after := skipBack(f.text, at, isSeparator), at+len("Users")
	name := skip(f.text, after, isSeparator)
	if start == at || name == after {
		return 0
	}
	if drive := driveSize(f.text[:start]); drive > 0 {
		f.homeAt(start-drive, name)
	} else if f.text[at-1] == '/' {
		f.homeAt(at-1, name)
	}
	return 0
}

// homeAt hides the folder that begins at start and has the user's name at name.
func (f *finder) homeAt(start, name int) {
	end := name + nameSize(f.text[name:])
	if end == name {
		end = len(f.text) - len(strings.TrimLeftFunc(f.text[name:], unicode.IsLetter))
	}
	if end == name || f.text[name] == '.' || !startsPath(f.text, start) {
		return
	}
	if f.text[name-1] == '\\' && byteAt(f.text, end) == ' ' {
		if surname := end + 1 + nameSize(f.text[end+1:]); byteAt(f.text, surname) == '\\' {
			end = surname
		}
	}
	if f.text[name:end] != "Shared" && f.text[name:end] != "Public" {
		f.hide(start, end, homeFolder)
	}
}

// driveSize measures the Windows drive that s ends with: "C:", or "/c" and "/mnt/c" as Unix shells there show it.
func driveSize(s string) int {
	n := len(s)
	switch {
	case byteAt(s, n-1) == ':' && isLetter(byteAt(s, n-2)) && startsWord(s, n-2):
		return len("C:")
	case byteAt(s, n-2) != '/' || !isLower(s[n-1]):
		return 0
	case strings.HasSuffix(s[:n-2], "/mnt"):
		return len("/mnt/c")
	}
	return len("/c")
}

// nameSize measures the folder name that s starts with, less a full stop. Chinese text right after a Latin name is
// not part of it.
func nameSize(s string) int {
	end := 0
	for end < len(s) {
		r, size := utf8.DecodeRuneInString(s[end:])
		if !isDotted(s[end]) && !isAlphabetic(r) {
			break
		}
		end += size
	}
	return len(strings.TrimRight(s[:end], "."))
}

// startsPath reports whether text[at] begins a path rather than continues one, or a URL.
func startsPath(text string, at int) bool {
	before := text[:at]
	switch c := byteAt(text, at-1); {
	case c == '/':
		return strings.HasSuffix(before, "://") || strings.HasSuffix(before, ":///")
	case isAlnum(c):
		isFlag := isUpper(c) && byteAt(text, at-2) == '-' && byteAt(text, at-3) <= ' ' // -I/home/sam/include
		return isFlag || endsInEscape(before)
	default:
		return !isOneOf(c, ".~)]}#@")
	}
}
