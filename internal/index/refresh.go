package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"archie/internal/parallel"
	"archie/internal/paths"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// Changes counts what a refresh did.
type Changes struct {
	Read   int // transcripts that were new, changed or outdated
	Failed int // those that could not be read
	Left   int // those that there was no time for
}

// job is a session that needs storing again.
type job struct {
	found sessions.Found // its Path is "" where no transcript is listed
	row   *Session       // nil where it is new
}

// places returns the transcripts that are listed for the job's session.
func (j job) places() []transcript.Ref {
	if j.found.Path == "" {
		return nil
	}
	return append([]transcript.Ref{j.found.Ref}, j.found.Copies...)
}

// Refresh brings the index up to date with every transcript. If the context ends first, what was read by then is kept.
func (x *Index) Refresh(ctx context.Context) (changes Changes, err error) {
	var (
		listed []transcript.Ref
		copies sessions.Copies
		lister sync.WaitGroup
	)
	lister.Go(func() { listed, copies = x.finder.AllWithCopies() })
	_, err = x.stored()
	lister.Wait()
	if err != nil {
		return changes, err
	}
	err = x.orInMemory(func() error {
		if err := x.removeForgotten(); err != nil {
			return err
		}
		jobs, err := x.stale(listed, copies)
		if err == nil {
			changes, err = x.storeAll(ctx, jobs)
		}
		return err
	})
	if changes.Left > 0 {
		x.warn(fmt.Sprintf("time ran out with %d of %d sessions unread; `archie scan` reads the rest", changes.Left, changes.Read+changes.Failed+changes.Left))
	}
	_, hurried := ctx.Deadline()
	writable := !x.inMemory && x.unusable == nil
	if err != nil || hurried || !writable {
		return changes, err
	}
	// What follows rewrites much of the file, and a query can do without it, so only corruption is reported.
	err = x.scrub(0)
	if err == nil && changes.Read > max(readAhead, len(listed)/2) {
		err = x.mergeSegments()
	}
	if corrupt(err) {
		return changes, err
	}
	return changes, nil
}

// Store brings one session up to date, and returns it, or nil where it is kept out or cannot be read.
func (x *Index) Store(ctx context.Context, found sessions.Found) (*Session, error) {
	return x.storeOne(ctx, found.Ref, found)
}

// Update is Store for a session that no listing has.
func (x *Index) Update(ctx context.Context, s *Session) (*Session, error) {
	return x.storeOne(ctx, s.Ref, sessions.Found{})
}

func (x *Index) storeOne(ctx context.Context, ref transcript.Ref, found sessions.Found) (*Session, error) {
	err := x.orInMemory(func() error {
		row, err := x.Holding(ref)
		if j := (job{found, row}); err == nil && x.due(j, x.finder.Locator()) {
			_, err = x.storeAll(ctx, []job{j})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return x.Holding(ref)
}

// Keeps reports whether the index holds all of a session, and so can be brought up to date with it.
func (x *Index) Keeps(s *Session) bool {
	_, forgotten := x.decisions.forgotten(s.Ref)
	return !forgotten
}

// Borrow makes a session part of this use of the index, and does not store it. Unless the others are wanted too, it is the only one.
func (x *Index) Borrow(l *Loaded, withOthers bool) error {
	if err := x.moveToMemory(withOthers); err != nil {
		return err
	}
	row, err := x.Holding(l.Ref)
	c := x.changeOf(&Loaded{Record: l.Masked(), Repo: l.Repo})
	x.sessions = nil
	return cmp.Or(err, x.write(func(w *writer) {
		if row != nil {
			w.remove(row.key)
		}
		w.apply(c)
	}))
}

// orInMemory runs work that writes. Where the file fails it, it runs again on a copy in memory.
func (x *Index) orInMemory(work func() error) error {
	err := work()
	if isDatabaseError(err) && !corrupt(err) && x.need != Write && !x.inMemory {
		x.unusable = cmp.Or(x.unusable, err)
		err = x.moveToMemory(true)
		if err == nil {
			err = work()
		}
	}
	if x.inMemory && x.unusable != nil && !busy(x.unusable) {
		x.warn(fmt.Sprintf("cannot write %s (%v); answering from the transcripts", x.name(), x.unusable))
	}
	return err
}

// Unkept returns the transcripts that a refresh would add to the index, or add to.
func (x *Index) Unkept() (refs []transcript.Ref, err error) {
	jobs, err := x.stale(x.finder.AllWithCopies())
	for _, j := range jobs {
		newer := j.row == nil || j.found.Modified.After(j.row.Modified)
		if j.found.Path != "" && newer && x.excludedBy(j) == "" {
			refs = append(refs, j.found.Ref)
		}
	}
	return refs, err
}

// due reports whether a session's rows are not what loading it would give, or it is new and may have something that is not forgotten.
func (x *Index) due(j job, locator *sessions.Locator) bool {
	if j.row != nil {
		return !x.current(j.row, j.places(), locator)
	}
	f, forgotten := x.decisions.forgotten(j.found.Ref)
	keptOut := forgotten && (f.whole() || stampOf(j.places()) == f.Checked)
	return j.found.Path != "" && !keptOut
}

// stale returns the sessions that are due. Not being listed says little, since this run
// may search other folders than the last, so each such session is looked for.
func (x *Index) stale(listed []transcript.Ref, copies sessions.Copies) (jobs []job, err error) {
	stored, err := x.stored()
	unlisted := make(map[transcript.Key]*Session, len(stored))
	for _, row := range stored {
		unlisted[row.Key()] = row
	}
	locator := x.finder.Locator()
	for _, ref := range listed {
		row := unlisted[ref.Key()]
		delete(unlisted, ref.Key())
		delete(unlisted, transcript.Key{Agent: ref.Agent, ID: ref.Former})
		if j := (job{copies.Found(ref), row}); x.due(j, locator) {
			jobs = append(jobs, j)
		}
	}
	for _, row := range stored {
		if unlisted[row.Key()] == row && x.finder.Chosen(row.Agent) && x.due(job{row: row}, locator) {
			jobs = append(jobs, job{row: row})
		}
	}
	return jobs, err
}

// current reports whether a session was stored by this archie from the transcripts that there are now, as they now stand.
func (x *Index) current(row *Session, listed []transcript.Ref, locator *sessions.Locator) bool {
	present, then := 0, row.places()
	for _, was := range then {
		now, state := was, sessions.Present
		if at := slices.IndexFunc(listed, func(ref transcript.Ref) bool { return ref.Path == was.Path }); at >= 0 {
			now = listed[at]
		} else {
			now, state = locator.Locate(was)
		}
		changed := now.Size != was.Size || now.Revision != was.Revision || nanos(now.Modified) != nanos(was.Modified)
		switch {
		case state == sessions.Gone && !row.Gone, state == sessions.Present && changed:
			return false
		case state == sessions.Present:
			present++
		}
	}
	for i, ref := range listed {
		needless := ref.Fallback && !listed[0].Fallback
		isIt := func(was transcript.Ref) bool { return was.Path == ref.Path || i > 0 && sameFile(was.Path, ref.Path) }
		if !needless && !slices.ContainsFunc(then, isIt) {
			return false
		}
	}
	stillUnreadable := present == 0 || row.Gone
	return row.fingerprint == x.madeBy() || stillUnreadable && row.fingerprint == x.madeBy()+unread
}

// outcome is what came of one job.
type outcome struct {
	job
	change     *change    // nil where there is nothing to write
	keptOut    forgetting // where set, why the session is not stored
	unreadable error
	err        error
}

func (o outcome) hadATranscript() bool {
	return o.found.Path != "" || o.change != nil && !o.change.now.Gone
}

// readAhead is how many loaded sessions may wait to be written.
const readAhead = 32

// storeAll loads sessions on several cores while it writes them, until the context ends. It gathers them into
// transactions that are large enough to be quick, and small enough that little is lost with one.
func (x *Index) storeAll(ctx context.Context, jobs []job) (changes Changes, err error) {
	const batchWeight = 1 << 20
	if len(jobs) == 0 {
		return changes, nil
	}
	if len(jobs) > readAhead {
		// A scan holds little and discards much, and holding some unused memory spaces out the collections. A first
		// scan of 576 sessions (330 MB) takes 7.7 s of CPU time with it and 8.5 s without, as medians of five runs.
		defer runtime.KeepAlive(make([]byte, 24<<20))
		defer x.widen(1 + parallel.Workers())() // or each loader would wait while a batch is written
	}
	loading, stop := context.WithCancel(ctx)
	defer stop()
	outcomes := make(chan outcome, readAhead)
	loader := *x // a copy, since loading may go on after x has moved to memory
	go parallel.Each(len(jobs), func(i int) {
		if loading.Err() == nil {
			select {
			case outcomes <- loader.prepare(jobs[i]):
			case <-loading.Done():
			}
		}
	})
	var (
		batch, failed []outcome
		weight        int
	)
	for changes.Left = len(jobs); changes.Left > 0 && err == nil && ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case o := <-outcomes:
			changes.Left--
			err = o.err
			batch = append(batch, o)
			if o.unreadable != nil {
				failed = append(failed, o)
			} else if o.hadATranscript() {
				changes.Read++
			}
			if o.change != nil {
				weight += o.change.weight()
			}
			if weight >= batchWeight && err == nil {
				err = x.flush(batch)
				batch, weight = nil, 0
			}
			if x.Progress != nil {
				x.Progress(len(jobs)-changes.Left, len(jobs))
			}
		}
	}
	if err == nil {
		err = x.flush(batch)
	}
	if err == nil {
		x.warnOf(failed)
	}
	changes.Failed = len(failed)
	x.sessions = nil
	return changes, err
}

// prepare loads one session, and makes its change ready.
func (x *Index) prepare(j job) (o outcome) {
	o.job = j
	// A panic on this goroutine is out of the caller's reach, and one transcript must not stop every recall.
	defer func() {
		if cause := recover(); cause != nil {
			o.unreadable = &sessions.ReadError{Path: j.found.Path, Err: fmt.Errorf("internal error: %v", cause)}
		}
	}()
	o.keptOut.Repo = x.excludedBy(j)
	if o.keptOut.Repo != "" {
		return o
	}
	var l *Loaded
	if j.found.Path != "" {
		l, o.err = x.Load(j.found, x.method, false)
	} else {
		l, o.err = x.LoadStored(j.row, x.method, false)
	}
	if _, unreadable := errors.AsType[*sessions.ReadError](o.err); unreadable {
		o.unreadable, o.err = o.err, nil
		if j.row == nil || j.row.fingerprint == x.madeBy() || j.row.fingerprint == x.madeBy()+unread {
			return o
		}
		l, o.err = x.LoadStored(j.row, x.method, false) // to be masked by today's rules all the same
	}
	if _, removed := errors.AsType[*sessions.NotFoundError](o.err); removed { // by another archie
		o.err = nil
		return o
	}
	if o.err != nil {
		return o
	}
	if o.unreadable != nil {
		l.Gone = j.row.Gone
	}
	l.Record = x.decisions.kept(l.Record)
	if f, forgotten := x.decisions.forgotten(l.Ref); forgotten && len(l.Said) == 0 && l.row == nil {
		o.keptOut = forgetting{Through: f.Through, Checked: stampOf(j.places())}
		return o
	}
	o.keptOut.Repo = x.decisions.excluding(l.Key(), l.Repo)
	if o.keptOut.Repo == "" {
		o.change = x.changeOf(l)
	}
	return o
}

// excludedBy looks at the start of a new transcript, and returns the root of the excluded repository that it is in, or "".
func (x *Index) excludedBy(j job) string {
	if j.row != nil || len(x.decisions.Excluded) == 0 {
		return ""
	}
	header, _ := x.finder.Agent(j.found.Agent).Peek(j.found.Source) // reading it will meet the same error
	return x.decisions.excluding(j.found.Key(), x.finder.Env.RepoOf(header.Dir))
}

// flush writes some outcomes in one transaction.
func (x *Index) flush(batch []outcome) error {
	keptOut := map[string]forgetting{}
	for _, o := range batch {
		if o.keptOut != (forgetting{}) {
			keptOut[hashOf(o.found.Key())] = o.keptOut
		}
	}
	if len(keptOut) > 0 && !x.inMemory {
		_ = x.decide(func(d *decisions) { d.keepOut(keptOut) }) // without the note, they are looked at again
	}
	batch = slices.DeleteFunc(batch, func(o outcome) bool { return o.change == nil })
	if len(batch) == 0 {
		return nil
	}
	return x.write(func(w *writer) {
		now, _ := readDecisions(x.path) // a session may have been forgotten while it was being read
		var wanted []*change
		for _, o := range batch {
			row := &o.change.row
			before, _ := x.decisions.forgotten(row.Ref)
			f, forgotten := now.forgotten(row.Ref)
			forgottenMeanwhile := forgotten && (f.whole() || !f.Through.Time.Equal(before.Through.Time))
			if !forgottenMeanwhile && now.excluding(row.Key(), row.Repo) == "" {
				wanted = append(wanted, o.change)
			}
		}
		w.apply(wanted...)
	})
}

// keepOut notes why some sessions were not stored, unless the person has decided otherwise meanwhile.
// One of an excluded repository then stays out even once its worktree is gone.
func (d *decisions) keepOut(reasons map[string]forgetting) {
	for _, hash := range slices.Sorted(maps.Keys(reasons)) {
		f, forgotten := d.Forgotten[hash]
		switch reason := reasons[hash]; {
		case forgotten && f.whole():
		case reason.Repo != "" && slices.ContainsFunc(d.Excluded, func(repo paths.Repo) bool { return repo.Root == reason.Repo }):
			f.Repo = reason.Repo
			d.Forgotten[hash] = f
		case forgotten:
			f.Checked = reason.Checked
			d.Forgotten[hash] = f
		}
	}
}

// warnOf names the transcripts that could not be read. A query does so only the first time, and a scan always.
func (x *Index) warnOf(failed []outcome) {
	const mostNamed = 3
	slices.SortFunc(failed, func(a, b outcome) int { return cmp.Compare(a.found.Path, b.found.Path) })
	failed = slices.DeleteFunc(slices.Clone(failed), func(o outcome) bool { return !x.firstFailure(o.found.Key()) && x.need != Write })
	for _, o := range failed[:min(len(failed), mostNamed)] {
		x.warn(o.unreadable.Error())
	}
	if len(failed) > mostNamed {
		x.warn(fmt.Sprintf("%d more could not be read", len(failed)-mostNamed))
	}
}

// firstFailure notes that a session is unreadable, and reports whether that is news. Where it cannot be noted, it always is.
func (x *Index) firstFailure(key transcript.Key) bool {
	if x.Unreadable(key) {
		return false
	}
	_ = x.write(func(w *writer) { w.exec(`INSERT OR IGNORE INTO unreadable VALUES (?)`, hashOf(key)) })
	return true
}

// Unreadable reports whether a session has been warned of as unreadable.
func (x *Index) Unreadable(key transcript.Key) (noted bool) {
	return x.db != nil && x.db.QueryRow(`SELECT count(*) FROM unreadable WHERE session = ?`, hashOf(key)).Scan(&noted) == nil && noted
}
