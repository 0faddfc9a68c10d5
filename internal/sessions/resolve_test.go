package sessions_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"archie/internal/agent/agenttest"
	"archie/internal/seeded"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

func named(name string) sessions.Selector { return sessions.Selector{Session: name, Paths: true} }

func TestAnIDOrAPrefix(t *testing.T) {
	w := newWorld(t)
	uuid := agenttest.Claude.ID(0xabc)
	for _, id := range []string{"checkout", "checkout-two", uuid} {
		w.add(agenttest.Claude, id, "shop")
	}
	for typed, want := range map[string]string{"checkout": "checkout", "checkout-": "checkout-two", "01a": uuid, "01A00ABC": uuid} {
		w.expect(w.from(""), named(typed), want, "")
	}
	_, err := w.from("").Resolve(named("check"))
	if ambiguous, ok := errors.AsType[*sessions.AmbiguousError](err); !ok || len(ambiguous.Candidates) != 2 {
		t.Errorf("got %v", err)
	}
}

func TestASessionThatIsNotFoundMayBeInADatabaseThatCannotBeRead(t *testing.T) {
	w := newWorld(t)
	id := agenttest.OpenCode2.ID(1)
	path := w.add(agenttest.OpenCode2, id, "shop")
	agenttest.WriteFile(t, path, "SQLite format 3\x00, and no more")
	for _, selector := range []sessions.Selector{named(id), {Last: true}} {
		if _, err := w.from("").Resolve(selector); err == nil || !strings.Contains(err.Error(), "cannot read "+path) {
			t.Errorf("%+v gave %v", selector, err)
		}
	}
}

func TestAPathOnlyWhereTheCallerMayGiveOne(t *testing.T) {
	w := newWorld(t)
	path := w.add(agenttest.Pi, agenttest.Pi.ID(1), "shop")
	agenttest.Check(t, os.Rename(path, w.at("saved")))
	for _, name := range []string{w.at("saved"), "saved", "./saved", "~/saved"} {
		if found, err := w.from("").Resolve(named(name)); err != nil || found.Agent != "pi" || found.Handle != name {
			t.Errorf("%s gave %+v, %v", name, found, err)
		}
	}
	for _, name := range []string{w.at("saved"), "saved", "../saved", "-"} {
		_, err := w.from("").Resolve(sessions.Selector{Session: name})
		if _, ok := errors.AsType[*sessions.NotFoundError](err); !ok {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestAShortIDHoldsWithoutTheAgentThatWasChosen(t *testing.T) {
	w := newWorld(t)
	const codex, pi = "01a00000-1111-7000-8000-000000000000", "01a00000-1122-7000-8000-000000000000"
	w.add(agenttest.Codex, codex, "shop")
	w.add(agenttest.Pi, pi, "shop")
	narrowed := w.from("shop")
	narrowed.Only = "codex"
	if handle := w.expect(narrowed, named("01a"), codex, "").Handle; handle != "01a00000-111" {
		t.Errorf("the short id is %s", handle)
	}
}

func TestShortID(t *testing.T) {
	for _, c := range []struct{ id, other, want string }{
		{"bacff441-1b8f", "c00104e4-3407", "bacff441"},
		{"01a2ab67-3eea", "01a2ab67-dce4", "01a2ab67-3"},
		{"ses_d549af9f6ffe", "", "ses_d549af9f"},
		{"checkout", "checkout-two", "checkout"},
		{"abc", "", "abc"},
		{"session日本", "", "session日"},
	} {
		if got := sessions.ShortID(c.id, []string{c.id, c.other}); got != c.want {
			t.Errorf("%s beside %s is %s, want %s", c.id, c.other, got, c.want)
		}
	}
}

func TestEveryShortIDLeadsBackToItsSession(t *testing.T) {
	id := rapid.StringMatching(`(ses_)?0000000[01é-]{1,5}`)
	seeded.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfDistinct(id, rapid.ID).Draw(t, "ids")
		var refs []transcript.Ref
		for _, id := range all {
			refs = append(refs, transcript.Ref{ID: id})
		}
		for id, short := range sessions.ShortIDs(all) {
			if !slices.Equal(sessions.Match(refs, short), []transcript.Ref{{ID: id}}) || short != sessions.ShortID(id, all) {
				t.Fatalf("%s is shortened to %s", id, short)
			}
		}
	})
}
