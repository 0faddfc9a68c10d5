//go:build unix

package main

// These tests put real archie processes through what an index meets: each
// other, a kill, a full disk and a read-only one.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"archie"
	"archie/internal/agent/agenttest"
	"archie/internal/agent/claude/claudetest"
)

// machine is a home folder with numbered sessions, of asksEach questions each.
type machine struct {
	*testing.T
	home, data string
	sessions   int
}

const asksEach = 4

func newMachine(t *testing.T, sessions int) *machine {
	t.Parallel()
	m := &machine{T: t, home: t.TempDir(), data: t.TempDir()}
	m.add(sessions)
	return m
}

func (m *machine) transcript(n int) string {
	return filepath.Join(m.home, ".claude", "projects", "shop", fmt.Sprintf("s%d.jsonl", n))
}

func (m *machine) add(sessions int) {
	for range sessions {
		turn := fmt.Sprintf("user: Where is parcel%dx?\nsay: It is in the depot. %s\n", m.sessions, strings.Repeat("The van comes daily. ", 150))
		agenttest.WriteFile(m, m.transcript(m.sessions), string(claudetest.Transcript(fmt.Sprint("s", m.sessions), m.home, strings.Repeat(turn, asksEach))))
		m.sessions++
	}
}

// command runs a shell script, after the words of a wrapper if any.
func (m *machine) command(script string, wrapper ...string) *exec.Cmd {
	words := slices.Concat(wrapper, []string{"sh", "-c", script})
	command := exec.CommandContext(m.Context(), words[0], words[1:]...)
	command.Dir = m.home
	command.Env = bareEnv(m.home, "XDG_DATA_HOME="+m.data)
	return command
}

func (m *machine) run(script string, wrapper ...string) (stdout []byte, stderr string) {
	m.Helper()
	command, said := m.command(script, wrapper...), &bytes.Buffer{}
	command.Stderr = said
	stdout, err := command.Output()
	if err != nil {
		m.Errorf("%s: %v\n%s", script, err, said)
	}
	return stdout, said.String()
}

// expectFound runs a script that ends in a recall of a session's parcel, and returns its stderr.
func (m *machine) expectFound(session int, before string, wrapper ...string) string {
	m.Helper()
	stdout, stderr := m.run(fmt.Sprintf("%s\narchie recall --json parcel%dx", before, session), wrapper...)
	var r archie.Recall
	if err := json.Unmarshal(stdout, &r); err != nil || len(r.Matches) != asksEach || r.SessionsSearched != m.sessions {
		m.Errorf("parcel %d: %d matches in %d of %d sessions, %v\n%s", session, len(r.Matches), r.SessionsSearched, m.sessions, err, stderr)
	}
	return stderr
}

// expectWhole scans, checks that every ask is there once, and returns how many transcripts that took.
func (m *machine) expectWhole() (read int) {
	m.Helper()
	stdout, stderr := m.run("archie scan --json")
	var r archie.Scan
	if err := json.Unmarshal(stdout, &r); err != nil || stderr != "" || r.Index.Sessions != m.sessions || r.Index.Asks != asksEach*m.sessions {
		m.Errorf("of %d sessions the index is %+v, %v\n%s", m.sessions, r.Index, err, stderr)
	}
	return r.Read
}

// ownMounts is a wrapper under which a script may mount what only it sees.
func (m *machine) ownMounts() []string {
	wrapper := []string{"unshare", "--map-root-user", "--mount"}
	if err := m.command("mount -t tmpfs none $XDG_DATA_HOME", wrapper...).Run(); err != nil {
		m.Skip("this system lets no process have mounts of its own: ", err)
	}
	return wrapper
}

// withHistory leaves session 0 in the index alone, and adds sessions that are not in it.
func (m *machine) withHistory(sessions int) {
	m.expectWhole()
	agenttest.Check(m, os.Remove(m.transcript(0)))
	m.add(sessions)
}

func TestManyAtOnce(t *testing.T) {
	m := newMachine(t, 100)
	var all sync.WaitGroup
	for i := range 6 {
		all.Go(func() {
			if stderr := m.expectFound(i, ""); stderr != "" {
				t.Error(stderr)
			}
		})
		all.Go(func() { m.run([]string{"archie scan", "archie forget --gone --yes"}[i%2]) })
	}
	all.Wait()
	m.expectWhole()
}

func TestKillInMidScan(t *testing.T) {
	m, added := newMachine(t, 1), 600
	m.withHistory(added)
	for !m.killScan() { // it was too quick, so it gets more to do
		added *= 2
		m.add(added)
	}
	if m.expectWhole() == added {
		t.Error("nothing that the killed scan read was kept")
	}
	m.expectFound(0, "")
	m.expectFound(added, "")
}

// killScan starts a scan and kills it once it has written its first batches. It reports whether it was still running then.
func (m *machine) killScan() bool {
	const firstBatches = 2 << 20
	scan, ended := m.command("exec archie scan"), make(chan error, 1)
	agenttest.Check(m, scan.Start())
	go func() { ended <- scan.Wait() }()
	for len(ended) == 0 {
		if log, err := os.Stat(filepath.Join(m.data, "archie", "index.db-wal")); err == nil && log.Size() > firstBatches {
			_ = scan.Process.Kill() // it may just have ended
		}
		time.Sleep(time.Millisecond)
	}
	return <-ended != nil
}

func TestFullDisk(t *testing.T) {
	for name, limit := range map[string]string{
		"a limit on files":   "ulimit -f 600",
		"filled by the scan": "cp -R $XDG_DATA_HOME/archie . && mount -t tmpfs -o size=600k none $XDG_DATA_HOME && cp -R archie $XDG_DATA_HOME",
		"full from the start": "cp -R $XDG_DATA_HOME/archie . && mount -t tmpfs -o size=600k none $XDG_DATA_HOME && cp -R archie $XDG_DATA_HOME; " +
			"cat /dev/zero > $XDG_DATA_HOME/filler",
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, 1)
			m.withHistory(100)
			var wrapper []string
			free := "true"
			if strings.Contains(limit, "mount") {
				wrapper, free = m.ownMounts(), "mv $XDG_DATA_HOME/archie after && umount $XDG_DATA_HOME && cp after/* $XDG_DATA_HOME/archie"
			}
			stderr := m.expectFound(100, "trap '"+free+"' EXIT\n"+limit+"\narchie scan && exit 1", wrapper...)
			if !strings.Contains(stderr, "cannot use the index") || !strings.Contains(stderr, "answering from the transcripts") {
				t.Errorf("the person was told: %s", stderr)
			}
			m.expectWhole()
			m.expectFound(0, "")
		})
	}
}

func TestReadOnlyPlace(t *testing.T) {
	const readOnly = "mount --bind -o ro $XDG_DATA_HOME $XDG_DATA_HOME"
	m := newMachine(t, 1)
	wrapper := m.ownMounts()
	expectSaid := func(stderr string) {
		t.Helper()
		if !strings.Contains(stderr, "answering from the transcripts") {
			t.Errorf("the person was told: %s", stderr)
		}
	}
	expectSaid(m.expectFound(0, readOnly, wrapper...))
	m.withHistory(3)
	expectSaid(m.expectFound(0, readOnly, wrapper...))
	expectSaid(m.expectFound(3, readOnly, wrapper...))
	m.run(readOnly+" && archie session show s0 --seq 2 && ! archie scan && ! archie forget --gone --yes", wrapper...)
	m.expectWhole()
}
