package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/explain"
)

// noteFailure starts a decision's retry_after for its target, and drops the failures that cannot veto again.
func (t *Thinker) noteFailure(d *Decision) {
	t.Failures.forget(t.Mind, func(old *Failure) bool {
		return t.Passed(old.At, old.Span) || t.Failures.targetIsGone(old)
	})
	if span := d.RetryAfter.Nanos(&t.Frame); span > 0 {
		d.Over.load(&t.Run)
		t.Failures.Add(t.Mind, Failure{d.ID, d.Target(&t.Run), t.Now, span, d.Over.hash(&t.Frame)})
	}
}

// failedLately reports whether retry_after vetoes a candidate. record may be nil.
func (t *Thinker) failedLately(d *Decision, target *frame.Item, record *explain.Rating) bool {
	fs := t.Failures
	with := d.Over.hash(&t.Frame)
	// A target that moves is the same wherever it was, so it has no hash. It is its decision's only one.
	if d.Targets.Follows != nil || t.NoShortcuts {
		for at := t.Mind.failures; at != 0; at = fs.links[at].next {
			if l := &fs.links[at]; l.With == with && t.vetoes(&l.Failure, d, target, record) {
				return true
			}
		}
		return false
	}
	for at := *fs.chain(t.Mind, d.ID+with, target); at != 0; at = fs.links[at].nextByHash {
		if l := &fs.links[at]; l.owner == t.Mind && l.With == with && t.vetoes(&l.Failure, d, target, record) {
			return true
		}
	}
	return false
}

func (t *Thinker) vetoes(failure *Failure, d *Decision, target *frame.Item, record *explain.Rating) bool {
	if failure.Decision != d.ID || !d.Targets.same(&failure.Target, target) {
		return false
	}
	span := failure.Span
	// A reload may have shortened it.
	if present, fixed := d.RetryAfter.Fixed(); fixed {
		span = min(span, present)
	}
	if t.Passed(failure.At, span) {
		return false
	}
	if record != nil {
		score.Veto(record, "retry_after", tree.Remaining("it failed, and waits", t.Now-failure.At, span))
	}
	return true
}
