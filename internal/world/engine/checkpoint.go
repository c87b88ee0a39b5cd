package engine

import (
	"errors"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

var (
	errNoCheckpoint      = errors.New("uai: the checkpoint is empty; World.Checkpoint fills it")
	errForeignCheckpoint = errors.New("uai: the checkpoint is of another world; a snapshot moves state between worlds")
	errCheckpointMidTick = errors.New(
		"uai: a checkpoint is taken and rewound to between ticks, not from an action or a subscriber")
)

// StatePool holds the states of one of the game's actions.
type StatePool interface {
	// Checkpoint gives a copy of the states. It may reuse an earlier copy, which is nil if there is none.
	Checkpoint(reuse any) any
	// Rewind goes back to a copy, or with nil to no states.
	Rewind(to any)
}

// Checkpoint is a copy of a world between ticks. It keeps the world's own agents and pools, so that going
// back is only writing over them. The zero Checkpoint is empty.
type Checkpoint struct {
	world   *World
	midTick bool

	program, offered *compile.Program
	now, tick        int64
	seed, turns      uint64
	dt, cellSize     float64
	inspected        bool

	store          store.Checkpoint
	agents         agentCopies
	claims         claims.Checkpoint
	failures       utility.Failures
	pools          map[string]poolCopy
	signals, fired []store.Entity
	triggers       triggers
	due            []waiting
	warned         map[frame.Site]bool
	warnings       []frame.Warning
}

type poolCopy struct {
	pool   StatePool
	states any
}

// Checkpoint copies the world. One that is taken inside a tick cannot be rewound to.
func (w *World) Checkpoint(c *Checkpoint) {
	if c.world != w {
		*c = Checkpoint{world: w, pools: map[string]poolCopy{}}
	}
	c.midTick = w.depth > 0
	if c.midTick {
		return
	}
	w.tidy()
	c.program, c.offered = w.Program, w.waitingProgram()
	c.now, c.tick = w.Now, w.Tick
	c.seed, c.turns = w.Seed, w.turns
	c.dt, c.cellSize = w.dt, w.CellSize
	c.inspected = w.inspected

	if !w.SameRoster(&c.store) {
		c.agents.takeRoster(w)
	}
	w.Store.Checkpoint(&c.store)
	c.agents.take(w)
	w.claims.Checkpoint(&c.claims)
	c.failures.CopyFrom(w.failures)
	for name, states := range w.States {
		pool := states.(StatePool)
		c.pools[name] = poolCopy{pool, pool.Checkpoint(c.pools[name].states)}
	}
	store.Copy(&c.signals, w.signals)
	store.Copy(&c.fired, w.Fired)
	c.triggers.copyTriggers(&w.triggers)
	store.Copy(&c.due, w.due)
	store.CopyMap(&c.warned, w.Warned)
	store.Copy(&c.warnings, w.Outside().Warnings)
}

// Rewind makes the world what it was at a checkpoint, with no event and no action's End. On an error
// nothing has changed.
func (w *World) Rewind(c *Checkpoint) error {
	switch {
	case c.world == nil:
		return errNoCheckpoint
	case c.world != w:
		return errForeignCheckpoint
	case c.midTick || w.depth > 0:
		return errCheckpointMidTick
	}
	w.rewindProgram(c)
	w.Now, w.Tick = c.now, c.tick
	w.Seed, w.turns = c.seed, c.turns
	w.dt, w.CellSize = c.dt, c.cellSize
	w.inspected = c.inspected

	if !w.SameRoster(&c.store) {
		c.agents.putBackRoster(w)
	}
	w.Store.Rewind(&c.store)
	c.agents.putBack(w)
	w.claims.Rewind(&c.claims)
	w.failures.CopyFrom(&c.failures)
	for name, pool := range w.States {
		if saved, existed := c.pools[name]; existed {
			w.States[name] = saved.pool
			saved.pool.Rewind(saved.states)
		} else {
			pool.(StatePool).Rewind(nil)
		}
	}
	store.Copy(&w.signals, c.signals)
	store.Copy(&w.Fired, c.fired)
	w.copyTriggers(&c.triggers)
	store.Copy(&w.due, c.due)
	store.CopyMap(&w.Warned, c.warned)
	store.Copy(&w.Outside().Warnings, c.warnings)
	w.notify(Rewound)
	return nil
}

// rewindProgram brings back the program that ran, and the one that waited unless a later one does.
func (w *World) rewindProgram(c *Checkpoint) {
	if w.Program != c.program {
		w.switchTo(c.program)
	}
	if c.offered != nil {
		w.offerAgain(c.offered)
	}
}

func (t *triggers) copyTriggers(from *triggers) {
	store.Copy(&t.firedAgents, from.firedAgents)
	store.Copy(&t.firedOthers, from.firedOthers)
	t.seenOthers = from.seenOthers
	t.firedGlobal = from.firedGlobal
}
