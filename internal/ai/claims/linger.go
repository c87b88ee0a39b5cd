package claims

import "math"

// atOnce is the end of a claim that lingers for no time, and comes before any other.
const atOnce = math.MinInt64

// end gives when a lingering claim's time is up.
func (c *Claim) end() int64 {
	switch {
	case c.Span == 0:
		return atOnce
	case c.Ended > math.MaxInt64-c.Span:
		return math.MaxInt64
	default:
		return c.Ended + c.Span
	}
}

// Expire drops the lingering claims whose time has passed. It looks only at those that end by latest.
func (t *Table) Expire(latest int64, passed func(since, span int64) bool) {
	t.Unreserve()
	t.ending = t.endingBy(latest, 0, t.ending[:0])
	for _, at := range t.ending {
		if passed(t.entries[at].Ended, t.entries[at].Span) {
			t.leave(at)
		}
	}
}

// endingBy appends the entries that end by latest, from a place in the heap down.
func (t *Table) endingBy(latest int64, i int, found []int32) []int32 {
	if i >= len(t.lingering) || t.endAt(i) > latest {
		return found
	}
	found = t.endingBy(latest, 2*i+1, append(found, t.lingering[i]))
	return t.endingBy(latest, 2*i+2, found)
}

func (t *Table) endAt(i int) int64 { return t.entries[t.lingering[i]].end() }

func (t *Table) linger(at int32) {
	t.entries[at].lingersAt = len(t.lingering)
	t.lingering = append(t.lingering, at)
	t.sift(len(t.lingering) - 1)
}

func (t *Table) stopLingering(at int32) {
	i := t.entries[at].lingersAt
	last := len(t.lingering) - 1
	t.swap(i, last)
	t.lingering = t.lingering[:last]
	if i < last {
		t.sift(i)
	}
}

// sift moves one entry up or down the heap to its place. container/heap would allocate for each push.
func (t *Table) sift(i int) {
	for parent := (i - 1) / 2; i > 0 && t.endAt(i) < t.endAt(parent); parent = (i - 1) / 2 {
		t.swap(i, parent)
		i = parent
	}
	for child := 2*i + 1; child < len(t.lingering); child = 2*i + 1 {
		if child+1 < len(t.lingering) && t.endAt(child+1) < t.endAt(child) {
			child++
		}
		if t.endAt(i) <= t.endAt(child) {
			return
		}
		t.swap(i, child)
		i = child
	}
}

func (t *Table) swap(i, j int) {
	t.lingering[i], t.lingering[j] = t.lingering[j], t.lingering[i]
	t.entries[t.lingering[i]].lingersAt = i
	t.entries[t.lingering[j]].lingersAt = j
}
