package paths

import (
	"os"
	"path/filepath"
	"strings"
)

// Repo is a git repository with its subfolders and worktrees; or, outside git, a folder.
type Repo struct {
	Root string // the main checkout; only its name, where nothing more is known
	Git  bool
}

// RepoOf returns the repository that a folder is in. The folder need not exist any more, and may be another system's.
// A home folder that is a checkout, as for dotfiles, is not the repository of all that is below it.
func (e Env) RepoOf(dir string) Repo {
	if name := deletedWorktreeOf(dir); name != "" {
		return Repo{name, true}
	}
	if !filepath.IsAbs(dir) {
		return Repo{Root: dir}
	}
	dir = resolved(dir)
	for at := dir; ; at = filepath.Dir(at) {
		main, found := checkoutAt(at)
		switch {
		case found && (at == dir || at != resolved(e.Home)):
			return Repo{main, true}
		case found, at == filepath.Dir(at):
			return Repo{Root: dir}
		}
	}
}

// Name is what a repository is called: "shop" for /srv/shop.
func (r Repo) Name() string {
	root := strings.TrimRight(r.Root, `/\`)
	return root[strings.LastIndexAny(root, `/\`)+1:]
}

// Is reports whether two are one repository. It also asks the file system, where one
// folder can have several spellings: Shop and shop on macOS, C:\shop and \\?\C:\shop on Windows.
func (r Repo) Is(other Repo) bool {
	switch {
	case r.Root == other.Root, other.Git && other.Root == r.Name():
		return true
	case !strings.EqualFold(r.Name(), other.Name()), !filepath.IsAbs(other.Root):
		return false
	}
	ours, _ := os.Stat(r.Root) // a folder that is gone is the same as no other
	theirs, _ := os.Stat(other.Root)
	return os.SameFile(ours, theirs)
}

// Has reports whether the sessions of another are this one's: it is the same, or
// a plain folder below a plain folder. A checkout is its own, wherever it lies.
func (r Repo) Has(other Repo) bool { return r.Is(other) || !r.Git && !other.Git && r.above(other) }

// Covers is Has with the checkouts below, such as submodules. It suits looking for a session, and not removing one.
func (r Repo) Covers(other Repo) bool {
	inWorktree := func() bool { return other.Git && r.Is(Env{}.RepoOf(filepath.Dir(other.Root))) }
	return r.Is(other) || r.above(other) || inWorktree()
}

func (r Repo) above(other Repo) bool {
	below, err := filepath.Rel(r.Root, other.Root)
	return err == nil && filepath.IsAbs(other.Root) && filepath.IsLocal(below)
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
