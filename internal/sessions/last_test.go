package sessions_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"archie/internal/agent/agenttest"
	"archie/internal/paths"
	"archie/internal/sessions"
)

var last = sessions.Selector{Last: true}

var repoOf = paths.Env{}.RepoOf

func TestWhichFoldersARepositoryHolds(t *testing.T) {
	w := newWorld(t)
	for path, content := range map[string]string{
		"shop/.git/HEAD":       "",
		"shop/web/index.html":  "",
		"shop/lib/.git":        "gitdir: ../.git/modules/lib\n",
		"shop-two/.git/HEAD":   "",
		"fix/.git":             "gitdir: " + filepath.ToSlash(w.at("shop/.git/worktrees/fix")) + "\r\n",
		"fix/lib/.git":         "gitdir: ../../shop/.git/worktrees/fix/modules/lib\n",
		"trees/try/.git":       "gitdir: ../../shop/.git/worktrees/try\n",
		"bare/a/.git":          "gitdir: ../../blog.git/worktrees/a\n",
		"bare/b/.git":          "gitdir: ../../blog.git/worktrees/b\n",
		"worktrees/empty/.git": "",
	} {
		agenttest.WriteFile(t, w.at(path), content)
	}
	const shop, others = "shop shop/web shop/lib shop/deleted/since fix fix/lib trees/try", "shop-two trees . bare/a"
	for _, c := range []struct{ from, holds, lacks string }{
		{"shop", shop, others},
		{"shop/web", shop, others},
		{"fix", shop, others},
		{"trees/try/src", shop, others},
		{"shop/lib", "shop/lib shop/lib/src", "shop"},
		{"bare/a", "bare/a bare/b", "bare shop"},
		{"notes", "notes notes/2026", "notes-two . shop"},
		{"worktrees/empty", "worktrees/empty", ". shop"},
	} {
		repo := repoOf(w.at(c.from))
		for dir := range strings.FieldsSeq(c.holds) {
			if !repo.Covers(repoOf(w.at(dir))) {
				t.Errorf("%s lacks %s", c.from, dir)
			}
		}
		for dir := range strings.FieldsSeq(c.lacks) {
			if repo.Covers(repoOf(w.at(dir))) {
				t.Errorf("%s holds %s", c.from, dir)
			}
		}
		if repo.Covers(repoOf("")) || repo.Covers(repoOf(".")) {
			t.Errorf("%s holds a session that names no folder", c.from)
		}
	}
	if name := repoOf(w.at("fix/src")).Name(); name != "shop" {
		t.Errorf("a worktree is called %s", name)
	}
}

func TestOneFolderUnderTwoNames(t *testing.T) {
	w := newWorld(t)
	agenttest.WriteFile(t, w.at("private/shop/.git/HEAD"), "")
	names := []string{"private/shop", "tmp/shop"} // as /tmp leads to /private/tmp on macOS
	w.link("private", "tmp")
	if _, err := os.Stat(w.at("private/SHOP")); err == nil {
		names = append(names, "private/SHOP")
	}
	for _, from := range names {
		for _, ran := range names {
			if !repoOf(w.at(from)).Covers(repoOf(w.at(ran + "/web"))) {
				t.Errorf("%s lacks %s", from, ran)
			}
		}
	}
}

func TestRepoNameOfAnySystemsPath(t *testing.T) {
	for dir, want := range map[string]string{
		"/Users/sam/shop": "shop", "/srv/my shop/": "my shop", `C:\Users\sam\shop`: "shop", `c:/shop`: "shop",
		`\\?\C:\shop`: "shop", `\\nas\code\shop\`: "shop", "": "",
	} {
		if got := repoOf(dir).Name(); got != want {
			t.Errorf("%s is called %q", dir, got)
		}
	}
}

func TestLastGoesByTheRecordsFolderAndTheFilesTime(t *testing.T) {
	w := newWorld(t)
	older := w.add(agenttest.Claude, "older-here", "work/shop")
	w.add(agenttest.Claude, "newer-here", "work/shop")
	w.add(agenttest.Claude, "same-folder-name", "play/shop")
	agenttest.WriteFile(t, w.at(".claude/projects/shop/still-empty.jsonl"), "")
	w.touch(w.at(".claude/projects/shop/still-empty.jsonl"))
	w.expect(w.from("work/shop"), last, "newer-here", "")
	w.touch(older)
	w.expect(w.from("work/shop"), last, "older-here", "")
	w.expect(w.from("play/shop"), last, "same-folder-name", "")
	w.expect(w.from("new"), last, "older-here", "showing the newest anywhere")
}

func TestLastGoesByTheConversationAmongTheNewestFiles(t *testing.T) {
	long := turn + "\nsay: " + strings.Repeat("More. ", 20_000) + "\nuser: And the host?"
	for _, f := range []agenttest.Format{agenttest.Claude, agenttest.Codex, agenttest.Gemini, agenttest.Pi, agenttest.Copilot} {
		w := newWorld(t)
		w.touch(f.Write(w, w.home, agenttest.Session{ID: f.ID(1), Dir: w.at("shop"), Script: long}))
		w.add(f, f.ID(2), "shop") // it ended earlier, and was rewritten since
		w.expect(w.from("shop"), last, f.ID(1), "")
	}
}

func TestAToolsDeletedWorktreeStaysInItsRepository(t *testing.T) {
	w := newWorld(t)
	agenttest.WriteFile(t, w.at("shop/.git/HEAD"), "")
	agenttest.WriteFile(t, w.at(".codex/worktrees/live/shop/.git"), "gitdir: "+filepath.ToSlash(w.at("other/shop/.git/worktrees/shop")))
	for dir, want := range map[string]bool{
		".codex/worktrees/7f3a/shop": true, ".codex/worktrees/7f3a/shop/web": true, "conductor/workspaces/shop/lisbon": true,
		".codex/worktrees/7f3a/blog": false, "conductor/workspaces/blog/shop": false, ".codex/worktrees/live/shop": false,
	} {
		if repoOf(w.at("shop")).Covers(repoOf(w.at(dir))) != want || want && repoOf(w.at(dir)).Name() != "shop" {
			t.Errorf("%s: held should be %v; it is called %s", dir, want, repoOf(w.at(dir)).Name())
		}
	}
}

func TestLastPassesOverSubagentsAndScriptsWhileItCan(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.add(agenttest.Claude, "elsewhere", "blog")
	typed := w.add(agenttest.Claude, "typed-here", "shop")
	scripted := w.add(agenttest.Claude, "scripted", "shop")
	w.mark(scripted, `"entrypoint":"sdk-cli"`)
	w.mark(w.add(agenttest.Claude, "agent-a1b2", "shop"), `"isSidechain":true`)
	for _, c := range []struct{ id, note, path string }{
		{"typed-here", "", typed}, {"scripted", "", scripted}, {"elsewhere", "newest anywhere", elsewhere},
	} {
		w.expect(w.from("shop"), last, c.id, c.note)
		agenttest.Check(t, os.Remove(c.path))
	}
	w.expect(w.from("shop"), last, "agent-a1b2", "")
}

func TestLastLooksAtEveryAgentOrAtOne(t *testing.T) {
	w := newWorld(t)
	for n, f := range current {
		w.add(f, f.ID(n), f.Name)
	}
	for n := range 40 {
		w.add(agenttest.Claude, agenttest.Claude.ID(100+n), "busy")
	}
	for n, f := range current {
		w.expect(w.from(f.Name), last, f.ID(n), "")
		if narrowed := w.from("busy"); f.Agent != agenttest.Claude.Agent {
			narrowed.Only = f.Agent.Name()
			w.expect(narrowed, last, f.ID(n), "newest anywhere")
		}
	}
}

func TestCurrent(t *testing.T) {
	w := newWorld(t)
	const claude, codex = "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID"
	outer, inner := "outer-session", agenttest.Codex.ID(1)
	w.add(agenttest.Claude, outer, "blog")
	w.add(agenttest.Codex, inner, "blog")
	w.add(agenttest.Claude, "last-here", "shop")
	var running sessions.Selector
	w.expect(w.from("shop"), running, "last-here", "")
	w.expect(w.from("shop", claude, outer), running, outer, "")
	w.expect(w.from("shop", claude, outer), last, "last-here", "")
	w.expect(w.from("shop", claude, "unwritten"), running, "last-here", "unwritten, has no transcript; showing the newest one here")
	w.expect(w.from("new", claude, "unwritten"), running, "last-here", "unwritten, has no transcript; no session belongs to")
	nested := w.from("shop", claude, outer, codex, inner)
	w.expect(nested, running, inner, "")
	nested.Only = "claude_code"
	w.expect(nested, running, outer, "")
}
