package archie

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"archie/internal/index"
	"archie/internal/paths"
)

// repoNamed returns the repository that a person means: by a folder in it, or by the name that archie prints for
// one that it knows. A folder that is not there means only itself, and never the repository that it would be in.
func (a *Archive) repoNamed(name string, known []paths.Repo) (paths.Repo, error) {
	var candidates []paths.Repo
	add := func(repo paths.Repo) {
		if !slices.ContainsFunc(candidates, func(other paths.Repo) bool { return other.Is(repo) }) {
			candidates = append(candidates, repo)
		}
	}
	path := a.env().Abs(name)
	there := a.env().RepoOf(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		add(there)
	}
	// One of which only the name is known comes last, so that it counts as the one that has that name.
	known = slices.SortedFunc(slices.Values(known), func(a, b paths.Repo) int { return len(b.Root) - len(a.Root) })
	for _, repo := range known {
		throughALink := filepath.IsAbs(repo.Root) && !there.Git && repo.Root == there.Root
		if repo.Name() == name || repo.Root == path || throughALink {
			add(repo)
		}
	}
	switch len(candidates) {
	case 0:
		return paths.Repo{}, fmt.Errorf("there is no folder %s, and no session is in a repository of that name; "+
			"`archie session list` shows the names", path)
	case 1:
		return candidates[0], nil
	}
	return paths.Repo{}, ambiguousRepo{name, candidates}
}

// inRepoNamed returns those of all the sessions that are in the repository which a person means, and names it in the receipt.
func (a *Archive) inRepoNamed(name string, all []*index.Session, receipt *Receipt) ([]*index.Session, error) {
	repo, err := a.repoNamed(name, reposOf(all))
	if err != nil {
		return nil, err
	}
	receipt.Repo = a.mask(repo.Name(), View{})
	return a.within(all, repo.Has), nil
}

// ambiguousRepo is a name that several repositories have.
type ambiguousRepo struct {
	name       string
	candidates []paths.Repo
}

func (e ambiguousRepo) Error() string {
	var roots []string
	for _, repo := range e.candidates {
		roots = append(roots, "  "+repo.Root+"\n")
	}
	slices.Sort(roots)
	return fmt.Sprintf("%q is ambiguous: it matches %d repositories\n%sGive the folder of one.", e.name, len(roots), strings.Join(roots, ""))
}

// reposOf returns the repositories of some sessions, each once.
func reposOf(list []*index.Session) (repos []paths.Repo) {
	seen := map[paths.Repo]bool{}
	for _, s := range list {
		if !seen[s.Repo] {
			seen[s.Repo] = true
			repos = append(repos, s.Repo)
		}
	}
	return repos
}

// within returns the sessions whose repository is wanted. A plain folder may have become part of a checkout since.
func (a *Archive) within(list []*index.Session, wanted func(paths.Repo) bool) []*index.Session {
	held := map[paths.Repo]bool{}
	for _, repo := range reposOf(list) {
		held[repo] = wanted(repo) || !repo.Git && wanted(a.env().RepoOf(repo.Root))
	}
	return only(list, func(s *index.Session) bool { return held[s.Repo] })
}

// only returns a new list of the sessions that are wanted.
func only(list []*index.Session, wanted func(*index.Session) bool) []*index.Session {
	return slices.DeleteFunc(slices.Clone(list), func(s *index.Session) bool { return !wanted(s) })
}
