package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"archie"
	"archie/internal/agent/agenttest"
)

func TestReadAsksGivesWhatTheCommandLists(t *testing.T) {
	const script = "user: Is sam@example.com on call?\nsay: Yes, until Friday.\nuser: Build it.\nsay: Shall I deploy the shop now?"
	home, paths := t.TempDir(), []string{"../../examples/shop.jsonl"}
	for i, format := range agenttest.Formats {
		if format.Lines && !format.Anonymous {
			paths = append(paths, format.Write(t, home, agenttest.Session{ID: format.ID(i), Dir: "/srv/shop", Script: script}))
		}
	}
	for _, path := range paths {
		command := exec.CommandContext(t.Context(), "archie", "asks", "--json", "--limit", "0", path)
		command.Env = bareEnv(home)
		printed, err := command.Output()
		agenttest.Check(t, err)
		var listed archie.Asks
		agenttest.Check(t, json.Unmarshal(printed, &listed))
		want, _ := json.Marshal(listed.Asks)

		transcript, err := os.ReadFile(path)
		agenttest.Check(t, err)
		asks, err := archie.ReadAsks(t.Context(), bytes.NewReader(transcript))
		agenttest.Check(t, err)
		if got, _ := json.Marshal(asks); len(asks) == 0 || !bytes.Equal(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", path, got, want)
		}
	}
}
