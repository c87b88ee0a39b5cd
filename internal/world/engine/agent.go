package engine

import (
	"math"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Agent is an entity that has an AI.
type Agent struct {
	// notBefore is a time before which only wake makes it due.
	notBefore int64
	// These, which a checkpoint reads of every agent, share a cache line.
	agentFlags
	ai    *compile.AI
	cells []uint64
	mind  utility.Mind

	controller controller
	entity     store.Entity
	plan       utility.Plan
	watch      *watch
}

// agentFlags is a struct of its own so that a checkpoint copies and compares it as one word.
type agentFlags struct {
	// wake is true from when something makes it due until it thinks.
	wake bool
	// thought is true from its think to its act. busy is true if it may be running anything.
	thought, busy bool
	// idle is true if it is paused or gone.
	idle, paused bool
	// triggered is true while any of its triggers is set, and queued while the budget has put it off.
	triggered, queued bool
	// thinks is its controller's answer, kept since every tick asks.
	thinks bool
}

// AI gives what it runs.
func (a *Agent) AI() *compile.AI { return a.ai }

// Entity gives which entity it is.
func (a *Agent) Entity() store.Entity { return a.entity }

// Plan gives what its own utility AI last chose, which may have ended since.
func (a *Agent) Plan() *utility.Plan { return &a.plan }

// Thought reports whether it has thought and not yet acted.
func (a *Agent) Thought() bool { return a.thought }

// Running gives the decision that its own utility AI is running, or nil.
func (a *Agent) Running() *utility.Decision { return a.controller.running(a) }

// RunningNodes calls visit for each node that it is running, outermost first.
func (a *Agent) RunningNodes(visit func(*tree.Node)) {
	var descend func(n *tree.Node)
	descend = func(n *tree.Node) {
		visit(n)
		tree.RunningChildren(n, a.cells, descend)
	}
	tree.RunningChildren(a.ai.Root, a.cells, descend)
}

// Cells gives its node state.
func (a *Agent) Cells() []uint64 { return a.cells }

// begin gives it an AI with nothing running.
func (a *Agent) begin(ai *compile.AI) {
	a.cells = make([]uint64, ai.Cells)
	a.plan = utility.Plan{}
	a.thought = false
	tree.SetCursor(a.cells, ai.Root.Cell, -1)
	a.fit(ai)
}

// fit points it at an AI for which its cells are laid out.
func (a *Agent) fit(ai *compile.AI) {
	a.ai = ai
	a.notBefore = math.MinInt64
	a.controller = controllerOf(ai)
	a.thinks = a.controller.thinks()
	a.controller.fit(a)
	if a.watch != nil {
		a.watch.reset()
	}
}

// Agents gives the agents in spawn order. The slice is good until the world next changes.
func (w *World) Agents() []*Agent {
	w.tidy()
	return w.agents
}

// Agent gives an entity's agent, or nil if it is plain or gone.
func (w *World) Agent(e store.Entity) *Agent {
	if !w.Alive(e) {
		return nil
	}
	return w.bySlotOrNil(e.Slot)
}

// AgentOf is Agent for a frame's own entity, which still has its agent while it is torn down.
func (w *World) AgentOf(f *frame.Frame) *Agent { return w.bySlotOrNil(f.Self.Slot) }

func (w *World) bySlotOrNil(slot int32) *Agent {
	if int(slot) < len(w.bySlot) {
		return w.bySlot[slot]
	}
	return nil
}

// Pause stops an agent's services, thinks and acts, or lets them go on. Its timers still run.
func (w *World) Pause(e store.Entity, paused bool) {
	if a := w.Agent(e); a != nil {
		a.paused, a.idle = paused, paused
		if paused && a.thought {
			a.thought, a.wake = false, true
		}
	}
}

// SetInterval makes an agent think no more often than every so many nanoseconds.
func (w *World) SetInterval(e store.Entity, interval int64) {
	if a := w.Agent(e); a != nil {
		a.mind.Interval = interval
		a.notBefore = math.MinInt64
	}
}

// Wake makes an agent due.
func (w *World) Wake(e store.Entity) {
	if a := w.Agent(e); a != nil {
		a.wake = true
	}
}

// AIName gives the name of an entity's AI, also while it is torn down, or "" if it has none.
func (w *World) AIName(e store.Entity) string {
	if a := w.bySlotOrNil(e.Slot); a != nil && a.entity == e {
		return a.ai.Name
	}
	return ""
}

// actingAI gives the name of the AI of the innermost agent that is in the middle of its nodes, or "".
func (w *World) actingAI() string {
	for i := w.depth - 1; i >= 0; i-- {
		if a := w.actors[i].agent; a != nil {
			return a.ai.Name
		}
	}
	return ""
}
