package bench

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// Cost is what one AI's think, decision, node or consideration takes.
type Cost struct {
	Name string
	// Owner is the AI of a decision or a node, and the decision or bucket of a consideration.
	Owner string
	Pos   model.Pos
	// For a think or a node, Nanos is for one run, and Runs is for a tick. For a decision or a consideration, both are
	// for one think.
	Nanos, Runs float64
	// Share is from 0 to 1: of all thinks and nodes or, for a consideration, of all considerations.
	Share float64
}

// Profile has the costliest of each kind first. Thinks, Decisions and Nodes are as they really ran, with the
// shortcuts on. A think includes its decisions, but a node leaves out the nodes and thinks under it.
// Considerations are rated in full, and finding a decision's targets is listed among them.
type Profile struct{ Thinks, Decisions, Nodes, Considerations []Cost }

// ProfileOf plays the scenario afresh on one worker, in a program of its own that reports where its time goes.
func ProfileOf(game *sandbox.Game, ticks int, progress func(done int)) (Profile, error) {
	options := game.Options
	options.Workers = 1
	game, err := sandbox.Compile(game.Program.Project, options)
	if err != nil {
		return Profile{}, err
	}
	m := newMeter()
	for _, ai := range game.Program.AIs {
		tree.MeterTicks(ai.Root, m)
		for _, brain := range ai.Brains {
			brain.Meter = m
		}
	}
	play, err := game.Start()
	if err != nil {
		return Profile{}, err
	}
	sampled := newSampler()
	for done := range ticks {
		progress(done)
		play.Step()
		if done%max(ticks/moments, 1) == 0 {
			sampled.moment(play.Core)
		}
	}
	profile := m.profile(game.Program, float64(ticks))
	profile.Considerations = sampled.costs()
	return profile, nil
}

func (m *meter) profile(program *compile.Program, ticks float64) (p Profile) {
	total := 0.0
	for _, ai := range program.AIs {
		for _, brain := range ai.Brains {
			thinks := m.of(brain.Node, true)
			if thinks.runs == 0 {
				continue
			}
			total += thinks.whole
			p.Thinks = append(p.Thinks,
				Cost{
					brain.Name, ai.Name, brain.Node.Pos, thinks.whole / thinks.runs, thinks.runs / ticks, thinks.whole,
				})
			for d := range brain.Decisions() {
				if t := m.of(d.Node, true); t.runs > 0 {
					p.Decisions = append(p.Decisions,
						Cost{d.Path, brain.Name, d.Node.Pos, t.whole / thinks.runs, t.runs / thinks.runs, t.whole})
				}
			}
		}
		ai.Root.Walk(func(n *tree.Node) {
			if t := m.of(n, false); t.runs > 0 {
				total += t.own
				p.Nodes = append(p.Nodes,
					Cost{cmp.Or(n.Name, n.Type), ai.Name, n.Pos, t.own / t.runs, t.runs / ticks, t.own})
			}
		})
	}
	for _, list := range [][]Cost{p.Thinks, p.Decisions, p.Nodes} {
		rank(list, total)
	}
	return p
}

// rank sorts costs whose Share is still a time, and makes it a part of the total.
func rank(list []Cost, total float64) {
	for i := range list {
		list[i].Share /= total
	}
	slices.SortStableFunc(list, func(a, b Cost) int { return cmp.Compare(b.Share, a.Share) })
}
