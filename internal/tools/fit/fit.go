// Package fit looks for a small change of numbers under which a project's tests pass and its experiments'
// expectations hold.
//
// An expected decision leads each rival by some gap. The search learns how those gaps answer to each number
// (forecast.go), steps to where that model says they are all open (search.go), and then takes back and rounds what it
// can (trim.go). Before it names a conflict (conflict.go), it combs the numbers' whole limits for an answer (comb.go).
// Every point that it keeps has been written as text, loaded and tested. Experiments are slow and noisy,
// so they come last and move one number at a time (experiments.go), or failing that a few (together.go).
//
// The package imports tune, playtest, experiment, their dependencies, and gonum's optimizers.
package fit

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/tools/experiment"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// ErrNothingToFit is the error for a project that expects nothing.
var ErrNothingToFit = errors.New("there is nothing to fit: add `tests`, or an experiment that has `expect`")

// Options say what may change.
type Options struct {
	// Free holds patterns of addresses, each perhaps with =LOW:HIGH. With none, every constant weight is free.
	Free []string
	// Limit, unless it is 0, is the longest that the search may take.
	Limit time.Duration
	// Progress, if not nil, is called after each step.
	Progress func()
}

// Result is what a search found.
type Result struct {
	// Total counts the tests, and the experiments that expect something.
	Total, PassedBefore, PassedAfter int
	// Draft is nil if nothing is to change. Unless all pass, it is the best that was found.
	Draft *tune.Draft
	// Failing names what still fails.
	Failing []string
	// Conflict names a smallest set of tests that no numbers were found to pass together.
	Conflict []string
	// MayHaveMissed is true if there is a conflict, and numbers other than weights were free.
	MayHaveMissed bool
	// TimedOut is true if the search was cut short.
	TimedOut bool
	// Experiments holds how each went on its own seeds, and Confirmed on seeds that the search had not seen.
	Experiments, Confirmed []*experiment.Result
}

// Solved reports whether all pass.
func (r *Result) Solved() bool { return r.PassedAfter == r.Total }

// Fit searches until it is done, its time is up or ctx ends. It writes nothing. Whatever happens, the tests and
// experiments are run in full before the search and after it.
func Fit(ctx context.Context, numbers *tune.Numbers, options Options) (*Result, error) {
	axes, err := freeAxes(numbers, options.Free)
	if err != nil {
		return nil, err
	}
	s := &searcher{
		ctx: ctx, numbers: numbers, axes: axes, progress: options.Progress,
		trials: map[string]*trial{}, played: map[string][]*experiment.Result{},
	}
	before, err := s.verdict(s.origin())
	if err != nil {
		return nil, err
	}
	if len(before.passed) == 0 {
		return nil, ErrNothingToFit
	}
	result := &Result{Total: len(before.passed), PassedBefore: count(before.passed)}
	after := before
	if result.PassedBefore < result.Total {
		if options.Limit > 0 {
			var cancel func()
			s.ctx, cancel = context.WithTimeout(ctx, options.Limit)
			defer cancel()
		}
		point := s.run(before, result)
		result.TimedOut = s.isOver() && result.Conflict == nil
		after, err = s.confirm(point, before)
		if err != nil {
			return nil, err
		}
	}
	result.PassedAfter = count(after.passed)
	result.Experiments = after.experiments
	for i, passed := range after.passed {
		if !passed {
			result.Failing = append(result.Failing, after.names[i])
		}
	}
	if after != before {
		result.Draft = after.draft
	}
	return result, nil
}

// run gives the best point that it finds, and adds any conflict or confirmation to the result.
func (s *searcher) run(before *verdict, result *Result) point {
	s.findWholeNumbers(before.draft.Project)
	best := s.try(s.origin())
	all := every(len(best.tests))
	if !best.passes(all) {
		found, conflict := s.settle(all)
		for _, at := range conflict {
			result.Conflict = append(result.Conflict, before.names[at])
		}
		if conflict != nil {
			result.MayHaveMissed = len(s.shapingAxes()) > 0
			return s.origin()
		}
		best = s.trim(found)
	}
	if !best.passes(all) {
		return best.point
	}
	return s.balance(best, result)
}

// settle gives a conflict, or else the best point that it finds. Most conflicts are between two tests, and are named
// in less time than it takes to give up on all, so it looks for those after one descent.
func (s *searcher) settle(all set) (found *trial, conflict []int) {
	for _, effort := range []struct{ restarts, suspects int }{{0, 2}, {restarts, len(all)}} {
		if found := s.solve(all, effort.restarts); found != nil {
			return found, nil
		}
		if conflict := s.conflict(effort.suspects); conflict != nil {
			return nil, conflict
		}
		// Looking for a conflict may have come upon an answer.
		if found := s.passing(all); found != nil {
			return found, nil
		}
	}
	return s.bestSoFar(), nil
}

// confirm gives the verdict on a point, unless that gains nothing or gives up something that passed.
func (s *searcher) confirm(p point, before *verdict) (*verdict, error) {
	if slices.Equal(p, s.origin()) {
		return before, nil
	}
	after, err := s.verdict(p)
	if err != nil {
		return nil, err
	}
	for i, passed := range before.passed {
		if passed && !after.passed[i] {
			return before, nil
		}
	}
	if count(after.passed) == count(before.passed) {
		return before, nil
	}
	return after, nil
}

// verdict is what `uai test` and `uai simulate` would say of a point: first of each test, then of each experiment.
type verdict struct {
	draft       *tune.Draft
	names       []string
	passed      []bool
	experiments []*experiment.Result
}

func (s *searcher) verdict(p point) (*verdict, error) {
	draft, cases, err := s.load(p)
	if err != nil {
		return nil, err
	}
	v := &verdict{draft: draft}
	for _, c := range cases {
		if err := c.Game.Playable(); err != nil {
			return nil, err
		}
		v.names = append(v.names, c.Test.Def.Name.Text)
		v.passed = append(v.passed, playtest.Run(c.Game, c.Test, nil).Failure == nil)
	}
	v.experiments, err = s.play(context.WithoutCancel(s.ctx), p, 0)
	if err != nil {
		return nil, err
	}
	for _, played := range v.experiments {
		v.names = append(v.names, played.Plan.Def.Name.Text)
		v.passed = append(v.passed, played.Passed())
	}
	return v, nil
}

// set says, of each test or each axis, whether it is meant.
type set = []bool

func every(n int) set { return slices.Repeat(set{true}, n) }

func count(s set) (n int) {
	for _, in := range s {
		if in {
			n++
		}
	}
	return n
}

func members(s set) (indexes []int) {
	for i, in := range s {
		if in {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func both(a, b set) set {
	shared := make(set, len(a))
	for i := range shared {
		shared[i] = a[i] && b[i]
	}
	return shared
}

func with(s set, at int, in bool) set {
	s = slices.Clone(s)
	s[at] = in
	return s
}
