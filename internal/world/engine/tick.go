package engine

import (
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Step plays one tick. It must not be called from inside one.
func (w *World) Step(dt time.Duration) {
	if w.depth > 0 {
		panic("uai: Tick was called from inside a tick")
	}
	if hook := w.hook.Load(); hook != nil {
		hook.Around(dt, w.step)
	} else {
		w.step(dt)
	}
}

func (w *World) step(dt time.Duration) {
	dt = max(dt, 0)
	w.Tick++
	w.Adopt()
	if w.Prelude != nil {
		w.Prelude()
	}
	w.tidy()
	if !w.inspected {
		w.inspectNavigator()
	}
	before := w.Now
	w.Now = w.Now + int64(dt)
	w.dt = dt.Seconds()
	w.expireSignals(before)
	w.claims.Expire(w.Passed)

	k := w.push()
	agents := w.agents
	// A panic that the game lets through must not leave the world looking mid-tick.
	defer func() { w.depth = 0 }()
	w.poll()
	// These also come from the game's own reads and writes since the last tick.
	w.reportWarnings(w.Outside())
	if slices.ContainsFunc(w.Program.AIs, func(ai *compile.AI) bool { return len(ai.Root.Services) > 0 }) {
		k.serve(agents)
	}
	w.takeFired()
	w.think(k, agents)
	if w.recorder != nil {
		k.recordThinks(agents...)
	}
	if w.AfterThinks != nil {
		w.AfterThinks()
	}
	w.seeTriggers()
	for _, a := range agents {
		if (a.thought || a.busy) && !a.idle {
			k.act(a)
		}
	}
	w.clearTriggers()
	w.pop()
	if w.recorder != nil {
		w.recorder.Flush()
	}
}

func (k *worker) serve(agents []*Agent) {
	for _, a := range agents {
		if root := a.ai.Root; len(root.Services) > 0 && !a.idle {
			k.bind(a)
			k.t.Serve(root, false)
			k.release()
		}
	}
}

// consider lets an agent think if it is due. It writes nothing that another agent reads.
func (k *worker) consider(a *Agent) {
	k.bind(a)
	a.mind.Woken = a.wake
	if k.t.Consider(a.ai.Brain, &a.plan) {
		a.thought, a.wake = true, false
		k.thinks++
	} else {
		a.mind.Woken = false
	}
	k.agent = nil
}

// act follows the agent's plan and ticks what it runs. It gives the status of its decision or tree, or 0.
func (k *worker) act(a *Agent) (status tree.Status) {
	w := k.world
	t := &k.t
	if len(w.Fired) > 0 {
		w.takeFired()
	}
	k.bind(a)
	thought := a.thought
	if b := a.ai.Brain; b == nil {
		a.mind.Woken = a.wake
		a.wake = false
		thought = true
		if a.triggered {
			w.Keys.Entity.SeeTriggers(t.Row)
		}
		status = t.Tick(a.ai.Tree)
	} else {
		plan := &a.plan
		if !thought {
			plan = nil
		}
		status = t.Act(b, plan)
		a.thought = false
		a.busy = status == tree.Running
		a.notBefore = t.NotBefore(b)
	}
	a.mind.Woken = false
	if a.triggered && thought {
		a.triggered = w.Keys.Entity.ClearTriggers(t.Row)
	}
	k.release()
	return status
}

// Turn makes an agent think and act at once, with no time passing. It gives the status of its decision
// or tree, or 0 if it does nothing.
func (w *World) Turn(e store.Entity) tree.Status {
	if w.depth == 0 {
		w.Adopt()
		if hook := w.hook.Load(); hook != nil && hook.AfterTurn != nil {
			defer hook.AfterTurn()
		}
	}
	a := w.Agent(e)
	if a == nil || a.idle || w.actorOf(e) != nil {
		return 0
	}
	k := w.push()
	defer w.pop()
	w.poll()
	w.takeFired()
	w.turns++
	k.t.Dt = 0
	k.t.Turn = true
	k.t.Salt = w.turns
	if a.ai.Brain != nil {
		k.consider(a)
		k.recordThinks(a)
		if a.thought && a.triggered {
			w.Keys.Entity.SeeTriggers(k.t.Row)
		}
	}
	status := k.act(a)
	k.t.Turn = false
	k.t.Salt = 0
	if w.recorder != nil && w.depth == 1 {
		w.recorder.Flush()
	}
	w.forgetCleared()
	return status
}
