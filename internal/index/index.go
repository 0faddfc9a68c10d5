// Package index stores the record of every session in one SQLite file, keeps the
// records fresh, and searches them. It only gains: nothing but Forget takes text out.
//
//	load.go       the one loader: a session's record, from its transcripts and what is stored
//	refresh.go    loads each session that has changed, and store.go writes the rows that differ
//	asks.go       lists asks across sessions, and search.go ranks turns
//	decisions.go  what the person forgot and dismissed, in a file of its own
//
// A query first brings the file up to date, and hardly waits for that. Where it cannot write,
// because another archie is writing or the disk is full or read-only, it goes on with a copy in memory.
package index

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"archie/internal/rules"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Need is how much a use of the index needs its file.
type Need uint8

// The needs.
const (
	Look  Need = iota // it makes no file, and does without one that it cannot use
	Query             // it makes the file, and does with memory where it cannot write
	Write             // it waits for other writers, and fails where it cannot write
)

// Index is the records of every session.
type Index struct {
	// Progress, where set, is told how many of the sessions that need reading have been read.
	Progress func(done, total int)

	finder *sessions.Finder
	need   Need
	method rules.Method
	path   string

	db       *sql.DB     // nil where a Look finds nothing to use
	file     fs.FileInfo // as it was when it was opened
	inMemory bool
	unusable error // why the file is not written to, or not even read

	decisions *decisions
	sessions  []*Session // nil until they are needed
	warnings  []string
}

// Use opens the index for the time that use takes, and returns what the person should know of
// that. If the file proves corrupt, it is salvaged and use runs again on the new one.
func Use(finder *sessions.Finder, need Need, use func(*Index) error) (warnings []string, err error) {
	fresh := func() *Index {
		return &Index{finder: finder, need: need, method: rules.Default, path: Path(finder.Env)}
	}
	x := fresh()
	err = x.run(use)
	if corrupt(err) {
		damaged := x
		x = fresh()
		// A file that cannot be written is read without locks, so it can look corrupt while another archie writes to it.
		x.unusable = damaged.unusable
		if x.unusable == nil {
			x.unusable = x.salvage(damaged.file)
		}
		err = x.run(use)
	}
	if isDatabaseError(err) {
		err = x.failure(err)
	}
	return x.warnings, err
}

func (x *Index) run(use func(*Index) error) error {
	defer x.close()
	var err error
	x.decisions, err = readDecisions(x.path)
	if err != nil && x.need != Look {
		return err
	}
	if err != nil {
		x.warn(err.Error())
	}
	if err := x.open(); err != nil {
		return err
	}
	return use(x)
}

func (x *Index) open() error {
	if _, missing := os.Stat(x.path); missing != nil && x.need == Look {
		return nil
	}
	salvageFailed := x.unusable != nil
	if !salvageFailed {
		x.unusable = x.openFile()
	}
	_, newer := errors.AsType[*NewerError](x.unusable)
	switch err := x.unusable; {
	case err == nil:
		return nil
	case corrupt(err) && !salvageFailed:
		x.unusable = nil
		return err
	case newer && x.need == Look:
		return nil
	case newer:
		return err
	case x.need == Write:
		return x.failure(err)
	case !salvageFailed && x.connect(x.path, readOnly(x.path)) == nil:
		return nil
	}
	return x.moveToMemory(!salvageFailed) // as a rule its format is older, and only a copy can be brought up to date
}

// close ends the use of a database. Everything is committed or abandoned by then, so nothing can be lost.
func (x *Index) close() {
	if x.db != nil {
		_ = x.db.Close()
	}
	x.db, x.sessions = nil, nil
}

// patience is how long a write waits for another. Even a reader can be locked out
// briefly: while the file is made, and while its last user closes it.
func (x *Index) patience() time.Duration {
	if x.need == Write {
		return time.Minute
	}
	return 250 * time.Millisecond
}

// failure names the file in an error that is the file's.
func (x *Index) failure(err error) error {
	return fmt.Errorf("cannot use %s: %s", x.name(), err.Error())
}

func (x *Index) name() string {
	if x.path == "" {
		return "the index"
	}
	return "the index at " + x.path
}

func (x *Index) warn(message string) {
	if !slices.Contains(x.warnings, message) {
		x.warnings = append(x.warnings, message)
	}
}

// Unusable returns why a Look sees nothing in a file that is there, or nil.
func (x *Index) Unusable() error {
	if x.db != nil {
		return nil
	}
	return x.unusable
}

// UseMethod has the index go by other rules than the default. The file holds one method's
// results, so everything is read again into memory, and what no transcript holds is left out.
func (x *Index) UseMethod(method rules.Method) error {
	if method == x.method {
		return nil
	}
	x.method = method
	return x.moveToMemory(true)
}

// stored returns every row of the table of sessions.
func (x *Index) stored() (_ []*Session, err error) {
	if x.sessions == nil && x.db != nil {
		row := &Session{}
		err = row.briefColumns().each(x.db, func() { x.sessions = append(x.sessions, new(*row)) }, `sessions ORDER BY key`)
	}
	return x.sessions, err
}

// Sessions returns the sessions that queries see: no subagent's, and only those of the chosen agent.
func (x *Index) Sessions() ([]*Session, error) {
	stored, err := x.stored()
	return slices.DeleteFunc(slices.Clone(stored), func(s *Session) bool {
		ofAnotherMethod := s.Gone && x.method != rules.Default
		return s.Subagent || !x.finder.Chosen(s.Agent) || ofAnotherMethod
	}), err
}

// IDs returns the id and alias of every session that Sessions has read, whichever agent is chosen.
func (x *Index) IDs() (ids []string) {
	for _, s := range x.sessions {
		ids = append(ids, s.ID)
		if s.Alias != "" {
			ids = append(ids, s.Alias)
		}
	}
	return ids
}

// Find returns the session that an id or a prefix means, or nil.
func (x *Index) Find(prefix string) (*Session, error) {
	all, err := x.Sessions()
	slices.SortStableFunc(all, func(a, b *Session) int { return b.Modified.Compare(a.Modified) })
	refs := make([]transcript.Ref, len(all))
	for i, s := range all {
		refs[i] = s.Ref
	}
	switch matches := sessions.Match(refs, prefix); len(matches) {
	case 0:
		return nil, cmp.Or(err, x.Unusable())
	case 1:
		return all[slices.Index(refs, matches[0])], nil
	default:
		return nil, &sessions.AmbiguousError{Name: prefix, Candidates: matches}
	}
}

// Stats describe the index.
type Stats struct {
	Path                                      string
	Bytes                                     int64
	Format                                    int
	Sessions, Gone, Forgotten, Asks, Messages int
	Excluded                                  []string // the roots of repositories
}

// Stats counts what is in the index. Its Format is 0 where there is no file.
func (x *Index) Stats() (Stats, error) {
	stats := Stats{Path: x.path, Forgotten: len(x.decisions.Forgotten)}
	for _, repo := range x.decisions.Excluded {
		stats.Excluded = append(stats.Excluded, repo.Root)
	}
	if x.db == nil {
		return stats, x.unusable
	}
	const query = `SELECT count(*), count(*) FILTER (WHERE gone OR partly_gone), coalesce(sum(spoken), 0), (SELECT count(*) FROM asks),
		(SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) FROM sessions WHERE NOT subagent`
	stats.Format = format
	err := x.db.QueryRow(query).Scan(&stats.Sessions, &stats.Gone, &stats.Messages, &stats.Asks, &stats.Bytes)
	return stats, err
}
