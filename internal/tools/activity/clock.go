package activity

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/frame"
)

// Clock gives the same shares of time as a Tracker, for a play that is never reloaded or rewound. It costs much
// less, since it keeps nothing for an agent: the lengths of stints add up to their ends less their starts.
type Clock struct {
	play  *sandbox.Play
	dials []*dial
	// latest is tried first, since agents of one AI mostly follow one another.
	latest int
}

// dial is the counts of one AI.
type dial struct {
	ai     *compile.AI
	ticks  int64
	stints map[string]*stints
	// latest is tried first, since an end mostly follows its start.
	latest *stints
}

// stints is all runs of one decision or action.
type stints struct {
	name                    string
	endsLessStarts, running int64
}

// StartClock starts to time a play that has not yet ticked.
func StartClock(play *sandbox.Play) *Clock {
	c := &Clock{play: play}
	kinds := []tree.EventKind{tree.DecisionStart, tree.DecisionEnd}
	if slices.ContainsFunc(play.Core.Program.AIs, func(ai *compile.AI) bool { return len(ai.Brains) == 0 }) {
		kinds = append(kinds, tree.ActionStart, tree.ActionEnd)
	}
	play.Core.Subscribe(c.hear, kinds...)
	play.EachTick(func() {
		for _, a := range play.Core.Agents() {
			c.dial(a.AI()).ticks++
		}
	})
	return c
}

func (c *Clock) dial(ai *compile.AI) *dial {
	for range c.dials {
		if d := c.dials[c.latest]; d.ai == ai {
			return d
		}
		c.latest++
		if c.latest == len(c.dials) {
			c.latest = 0
		}
	}
	c.latest = len(c.dials)
	c.dials = append(c.dials, &dial{ai: ai, stints: map[string]*stints{}})
	return c.dials[c.latest]
}

func (d *dial) of(name string) *stints {
	if d.latest == nil || d.latest.name != name {
		d.latest = d.stints[name]
	}
	if d.latest == nil {
		d.latest = &stints{name: name}
		d.stints[name] = d.latest
	}
	return d.latest
}

func (c *Clock) hear(f *frame.Frame, e tree.Event) {
	agent := c.play.Core.AgentOf(f)
	if agent == nil || (e.Kind == tree.ActionStart || e.Kind == tree.ActionEnd) && len(agent.AI().Brains) > 0 {
		return
	}
	s := c.dial(agent.AI()).of(e.Name)
	if e.Kind == tree.DecisionStart || e.Kind == tree.ActionStart {
		s.running++
		s.endsLessStarts -= f.Tick
		return
	}
	s.running--
	s.endsLessStarts += f.Tick
	if e.Outcome != tree.Aborted {
		s.endsLessStarts++
	}
}

// Time gives the play so far, for each AI that has had an agent.
func (c *Clock) Time() (all []Time) {
	for _, d := range c.dials {
		if d.ticks == 0 {
			continue
		}
		spent := make(map[string]int64, len(d.stints))
		for name, s := range d.stints {
			spent[name] = s.endsLessStarts + s.running*(c.play.Core.Tick+1)
		}
		all = append(all, Time{d.ai.Name, d.ticks, spent})
	}
	return all
}
