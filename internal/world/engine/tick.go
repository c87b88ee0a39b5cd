package engine

import (
	"slices"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Step plays one tick. It must not be called from inside one.
func (w *World) Step(dt time.Duration) {
	if w.depth > 0 {
		panic("uai: Tick was called from inside a tick")
	}
	w.attached.Load().tick(dt)
}

func (w *World) step(dt time.Duration) {
	w.Tick++
	w.Adopt()
	w.notify(TickStarted)
	w.tidy()
	if !w.inspected {
		w.inspectNavigator()
	}
	before := w.Now
	w.advance(dt)
	w.expireSignals(before)
	w.claims.Expire(w.Now+frame.MostEarly(w.dt), w.Passed)

	worker := w.push()
	agents := w.agents
	w.reserveScratch(worker)
	// A panic that the game lets through must not leave the world looking mid-tick.
	defer func() { w.depth = 0 }()
	w.poll()
	// These also come from the game's own reads and writes since the last tick.
	w.reportWarnings(w.Outside())
	var serving time.Duration
	if slices.ContainsFunc(w.Program.AIs, func(ai *compile.AI) bool { return len(ai.Root.Services) > 0 }) {
		began := w.clock()
		worker.serve(agents)
		serving = w.clock().Sub(began)
	}
	w.takeFired()
	contested := w.hasContests()
	if contested {
		w.appraiseAll(agents)
	}
	w.reservedRoom.Store(0)
	thought := w.think(worker, agents)
	worker.reportThinks(agents...)
	w.notify(ThinksDone)
	w.seeTriggers()
	if contested {
		w.shareClaims(agents)
	}
	for _, a := range agents {
		if (a.thought || a.busy) && !a.idle {
			worker.act(a)
		}
	}
	w.stats.Acting = serving + w.clock().Sub(thought)
	if contested {
		w.claims.DropPromises()
	}
	w.clearTriggers()
	w.pop()
	w.notify(TickEnded)
}

func (wk *worker) serve(agents []*Agent) {
	for _, a := range agents {
		if root := a.ai.Root; len(root.Services) > 0 && !a.idle {
			wk.bind(a)
			wk.t.Serve(root, false)
			wk.release()
		}
	}
}

// consider lets an agent think if it is due. It writes nothing that another agent reads.
func (wk *worker) consider(a *Agent) {
	wk.bind(a)
	a.mind.Woken = a.wake
	if wk.t.Consider(a.ai.Brain, &a.plan) {
		a.thought, a.wake = true, false
		wk.thinks++
		if a.plan.Detail != nil && !wk.t.Turn {
			a.plan.ReserveRoom(&wk.t.Frame, &wk.world.reservedRoom)
		}
	} else {
		a.mind.Woken = false
	}
	wk.agent = nil
}

// act follows the agent's plan and ticks what it runs. It gives the status of its decision or tree, or 0.
func (wk *worker) act(a *Agent) tree.Status {
	w := wk.world
	if len(w.Fired) > 0 {
		w.takeFired()
	}
	wk.bind(a)
	if queue := a.ai.WindDowns; queue != nil {
		queue.Tick(&wk.t.Run)
	}
	status, sawTriggers := a.controller.act(&wk.t, a)
	if a.ai.Holdings.Steals && a.thinks {
		wk.t.Defend(a.ai.Brain, &a.plan, a.idle)
	}
	a.mind.Woken = false
	if a.triggered && sawTriggers {
		a.triggered = w.Keys.Entity.ClearTriggers(wk.t.Row)
	}
	wk.release()
	return status
}

// Turn makes an agent think and act at once, with no time passing. It gives the status of its decision
// or tree, or 0 if it does nothing.
func (w *World) Turn(e store.Entity) tree.Status {
	if w.depth == 0 {
		w.Adopt()
		defer w.notify(TurnEnded)
	}
	a := w.Agent(e)
	if a == nil || a.idle || w.actorOf(e) != nil {
		return 0
	}
	worker := w.push()
	defer w.pop()
	filed := w.poll()
	w.takeFired()
	w.turns++
	worker.t.Dt = 0
	worker.t.Turn = true
	worker.t.Salt = w.turns
	if a.ai.Holdings.Steals {
		w.appraiseAll(w.agents)
	}
	if a.thinks {
		worker.considerFiled(a, filed)
		worker.reportThinks(a)
		if a.thought && a.triggered {
			w.Keys.Entity.SeeTriggers(worker.t.Row)
		}
	}
	status := worker.act(a)
	worker.t.Turn = false
	worker.t.Salt = 0
	w.forgetCleared()
	return status
}
