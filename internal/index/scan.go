package index

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"archie/internal/agent"
	"archie/internal/digest"
	"archie/internal/sessions"
	"archie/internal/transcript"
)

// outcome is what came of reading one transcript.
type outcome struct {
	ref    transcript.Ref
	change *change
	err    error
}

// readAll reads transcripts on several cores while it writes them, until the
// context ends. It returns those that were not read.
func (x *Index) readAll(ctx context.Context, refs []transcript.Ref, b *batch) (missed map[name]bool, err error) {
	const mostReaders, readAhead, mostWarnings = 4, 32, 3 // each reader uses several cores itself
	if len(refs) > readAhead {
		// A scan holds little and discards much, so garbage would be collected every few
		// megabytes. Holding some unused memory spaces that out, and saves a fifth of the CPU time.
		defer runtime.KeepAlive(make([]byte, 24<<20))
	}
	reading, stop := context.WithCancel(ctx)
	defer stop()
	outcomes := make(chan outcome, readAhead)
	var taken atomic.Int64
	for range min(runtime.GOMAXPROCS(0), mostReaders, len(refs)) {
		go func() {
			for i := taken.Add(1) - 1; i < int64(len(refs)) && reading.Err() == nil; i = taken.Add(1) - 1 {
				select {
				case outcomes <- x.read(refs[i]):
				case <-reading.Done():
				}
			}
		}()
	}
	missed = make(map[name]bool, len(refs))
	for _, ref := range refs {
		missed[nameOf(ref)] = true
	}
	for x.Changes.Left = len(refs); x.Changes.Left > 0 && err == nil && ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case o := <-outcomes:
			x.Changes.Left--
			if o.err == nil {
				x.Changes.Read++
				delete(missed, nameOf(o.ref))
				err = b.add(ctx, o.change)
			} else if x.Changes.Failed++; x.Changes.Failed <= mostWarnings {
				x.warn(o.err.Error())
			}
			if x.Progress != nil {
				x.Progress(len(refs)-x.Changes.Left, len(refs))
			}
		}
	}
	if more := x.Changes.Failed - mostWarnings; more > 0 {
		x.warn(fmt.Sprintf("%d more could not be read", more))
	}
	return missed, err
}

func (x *Index) read(ref transcript.Ref) (o outcome) {
	o.ref = ref
	// A panic on this goroutine is out of the caller's reach, and one transcript must not stop every recall.
	defer func() {
		if cause := recover(); cause != nil {
			o.err = &sessions.ReadError{Path: ref.Path, Err: fmt.Errorf("internal error: %v", cause)}
		}
	}()
	session, err := x.Finder.Read(agent.Source{Ref: ref})
	if o.err = err; err == nil {
		record := digest.New(session, digest.Options{Method: x.Method, Home: x.Finder.Env.Home}).Record()
		record.Ref = ref // as it was before it was read, so that what was added meanwhile is noticed
		o.change = rewrite(record)
	}
	return o
}

// batch gathers changes into transactions that are large enough to be quick,
// and small enough that little is lost with one.
type batch struct {
	index   *Index
	changes []*change
	weight  int
}

func (b *batch) add(ctx context.Context, c *change) error {
	const full = 1 << 20
	b.changes = append(b.changes, c)
	if b.weight += c.weight(); b.weight < full {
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
	if x.file != nil && x.unwritable == nil {
		err := retry(ctx, x.patience(), func() error { return x.file.apply(context.WithoutCancel(ctx), changes) })
		if err == nil || x.MustWrite || corrupt(err) {
			return err
		}
		if !busy(err) {
			x.unwritable = err
		}
	}
	return x.remember(ctx, changes)
}
