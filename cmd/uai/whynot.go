package main

import (
	"context"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/pkg/explain"
)

// playAndAskWhyNot is playTo, with the losers of each explained think looked into.
func (a *app) playAndAskWhyNot(ctx context.Context, play *sandbox.Play, o explainOptions) (explain.Explanation, error) {
	answers := whynot.Log{}
	askWhyNot(play, answers, func(id whynot.ID) bool { return id.Tick == int64(o.tick) })
	found, agent, err := a.playTo(ctx, play, &o)
	if err != nil {
		return found, err
	}
	earlier := map[whynot.ID]bool{}
	o.tick = 0
	whynot.EachShown(&found, func(id whynot.ID, _ *explain.Think, _ *[]explain.WhyNot) {
		switch {
		case id.Tick == 0:
			answers.AddNow(play.Core, play.Core.Agent(sandbox.ID(agent)), 0)
		case id.Tick < found.Tick:
			earlier[id] = true
			o.tick = max(o.tick, int(id.Tick))
		}
	})
	// The scenario plays the same every time.
	if len(earlier) > 0 {
		play, err = play.Game.Start()
		if err != nil {
			return found, err
		}
		askWhyNot(play, answers, func(id whynot.ID) bool { return earlier[id] })
		_, _, err = a.playTo(ctx, play, &o)
	}
	answers.Fill(&found)
	return found, err
}

// askWhyNot looks into some of the watched agent's thinks as they happen.
func askWhyNot(play *sandbox.Play, answers whynot.Log, wanted func(whynot.ID) bool) {
	whatif.EachThink(play.Core, func(think whatif.Think) {
		if think.Agent.Trace() != nil && wanted(whynot.IDOf(think)) {
			answers.Add(think)
		}
	})
}
