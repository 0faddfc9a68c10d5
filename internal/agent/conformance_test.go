package agent_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"archie/internal/agent"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/disk"
	"archie/internal/paths"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// This is the conformance suite: what every generation of every agent must do.

const dir = "/srv/my shop"

func eachFormat(t *testing.T, test func(*testing.T, agenttest.Format)) {
	for _, f := range agenttest.Formats {
		t.Run(f.Name, func(t *testing.T) { test(t, f) })
	}
}

func finder(env paths.Env) *sessions.Finder {
	return &sessions.Finder{Env: env, Agents: sessions.Agents()}
}

// load reads a session as the command line does, without being told whose it is.
func load(f *sessions.Finder, name string) (*transcript.Session, error) {
	found, err := f.Resolve(sessions.Selector{Session: name, Paths: true})
	if err != nil {
		return nil, err
	}
	return f.Read(found.Source)
}

func mustLoad(t *testing.T, f *sessions.Finder, name string) *transcript.Session {
	t.Helper()
	session, err := load(f, name)
	agenttest.Check(t, err)
	return session
}

func TestEveryAgentIsInTheSuite(t *testing.T) {
	for _, a := range sessions.Agents() {
		if !slices.ContainsFunc(agenttest.Formats, func(f agenttest.Format) bool { return f.Agent == a }) {
			t.Errorf("%s has no format in agenttest", a.Name())
		}
	}
}

func TestEvents(t *testing.T) {
	cases := []struct{ name, needs, script, want string }{
		{"a turn", "say", "user: Which \"port\"?\nsay: Pört 3000.", "user: Which \"port\"?\nsay: Pört 3000."},
		{"the same words twice", "say", "user: Why?\nsay: So.\nuser: Why?\nsay: So.", "user: Why?\nsay: So.\nuser: Why?\nsay: So."},
		{"text like a record", "say", `user: {"type":"user","role":"user"}`, `user: {"type":"user","role":"user"}`},
		{"noise", "noise", "user: Why?\nsay: So.\nnoise: Is it typed?\nuser: How?", "user: Why?\nsay: So.\nuser: How?"},
		{"steering", "steer", "user: Run it.\npre: Running.\nsteer: Which port?\nsay: 3000.\nuser: Why?",
			"user: Run it.\npre: Running.\ntool\nsteer: Which port?\nsay: 3000.\nuser: Why?"},
		{"an interruption", "stop", "user: Why?\npre: Looking.\nstop:\nuser: How?", "user: Why?\npre: Looking.\ntool\nstop\nuser: How?"},
		{"a crash in a turn", "steer", "user: Why?\npre: Looking.\nuser: How?", "user: Why?\npre: Looking.\ntool\nuser: How?"},
		{"a command", "run", "user: Go.\nrun: echo \"a b\" | wc", "user: Go.\ntool (run echo \"a b\" | wc)"},
		{"a file read", "read", "user: Go.\nread: /srv/cart.js", "user: Go.\ntool (read /srv/cart.js)"},
		{"a file changed", "edit", "user: Go.\nedit: /srv/cart.js", "user: Go.\ntool (edit /srv/cart.js)"},
		{"an approval that is due", "wait", "user: Go.\nrun: make\nwait: make clean", "user: Go.\ntool (run make)\ntool (run make clean) (pending)"},
		{"a rate limit", "fail", "user: Why?\nfail:", "user: Why?\nfail"},
		{"a form", "form", "user: Pay.\nform: Card\nsay: Done.", "user: Pay.\nform: Which method?\nchoice: Card\nsay: Done."},
		{"a form in own words", "form", "user: Pay.\nform: Is \"cash\" ok?", "user: Pay.\nform: Which method?\nchoice: Is \"cash\" ok? (free)"},
	}
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		for _, c := range cases {
			if !f.Has(c.needs) {
				continue
			}
			t.Run(c.name, func(t *testing.T) {
				session := f.Play(t, c.script)
				agenttest.Expect(t, session.Events, c.want)
				if session.Damage.Lines > 0 || session.Empty {
					t.Errorf("damage %+v, empty %t", session.Damage, session.Empty)
				}
				for i, e := range session.Events {
					if e.Kind == transcript.Choice && (e.Link == "" || e.Link != session.Events[i-1].Link) {
						t.Errorf("a choice's link %q is not its form's", e.Link)
					}
				}
			})
		}
	})
}

func TestEveryFormatRecordsItsCommands(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		call := f.Play(t, "user: Go.\nrun: make\nrun: make test").Turns()[0].LastCall()
		if call == nil || !slices.Equal(call.Actions, []transcript.Action{{Verb: transcript.Run, Object: "make test"}}) {
			t.Errorf("the last call is %+v", call)
		}
	})
}

func TestAPlanIsAReply(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		if !f.Has("plan") {
			return
		}
		turn := f.Play(t, "user: Why? Plan a fix.\nplan: It is a race.").Turns()[0]
		if len(turn.Messages) != 1 || turn.Events[turn.Messages[0]].Text != "It is a race." || !turn.Closes(turn.Messages[0]) {
			t.Errorf("got\n%s", agenttest.Outline(turn.Events))
		}
	})
}

func TestTheLastNameAndBranchCount(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		if f.Has("name") {
			if s := f.Play(t, "user: Go.\nname: Old\nname: Ports"); s.Name != "Ports" || s.Title == "Ports" || s.Called() != "Ports" {
				t.Errorf("its name is %q and its title %q", s.Name, s.Title)
			}
		}
		if f.Has("branch") {
			for last, want := range map[string]string{"fix/tax": "fix/tax", "HEAD": ""} {
				if got := f.Play(t, "user: Go.\nbranch: main\nbranch: "+last+"\nsay: Done.").Branch; got != want {
					t.Errorf("after %s its branch is %q", last, got)
				}
			}
		}
	})
}

const twoTurns = "user: Which port?\npre: Let me look.\nsay: Port 3000.\nuser: Which host?\nsay: It is localhost."

func TestSeqsAndTimes(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		session := f.Play(t, twoTurns)
		lines := strings.Split(contentOf(t, session.Path), "\n")
		step, last := 0, 0
		for _, e := range session.Events {
			if e.Text == "" {
				continue
			}
			step++
			if f.ByTurn && e.Phase == transcript.Preamble {
				continue
			}
			if e.Seq <= last || f.Lines && !strings.Contains(lines[e.Seq-1], e.Text) {
				t.Errorf("%q is not at seq %d", e.Text, e.Seq)
			}
			if last = e.Seq; !f.Untimed && !e.Time.Equal(agenttest.Start.Add(time.Duration(step)*time.Minute)) {
				t.Errorf("%q has the time %s", e.Text, e.Time)
			}
		}
		if step != 5 {
			t.Errorf("%d messages, want 5", step)
		}
	})
}

func TestGrowingMovesNoSeqAndShowsInTheList(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		home := t.TempDir()
		find := finder(agenttest.Env(home))
		path := f.Write(t, home, agenttest.Session{ID: f.ID(1), Dir: dir, Script: "user: Which port?"})
		agenttest.Check(t, os.Chtimes(path, time.Time{}, agenttest.Start))
		before := mustLoad(t, find, f.ID(1))
		f.Write(t, home, agenttest.Session{ID: f.ID(1), Dir: dir, Script: twoTurns})
		after := mustLoad(t, find, f.ID(1))
		if before.Modified.Equal(after.Modified) && before.Size == after.Size && before.Revision == after.Revision {
			t.Error("its time, size and revision are as they were")
		}
		if exactly(before.Events) != exactly(after.Events[:1]) {
			t.Errorf("%s became %s", exactly(before.Events), exactly(after.Events[:1]))
		}
	})
}

func TestFoundByIDPrefixPathAndLast(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		home := t.TempDir()
		find, id := finder(agenttest.Env(home)), f.ID(1)
		path := f.Write(t, home, agenttest.Session{ID: id, Dir: dir, Script: twoTurns})
		files := snapshot(t, home)
		for _, name := range []string{id, id[:12], path, ""} {
			s := mustLoad(t, find, name)
			if s.Agent != f.Agent.Name() || s.ID != id || s.Dir != dir || s.Path != path || s.Scripted || s.Subagent || len(s.Events) != 6 {
				t.Errorf("%q gave %+v with %d events", name, s.Header, len(s.Events))
			}
		}
		header, err := f.Agent.Peek(agent.Source{Ref: find.All()[0]})
		if err != nil || header.ID != id || header.Dir != dir {
			t.Errorf("Peek gave %+v, %v", header, err)
		}
		for _, a := range sessions.Agents() {
			if match := a.Recognises([]byte(contentOf(t, path))); a == f.Agent && match == agent.NoMatch || a != f.Agent && match == agent.Certain {
				t.Errorf("%s is wrong about whose it is", a.Name())
			}
		}
		if snapshot(t, home) != files {
			t.Error("reading changed the agent's files")
		}
	})
}

func TestAVariableMovesTheFolder(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		elsewhere := filepath.Join(t.TempDir(), "odd #1 %20 ü")
		f.Write(t, elsewhere, agenttest.Session{ID: f.ID(1), Dir: dir, Script: twoTurns})
		for _, home := range []string{t.TempDir(), ""} {
			if all := finder(agenttest.Env(home)).All(); len(all) != 0 {
				t.Errorf("found %v without the variable", all)
			}
			if s := mustLoad(t, finder(agenttest.Env(home, f.Variable, filepath.Join(elsewhere, f.Folder))), f.ID(1)); len(s.Events) != 6 {
				t.Errorf("read %d events", len(s.Events))
			}
		}
	})
}

func TestLinksAreFollowedOnce(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		actual, home := t.TempDir(), filepath.Join(t.TempDir(), "home")
		path := f.Write(t, actual, agenttest.Session{ID: f.ID(1), Dir: dir, Script: twoTurns})
		agenttest.Link(t, actual, home)
		for folder := filepath.Dir(path); folder != actual; folder = filepath.Dir(folder) {
			agenttest.Check(t, os.Symlink(".", filepath.Join(folder, "loop")))
			agenttest.Check(t, os.Symlink("nowhere", filepath.Join(folder, "dangling.jsonl")))
			agenttest.Check(t, os.Mkdir(filepath.Join(folder, "locked"), 0))
		}
		if all := finder(agenttest.Env(home)).All(); len(all) != 1 || all[0].ID != f.ID(1) {
			t.Errorf("found %v", all)
		}
	})
}

func TestCurrentAndResume(t *testing.T) {
	variables := map[string]string{ // by agent
		"claude_code": "CLAUDE_CODE_SESSION_ID", "codex": "CODEX_THREAD_ID", "gemini_cli": "GEMINI_SESSION_ID", "opencode": "OPENCODE_SESSION_ID",
		"pi": "PI_SESSION_ID", "copilot_cli": "COPILOT_AGENT_SESSION_ID", "cursor": "CURSOR_CONVERSATION_ID", "qwen": "QWEN_CODE_SESSION_ID",
	}
	commands := map[string]string{ // by agent, or else by format
		"claude_code": "claude --resume ID", "codex": "codex resume ID", "opencode": "opencode -s ID", "pi": "pi --session ID",
		"copilot_cli": "copilot --resume=ID", "qwen": "qwen --resume ID",
		"cursor-transcript": "cursor-agent --resume ID", "cline-session": "cline --id ID",
	}
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		home, variable := t.TempDir(), variables[f.Agent.Name()]
		for n := range 2 {
			f.Write(t, home, agenttest.Session{ID: f.ID(n), Dir: dir, Script: twoTurns})
		}
		for n := range 2 {
			find := finder(agenttest.Env(home, variable, f.ID(n)))
			s := mustLoad(t, find, "")
			if variable != "" && s.ID != f.ID(n) {
				t.Errorf("the current session is %s, want %s", s.ID, f.ID(n))
			}
			want := strings.Replace(cmp.Or(commands[f.Agent.Name()], commands[f.Name]), "ID", s.ID, 1)
			if got := find.Resume(s.Header); got != want {
				t.Errorf("it is resumed by %q, want %q", got, want)
			}
			if command, err := find.Resumption(s.Header); strings.Join(command, " ") != want || (err == nil) != (want != "") {
				t.Errorf("it is resumed by %+v, %v", command, err)
			}
		}
	})
}

func TestACopiedFolderIsFoundThroughArchiePath(t *testing.T) {
	eachFormat(t, func(t *testing.T, f agenttest.Format) {
		copied := t.TempDir()
		path := f.Write(t, copied, agenttest.Session{ID: f.ID(1), Dir: dir, Script: twoTurns})
		for folder := filepath.Dir(path); strings.HasPrefix(folder, copied); folder = filepath.Dir(folder) {
			if f.Name == "opencode-files" && strings.Contains(folder, "storage") {
				continue // a part of it has none of the messages
			}
			all := finder(agenttest.Env("", "ARCHIE_PATH", folder)).All()
			if len(all) != 1 || all[0].ID != f.ID(1) || all[0].Agent != f.Agent.Name() {
				t.Errorf("found %+v in %s", all, strings.TrimPrefix(folder, copied))
			}
		}
	})
}

// exactly spells out all that events hold but Ends and Pending, which a later record can change.
func exactly(events []transcript.Event) string {
	return strings.NewReplacer("Ends:true", "Ends:false", "Pending:true", "Pending:false").Replace(fmt.Sprintf("%+v", events))
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	agenttest.Check(t, err)
	return string(data)
}

func snapshot(t *testing.T, home string) string {
	var b strings.Builder
	for _, file := range disk.Files(home, 10, func(string) bool { return true }) {
		b.WriteString(file.Path + file.Modified.String() + contentOf(t, file.Path))
	}
	return b.String()
}
