package sessions_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"archie/internal/agent/agenttest"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

const turn = "user: Which port?\nsay: The shop listens on port 3000."

// current is the newest format of each agent.
var current = []agenttest.Format{
	agenttest.Claude, agenttest.Codex, agenttest.Gemini, agenttest.OpenCode2, agenttest.Pi, agenttest.Copilot,
	agenttest.CursorTranscript, agenttest.VSCodeLog, agenttest.ClineSession, agenttest.Qwen,
}

// finder looks from dir, with the variables given as name and value.
func finder(home, dir string, variables ...string) *sessions.Finder {
	env := agenttest.Env(home, variables...)
	env.Dir = dir
	return &sessions.Finder{Env: env, Agents: sessions.Agents()}
}

// world is a home folder, in which each session is newer than those written before it.
type world struct {
	*testing.T
	home    string
	written int
}

func newWorld(t *testing.T) *world { return &world{T: t, home: t.TempDir()} }

// at returns a path below the home folder.
func (w *world) at(path string) string { return filepath.Join(w.home, path) }

// add writes a session that ran in a folder below the home folder, and returns its path.
func (w *world) add(f agenttest.Format, id, dir string) string {
	w.Helper()
	return w.touch(f.Write(w, w.home, agenttest.Session{ID: id, Dir: w.at(dir), Script: turn}))
}

func (w *world) touch(path string) string {
	w.Helper()
	w.written++
	agenttest.Check(w, os.Chtimes(path, time.Time{}, agenttest.Start.Add(time.Duration(w.written)*time.Hour)))
	return path
}

// mark adds a field to each record of a Claude Code transcript.
func (w *world) mark(path, field string) {
	w.Helper()
	content, err := os.ReadFile(path)
	agenttest.Check(w, err)
	agenttest.WriteFile(w, path, strings.ReplaceAll(string(content), `"cwd":`, field+`,"cwd":`))
	w.touch(path)
}

func (w *world) link(target, name string) {
	w.Helper()
	agenttest.Check(w, os.MkdirAll(filepath.Dir(w.at(name)), 0o700))
	agenttest.Link(w, target, w.at(name))
}

func (w *world) from(dir string, variables ...string) *sessions.Finder {
	return finder(w.home, w.at(dir), variables...)
}

// expect resolves a selector, and checks the id and a part of the note; "" is no note.
func (w *world) expect(f *sessions.Finder, selector sessions.Selector, id, note string) sessions.Found {
	w.Helper()
	found, err := f.Resolve(selector)
	if err != nil || found.ID != id || !strings.Contains(found.Note, note) || note == "" && found.Note != "" {
		w.Errorf("%+v from %s: got %q (%s), %v; want %q (%s)", selector, f.Env.Dir, found.ID, found.Note, err, id, note)
	}
	return found
}

func ids(f *sessions.Finder) string {
	var all []string
	for _, ref := range f.All() {
		all = append(all, ref.ID)
	}
	return strings.Join(all, " ")
}

func TestClaudeCodesThreePlacesAreSearched(t *testing.T) {
	w := newWorld(t)
	for _, config := range []string{".claude", ".config/claude", "moved"} {
		f := agenttest.Claude
		f.Folder = config
		w.add(f, "in-place-"+filepath.Base(config), "shop")
		w.add(f, "everywhere", "shop")
	}
	for _, moved := range []string{w.at("moved"), "~/moved", "moved/"} {
		find := w.from("", "CLAUDE_CONFIG_DIR", moved)
		if got := ids(find); got != "everywhere in-place-moved in-place-claude in-place-.claude" {
			t.Errorf("%s: found %s", moved, got)
		}
		if path := find.All()[0].Path; !strings.HasPrefix(path, w.at("moved")) {
			t.Errorf("the newest copy is not %s", path)
		}
	}
}

func TestLinksAreFollowedOnceOrPassedOver(t *testing.T) {
	w := newWorld(t)
	outside := agenttest.Claude
	outside.Folder = "disk"
	w.add(outside, "in-a-linked-root", "shop")
	outside.Folder = "other"
	w.add(outside, "in-a-linked-project", "blog")
	file := w.add(outside, "a-linked-file", "wiki")
	w.link(w.at("disk"), ".claude")
	w.link(w.at("disk"), ".config/claude")
	w.link(w.at("other/projects/blog"), "disk/projects/blog")
	w.link(file, "disk/projects/shop/a-linked-file.jsonl")
	w.link("shop", "disk/projects/again")
	w.link("..", "disk/projects/shop/up")
	w.link("pong", "disk/projects/ping")
	w.link("ping", "disk/projects/pong")
	w.link("nowhere", "disk/projects/dangling")
	w.link("nowhere", "disk/projects/shop/dangling.jsonl")
	agenttest.Check(t, os.Mkdir(w.at("disk/projects/shop/folder.jsonl"), 0o700))
	if got := ids(w.from("")); got != "a-linked-file in-a-linked-project in-a-linked-root" {
		t.Errorf("found %s", got)
	}
	if path := w.from("").All()[2].Path; filepath.Base(filepath.Dir(path)) != "shop" {
		t.Errorf("%s is not under its folder's own name", path)
	}
}

func TestWhatCannotBeReadIsPassedOver(t *testing.T) {
	w := newWorld(t)
	w.add(agenttest.Claude, "readable", "shop")
	file := w.add(agenttest.Claude, "locked-file", "shop")
	folder := filepath.Dir(w.add(agenttest.Claude, "in-a-locked-folder", "attic"))
	agenttest.Check(t, errors.Join(os.Chmod(file, 0), os.Chmod(folder, 0)))
	t.Cleanup(func() { agenttest.Check(t, os.Chmod(folder, 0o700)) })
	if _, err := os.ReadDir(folder); err == nil {
		t.Skip("this user can read anything")
	}
	w.expect(w.from("shop"), last, "readable", "")
	if got := ids(w.from("")); got != "locked-file readable" {
		t.Errorf("found %s", got)
	}
	if _, err := w.from("").Resolve(sessions.Selector{Session: file, Paths: true}); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}

func TestResumeTakesOnlyAPlainID(t *testing.T) {
	find := finder("", "")
	for id, want := range map[string]string{
		"bacff441-1b8f": "claude --resume bacff441-1b8f",
		"--help":        "", "a b": "", "a;b": "", "$(a)": "", "a'b": "", "%a%": "", "a\nb": "",
	} {
		if got := find.Resume(transcript.Header{Ref: transcript.Ref{Agent: "claude_code", ID: id}}); got != want {
			t.Errorf("%q gave %q", id, got)
		}
	}
	if got := find.Resume(transcript.Header{Ref: transcript.Ref{Agent: "claude_code", ID: "agent-1"}, Subagent: true}); got != "" {
		t.Errorf("a subagent gave %q", got)
	}
}

func TestAgentNamed(t *testing.T) {
	for typed, want := range map[string]string{
		"": "", "claude": "claude_code", "Claude Code": "claude_code", "claude-code": "claude_code", "codex-cli": "codex",
		"gemini": "gemini_cli", "OpenCode": "opencode", "pi": "pi", "copilot_cli": "copilot_cli",
	} {
		if got, err := sessions.AgentNamed(typed); got != want || err != nil {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
}

func TestLocate(t *testing.T) {
	for _, f := range current {
		w := newWorld(t)
		w.add(f, f.ID(1), "shop")
		ref := w.from("").All()[0]
		if now, presence := finder("", "").Locator().Locate(ref); presence != sessions.Present || now != ref {
			t.Errorf("%s: got %+v, %d", f.Name, now, presence)
		}
		agenttest.Check(t, os.Remove(ref.Path))
		w.add(f, f.ID(2), "shop")
		if _, presence := finder("", "").Locator().Locate(ref); presence != sessions.Gone {
			t.Errorf("%s: a deleted session is %d", f.Name, presence)
		}
	}
}
