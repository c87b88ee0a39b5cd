package whatif

import (
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/world/engine"
)

// Think is a choice that can be tried again: an agent's own AI's, or that of an AI inside its tree.
type Think struct {
	World *engine.World
	Agent *engine.Agent
	Brain *utility.Brain
	// thinker made it, and has its turn and the values around it. It is nil for a think that did not happen.
	thinker *utility.Thinker
}

// Now gives the think that an agent with a utility AI would make in the world as it is.
func Now(w *engine.World, a *engine.Agent) Think {
	return Think{World: w, Agent: a, Brain: a.AI().Brain}
}

// IsNested reports whether it is that of an `ai` node.
func (t Think) IsNested() bool { return t.Brain != t.Agent.AI().Brain }

// EachThink calls do after every think, also on a turn and inside a tree, while the world is as that think saw it.
// The think is good only until do returns.
func EachThink(w *engine.World, do func(Think)) (stop func()) {
	observer := &eachThink{w, do}
	w.AddObserver(observer)
	return func() { w.RemoveObserver(observer) }
}

type eachThink struct {
	world *engine.World
	do    func(Think)
}

// Observe implements engine.Observer.
func (*eachThink) Observe(engine.Phase) {}

// Ended implements utility.Observer.
func (*eachThink) Ended(*utility.Thinker, *utility.Decision) {}

// Thought implements utility.Observer.
func (e *eachThink) Thought(t *utility.Thinker, b *utility.Brain, _ *utility.Plan, _ bool) {
	if a := e.world.Agent(t.Self); a != nil {
		e.do(Think{e.world, a, b, t})
	}
}

// AtTick calls do during one tick, when the world is as that tick's thinks saw it.
func AtTick(w *engine.World, tick int64, do func()) { w.AddObserver(&atTick{w, tick, do}) }

type atTick struct {
	world *engine.World
	tick  int64
	do    func()
}

// Observe implements engine.Observer.
func (a *atTick) Observe(phase engine.Phase) {
	if phase == engine.ThinksDone && a.world.Tick == a.tick {
		a.world.RemoveObserver(a)
		a.do()
	}
}
