// Package watch loads a project again whenever its files change.
//
// A file system's events are only hints: a watch dies when its file is replaced, and some saves send no
// event at all. So content decides what changed, folders are watched afresh at every look, and a slow
// poll finds the rest. The package imports project, edits, model and fsnotify.
package watch

import (
	"context"
	"iter"
	"time"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// quiet is how long files must rest before they are loaded. It makes a burst of saves one.
	quiet = 40 * time.Millisecond
	// longQuiet replaces quiet once a file looks half written: loading it would drop what agents are running.
	longQuiet = 300 * time.Millisecond
	// glance is how often files are looked at while waiting for quiet.
	glance = 10 * time.Millisecond
	// maxDelay keeps a tool that never stops saving from holding back every load.
	maxDelay    = 2 * time.Second
	defaultPoll = 500 * time.Millisecond
	// A look that took time t is followed by a pause of restFactor × t, and the next poll is at least
	// pollFactor × t away, so that a large project or a busy folder does not take a whole core.
	restFactor, pollFactor = 3, 20
)

// Options tune a watch. The zero value suits a disk.
type Options struct {
	// Poll is the time between looks when no event comes.
	Poll time.Duration
	// NoEvents leaves only the poll.
	NoEvents bool
	// Choice is applied to each load.
	Choice edits.Choice
}

// Project gives the result of loading path, at once and then after each change, until ctx is done.
func Project(ctx context.Context, path string, opts Options) iter.Seq2[*model.Project, error] {
	if opts.Poll <= 0 {
		opts.Poll = defaultPoll
	}
	return func(yield func(*model.Project, error) bool) {
		w := watcher{path: path, dir: project.PresentDir(), poll: opts.Poll, hints: newHints(!opts.NoEvents)}
		w.choice = opts.Choice
		defer w.hints.close()
		w.last = w.load()
		for ctx.Err() == nil && yield(w.last.project, w.last.err) {
			w.last.project, w.last.err = nil, nil
			w.advance(ctx)
		}
	}
}

// reading is one load, with what it depended on.
type reading struct {
	project *model.Project
	err     error
	inputs  project.Inputs
	stamps  stamps
}

func (r reading) stale() bool { return r.inputs.Changed(project.Options{Dir: r.inputs.Dir}) }

type watcher struct {
	path string
	// dir is where path starts, even if the working folder is replaced or the program leaves it.
	dir    project.WorkingDir
	poll   time.Duration
	hints  *hints
	choice edits.Choice
	// last is the reading that was last delivered.
	last reading
}

func (w *watcher) load() reading {
	loaded, inputs, err := project.Load(w.path, project.Options{Dir: w.dir, Choice: w.choice})
	return reading{loaded, err, inputs, stampsOf(inputs)}
}

// advance returns once last is a different reading, or ctx is done.
func (w *watcher) advance(ctx context.Context) {
	for w.awaitChange(ctx) {
		w.hints.release()
		// A save may have ended where it began. The digest alone would miss a change in what patterns match.
		next, ok := w.loadWhenQuiet(ctx)
		if ok && (next.inputs.Digest != w.last.inputs.Digest || w.last.stale()) {
			w.last = next
			return
		}
	}
}

// awaitChange reports true when the files differ from the last reading, and false when ctx is done.
func (w *watcher) awaitChange(ctx context.Context) bool {
	for ctx.Err() == nil {
		start := time.Now()
		// Watching comes first, so that an edit is either seen now or sends an event.
		w.hints.follow(w.last.inputs)
		if w.last.stale() {
			return true
		}
		took := time.Since(start)
		sleep(ctx, min(restFactor*took, w.poll))
		select {
		case <-ctx.Done():
		case <-w.hints.wake:
		case <-time.After(max(w.poll, min(pollFactor*took, pollFactor*w.poll))):
		}
	}
	return false
}

// loadWhenQuiet waits for the save to end, and loads. It reports false when ctx is done.
func (w *watcher) loadWhenQuiet(ctx context.Context) (reading, bool) {
	deadline := time.Now().Add(maxDelay)
	rest := quiet
	for w.waitForQuiet(ctx, rest, deadline) {
		next := w.load()
		switch {
		case !time.Now().Before(deadline):
			return next, true
		case rest < longQuiet && next.stamps.shrankFrom(w.last.stamps):
			rest = longQuiet
		case !next.stale():
			return next, true
		}
	}
	return reading{}, false
}

// waitForQuiet waits until nothing has touched the files for rest, or until the deadline. It reports false
// when ctx is done.
func (w *watcher) waitForQuiet(ctx context.Context, rest time.Duration, deadline time.Time) bool {
	seen := stampsOf(w.last.inputs)
	saves := w.hints.saves.Load()
	since := time.Now()
	for time.Since(since) < rest && time.Now().Before(deadline) && sleep(ctx, glance) {
		now, count := stampsOf(w.last.inputs), w.hints.saves.Load()
		if count != saves || !now.equal(seen) {
			seen, saves = now, count
			since = time.Now()
		}
	}
	return ctx.Err() == nil
}

// sleep reports false if ctx cut it short.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
