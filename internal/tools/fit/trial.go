package fit

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/base/parallel"
	"github.com/uai-runtime/uai/internal/tools/experiment"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// searcher is one search. Its steps never depend on the clock, which can only end it.
type searcher struct {
	ctx      context.Context
	numbers  *tune.Numbers
	axes     []axis
	progress func()
	// trials has every point that was tried, and history has them in order.
	trials  map[string]*trial
	history []*trial
	// played holds the experiments' results, by point and round of seeds.
	played map[string][]*experiment.Result
}

// trial is how the tests went at one point.
type trial struct {
	point point
	// tests is nil if the project is not valid there.
	tests [][]playtest.Reading
	valid bool
}

// isOver reads the clock itself, since the context hears of its deadline only when a core is free to tell it.
func (s *searcher) isOver() bool {
	deadline, hasOne := s.ctx.Deadline()
	return s.ctx.Err() != nil || hasOne && !time.Now().Before(deadline)
}

func (s *searcher) origin() point {
	p := make(point, len(s.axes))
	for i, a := range s.axes {
		p[i] = a.origin
	}
	return p
}

// changed gives the axes on which a point has left the origin.
func (s *searcher) changed(p point) set {
	changed := make(set, len(p))
	for i, a := range s.axes {
		changed[i] = p[i] != a.origin
	}
	return changed
}

func (s *searcher) draft(p point) (*tune.Draft, error) {
	values := map[int]float64{}
	for _, i := range members(s.changed(p)) {
		values[s.axes[i].number] = p[i]
	}
	return s.numbers.Try(values)
}

func (s *searcher) load(p point) (*tune.Draft, []sandbox.Case, error) {
	draft, err := s.draft(p)
	if err != nil {
		return nil, nil, err
	}
	game, err := sandbox.Compile(draft.Project, sandbox.Options{})
	if err != nil {
		return nil, nil, err
	}
	cases, err := game.Cases(func(*model.Test) bool { return true })
	return draft, cases, err
}

func (s *searcher) try(p point) *trial { return s.tryAll([]point{p})[0] }

// tryAll tests points side by side. Once the search is over, any new point counts as not valid.
func (s *searcher) tryAll(points []point) []*trial {
	trials := make([]*trial, len(points))
	known := len(s.history)
	for i, p := range points {
		key := fmt.Sprint(p)
		if s.trials[key] == nil {
			s.trials[key] = &trial{point: p}
			s.history = append(s.history, s.trials[key])
		}
		trials[i] = s.trials[key]
	}
	untested := s.history[known:]
	parallel.Each(runtime.GOMAXPROCS(0), len(untested), func(i int) { s.test(untested[i]) })
	if s.progress != nil {
		s.progress()
	}
	return trials
}

func (s *searcher) test(t *trial) {
	if s.isOver() && count(s.changed(t.point)) > 0 {
		return
	}
	_, cases, err := s.load(t.point)
	t.valid = err == nil
	for _, c := range cases {
		t.tests = append(t.tests, playtest.Gauge(c.Game, c.Test))
	}
}

// passed gives the tests that pass.
func (t *trial) passed() set {
	passed := make(set, len(t.tests))
	for i, readings := range t.tests {
		passed[i] = !slices.ContainsFunc(readings, func(r playtest.Reading) bool { return !r.Held })
	}
	return passed
}

func (t *trial) passes(wanted set) bool {
	passed := t.passed()
	return t.valid && !slices.ContainsFunc(members(wanted), func(i int) bool { return !passed[i] })
}

// vetoes counts the expected decisions that have no utility.
func (t *trial) vetoes() (n int) {
	for _, r := range slices.Concat(t.tests...) {
		if r.Vetoed {
			n++
		}
	}
	return n
}

// gap names one lead of one expectation.
type gap struct {
	test, expectation int
	rival             string
}

// gaps gives each lead, in order.
func (t *trial) gaps(yield func(gap, float64) bool) {
	for i, readings := range t.tests {
		for j, reading := range readings {
			for _, lead := range reading.Leads {
				if !yield(gap{i, j, lead.Rival}, lead.By) {
					return
				}
			}
		}
	}
}

func (t *trial) lead(g gap) (by float64, found bool) {
	if g.test >= len(t.tests) || g.expectation >= len(t.tests[g.test]) {
		return 0, false
	}
	for _, lead := range t.tests[g.test][g.expectation].Leads {
		if lead.Rival == g.rival {
			return lead.By, true
		}
	}
	return 0, false
}

// loss is 0 where the wanted tests pass and each of their leads is at least the margin.
func (t *trial) loss(wanted set, margin float64) (sum float64) {
	// No gap costs more than a veto, and a failure that no gap explains costs as much as a wide one.
	const ofVeto, ofOthers = 3, 1
	if !t.valid {
		return math.Inf(1)
	}
	for _, i := range members(wanted) {
		for _, r := range t.tests[i] {
			squares := 0.0
			for _, lead := range r.Leads {
				short := max(margin-lead.By, 0)
				squares += short * short
			}
			cost := min(squares/(1+math.Sqrt(squares)), ofVeto)
			switch {
			case r.Vetoed:
				cost += ofVeto
			case !r.Held && r.Least() > 0:
				cost += ofOthers
			}
			sum += cost
		}
	}
	return sum
}

// bestSoFar gives the first point that passes the most tests, of those that give up none.
func (s *searcher) bestSoFar() *trial {
	best := s.try(s.origin())
	kept := best.passed()
	for _, t := range s.history {
		if t.passes(kept) && count(t.passed()) > count(best.passed()) {
			best = t
		}
	}
	return best
}
