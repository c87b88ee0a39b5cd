package fit

import (
	"slices"
)

// conflict gives a smallest set, of at most so many tests, that the search cannot pass together. It gives nil if there
// is none, if time runs out first, or if it comes upon a point where all pass.
//
// Such a set has, for each point, a test that fails there. So it takes a smallest set that does for the points seen
// so far, and tries to pass that. Success adds a point that rules the set out, and failure is the answer.
func (s *searcher) conflict(most int) []int {
	tests := len(s.try(s.origin()).tests)
	for size := 1; size <= min(most, tests) && !s.isOver(); {
		failures := s.failures()
		if len(failures[0]) == 0 {
			return nil
		}
		suspects := s.hit(failures, make(set, tests), size)
		switch {
		case suspects == nil:
			size++
		case s.clears(suspects) || s.solve(suspects, restarts) != nil:
		default:
			if found := s.comb(suspects); found != nil {
				// What stood in the way of these may be all that stood in the way of the rest.
				s.descend(newForecast(), found, every(tests), every(len(s.axes)), maxSteps)
			} else if !s.isOver() && s.passing(suspects) == nil {
				return members(suspects)
			}
		}
	}
	return nil
}

// clears tries to pass some tests from a point where few fail, and then as many others as it can, which rules out
// many sets at once.
func (s *searcher) clears(suspects set) bool {
	all := every(len(s.axes))
	start := s.history[0]
	for _, t := range s.history {
		if count(t.passed()) > count(start.passed()) {
			start = t
		}
	}
	f := newForecast()
	s.learn(f, start, all)
	wanted := suspects
	admits := func(tests set) bool {
		p := s.pose(f, start, start.point, tests, all)
		return !p.stuck && p.admits(margins[len(margins)-1])
	}
	if !admits(wanted) {
		return false
	}
	for i := range wanted {
		if more := with(wanted, i, true); !wanted[i] && admits(more) {
			wanted = more
		}
	}
	found := s.descend(f, start, wanted, all, 1)
	return found.passes(suspects)
}

// failures gives the tests that fail at each point, the fewest first, and no list that holds all of another.
func (s *searcher) failures() (kept [][]int) {
	var all [][]int
	for _, t := range s.history {
		if !t.valid {
			continue
		}
		var failing []int
		for i, passed := range t.passed() {
			if !passed {
				failing = append(failing, i)
			}
		}
		all = append(all, failing)
	}
	slices.SortStableFunc(all, func(a, b []int) int { return len(a) - len(b) })
	for _, failing := range all {
		if !slices.ContainsFunc(kept, func(fewer []int) bool {
			return !slices.ContainsFunc(fewer, func(i int) bool { return !slices.Contains(failing, i) })
		}) {
			kept = append(kept, failing)
		}
	}
	return kept
}

// hit adds at most so many tests to those chosen, so that each list has one. It gives nil if that cannot be done.
func (s *searcher) hit(lists [][]int, chosen set, more int) set {
	at := slices.IndexFunc(lists, func(list []int) bool {
		return !slices.ContainsFunc(list, func(i int) bool { return chosen[i] })
	})
	if at < 0 {
		return chosen
	}
	if more == 0 || s.isOver() {
		return nil
	}
	for _, i := range lists[at] {
		if found := s.hit(lists[at+1:], with(chosen, i, true), more-1); found != nil {
			return found
		}
	}
	return nil
}
