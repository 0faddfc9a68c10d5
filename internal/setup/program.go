package setup

import (
	"debug/buildinfo"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"archie/internal/agent"
)

// A line in a client's settings is setup's to change only if the program that it runs is an
// archie. That program may have had any name, and be gone. It counts as one if
//
//   - it is this program, or is named as a release is;
//   - setup noted its path, as it does for any other name; or
//   - a hook runs it in setup's very words, unless it is there and is something else, such as a wrapper.

// executable returns the path by which a client should start this program. That
// is its name in PATH where it has one, since a link there outlasts an upgrade.
func executable() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if named, err := exec.LookPath("archie"); err == nil && sameFile(named, self) {
		return filepath.Abs(named)
	}
	if strings.Contains(filepath.ToSlash(self), "/go-build") {
		return self, errors.New("`go run` leaves no program for a client to start: run `go install ./cmd/archie`, and then `archie setup`")
	}
	return self, nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}

// isThis reports whether a program, by its path or its name in PATH, is this archie.
func isThis(program string, archie agent.Archie) bool {
	path, err := exec.LookPath(program)
	return program == archie.Path || err == nil && sameFile(path, archie.Path)
}

// isAny reports whether a program is this archie, or another.
func isAny(program string, archie agent.Archie) bool {
	return hasReleaseName(program) || slices.Contains(archie.Earlier, filepath.ToSlash(program)) || isThis(program, archie)
}

// releaseName matches archie, archie.exe, archie-linux-amd64 and archie_0.2.0, but not archie-wrapper.
const releaseName = `archie(?:[-_](?:linux|darwin|windows|v?\d)[\w.-]*)?(?:\.exe)?`

func hasReleaseName(program string) bool {
	name := program[strings.LastIndexAny(program, `/\`)+1:]
	return regexp.MustCompile(`^` + releaseName + `$`).MatchString(name)
}

// earlierPaths returns the paths of the archies that were wired in under other names.
func (s Setup) earlierPaths() (paths []string) {
	noted, _ := os.ReadFile(s.pathsNote()) // most people have none
	paths = strings.FieldsFunc(string(noted), func(r rune) bool { return r == '\n' })
	for _, hook := range s.hooksOf(s.Finder.Agents...) {
		f, err := readFile(hook.File)
		if err != nil {
			continue
		}
		root, _ := parseJSON(f.text, true) // what is not JSON has no lines
		for _, line := range root.texts() {
			program, _ := splitCommand(line, hookWords)
			if program != "" && !hasReleaseName(program) && !slices.Contains(paths, program) && isGoneOrArchie(program) {
				paths = append(paths, program)
			}
		}
	}
	return paths
}

func isGoneOrArchie(path string) bool {
	if !filepath.IsAbs(path) {
		return false // setup writes no such path
	}
	theirs, err := buildinfo.ReadFile(path)
	ours, known := debug.ReadBuildInfo()
	isArchie := err == nil && known && theirs.Main.Path == ours.Main.Path
	return isArchie || errors.Is(err, fs.ErrNotExist)
}

// pathsNote is the file in which those paths are noted, one on each line.
func (s Setup) pathsNote() string { return s.Finder.Env.State("programs") }

// notePaths keeps the paths that their names do not give away, for a later archie to know its lines by.
func (s Setup) notePaths() error {
	paths := s.Archie.Earlier
	if this := filepath.ToSlash(s.Archie.Path); !hasReleaseName(this) && !slices.Contains(paths, this) {
		paths = append(paths, this)
	}
	if len(paths) == 0 || s.pathsNote() == "" {
		return nil
	}
	return (&file{mode: 0o600}).writeTo(s.pathsNote(), strings.Join(paths, "\n")+"\n")
}
