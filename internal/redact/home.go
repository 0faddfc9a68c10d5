package redact

import (
	"slices"
	"strings"
	"unicode"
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
	f.atEach(home, func(at int) {
		if end := at + len(home); startsPath(f.text, at) && nameSize(f.text[end:]) == 0 {
			f.hide(at, end, homeFolder)
		}
	})
}

// linuxHome shortens anybody's folder under /home, since transcripts move between machines.
//
//	accepts  /home/sam/shop
//	rejects  https://example.com/home/page; src/home/index.js; -home-sam-shop; /home/feed; it redirects to /home/club
func (f *finder) linuxHome(at int) int {
	if name := at + len("/home/"); !isRoute(f.text, at, name+nameSize(f.text[name:])) {
		f.homeAt(at, name)
	}
	return 0
}

// isRoute reports whether "/home/NAME" at text[start:end] is a page of an app: by its name, or by the words around it.
// Where the path goes on, as a folder's mostly does, only the word before it counts.
func isRoute(text string, start, end int) bool {
	before := tail(text[:start], maxName)
	after, _, _ := strings.Cut(head(text[end:], maxName), "\n")
	if path := leading(after, isPrintable); byteAt(path, 0) == '/' && strings.Contains(strings.TrimRight(path, "."), ".") {
		return false // a file
	}
	around := lastLine(before) + "/" + after
	if byteAt(after, 0) == '/' {
		before = strings.TrimSuffix(strings.TrimRight(before, " `'\"(=:"), " to")
		around = trailing(before, isLetter)
	}
	return slices.Contains(pageNames, strings.TrimSuffix(text[start+len("/home/"):end], "s")) || saysAny(strings.ToLower(around), routeWords)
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
	if before := tail(f.text[:start], len("/mnt/c")); byteAt(before, len(before)-1) > ' ' && drive().MatchString(before) {
		f.homeAt(start-len(drive().FindString(before)), name)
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

// drive ends in a Windows drive: "C:", or "/c" and "/mnt/c" as Unix shells there show it.
var drive = lazily(`(?:\b[a-zA-Z]:|(?:/mnt)?/[a-z])$`)

// nameSize measures the folder name that s starts with, less a full stop. Chinese text right after a Latin name is
// not part of it.
func nameSize(s string) int {
	rest := strings.TrimLeftFunc(s, letterOr("0123456789.-_"))
	return len(strings.TrimRight(s[:len(s)-len(rest)], "."))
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
