package main

import (
	"context"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// playAndAskWhyNot is playTo, with the losers of the explained think looked into.
func (a *app) playAndAskWhyNot(ctx context.Context, play *sandbox.Play, o explainOptions) (explain.Explanation, error) {
	var answer whynot.Answer
	o.before = func(play *sandbox.Play, e runtime.Entity) {
		whatif.AtTick(play.Core, play.Core.Tick, func() {
			if agent := play.Core.Agent(sandbox.ID(e)); agent != nil && agent.Thought() {
				answer = whynot.Find(play.Core, agent)
			}
		})
	}
	found, agent, err := a.playTo(ctx, play, &o)
	switch {
	case err != nil || len(found.Buckets) == 0:
		return found, err
	case found.ThoughtAt == 0:
		answer = whynot.Find(play.Core, play.Core.Agent(sandbox.ID(agent)))
	case found.ThoughtAt < found.Tick:
		// The think that is shown is an earlier one. The scenario plays the same every time.
		play, err = play.Game.Start()
		if err == nil {
			o.tick = int(found.ThoughtAt)
			_, _, err = a.playTo(ctx, play, &o)
		}
	}
	found.WhyNot = answer.For(&found.Think)
	return found, err
}
