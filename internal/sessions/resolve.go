package sessions

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/transcript"
)

// Selector says which session is meant. The zero Selector is the current one.
type Selector struct {
	Session string // an id or a prefix of one; with Paths, also a path or "-"
	Last    bool
	Paths   bool // whether the caller may name any file
}

// Found is the session that a Selector means.
type Found struct {
	agent.Source
	Copies []transcript.Ref // its other places, where it was not named by a path
	Handle string           // the shortest way to name it again: a prefix of its id, or its path
	Note   string           // what the person should know of how it was chosen
}

// Resolve finds one session.
func (f *Finder) Resolve(selector Selector) (Found, error) {
	name := selector.Session
	if name != "" && selector.Paths && looksLikePath(name) {
		return f.byPath(name)
	}
	all, copies := f.AllWithCopies()
	found, err := f.among(all, selector)
	found.Copies = copies[found.Key()]
	return found, err
}

func (f *Finder) among(all []transcript.Ref, selector Selector) (Found, error) {
	name := selector.Session
	if name == "" {
		return f.unnamed(all, selector.Last)
	}
	switch matches := Match(all, name); {
	case len(matches) == 1:
		return f.found(matches[0], all), nil
	case len(matches) > 1:
		return Found{}, &AmbiguousError{name, matches}
	}
	if _, err := os.Lstat(f.Env.Abs(name)); err == nil && selector.Paths {
		return f.byPath(name)
	}
	return Found{}, f.Unlisted(name)
}

// unnamed finds the session that archie runs inside, or else the last one.
func (f *Finder) unnamed(all []transcript.Ref, last bool) (Found, error) {
	if last {
		return f.last(all)
	}
	// One agent can run another, which inherits its variables. The inner one wrote last.
	var current transcript.Ref
	missing := ""
	for _, a := range f.Agents {
		if host, ok := a.(agent.Host); ok && host.Current(f.Env) != "" && f.Chosen(a.Name()) {
			missing = host.Current(f.Env)
			if matches := Match(all, missing); len(matches) == 1 && !matches[0].Modified.Before(current.Modified) {
				current = matches[0]
			}
		}
	}
	if current.ID != "" {
		return f.found(current, all), nil
	}
	chosen, err := f.last(all)
	if missing != "" {
		chosen.Note = fmt.Sprintf("the current session, %s, has no transcript; %s", missing, cmp.Or(chosen.Note, "showing the newest one here"))
	}
	return chosen, err
}

func (f *Finder) found(ref transcript.Ref, all []transcript.Ref) Found {
	return Found{Source: agent.Source{Ref: ref}, Handle: ShortID(ref.ID, f.Names(all))}
}

// Match returns the sessions that an id or prefix can mean, from a list that
// has the newest first. An alias comes before an id: in a list that is out of
// date, the session that first went by that name may still have it.
func Match(all []transcript.Ref, name string) (matches []transcript.Ref) {
	aliases := map[string]bool{}
	for _, ref := range all {
		if ref.Alias == name {
			return []transcript.Ref{ref}
		}
		if ref.Alias != "" && !aliases[ref.Alias] && hasPrefixFold(ref.Alias, name) {
			matches, aliases[ref.Alias] = append(matches, ref), true
		}
	}
	for _, ref := range all {
		if ref.ID == name {
			return []transcript.Ref{ref}
		}
		byAlias := matches[:len(aliases)]
		if hasPrefixFold(ref.ID, name) && !aliases[ref.ID] && !slices.Contains(byAlias, ref) {
			matches = append(matches, ref)
		}
	}
	return matches
}

// hasPrefixFold also accepts a UUID that was typed in capitals.
func hasPrefixFold(id, prefix string) bool {
	return strings.HasPrefix(id, prefix) || disk.IsUUID(id) && strings.HasPrefix(id, strings.ToLower(prefix))
}

// NotFoundError is a session that is in none of the places searched.
type NotFoundError struct {
	Name       string // "" where any session would have done
	Searched   []string
	unreadable func() []*ReadError // the databases that it may be in; nil where none was listed
}

// NotFound returns the error for a name that no session has.
func (f *Finder) NotFound(name string) *NotFoundError {
	var searched []string
	for _, root := range f.Roots() {
		searched = append(searched, root.Path)
	}
	return &NotFoundError{Name: name, Searched: append(searched, f.ExtraFolders()...)}
}

// Unlisted is NotFound for a name that a listing lacks. Its message says which databases could not be listed.
// They are opened again only for that message, since many callers go on without the session.
func (f *Finder) Unlisted(name string) *NotFoundError {
	err := f.NotFound(name)
	err.unreadable = sync.OnceValue(f.UnreadableDatabases)
	return err
}

func (e *NotFoundError) Error() string {
	message, hint := "no sessions found", "Read any transcript with `archie asks PATH`, or name a folder of them in ARCHIE_PATH."
	if e.Name != "" {
		message, hint = fmt.Sprintf("no session matches %q", e.Name), "Run `archie session list` to see recent ones, or `archie recall WORDS` to search."
	}
	if e.unreadable != nil && len(e.unreadable()) > 0 {
		for _, fault := range e.unreadable() {
			message += "; " + fault.Error()
		}
		return message + ".\n" + hint
	}
	if len(e.Searched) == 0 {
		return message + ": there is no home folder to look in.\n" + hint
	}
	var b strings.Builder
	b.WriteString(message + ". Looked in:\n")
	for _, path := range e.Searched {
		b.WriteString("  " + path + "\n")
	}
	return b.String() + hint
}

// AmbiguousError is a prefix that several sessions have.
type AmbiguousError struct {
	Name       string
	Candidates []transcript.Ref
}

func (e *AmbiguousError) Error() string {
	const most = 10
	var b strings.Builder
	fmt.Fprintf(&b, "%q is ambiguous: it matches %d sessions\n", e.Name, len(e.Candidates))
	for _, ref := range e.Candidates[:min(most, len(e.Candidates))] {
		fmt.Fprintf(&b, "  %s  %s  %s\n", ref.ID, ref.Modified.Format(time.DateTime), ref.Agent)
	}
	if rest := len(e.Candidates) - most; rest > 0 {
		fmt.Fprintf(&b, "  and %d more\n", rest)
	}
	return b.String() + "Give more of the id."
}

// Reported selects the session that an agent names to its hook, or returns nil where it has no transcript yet.
// The id counts where no file is at the path: in a worktree, Claude Code names a folder that it does not write to.
func (f *Finder) Reported(agentName, path, id string) *Selector {
	if _, err := os.Stat(path); err == nil {
		return &Selector{Session: f.Env.Abs(path), Paths: true}
	}
	if id == "" {
		return nil
	}
	own := Finder{Env: f.Env, Agents: f.Agents, Only: agentName}
	if !slices.ContainsFunc(own.All(), func(ref transcript.Ref) bool { return ref.ID == id || ref.Alias == id }) {
		return nil
	}
	return &Selector{Session: id}
}

// Caller selects the session that a call to the MCP server comes from. Where its
// client is known and its session is not, that is the last one: what the server's
// own environment says may be long out of date.
func (f *Finder) Caller(call agent.Call) Selector {
	for _, a := range f.Agents {
		caller, ok := a.(agent.Caller)
		if !ok {
			continue
		}
		if id, ours := caller.Calling(call, f.Env); ours {
			if id != "" && len(Match(f.All(), id)) == 1 {
				return Selector{Session: id}
			}
			return Selector{Last: true}
		}
	}
	return Selector{}
}
