package disk

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Slugs is how a client makes one name of a folder's path, such as "srv-my-shop" of "srv/my shop".
// It must put a dash for each separator.
type Slugs func(path string) string

// Folder returns a folder on this machine whose path, after the first separator, has a slug; or "". A slug
// cannot be decoded, so it goes down from the top into each folder whose name is the next part of it.
// On Windows the slug begins with a drive's letter and one dash.
func (s Slugs) Folder(slug string) string {
	top := "/"
	if runtime.GOOS == "windows" {
		top, slug, _ = strings.Cut(slug, "-")
		top += `:\`
	}
	return s.below(top, slug)
}

func (s Slugs) below(parent, slug string) string {
	if slug == "" {
		return parent
	}
	next, _, _ := strings.Cut(slug, "-")
	if found := s.at(parent, next, slug); found != "" { // the usual case, and the only way through a folder that cannot be listed
		return found
	}
	for _, entry := range Entries(parent) {
		if entry.Name() == next {
			continue
		}
		if found := s.at(parent, entry.Name(), slug); found != "" {
			return found
		}
	}
	return ""
}

// at goes on into one entry of a folder, if the slug starts with its name.
func (s Slugs) at(parent, name, slug string) string {
	own := s(name)
	rest, starts := strings.CutPrefix(slug+"-", own+"-")
	if own == "" || !starts {
		return ""
	}
	folder := filepath.Join(parent, name)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return ""
	}
	return s.below(folder, strings.TrimSuffix(rest, "-"))
}
