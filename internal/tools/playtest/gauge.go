package playtest

import (
	"slices"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Reading is how near one expectation came to going the other way.
type Reading struct {
	Held bool
	Standing
}

// Gauge runs a test to its end, past any expectation that fails, and gives a reading for each. A step that cannot be
// taken counts as one more that fails. The test passes if all hold.
func Gauge(game *sandbox.Game, test *sandbox.Test) []Reading {
	r, err := newRunner(game, test)
	if err != nil {
		return []Reading{{}}
	}
	var gauges []*gauge
	for _, step := range test.Steps {
		if step.Expect != nil {
			gauges = append(gauges, newGauge(r, step.Expect))
		}
	}
	r.prepare = watcher(r, gauges)
	var readings []Reading
	r.play.EachTick(func() {
		r.prepare()
		for _, g := range gauges[len(readings):] {
			g.beforeTick()
		}
	})
	for _, step := range test.Steps {
		if r.change(&step) != nil {
			return append(readings, Reading{})
		}
		for range step.Ticks {
			r.tick()
		}
		if step.Expect != nil {
			readings = append(readings, gauges[len(readings)].read())
			r.checked = true
		}
	}
	return readings
}

// watcher gives a function that has the agents of the gauges watched, once they are there.
func watcher(r *runner, gauges []*gauge) func() {
	watched := map[runtime.Entity]bool{{}: true}
	return func() {
		for _, g := range gauges {
			if !g.Decision.Given() && g.Never.Text == "" {
				continue
			}
			if e := r.agent(g.Agent.Text); !watched[e] {
				watched[e] = true
				r.play.World.Watch(e)
			}
		}
	}
}

// gauge follows the utilities behind one expectation.
type gauge struct {
	*runner
	*sandbox.Expect
	// open is true while its own ticks run, and ticks counts those.
	open  bool
	ticks int
	// wanted is for `decision`, and barred for `never`.
	wanted, barred Standing
}

func newGauge(r *runner, e *sandbox.Expect) *gauge { return &gauge{runner: r, Expect: e} }

// beforeTick looks at what the last tick left.
func (g *gauge) beforeTick() {
	switch {
	case g.open && g.ticks > 0:
		g.look(true)
	case g.WithinTicks+g.ForTicks == 0 && g.play.World.Ticks() > 1:
		// With no span, `never` is about the whole test so far.
		g.look(false)
	}
	if g.open {
		g.ticks++
	}
}

func (g *gauge) look(atDecision bool) {
	atDecision = atDecision && g.Decision.Given()
	if !atDecision && g.Never.Text == "" {
		return
	}
	explanation, ok := g.play.World.Explain(g.agent(g.Agent.Text))
	if !ok {
		return
	}
	if contest := contestOf(g.play.Game.Project, &explanation, g.Never.Text); contest != nil {
		g.barred = g.barred.worstWith(contest.against(g.Never.Text))
	}
	contest := contestOf(g.play.Game.Project, &explanation, g.Decision.Text)
	if !atDecision || contest == nil {
		return
	}
	target := ""
	if g.TargetValue == nil {
		target = g.Target.Text
	}
	switch now := contest.inFavorOf(g.Decision.Text, target); {
	case g.WithinTicks == 0:
		g.wanted = g.wanted.worstWith(now)
	case g.ForTicks > 0 || len(g.wanted.Leads) == 0 || now.isBetterThan(g.wanted):
		g.wanted = now
	}
}

// read checks the expectation.
func (g *gauge) read() Reading {
	g.open = true
	held := g.expect(g.Expect) == nil
	g.look(true)
	if held && g.WithinTicks > 0 && g.ticks > 1 {
		// The wait ended as two utilities crossed, so their gap says nothing.
		g.wanted = Standing{}
	}
	standing := Standing{slices.Concat(g.wanted.Leads, g.barred.Leads), g.wanted.Vetoed}
	if held && standing.Least() < 0 {
		// A draw, or a rule for keeping to a choice, has overruled the utilities.
		standing = Standing{}
	}
	return Reading{held, standing}
}
