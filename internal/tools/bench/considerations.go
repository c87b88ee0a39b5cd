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

// part is a consideration's sums over the thinks of a sample.
type part struct {
	Cost
	of *sample
}

// sample counts the thinks timed for one AI, and the agents that they stand for.
type sample struct{ thinks, agents float64 }

// sampler times the considerations of some agents one by one, which a real think does not keep apart. Each candidate
// is rated up to its first veto, with nothing pruned or shared.
type sampler struct {
	thinker *utility.Thinker
	samples map[*compile.AI]*sample
	// parts are found by what was timed: a consideration, or a decision's targets or `over`.
	parts map[any]*part
	f     *frame.Frame
	of    *sample
}

func newSampler() *sampler {
	return &sampler{samples: map[*compile.AI]*sample{}, parts: map[any]*part{}}
}

func (p *sampler) moment(world *engine.World) {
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

// add counts one run of a part.
func (p *sampler) add(key any, name, owner string, pos model.Pos, took float64) {
	if p.parts[key] == nil {
		p.parts[key] = &part{Cost{Name: name, Owner: owner, Pos: pos}, p.of}
	}
	p.parts[key].Nanos += took
	p.parts[key].Runs++
}

func (p *sampler) brain(brain *utility.Brain) {
	for _, bucket := range brain.Buckets {
		mark := len(p.f.Overlay)
		open := true
		if set := bucket.Considerations; len(set.Ordered) > 0 {
			open = p.rate(set, bucket.Name+" (the bucket)")
		}
		for _, d := range bucket.Decisions {
			if open {
				p.decision(d)
			}
		}
		p.f.Overlay = p.f.Overlay[:mark]
	}
}

func (p *sampler) decision(d *utility.Decision) {
	if d.Over != nil {
		// Its considerations run unequally often, so it is timed as a whole.
		p.add(d.Over, "trying its combinations", d.Path, d.Node.Pos, timeOf(func() { p.thinker.Rehearse(d) }))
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
		p.add(&d.Targets, "finding its targets", d.Path, d.Node.Pos, took)
	}
	for _, target := range slices.Clone(targets) {
		overlay := len(f.Overlay)
		if !d.Targets.IsSelf() {
			f.Load(d.Targets.Register.Reg, &target)
		}
		p.rate(d.Considerations, d.Path)
		f.Overlay = f.Overlay[:overlay]
	}
	f.Items = f.Items[:mark]
}

// rate times a set's considerations one by one, and reports whether none vetoed. What its
// setters wrote stays on the overlay.
func (p *sampler) rate(set *score.Set, owner string) bool {
	numbers := len(p.f.Numbers)
	f := p.f
	passed := true
	var begun score.Tally
	var pass score.Pass
	set.Begin(f, &begun)
	for i := 0; i < len(set.Ordered) && passed; i++ {
		c := set.Ordered[i]
		overlay := len(f.Overlay)
		var tally score.Tally
		took := timeOf(func() {
			f.Overlay = f.Overlay[:overlay]
			tally = begun
			passed = set.Apply(f, set.Ordered[i:i+1], &tally, &pass)
		})
		p.add(c, c.Name, owner, c.Pos, took)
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

func (p *sampler) costs() (list []Cost) {
	total := 0.0
	for _, sums := range p.parts {
		if c := sums.Cost; c.Nanos > 0 {
			c.Nanos, c.Runs = c.Nanos/sums.of.thinks, c.Runs/sums.of.thinks
			c.Share = c.Nanos * sums.of.agents
			list = append(list, c)
			total += c.Share
		}
	}
	rank(list, total)
	return list
}
