package shell

import "testing"

func TestLine(t *testing.T) {
	if got, want := Line("show", "~/a.jsonl", "it's $(x)", ""), `show ~/a.jsonl 'it'\''s $(x)' ''`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
