package redact

// Passwords in commands that have no word such as "password" in them.

import (
	"slices"
	"strings"
)

// maxCommand bounds how far back the program of a flag is sought.
const maxCommand = 240

// A flagUse is how a program takes a password after a flag.
type flagUse uint8

const (
	attached  flagUse = iota // -pPASSWORD; a word after a space is usually something else
	separate                 // -p PASSWORD, or attached
	afterUser                // -u USER:PASSWORD or USER%PASSWORD
)

// passwordFlags lists the flags that take a password, with the start of a word that the command must have before them.
var passwordFlags = [...]struct {
	flag     string
	use      flagUse
	programs []string
}{
	{"-p", attached, []string{"mysql", "mariadb", "7z", "rar", "unrar"}},
	{"-p", separate, []string{"sshpass", "mongo", "cqlsh", "cypher-shell", "twine", "useradd"}},
	{"-p", separate, []string{"docker login", "podman login", "registry login", "az login", "oc login", "cf login"}},
	{"-P", separate, []string{"sqlcmd", "bcp", "mosquitto_", "ipmitool", "zip", "unzip", "ssh-keygen"}},
	{"-N", separate, []string{"ssh-keygen"}},
	{"-a", separate, []string{"redis-cli", "valkey-cli"}},
	{"-w", separate, []string{"ldap", "add-generic-password"}},
	{"-k", separate, []string{"openssl"}},
	{"-u", afterUser, []string{"curl"}},
	{"--user", afterUser, []string{"curl", "smbclient"}},
	{"--proxy-user", afterUser, []string{"curl"}},
	{"-U", afterUser, []string{"curl", "smbclient", "rpcclient"}},
	{"-a", afterUser, []string{"http ", "https ", "xh "}},
}

// commandFlag hides the password after a flag. at is the space before the flag.
//
//	accepts  mysql -pswordfish; sshpass -p swordfish; curl -u sam:swordfish; anything -u sam -p hunter2
//	rejects  mysql -p shop; mkdir -p build2; ssh -p 2222; docker run -u 1000:1000
func (f *finder) commandFlag(at int) int {
	rest := f.text[at+1:]
	command := commandBefore(f.text, at)
	end := 0
	for _, p := range passwordFlags {
		runsIt := func(program string) bool { return hasProgram(command, program) }
		if strings.HasPrefix(rest, p.flag) && slices.ContainsFunc(p.programs, runsIt) {
			f.hasName = true
			end = max(end, f.flagValue(at+1+len(p.flag), p.use))
		}
	}
	hasUser := strings.Contains(command, " -u") || strings.Contains(command, " -U") || strings.Contains(command, " --user")
	if end == 0 && hasUser && hasAnyPrefix(rest, "-p ", "-P ") && !hasProgram(command, "docker") {
		return f.flagValue(at+len(" -p"), attached)
	}
	return end
}

// flagValue hides the password that follows a flag, which ends at text[at], and returns the password's end.
func (f *finder) flagValue(at int, use flagUse) int {
	isSpaced := isOneOf(byteAt(f.text, at), " =")
	if isSpaced {
		at++
	}
	if use == afterUser {
		colon := skip(head(f.text, at+maxSample), at, func(c byte) bool { return c > ' ' && c != ':' && c != '%' })
		if !isOneOf(byteAt(f.text, colon), ":%") || strings.HasSuffix(f.text[:colon+1], markerPrefix) {
			return 0
		}
		at = colon + 1
	}
	v := valueAt(f.text, at)
	switch {
	case isPlaceholder(v.text), byteAt(f.text, at) == '`', use != afterUser && isOtherArgument(v):
		return 0
	case use == attached && isSpaced && (!isPasswordLike(v.text) || isLowerName(v.text)):
		return 0
	}
	return f.hideValue(v, password)
}

// isOtherArgument reports whether what follows a flag is a port, a file, the next flag, or a sentence about the flag.
func isOtherArgument(v value) bool {
	isNumeric := all(v.text, func(c byte) bool { return isDigit(c) || c == ':' || c == '.' })
	isPort := isNumeric && (len(v.text) <= 5 || !all(v.text, isDigit))
	isSentence := !isAlnum(v.text[0]) && len(v.text) < 6 || all(v.text, isLetter) && isAboutFlag(v.text)
	isFlag := v.text[0] == '-'
	return isPort || isLocation(v.text) || !v.quoted && (isFlag || isSentence)
}

// htpasswd hides the last word of "htpasswd -b FILE USER PASSWORD".
func (f *finder) htpasswd(at int) int {
	line := head(f.text[at:], maxCommand)
	if end := strings.IndexAny(line, "\n`|>"); end >= 0 {
		line = line[:end]
	}
	v := valueAt(f.text, at+strings.LastIndexByte(strings.TrimRight(line, " "), ' ')+1)
	_, flags, _ := strings.Cut(line, " -")
	if !strings.Contains(flags[:skip(flags, 0, isLetter)], "b") || !isPasswordLike(v.text) {
		return 0
	}
	return f.hideValue(v, password)
}

// commandBefore returns the part of a shell command that stands before text[at], over lines that end in a backslash.
func commandBefore(text string, at int) string {
	s := tail(text[:at], maxCommand)
	for i := len(s) - 1; i >= 0; i-- {
		isNewLine := s[i] == '\n' && !strings.HasSuffix(strings.TrimRight(s[:i], "\r "), `\`)
		isNewCommand := s[i] == ' ' && (strings.HasSuffix(s[:i], "&&") || strings.HasSuffix(s[:i], " |"))
		if isNewLine || isNewCommand || s[i] == '`' {
			return s[i+1:]
		}
	}
	return s
}

// hasProgram reports whether a word of a command starts with program.
func hasProgram(command, program string) bool {
	at := strings.Index(command, program)
	return at >= 0 && startsWord(command, at)
}

// pipedPassword hides a password that echo gives to a program which reads one.
//
//	accepts  echo hunter2 | sudo -S make; echo sam:hunter2 | chpasswd; echo hunter2 | docker login --password-stdin
//	rejects  echo $TOKEN | docker login --password-stdin
func (f *finder) pipedPassword(at int) int {
	start := at + len("echo ")
	if strings.HasPrefix(f.text[start:], "-n ") {
		start += len("-n ")
	}
	line, _, _ := strings.Cut(head(f.text[start:], maxCommand), "\n")
	_, reader, _ := strings.Cut(line, "|")
	reads := func(sign string) bool { return strings.Contains(reader, sign) }
	if !slices.ContainsFunc([]string{"sudo -S", "passwd", "-stdin", "--with-token", "secret "}, reads) {
		return 0
	}
	v := valueAt(head(f.text, start+len(line)-len(reader)-1), start)
	if user, pass, ok := strings.Cut(v.text, ":"); ok && reads("chpasswd") {
		v.text, v.start = pass, v.start+len(user)+1
	}
	if isPlainPassword(v.text) {
		f.hide(v.start, v.end(), password)
	}
	return 0
}

// sqlPassword hides the password of a database account.
//
//	accepts  IDENTIFIED BY 'swordfish'; create user sam identified with caching_sha2_password by 'swordfish'
//	rejects  a row is identified by 'id'
func (f *finder) sqlPassword(at int) int {
	statement := strings.ToLower(tail(f.text[:at], maxSample))
	says := func(words string) bool { return strings.Contains(statement, words) }
	isSQL := isUpper(f.text[at+1]) || says("create user") || says("alter user") || says("grant ")
	clause := head(f.text[at:], maxSample)
	by := max(strings.Index(clause, " BY "), strings.Index(clause, " by "))
	if !isSQL || by < 0 || strings.Count(clause[:by], " ") > 2 {
		return 0
	}
	v := valueAt(f.text, at+by+len(" BY "))
	if isPlaceholder(v.text) || !v.quoted && !isPlainPassword(v.text) {
		return 0
	}
	return f.hideValue(v, password)
}

// pgpassLine hides the last field of "host:5432:database:user:password", a line of PostgreSQL's password file.
func (f *finder) pgpassLine(at int) int {
	line := head(f.text[at:], maxCommand)
	fields := strings.SplitN(line[:skip(line, 0, isPrintable)], ":", 5)
	if len(fields) < 5 {
		return 0
	}
	v := valueAt(f.text, at+len(strings.Join(fields[:4], ":"))+1)
	if !isPlainPassword(v.text) {
		return 0
	}
	return f.hideValue(v, password)
}
