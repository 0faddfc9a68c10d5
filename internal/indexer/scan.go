package indexer

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"archie/internal/agent"
	"archie/internal/digest"
	"archie/internal/parallel"
	"archie/internal/sessions"
	"archie/internal/store"
	"archie/internal/transcript"
)

// outcome is what came of reading one transcript.
type outcome struct {
	ref    transcript.Ref
	change *store.Change
	err    error
}

// readAll reads transcripts on several cores while it writes them, until the
// context ends. It returns those that were not read, each with its error if it failed.
func (x *Index) readAll(ctx context.Context, refs []transcript.Ref, b *batch) (missed map[store.Name]error, err error) {
	const readAhead = 32
	if len(refs) > readAhead {
		// A scan holds little and discards much, so garbage would be collected every few
		// megabytes. Holding some unused memory spaces that out, and saves a fifth of the CPU time.
		defer runtime.KeepAlive(make([]byte, 24<<20))
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	stored := map[store.Name]bool{}
	for _, session := range x.stored() {
		stored[store.NameOf(session.Ref)] = !session.Outdated()
	}
	outcomes := make(chan outcome, readAhead)
	go parallel.Each(len(refs), func(i int) {
		if reading.Err() != nil {
			return
		}
		o := x.read(refs[i])
		if o.err == nil && !stored[store.NameOf(o.ref)] {
			o.change.Prepare()
		}
		select {
		case outcomes <- o:
		case <-reading.Done():
		}
	})
	missed = make(map[store.Name]error, len(refs))
	for _, ref := range refs {
		missed[store.NameOf(ref)] = nil
	}
	for x.Changes.Left = len(refs); x.Changes.Left > 0 && err == nil && ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case o := <-outcomes:
			x.Changes.Left--
			if o.err == nil {
				x.Changes.Read++
				delete(missed, store.NameOf(o.ref))
				err = b.add(ctx, o.change)
			} else {
				x.Changes.Failed++
				missed[store.NameOf(o.ref)] = o.err
			}
			if x.Progress != nil {
				x.Progress(len(refs)-x.Changes.Left, len(refs))
			}
		}
	}
	x.warnOf(context.WithoutCancel(ctx), refs, missed)
	return missed, err
}

// warnOf names the transcripts that could not be read. A query does so only the first time, and a scan always.
func (x *Index) warnOf(ctx context.Context, refs []transcript.Ref, missed map[store.Name]error) {
	const mostNamed = 3
	failed := 0
	for _, ref := range refs {
		err := missed[store.NameOf(ref)]
		if err == nil || x.file.DB != nil && !x.file.FirstFailure(ctx, store.NameOf(ref)) && !x.MustWrite {
			continue
		}
		failed++
		if failed <= mostNamed {
			x.warn(err.Error())
		}
	}
	if failed > mostNamed {
		x.warn(fmt.Sprintf("%d more could not be read", failed-mostNamed))
	}
}

func (x *Index) read(ref transcript.Ref) (o outcome) {
	o.ref = ref
	// A panic on this goroutine is out of the caller's reach, and one transcript must not stop every recall.
	defer func() {
		if cause := recover(); cause != nil {
			o.err = &sessions.ReadError{Path: ref.Path, Err: fmt.Errorf("internal error: %v", cause)}
		}
	}()
	if x.has(ref) {
		o.change = store.Rewrite(x.Have, x.Finder.Env.Home)
		return o
	}
	session, err := x.Finder.Read(agent.Source{Ref: ref})
	o.err = err
	if err == nil {
		record := digest.New(session, digest.Options{Method: x.Method, Home: x.Finder.Env.Home}).Record()
		record.Ref = ref // as it was before it was read, so that what was added meanwhile is noticed
		o.change = store.Rewrite(record, x.Finder.Env.Home)
	}
	return o
}

// batch gathers changes into transactions that are large enough to be quick,
// and small enough that little is lost with one.
type batch struct {
	index   *Index
	changes []*store.Change
	weight  int
}

func (b *batch) add(ctx context.Context, c *store.Change) error {
	const full = 1 << 20
	b.changes = append(b.changes, c)
	b.weight += c.Weight()
	if b.weight < full {
		return nil
	}
	return b.flush(ctx)
}

// flush writes to the file, or else to memory. Another's lock may be gone by
// the next time, but any other failure is taken to last.
func (b *batch) flush(ctx context.Context) error {
	x, changes := b.index, b.changes
	b.changes, b.weight = nil, 0
	if len(changes) == 0 {
		return nil
	}
	if x.file.DB != nil && x.file.Unwritable == nil {
		err := x.file.Apply(ctx, changes...)
		if err == nil || x.MustWrite || store.Corrupt(err) {
			return err
		}
		if !store.Busy(err) {
			x.file.Unwritable = err
		}
	}
	if x.file.DB != nil {
		changes = slices.DeleteFunc(changes, func(c *store.Change) bool { return x.file.Excluding(c.Dir) != "" })
	}
	return x.remember(ctx, changes...)
}

// remember puts changes in memory.
func (x *Index) remember(ctx context.Context, changes ...*store.Change) (err error) {
	if x.memory == nil {
		x.memory, err = store.InMemory(context.WithoutCancel(ctx))
	}
	if err != nil {
		return err
	}
	return x.memory.Apply(ctx, changes...)
}
