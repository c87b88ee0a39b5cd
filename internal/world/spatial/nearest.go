package spatial

import (
	"math"
	"slices"
)

// KthNearest gives the squared distance of the k-th nearest of the members that Find would give, or infinity
// if there are fewer. It overwrites scratch, and gives it back for the next call.
func (x *Index) KthNearest(group int32, area *Area, k int, scratch []float64) (float64, []float64) {
	if x.Size(group) < k || area.Center.IsNil() {
		return math.Inf(1), scratch
	}
	g := &x.groups[group]
	s := nearestSearch{
		Area: *area, limit: area.Radius * area.Radius, k: k, best: slices.Grow(scratch[:0], max(k, crowded)),
	}
	if t := g.tree; t.built.Load() {
		if t.boxed > 0 {
			s.descend(t, 0, t.nodes[0].dist2(s.Center))
		}
		s.offerAll(t.entries[t.boxed:])
	} else {
		for _, r := range g.members {
			if e := &x.entities[r.slot]; !s.isBeyond(e.at, e.reach) {
				s.offer(dist2(e.at, s.Center))
			}
		}
		g.waste(x.entities, len(g.members))
	}
	if len(s.best) < k {
		return math.Inf(1), s.best
	}
	return s.best[0], s.best
}

// HasTree reports whether KthNearest need not look at all of a group.
func (x *Index) HasTree(group int32) bool {
	return x.Size(group) > 0 && x.groups[group].tree.built.Load()
}

// Wasted says that a caller had no use for some of the members that it found, and would have asked
// KthNearest first if the group had a tree.
func (x *Index) Wasted(group int32, members int) {
	if size := x.Size(group); size > 0 {
		x.groups[group].waste(x.entities, min(members, size))
	}
}

type nearestSearch struct {
	Area
	// limit is the squared distance past which nothing can count.
	limit float64
	k     int
	// best is a heap of the k least squared distances so far, with the greatest first.
	best []float64
}

// isTooFar reports whether a squared distance would change nothing.
func (s *nearestSearch) isTooFar(d float64) bool {
	return !(d <= s.limit) || d == s.limit && len(s.best) == s.k
}

func (s *nearestSearch) descend(t *tree, at int32, away float64) {
	n := &t.nodes[at]
	if s.isTooFar(away) || s.isAllBeyond(n) {
		return
	}
	if n.second == 0 {
		s.offerAll(t.entries[n.from:n.to])
		return
	}
	first, second := t.nodes[at+1].dist2(s.Center), t.nodes[n.second].dist2(s.Center)
	if first <= second {
		s.descend(t, at+1, first)
		s.descend(t, n.second, second)
	} else {
		s.descend(t, n.second, second)
		s.descend(t, at+1, first)
	}
}

func (s *nearestSearch) offerAll(entries []leafEntry) {
	for i := range entries {
		if e := &entries[i]; e.slot != gone && !s.isBeyond(e.at, e.reach) {
			s.offer(dist2(e.at, s.Center))
		}
	}
}

func (s *nearestSearch) offer(d float64) {
	switch {
	case s.isTooFar(d):
		return
	case len(s.best) < s.k:
		s.push(d)
	default:
		s.replaceGreatest(d)
	}
	if len(s.best) == s.k {
		s.limit = s.best[0]
	}
}

func (s *nearestSearch) push(d float64) {
	i := len(s.best)
	s.best = append(s.best, d)
	for ; i > 0 && s.best[(i-1)/2] < d; i = (i - 1) / 2 {
		s.best[i] = s.best[(i-1)/2]
	}
	s.best[i] = d
}

func (s *nearestSearch) replaceGreatest(d float64) {
	i := 0
	for child := 1; child < len(s.best); child = 2*i + 1 {
		if child+1 < len(s.best) && s.best[child+1] > s.best[child] {
			child++
		}
		if s.best[child] <= d {
			break
		}
		s.best[i] = s.best[child]
		i = child
	}
	s.best[i] = d
}
