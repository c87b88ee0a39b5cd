package utility

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/pkg/explain"
)

// draw is one pick by a selector that need not take the highest.
type draw struct {
	selector *score.Selector
	ranked   []score.Option
	sameBest bool
	picked   int
}

// noteFactors tells in a survey what decided besides the utilities. chosen may be nil.
func (t *Thinker) noteFactors(out *explain.Think, chosen *Decision, draws []draw) {
	b := t.brain
	if out.Note == heldOn {
		out.Note = tree.Remaining(heldOn, t.Now-chosen.startedAt(&t.Run), b.SwitchCooldown.Nanos(&t.Frame))
		noteHeldOff(out, chosen, b.AllBuckets)
		return
	}
	for _, d := range draws {
		for i, option := range d.ranked {
			if rating := ratingOf(out, option.Name, d.selector == &b.BucketSelector); rating != nil {
				rating.Note = d.fate(i)
			}
		}
	}
	if !b.AllBuckets && len(out.Buckets) > 1 {
		noteLostBuckets(out, chosen, b.BucketSelector.Highest())
	}
}

// noteHeldOff marks what is better than the candidate that a switch_cooldown keeps.
func noteHeldOff(out *explain.Think, chosen *Decision, allBuckets bool) {
	const note = "switch_cooldown holds it off"
	own := &out.Buckets[chosen.Bucket.index]
	for i := range out.Buckets {
		bucket := &out.Buckets[i]
		if bucket != own && !allBuckets {
			if bucket.Utility > own.Utility {
				bucket.Note = note
			}
			continue
		}
		for j := range bucket.Candidates {
			if c := &bucket.Candidates[j]; c.Utility > out.Chosen.Utility {
				c.Note = note
			}
		}
	}
}

// ratingOf gives a bucket's rating, or that of a decision's best candidate, or nil.
func ratingOf(out *explain.Think, name string, isBucket bool) (best *explain.Rating) {
	for i := range out.Buckets {
		bucket := &out.Buckets[i]
		if isBucket && bucket.Name == name {
			return &bucket.Rating
		}
		for j := range bucket.Candidates {
			c := &bucket.Candidates[j]
			if !isBucket && c.Decision == name &&
				(best == nil || c.Utility > best.Utility || c.Utility == best.Utility && c.Running) {
				best = &c.Rating
			}
		}
	}
	return best
}

// fate words how the option at a rank fared.
func (d *draw) fate(rank int) string {
	if d.selector.Game != nil {
		if rank == d.picked {
			return "the game's selector picked it"
		}
		return "the game's selector passed it over"
	}
	pool, total := d.selector.Pool(d.ranked)
	kept := d.sameBest && d.picked >= 0 && d.ranked[d.picked].Running
	chance := 100 * d.selector.Chance(&d.ranked[rank]) / total
	switch {
	case rank >= pool:
		return "it is too low to be in the draw"
	case pool == 1:
		return ""
	case kept && rank == d.picked:
		return "it won an earlier draw, which stands"
	case kept:
		return "an earlier draw stands"
	case rank == d.picked:
		return fmt.Sprintf("it won the draw, with a chance of %.3g%%", chance)
	default:
		return fmt.Sprintf("it lost the draw, with a chance of %.3g%%", chance)
	}
}

// noteLostBuckets says why the decisions of each bucket but the chosen one's did not count.
func noteLostBuckets(out *explain.Think, chosen *Decision, byHighest bool) {
	for i := range out.Buckets {
		bucket := &out.Buckets[i]
		if !(bucket.Utility > 0) || chosen != nil && chosen.Bucket.index == i {
			continue
		}
		switch {
		case !slices.ContainsFunc(bucket.Candidates, func(c explain.Candidate) bool { return c.Utility > 0 }):
			bucket.Note = "none of its decisions scores above 0"
		case chosen == nil || !byHighest:
			bucket.Note = strings.TrimPrefix(bucket.Note+", so its decisions do not count", ", so ")
		case bucket.Utility > out.Buckets[chosen.Bucket.index].Utility:
			bucket.Note = "the selector picked none of its decisions"
		case bucket.Utility == out.Buckets[chosen.Bucket.index].Utility:
			bucket.Note = "it lost a tie to " + chosen.Bucket.Name + ", so its decisions do not count"
		default:
			bucket.Note = "it lost to " + chosen.Bucket.Name + ", so its decisions do not count"
		}
	}
}
