package activity

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/tools/flap"
)

// Summary is a play so far.
type Summary struct {
	Ticks int64
	Time  time.Duration
	AIs   []AI
	// Flapping has the worst first.
	Flapping []Flapper
	// Loops has the worst first.
	Loops []Loop
}

// Loop is a branch or a decision that some agents of one AI keep starting over.
type Loop struct {
	flap.Loop
	AI string
	// Agent is the one that has done so most, out of Agents. Times is for them all.
	Agent         string
	Agents, Times int
}

// AI is what the agents of one AI did.
type AI struct {
	Name string
	// Agents is the most that there were at once.
	Agents int
	// Decides is false for a tree with no utility AI in it, whose Shares are those of the game's actions.
	Decides bool
	// SwitchesPerMinute is for one agent.
	SwitchesPerMinute float64
	// Shares has the greatest first.
	Shares []Share
	// Unused lists the decisions that never started.
	Unused []string
}

// Share is the part of its agents' time, from 0 to 1, for which a decision or an action ran.
type Share struct {
	Name   string
	Share  float64
	Starts int64
}

// Flapper is an agent that keeps going back and forth.
type Flapper struct {
	Agent string
	// Between is the latest two decisions. They are the same if it flaps between targets.
	Between [2]string
	Times   int
	// IsTree is true if those are branches or states.
	IsTree bool
}

// Summary sums up the play so far.
func (t *Tracker) Summary() Summary {
	world := t.play.World
	s := Summary{Ticks: world.Ticks(), Time: world.Time(), Loops: t.loops()}
	open := map[*tally]int64{}
	for _, a := range t.agents {
		for _, stint := range slices.Concat(a.Active, a.actions) {
			open[stint.tally] += s.Ticks - stint.tick + 1
		}
		if a.Flapping() {
			s.Flapping = append(s.Flapping, Flapper{a.Name, a.Between, a.Flaps, a.isTree})
		}
	}
	slices.SortFunc(s.Flapping, func(a, b Flapper) int {
		return cmp.Or(b.Times-a.Times, len(a.Agent)-len(b.Agent), cmp.Compare(a.Agent, b.Agent))
	})
	for _, name := range slices.Sorted(maps.Keys(t.kinds)) {
		if k := t.kinds[name]; k.ticks > 0 {
			s.AIs = append(s.AIs, t.summarize(name, k, open))
		}
	}
	return s
}

func (t *Tracker) loops() (all []Loop) {
	var each []Loop
	for _, a := range t.agents {
		for _, streak := range a.restarts.Loops() {
			each = append(each, Loop{Loop: streak.Loop, AI: a.ai, Agent: a.Name, Agents: 1, Times: streak.Times})
		}
	}
	worstFirst := func(a, b Loop) int {
		return cmp.Or(b.Times-a.Times, len(a.Agent)-len(b.Agent), cmp.Compare(a.Agent, b.Agent),
			cmp.Compare(a.Name, b.Name))
	}
	slices.SortFunc(each, worstFirst)
	for _, one := range each {
		at := slices.IndexFunc(all, func(l Loop) bool {
			return l.AI == one.AI && l.Name == one.Name && l.Kind == one.Kind
		})
		if at < 0 {
			all = append(all, one)
			continue
		}
		all[at].Agents++
		all[at].Times += one.Times
	}
	slices.SortFunc(all, worstFirst)
	return all
}

func (t *Tracker) summarize(name string, k *kind, open map[*tally]int64) AI {
	ai := AI{Name: name, Agents: k.agents, SwitchesPerMinute: float64(k.switches) / k.seconds * 60}
	for what, total := range k.tallies {
		ai.Decides = ai.Decides || !total.action
		ai.Shares = append(ai.Shares,
			Share{what, min(float64(total.ticks+open[total])/float64(k.ticks), 1), total.starts})
	}
	slices.SortFunc(ai.Shares, func(a, b Share) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Name, b.Name))
	})
	compiled := t.play.Core.Program.AI(name)
	if compiled == nil {
		return ai
	}
	ai.Decides = ai.Decides || len(compiled.Brains) > 0
	for _, d := range compiled.Decisions() {
		if k.tallies[d.Path] == nil {
			ai.Unused = append(ai.Unused, d.Path)
		}
	}
	slices.Sort(ai.Unused)
	ai.Unused = slices.Compact(ai.Unused)
	return ai
}
