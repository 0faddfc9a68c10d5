package index

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/gofrs/flock"

	"archie/internal/paths"
	"archie/internal/rules"
	"archie/internal/transcript"
)

// decisions are what the person has forgotten and dismissed. No transcript can give them back, so they are
// kept beside the index, where damage to it cannot take them. A session goes by a hash, so that not even its id is left.
type decisions struct {
	Forgotten map[string]forgetting `json:"forgotten"`
	Excluded  []paths.Repo          `json:"excluded"`  // repositories whose sessions stay out
	Admitted  map[string]bool       `json:"admitted"`  // sessions that were let in by name, in spite of that
	Dismissed map[string]string     `json:"dismissed"` // the session of each ask that was closed by hand, by the ask's id
}

// forgetting is how much of a session stays out. The zero forgetting is all of it, for good.
type forgetting struct {
	Repo    string      `json:"repo,omitempty"`   // it stays out only while this is excluded
	Through rules.Place `json:"through,omitzero"` // what is said after this is kept
	Checked int64       `json:"checked,omitzero"` // the stamp of its transcripts, when they had nothing after that
}

// stampOf changes when any of some transcripts does.
func stampOf(places []transcript.Ref) (stamp int64) {
	for _, ref := range places {
		stamp += nanos(ref.Modified) + ref.Size + ref.Revision
	}
	return stamp
}

func (f forgetting) whole() bool { return f.Repo != "" || f.Through.Time.IsZero() }

func hashOf(key transcript.Key) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(key.Agent+"\x00"+key.ID)))
}

// DecisionsPath returns where the person's decisions are kept, or "".
func DecisionsPath(env paths.Env) string { return decisionsBeside(Path(env)) }

func decisionsBeside(index string) string {
	if index == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(index), "decisions.json")
}

// readDecisions returns decisions that can be used even with an error.
func readDecisions(index string) (*decisions, error) {
	d, path := &decisions{}, decisionsBeside(index)
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, d)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return d.filled(), nil
	}
	return d.filled(), fmt.Errorf("cannot read %s, which says what you have forgotten and dismissed: %w\n"+
		"Restore it from a backup, or delete it to let all of that back in", path, err)
}

// filled makes the maps that a file left out, or gave as null.
func (d *decisions) filled() *decisions {
	if d.Forgotten == nil {
		d.Forgotten = map[string]forgetting{}
	}
	if d.Admitted == nil {
		d.Admitted = map[string]bool{}
	}
	if d.Dismissed == nil {
		d.Dismissed = map[string]string{}
	}
	return d
}

// decide changes the decisions as they now stand in their file, whole or not at all.
func (x *Index) decide(change func(*decisions)) error {
	path := decisionsBeside(x.path)
	if path == "" {
		return errNoHome
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o600))
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), lock.Lock()); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }() // the process's end does the same
	d, err := readDecisions(x.path)
	if err != nil {
		return err
	}
	change(d)
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(file).Encode(d), file.Sync(), file.Close()); err != nil {
		return err
	}
	x.decisions = d
	return os.Rename(file.Name(), path)
}

// forgotten returns how much of a session stays out, if any does.
func (d *decisions) forgotten(ref transcript.Ref) (f forgetting, is bool) {
	if len(d.Forgotten) == 0 {
		return f, false
	}
	f, is = d.Forgotten[hashOf(ref.Key())]
	if !is && ref.Former != "" {
		f, is = d.Forgotten[hashOf(transcript.Key{Agent: ref.Agent, ID: ref.Former})]
	}
	return f, is
}

// removes reports whether a stored session should have been removed: the forget was killed, or the index is from a backup.
func (d *decisions) removes(s *Session) bool {
	f, forgotten := d.forgotten(s.Ref)
	nothingLeft := forgotten && (f.whole() || !s.Ended.After(f.Through.Time))
	return nothingLeft || d.excluding(s.Key(), s.Repo) != ""
}

// excluding returns the root of the excluded repository that keeps a session out, or "".
func (d *decisions) excluding(key transcript.Key, repo paths.Repo) string {
	at := slices.IndexFunc(d.Excluded, func(excluded paths.Repo) bool { return excluded.Has(repo) })
	if at < 0 || d.Admitted[hashOf(key)] {
		return ""
	}
	return d.Excluded[at].Root
}
