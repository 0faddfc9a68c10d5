package claude

// Each running client keeps a note of itself, <config>/sessions/<pid>.json. It is an internal file:
//
//	{"pid","sessionId","procStart","pidDomain","status":"busy"|"waiting"|"shell"|"idle","waitingFor"}
//
// It goes when the client exits. After a kill it stays as it was, and another process can get its pid.

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"archie/internal/agent"
	"archie/internal/agent/disk"
	"archie/internal/jsonl"
	"archie/internal/paths"
	"archie/internal/transcript"
)

func notesFolder(env paths.Env) string { return filepath.Join(configFolder(env), "sessions") }

func noteOf(pid int, env paths.Env) jsonl.Object {
	return disk.Object(filepath.Join(notesFolder(env), strconv.Itoa(pid)+".json"))
}

// Activities implements agent.Observable. Where two clients have a session open, the one that needs the person counts.
func (Agent) Activities(env paths.Env) func(transcript.Ref) agent.Activity {
	byID := sync.OnceValue(func() map[string]agent.Activity {
		activities := map[string]agent.Activity{}
		for _, entry := range disk.Entries(notesFolder(env)) {
			if pid, err := strconv.Atoi(strings.TrimSuffix(entry.Name(), ".json")); err == nil {
				note := noteOf(pid, env)
				id := note.Get("sessionId").String()
				activities[id] = max(activities[id], activityIn(note, pid))
			}
		}
		return activities
	})
	return func(session transcript.Ref) agent.Activity { return byID()[session.ID] }
}

func activityIn(note jsonl.Object, pid int) agent.Activity {
	status, reason := note.Get("status").String(), note.Get("waitingFor").String()
	switch {
	case isFromElsewhere(note):
		return agent.Unknown
	case !agent.Runs(pid), !isSameProcess(note, pid):
		return agent.Gone
	case status == "waiting" && (reason == "input needed" || reason == "dialog open"):
		return agent.NeedsInput
	case status == "waiting":
		return agent.NeedsApproval
	case status == "busy":
		return agent.Working
	case status == "idle", status == "shell":
		return agent.Idle
	}
	return agent.Open
}

// isFromElsewhere reports whether a note's pid is of another Linux namespace than ours, as across the wall of a container.
func isFromElsewhere(note jsonl.Object) bool {
	domain := note.Get("pidDomain").String()
	ours, err := os.Readlink("/proc/self/ns/pid")
	return strings.HasPrefix(domain, "linux:") && (err != nil || !strings.HasSuffix(domain, ours))
}

// isSameProcess compares a note's procStart with when the process began. Only Linux tells that in a file.
func isSameProcess(note jsonl.Object, pid int) bool {
	const state, started = 0, 19 // among the fields that follow the program's name
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= started {
		return true
	}
	noted := note.Get("procStart")
	return fields[state] != "Z" && (!noted.IsString() || noted.Is(fields[started]))
}
