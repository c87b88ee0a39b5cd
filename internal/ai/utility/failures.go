package utility

import (
	"iter"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// Failure is a candidate that is vetoed for Span nanoseconds after it failed At.
type Failure struct {
	Decision uint64
	Target   frame.Item
	At, Span int64
}

// Failures holds every agent's recent failures as chains in one pool, so that failing allocates nothing.
// Link 0 is the end of every chain.
type Failures struct {
	links []link
	free  int32
}

type link struct {
	Failure
	next int32
}

// Add gives an agent a failure.
func (fs *Failures) Add(m *Mind, failure Failure) {
	if len(fs.links) == 0 {
		fs.links = append(fs.links, link{})
	}
	at := fs.free
	if at != 0 {
		fs.free = fs.links[at].next
	} else {
		at = int32(len(fs.links))
		fs.links = append(fs.links, link{})
	}
	fs.links[at] = link{failure, m.failures}
	m.failures = at
}

// Of gives an agent's failures, latest first.
func (fs *Failures) Of(m *Mind) iter.Seq[*Failure] {
	return func(yield func(*Failure) bool) {
		for at := m.failures; at != 0 && yield(&fs.links[at].Failure); at = fs.links[at].next {
		}
	}
}

// Forget drops those of an agent's failures for which over is true.
func (fs *Failures) Forget(m *Mind, over func(at, span int64) bool) {
	for next := &m.failures; *next != 0; {
		at := *next
		if l := &fs.links[at]; over(l.At, l.Span) {
			*next = l.next
			l.next = fs.free
			fs.free = at
		} else {
			next = &l.next
		}
	}
}

func (t *Thinker) noteFailure(d *Decision) {
	t.Failures.Forget(t.Mind, t.Passed)
	if span := d.RetryAfter.Nanos(&t.Frame); span > 0 {
		t.Failures.Add(t.Mind, Failure{d.ID, d.Target(&t.Run), t.Now, span})
	}
}

// failedLately reports whether retry_after vetoes a candidate. record may be nil.
func (t *Thinker) failedLately(d *Decision, target *frame.Item, record *explain.Rating) bool {
	for failure := range t.Failures.Of(t.Mind) {
		span, fixed := d.RetryAfter.Fixed()
		if !fixed || span > failure.Span {
			span = failure.Span
		}
		if failure.Decision == d.ID && d.Targets.same(&failure.Target, target) && !t.Passed(failure.At, span) {
			if record != nil {
				score.Veto(record, "retry_after", tree.Remaining("it failed, and waits", t.Now-failure.At, span))
			}
			return true
		}
	}
	return false
}
