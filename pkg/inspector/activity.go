package inspector

import (
	"cmp"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/world/engine"
)

const (
	noActivity = history.NoActivity
	// flapShown is how long an agent is marked after its latest flap, or restart in a loop.
	flapShown = int64(3 * time.Second)
)

// activities numbers what agents do: a decision, or what best names the running part of a tree.
type activities struct {
	// names only grows, so that an activity keeps its color through reloads.
	names      []string
	byName     map[string]int
	byDecision map[*tree.Node]int
	// actions holds the game's, whose stand-ins are no part of what an agent is doing.
	actions map[string]bool
}

func (all *activities) number(name string) int {
	at, known := all.byName[name]
	if !known {
		at = len(all.names)
		all.names = append(all.names, name)
		all.byName[name] = at
	}
	return at
}

func (all *activities) follow(p *compile.Program) {
	all.byDecision = map[*tree.Node]int{}
	if all.byName == nil {
		all.byName = map[string]int{}
	}
	all.actions = map[string]bool{}
	if host := p.Project.Host; host != nil {
		for _, action := range host.Actions {
			all.actions[action.Name.Text] = true
		}
	}
	for _, ai := range p.AIs {
		for _, brain := range ai.Brains {
			for d := range brain.Decisions() {
				all.byDecision[d.Node] = all.number(d.Path)
			}
		}
	}
}

// chosen gives the decision that an agent runs, or else the one that it last chose, or nil.
func chosen(a *engine.Agent) *utility.Decision { return cmp.Or(a.Running(), a.Plan().Decision) }

// of gives what an agent does. A tree that is between two runs goes on doing what it did before.
func (all *activities) of(a *engine.Agent, before int) int {
	if a.AI().Brain != nil {
		if d := chosen(a); d != nil {
			return all.number(d.Path)
		}
		return noActivity
	}
	decision := noActivity
	named := ""
	leaf := ""
	a.RunningNodes(func(n *tree.Node) {
		switch at, isDecision := all.byDecision[n]; {
		case all.actions[leaf]:
			return
		case isDecision:
			decision = at
		case n.Name != "":
			named = n.Name
		case n.Type == tree.TreeType:
			named = n.Text
		}
		leaf = n.Type
	})
	switch {
	case decision != noActivity:
		return decision
	case leaf != "":
		return all.number(cmp.Or(named, leaf))
	case before == noActivity:
		return all.number(a.AI().Name)
	}
	return before
}
