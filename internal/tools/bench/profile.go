package bench

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/clock"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// A profile stops the play at so many moments, and at each rates up to sampleSize agents of each AI,
	// for no longer than momentBudget.
	moments, sampleSize = 8, 24
	momentBudget        = 150 * time.Millisecond
	// Work quicker than quick is timed in batches, so that reading the clock does not count.
	quick, batch = 2 * time.Microsecond, 16
)

// Cost is what one bucket, decision or consideration takes when it is rated in full.
type Cost struct {
	Name string
	// Owner is the AI of a decision, and the decision or bucket of a consideration.
	Owner string
	Pos   model.Pos
	// Nanos is for one think of one agent, and Runs how many candidates that rates.
	Nanos, Runs float64
	// Share is its part of all the scenario's rating, from 0 to 1.
	Share float64

	of *sample
}

// Profile has the costliest first. Finding a decision's targets is listed among its considerations.
type Profile struct{ Decisions, Considerations []Cost }

// sample counts the thinks timed for one AI, and the agents that they stand for.
type sample struct{ thinks, agents float64 }

type profiler struct {
	thinker *utility.Thinker
	samples map[*compile.AI]*sample
	// The costs are found by what was timed: a score.Set for a whole, and for a part its consideration or targets.
	wholes, parts map[any]*Cost
	f             *frame.Frame
	of            *sample
}

// ProfileOf plays the scenario afresh, and now and then times the real scoring code on a sample of
// its agents. Each candidate is rated up to its first veto, with nothing pruned or shared.
func ProfileOf(game *sandbox.Game, ticks int, progress func(done int)) (Profile, error) {
	if !slices.ContainsFunc(game.Program.AIs, func(ai *compile.AI) bool { return len(ai.Brains) > 0 }) {
		return Profile{}, nil
	}
	play, err := game.Start()
	if err != nil {
		return Profile{}, err
	}
	p := &profiler{samples: map[*compile.AI]*sample{}, wholes: map[any]*Cost{}, parts: map[any]*Cost{}}
	for done := range ticks {
		progress(done)
		play.Step()
		if done%max(ticks/moments, 1) == 0 {
			p.moment(play.Core)
		}
	}
	return Profile{ranked(p.wholes), ranked(p.parts)}, nil
}

func decisionsOf(ai *compile.AI) (all []*utility.Decision) {
	for _, brain := range ai.Brains {
		all = slices.AppendSeq(all, brain.Decisions())
	}
	return all
}

func (p *profiler) moment(world *engine.World) {
	byAI := map[*compile.AI][]*engine.Agent{}
	for _, a := range world.Agents() {
		byAI[a.AI()] = append(byAI[a.AI()], a)
	}
	for ai, agents := range byAI {
		p.of = cmp.Or(p.samples[ai], &sample{})
		p.samples[ai] = p.of
		p.of.agents += float64(len(agents))
		size := min(len(agents), sampleSize)
		deadline := time.Now().Add(momentBudget / time.Duration(len(byAI)))
		for i := 0; i < size && (i == 0 || time.Now().Before(deadline)); i++ {
			p.of.thinks++
			world.As(agents[i*len(agents)/size].Entity(), frame.Size{}, func(t *utility.Thinker) {
				p.f = &t.Frame
				p.thinker = t
				for _, brain := range ai.Brains {
					p.brain(brain)
				}
			})
		}
	}
}

func (p *profiler) cost(among map[any]*Cost, key any, name, owner string, pos model.Pos) *Cost {
	if among[key] == nil {
		among[key] = &Cost{Name: name, Owner: owner, Pos: pos, of: p.of}
	}
	return among[key]
}

func (p *profiler) brain(brain *utility.Brain) {
	for _, bucket := range brain.Buckets {
		mark := len(p.f.Overlay)
		open := true
		if set := bucket.Considerations; len(set.Ordered) > 0 {
			open = p.rate(set, p.cost(p.wholes, set, bucket.Name+" (the bucket)", brain.Name, bucket.Node.Pos))
		}
		for _, d := range bucket.Decisions {
			if open {
				p.decision(d, p.cost(p.wholes, d.Considerations, d.Path, brain.Name, d.Node.Pos))
			}
		}
		p.f.Overlay = p.f.Overlay[:mark]
	}
}

func (p *profiler) decision(d *utility.Decision, whole *Cost) {
	if d.Over != nil {
		p.combinations(d, whole)
		return
	}
	mark := len(p.f.Items)
	f := p.f
	targets := []frame.Item{{Ent: f.Self}}
	if !d.Targets.IsSelf() {
		took := timeOf(func() {
			f.Items = f.Items[:mark]
			if d.Targets.Set != nil {
				targets = d.Targets.Set.Items(f)
			} else {
				targets = d.Targets.Query.All(f, nil)
			}
		})
		part := p.cost(p.parts, &d.Targets, "finding its targets", d.Path, d.Node.Pos)
		part.Nanos += took
		part.Runs++
		whole.Nanos += took
	}
	for _, target := range slices.Clone(targets) {
		overlay := len(f.Overlay)
		if !d.Targets.IsSelf() {
			f.Load(d.Targets.Register.Reg, &target)
		}
		p.rate(d.Considerations, whole)
		f.Overlay = f.Overlay[:overlay]
	}
	f.Items = f.Items[:mark]
}

// combinations times a decision with `over` as a whole, since its considerations run unequally often.
func (p *profiler) combinations(d *utility.Decision, whole *Cost) {
	took := timeOf(func() { p.thinker.Rehearse(d) })
	part := p.cost(p.parts, d.Over, "trying its combinations", d.Path, d.Node.Pos)
	part.Nanos += took
	part.Runs++
	whole.Nanos += took
	whole.Runs++
}

// rate times a set's considerations one by one, and reports whether none vetoed. What its
// setters wrote stays on the overlay.
func (p *profiler) rate(set *score.Set, whole *Cost) bool {
	numbers := len(p.f.Numbers)
	f := p.f
	passed := true
	var begun score.Tally
	var pass score.Pass
	set.Begin(f, &begun)
	whole.Runs++
	for i := 0; i < len(set.Ordered) && passed; i++ {
		c := set.Ordered[i]
		overlay := len(f.Overlay)
		var tally score.Tally
		took := timeOf(func() {
			f.Overlay = f.Overlay[:overlay]
			tally = begun
			passed = set.Apply(f, set.Ordered[i:i+1], &tally, &pass)
		})
		part := p.cost(p.parts, c, c.Name, whole.Name, c.Pos)
		part.Nanos += took
		part.Runs++
		whole.Nanos += took
	}
	f.Numbers = f.Numbers[:numbers]
	return passed
}

// timeOf gives the nanoseconds that some work takes. The best of a few tries leaves out interruptions.
func timeOf(work func()) float64 {
	best := math.Inf(1)
	times := 1
	for range 3 {
		began := clock.Now()
		for range times {
			work()
		}
		best = min(best, float64(clock.Now().Sub(began))/float64(times))
		if best < float64(quick) {
			times = batch
		}
	}
	return best
}

func ranked(costs map[any]*Cost) (list []Cost) {
	total := 0.0
	for _, c := range costs {
		if c.Nanos > 0 {
			c.Nanos, c.Runs = c.Nanos/c.of.thinks, c.Runs/c.of.thinks
			c.Share = c.Nanos * c.of.agents
			list = append(list, *c)
			total += c.Share
		}
	}
	for i := range list {
		list[i].Share /= total
	}
	slices.SortFunc(list, func(a, b Cost) int { return cmp.Compare(b.Share, a.Share) })
	return list
}
