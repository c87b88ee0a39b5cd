package utility

import (
	"fmt"
	"math"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
)

// History says where one AI's agents keep when decisions and buckets ended. Only those that something
// asks about get a timer, which keeps agents small.
type History struct {
	root *tree.Node
	// ended and last give the timers for an id. A `last` timer holds the id of what ended most recently.
	ended, last map[uint64]int32
	// started gives the cell that holds the start of a running bucket's or decision's node.
	started map[*tree.Node]startedCell
}

type startedCell struct {
	id uint64
	at int32
}

// EndedTimer names the timer of when a decision last ended. Snapshots keep this name and the next three.
func EndedTimer(ai, path string) string { return fmt.Sprintf("ended %q %q", ai, path) }

// BucketEndedTimer is EndedTimer for a bucket.
func BucketEndedTimer(ai, bucket string) string { return "bucket " + EndedTimer(ai, bucket) }

// LastTimer names the timer that holds the id of an AI's decision that ended last.
func LastTimer(ai string) string { return fmt.Sprintf("last %q", ai) }

// LastBucketTimer is LastTimer for buckets.
func LastBucketTimer(ai string) string { return fmt.Sprintf("last bucket %q", ai) }

// HoldsID reports whether one of a root's timers is a LastTimer or a LastBucketTimer.
func HoldsID(timer tree.Field) bool {
	return timer.Role == tree.Raw && strings.HasPrefix(timer.Name, "last ")
}

// NewHistory gives the root's brains their timers. asked tells whether any expression names an id.
func NewHistory(l *tree.Layout, root *tree.Node, brains []*Brain, asked func(id uint64) bool) *History {
	h := &History{root, map[uint64]int32{}, map[uint64]int32{}, map[*tree.Node]startedCell{}}
	timers := map[string]int32{}
	timer := func(role tree.Role, name string) int32 {
		if timers[name] == 0 {
			timers[name] = l.Timer(root, name, role)
		}
		return timers[name]
	}
	for _, brain := range brains {
		tracksLast := false
		for _, b := range brain.Buckets {
			tracksLast = tracksLast || asked(b.ID)
			for _, d := range b.Decisions {
				tracksLast = tracksLast || asked(d.ID)
			}
		}
		for _, b := range brain.Buckets {
			if asked(b.ID) {
				b.ended = timer(tree.Time, BucketEndedTimer(brain.Name, b.Name))
			}
			if tracksLast {
				b.last = timer(tree.Raw, LastBucketTimer(brain.Name))
			}
			h.ended[b.ID] = b.ended
			h.last[b.ID] = b.last
			h.started[b.Node] = startedCell{b.ID, b.started}
			for _, d := range b.Decisions {
				if span, fixed := d.Cooldown.Fixed(); asked(d.ID) || span > 0 || !fixed {
					d.ended = timer(tree.Time, EndedTimer(brain.Name, d.Path))
				}
				if tracksLast {
					d.last = timer(tree.Raw, LastTimer(brain.Name))
				}
				h.ended[d.ID] = d.ended
				h.last[d.ID] = d.last
				h.started[d.Node] = startedCell{d.ID, d.cells.started}
			}
		}
	}
	return h
}

func (t *Thinker) remember(d *Decision) {
	note := func(timer int32, value uint64) {
		if timer != 0 {
			*t.Timer(timer) = value
		}
	}
	note(d.ended, tree.Stamp(t.Now))
	note(d.Bucket.ended, tree.Stamp(t.Now))
	note(d.last, d.ID)
	note(d.Bucket.last, d.Bucket.ID)
	if t.Observer != nil {
		t.Observer.Ended(t, d)
	}
}

// Since gives the seconds since a decision, or any in a bucket, last ended.
func (h *History) Since(cells []uint64, id uint64, now int64) float64 {
	if at := h.ended[id]; at != 0 && cells[tree.Index(at, cells)] != 0 {
		return float64(now-tree.Unstamp(cells[tree.Index(at, cells)])) / 1e9
	}
	return math.Inf(1)
}

// Last reports whether a decision, or one in a bucket, is the one of its AI that ended most recently.
func (h *History) Last(cells []uint64, id uint64) bool {
	at := h.last[id]
	return at != 0 && cells[tree.Index(at, cells)] == id
}

// StartedAt gives when a decision or a bucket started, or false if it is not running.
func (h *History) StartedAt(cells []uint64, id uint64) (int64, bool) {
	stamp := h.startedUnder(h.root, cells, id)
	return tree.Unstamp(stamp), stamp != 0
}

func (h *History) startedUnder(n *tree.Node, cells []uint64, id uint64) (stamp uint64) {
	if started, ok := h.started[n]; ok && started.id == id {
		return cells[started.at]
	}
	tree.RunningChildren(n, cells, func(child *tree.Node) { stamp = max(stamp, h.startedUnder(child, cells, id)) })
	return stamp
}
