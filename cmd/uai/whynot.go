package main

import (
	"context"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/pkg/explain"
)

// thinkID is the last think on a tick of the `ai` node at a path, or with no path of the agent's own AI.
type thinkID struct {
	path string
	tick int64
}

// shownThink is a think in an explanation, and where its losers go.
type shownThink struct {
	thinkID
	think  *explain.Think
	losers *[]explain.WhyNot
}

// playAndAskWhyNot is playTo, with the losers of each explained think looked into.
func (a *app) playAndAskWhyNot(ctx context.Context, play *sandbox.Play, o explainOptions) (explain.Explanation, error) {
	answers := map[thinkID]whynot.Answer{}
	askWhyNot(play, answers, func(id thinkID) bool { return id.tick == int64(o.tick) })
	found, agent, err := a.playTo(ctx, play, &o)
	if err != nil {
		return found, err
	}
	shown := thinksIn(&found)
	earlier := map[thinkID]bool{}
	o.tick = 0
	for _, one := range shown {
		switch {
		case one.tick == 0:
			answers[one.thinkID] = whynot.Find(whatif.Now(play.Core, play.Core.Agent(sandbox.ID(agent))))
		case one.tick < found.Tick:
			earlier[one.thinkID] = true
			o.tick = max(o.tick, int(one.tick))
		}
	}
	// The scenario plays the same every time.
	if len(earlier) > 0 {
		play, err = play.Game.Start()
		if err != nil {
			return found, err
		}
		askWhyNot(play, answers, func(id thinkID) bool { return earlier[id] })
		_, _, err = a.playTo(ctx, play, &o)
	}
	for _, one := range shown {
		*one.losers = answers[one.thinkID].For(one.think)
	}
	return found, err
}

// askWhyNot looks into some of the watched agent's thinks as they happen.
func askWhyNot(play *sandbox.Play, answers map[thinkID]whynot.Answer, wanted func(thinkID) bool) {
	whatif.EachThink(play.Core, func(think whatif.Think) {
		if think.Agent.Trace() == nil {
			return
		}
		id := thinkID{tick: play.Core.Tick}
		if think.IsNested() {
			id.path = think.Brain.Node.Path()
		}
		if wanted(id) {
			answers[id] = whynot.Find(think)
		}
	})
}

func thinksIn(e *explain.Explanation) (shown []shownThink) {
	if len(e.Buckets) > 0 {
		shown = append(shown, shownThink{thinkID{tick: e.ThoughtAt}, &e.Think, &e.WhyNot})
	}
	var visit func(n *explain.Node)
	visit = func(n *explain.Node) {
		if n.Think != nil {
			shown = append(shown, shownThink{thinkID{n.Path, n.Think.ThoughtAt}, n.Think, &n.WhyNot})
		}
		for i := range n.Children {
			visit(&n.Children[i])
		}
	}
	if e.Tree != nil {
		visit(e.Tree)
	}
	return shown
}
