package activity

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Clock gives the same shares of time as a Tracker, for a play that is never reloaded. It costs much less, since it
// keeps nothing for an agent: the lengths of stints add up to their ends less their starts.
type Clock struct {
	play  *sandbox.Play
	dials []*dial
	// byNode finds what the dials hold, and recent, by a node's line, spares most of its lookups.
	byNode map[*tree.Node]*stints
	recent [16]*stints
}

// dial is the counts of one AI.
type dial struct {
	ai     *compile.AI
	ticks  int64
	stints []*stints
}

// stints is all runs of one decision or action.
type stints struct {
	node                    *tree.Node
	name                    string
	endsLessStarts, running int64
	// started is false if it is known only from before a Reset.
	started bool
}

// StartClock starts to time a play that has not yet ticked.
func StartClock(play *sandbox.Play) *Clock {
	c := &Clock{play: play, byNode: map[*tree.Node]*stints{}}
	play.Core.SetTimekeeper(c.hear)
	play.EachTick(c.countAgents)
	return c
}

// Reset is for when the play is about to begin again.
func (c *Clock) Reset() {
	for _, d := range c.dials {
		d.ticks = 0
		for _, s := range d.stints {
			*s = stints{node: s.node, name: s.name}
		}
	}
}

func (c *Clock) countAgents() {
	var d *dial
	for _, a := range c.play.Core.Agents() {
		// Agents of one AI mostly follow one another.
		if d == nil || d.ai != a.AI() {
			d = c.dial(a.AI())
		}
		d.ticks++
	}
}

func (c *Clock) dial(ai *compile.AI) *dial {
	if at := slices.IndexFunc(c.dials, func(d *dial) bool { return d.ai == ai }); at >= 0 {
		return c.dials[at]
	}
	c.dials = append(c.dials, &dial{ai: ai})
	return c.dials[len(c.dials)-1]
}

func (c *Clock) hear(f *frame.Frame, n *tree.Node, name string, outcome tree.Status) {
	recent := &c.recent[uint(n.Pos.Line)%uint(len(c.recent))]
	if *recent == nil || (*recent).node != n {
		*recent = c.stintsOf(f, n, name)
	}
	s := *recent
	if outcome == tree.Running {
		s.started = true
		s.running++
		s.endsLessStarts -= f.Tick
		return
	}
	s.running--
	s.endsLessStarts += f.Tick
	if outcome != tree.Aborted {
		s.endsLessStarts++
	}
}

// stintsOf leaves an action out of the dials if its AI has decisions to show. No two AIs share a node.
func (c *Clock) stintsOf(f *frame.Frame, n *tree.Node, name string) *stints {
	if s := c.byNode[n]; s != nil {
		return s
	}
	s := &stints{node: n, name: name}
	c.byNode[n] = s
	if agent := c.play.Core.AgentOf(f); agent != nil && (n.Call == nil || len(agent.AI().Brains) == 0) {
		d := c.dial(agent.AI())
		d.stints = append(d.stints, s)
	}
	return s
}

// Time gives the play so far, for each AI that has had an agent.
func (c *Clock) Time() (all []Time) {
	for _, d := range c.dials {
		if d.ticks == 0 {
			continue
		}
		spent := make(map[string]int64, len(d.stints))
		for _, s := range d.stints {
			if s.started {
				spent[s.name] += s.endsLessStarts + s.running*(c.play.Core.Tick+1)
			}
		}
		all = append(all, Time{d.ai.Name, d.ticks, spent})
	}
	return all
}
