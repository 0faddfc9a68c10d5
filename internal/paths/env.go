// Package paths says where things are: the home folder, the XDG folders, and repositories.
package paths

import (
	"path/filepath"
	"strings"
)

// Env is the part of the process's surroundings that decides where things are.
type Env struct {
	Home   string // "" where the user has none
	Dir    string // the working folder
	Getenv func(name string) string
}

// Folder returns the folder that a variable names, or else the one at path
// below the home folder. It is "" where there is neither.
func (e Env) Folder(variable string, path ...string) string {
	if value := e.Getenv(variable); value != "" {
		return e.Abs(value)
	}
	return e.InHome(path...)
}

// XDG returns one of the XDG base folders: the one that a variable names, or else
// the one at path below the home folder. As the specification says, a relative value is ignored.
func (e Env) XDG(variable string, path ...string) string {
	if value := e.Getenv(variable); filepath.IsAbs(value) {
		return filepath.Clean(value)
	}
	return e.InHome(path...)
}

// State returns one of the folders in which archie notes what it has done, or "" where there is no place for it.
func (e Env) State(name string) string {
	state := e.XDG("XDG_STATE_HOME", ".local", "state")
	if state == "" {
		return ""
	}
	return filepath.Join(state, "archie", name)
}

// InHome returns a path below the home folder, or "" where there is none.
func (e Env) InHome(path ...string) string {
	if e.Home == "" {
		return ""
	}
	return filepath.Join(e.Home, filepath.Join(path...))
}

// Abs makes a path absolute, and expands a leading ~ that no shell has.
func (e Env) Abs(path string) string {
	if e.Home != "" && (path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/")) {
		return e.InHome(path[1:])
	}
	switch {
	case filepath.IsAbs(path), filepath.VolumeName(path) != "": // Windows keeps a working folder for each drive
		return filepath.Clean(path)
	case strings.HasPrefix(filepath.ToSlash(path), "/"): // on Windows, from the top of this drive
		return filepath.Clean(filepath.VolumeName(e.Dir) + path)
	}
	return filepath.Join(e.Dir, path)
}
