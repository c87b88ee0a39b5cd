package runtime

import (
	"errors"
	"fmt"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/explain"
)

// ErrGone is the error for an entity that is nil or has been removed.
var ErrGone = errors.New("uai: the entity is gone")

// AI gives the name of the AI that an entity runs, which is empty if it is plain or gone.
func (w *World) AI(e Entity) string {
	if a := w.inner().Agent(e.id()); a != nil {
		return a.AI().Name
	}
	return ""
}

// SetAI aborts what an entity runs and gives it an AI, or with an empty name the default one. Keys
// that were written keep their values; the rest take the new AI's defaults.
func (w *World) SetAI(e Entity, ai string) error {
	found, err := w.playable(ai)
	switch {
	case err != nil:
		return err
	case !w.Alive(e):
		return ErrGone
	}
	core := w.inner()
	if err := core.CheckSetAI(core.Agent(e.id()), found); err != nil {
		return fmt.Errorf("uai: %w", err)
	}
	core.SetAI(e.id(), found)
	return nil
}

// ClearAI aborts what an agent runs and leaves it a plain entity.
func (w *World) ClearAI(e Entity) { w.inner().SetAI(e.id(), nil) }

// Pause stops an agent's services, thinks and acts, without ending what it runs. Its timers go on.
func (w *World) Pause(e Entity) { w.inner().Pause(e.id(), true) }

// Resume undoes [World.Pause].
func (w *World) Resume(e Entity) { w.inner().Pause(e.id(), false) }

// SetThinkInterval makes one agent think no more often than this, as for one that is far away. Whatever
// makes an agent due at once still does. 0 gives it back its AI's own rate.
func (w *World) SetThinkInterval(e Entity, every time.Duration) {
	w.inner().SetInterval(e.id(), int64(every))
}

// Wake makes an agent due on the next tick, unless it thinks only on its turn.
func (w *World) Wake(e Entity) { w.inner().Wake(e.id()) }

// Choice is what an agent's utility AI chose.
type Choice struct {
	Candidate
	Utility float64
	// Running is false once the decision has ended.
	Running bool
	With    With `json:",omitzero"`
}

// Choice gives what an agent last chose. It reports false if that was nothing, or the agent runs a tree or is gone.
func (w *World) Choice(e Entity) (Choice, bool) { return w.choiceOf(w.inner().Agent(e.id())) }

func (w *World) choiceOf(a *engine.Agent) (Choice, bool) {
	if a == nil || a.Plan().Decision == nil {
		return Choice{}, false
	}
	plan := a.Plan()
	running := a.Running()
	d := plan.Decision
	return Choice{
		Candidate{d.Bucket.Name, d.Path, targetOf(w.frame(), plan.Target())}, plan.Utility,
		running != nil && running.ID == d.ID, withOf(w.frame(), plan.With()),
	}, true
}

// TurnResult is what an agent did with a turn.
type TurnResult struct {
	// Choice is zero if it chose nothing, or runs a tree.
	Choice Choice
	// Status is that of its decision or its tree. It is Failure if it did nothing.
	Status Status
}

// Turn makes an agent think and act at once, with fresh random numbers and no time passing. It is how
// an AI with `think: {auto: false}` is driven. A decision that is still running goes on with each tick.
func (w *World) Turn(e Entity) TurnResult {
	a := w.inner().Agent(e.id())
	status := w.inner().Turn(e.id())
	if status == 0 {
		return TurnResult{Status: Failure}
	}
	if status == tree.Aborted {
		status = tree.Failure
	}
	choice, _ := w.choiceOf(a)
	return TurnResult{choice, Status(status)}
}

// Watch records an agent's thinks, nodes and queries for [World.Explain], until stop is called. It
// changes nothing that the agent does, but makes it slower.
func (w *World) Watch(e Entity) (stop func()) { return w.inner().Watch(e.id()) }

// Explain tells why an agent does what it does, with every candidate scored up to its first veto.
// For an agent under [World.Watch] that is its latest think; for any other, what it would choose now.
// It reports false for an entity that is plain or gone.
func (w *World) Explain(e Entity) (explain.Explanation, bool) {
	if a := w.inner().Agent(e.id()); a != nil {
		return w.inner().Explain(a), true
	}
	return explain.Explanation{}, false
}
