package paths

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Repo is a git repository with its subfolders and worktrees; or, outside git,
// a folder with its subfolders.
type Repo struct {
	Root  string      // the main checkout
	info  fs.FileInfo // of Root; nil where it is gone
	holds map[string]bool
}

// RepoOf returns the repository that a folder is in.
func RepoOf(dir string) *Repo {
	root := rootOf(dir)
	info, _ := os.Stat(root) // without it, only names are compared
	return &Repo{Root: root, info: info, holds: map[string]bool{}}
}

// Holds reports whether a session that ran in dir belongs to the repository.
// The folder need not exist any more.
func (r *Repo) Holds(dir string) bool {
	held, known := r.holds[dir]
	if !known && filepath.IsAbs(dir) {
		at := resolved(dir)
		main, _ := checkoutAt(at)
		wasWorktree := deletedWorktreeOf(at) == filepath.Base(r.Root)
		parent := filepath.Dir(at)
		held = r.isRoot(main) || wasWorktree || parent != at && r.Holds(parent)
		r.holds[dir] = held
	}
	return held
}

// isRoot also asks the file system, where one folder can have several spellings:
// Shop and shop on macOS, C:\shop and \\?\C:\shop on Windows.
func (r *Repo) isRoot(dir string) bool {
	info, err := os.Stat(dir)
	return dir == r.Root || err == nil && os.SameFile(info, r.info)
}

// RepoName is what a session's repository is called: "shop" for /srv/shop/web
// where /srv/shop is a checkout. The path may be another system's.
func RepoName(dir string) string {
	if name := deletedWorktreeOf(dir); name != "" {
		return name
	}
	if filepath.IsAbs(dir) {
		dir = rootOf(dir)
	}
	dir = strings.TrimRight(dir, `/\`)
	return dir[strings.LastIndexAny(dir, `/\`)+1:]
}

// worktreeFolders are where tools make worktrees for their sessions, and later delete them.
// Each is followed by two more names, one of which is the repository's.
var worktreeFolders = [...]struct {
	path string
	repo int // which of the two
}{
	{"/.codex/worktrees/", 1},
	{"/conductor/workspaces/", 0},
	{"/.cursor/worktrees/", 0},
	{"/.claude-worktrees/", 0},
}

// deletedWorktreeOf returns the name of the repository that a tool's worktree was
// made from, if dir was in one and it is gone. Only the name is left to go by.
func deletedWorktreeOf(dir string) string {
	dir = strings.ReplaceAll(dir, `\`, "/")
	for _, folder := range worktreeFolders {
		above, below, _ := strings.Cut(dir, folder.path)
		names := strings.SplitN(below, "/", 3)
		if len(names) < 2 {
			continue
		}
		if _, exists := checkoutAt(above + folder.path + names[0] + "/" + names[1]); !exists {
			return names[folder.repo]
		}
	}
	return ""
}

// rootOf returns the main checkout that dir is in, or dir itself; with links resolved.
func rootOf(dir string) string {
	dir = resolved(dir)
	for at := dir; ; at = filepath.Dir(at) {
		if main, ok := checkoutAt(at); ok {
			return main
		}
		if at == filepath.Dir(at) {
			return dir
		}
	}
}

// checkoutAt reports whether dir is the top of a checkout. It returns dir, or for a
// worktree the main checkout, which its .git file names: "gitdir: MAIN/.git/worktrees/NAME".
func checkoutAt(dir string) (main string, ok bool) {
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		return dir, false
	}
	link, _ := os.ReadFile(filepath.Join(dir, ".git")) // as a rule it is a folder
	gitDir, isLink := strings.CutPrefix(string(link), "gitdir:")
	if !isLink {
		return dir, true
	}
	gitDir = filepath.Clean(strings.TrimSpace(gitDir))
	if !filepath.IsAbs(gitDir) {
		gitDir = filepath.Join(dir, gitDir)
	}
	worktrees := filepath.Dir(gitDir)
	if filepath.Base(worktrees) != "worktrees" {
		return dir, true // a submodule
	}
	common := filepath.Dir(worktrees)
	if strings.HasPrefix(filepath.Base(common), ".") {
		common = filepath.Dir(common)
	}
	return resolved(common), true
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}
