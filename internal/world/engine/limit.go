package engine

import (
	"errors"
	"fmt"

	"github.com/uai-runtime/uai/internal/compile"
)

// DefaultStateLimit is in bytes: a kibibyte for each of a million entities, or 100 for each of ten thousand.
const DefaultStateLimit = 1 << 30

// ErrStateLimit is what the errors of CheckState wrap.
var ErrStateLimit = errors.New("the entities' keys and nodes would take more than the limit")

// CheckState gives an error if a size is over a limit. Its text does not depend on the size, so that as a
// warning it is given once.
func CheckState(size float64, limit int64) error {
	if size <= float64(limit) {
		return nil
	}
	amount := fmt.Sprintf("%d bytes", limit)
	if limit%(1<<20) == 0 {
		amount = fmt.Sprintf("%d MiB", limit>>20)
	}
	return fmt.Errorf("%w of %s, which a game can raise with runtime.WithStateLimit", ErrStateLimit, amount)
}

// sizeUnder gives the bytes that the world's entities would take under a program.
func (w *World) sizeUnder(p *compile.Program) float64 {
	size := float64(float64(w.Count())*p.StateSize(nil)) + float64(w.Rows.Contents+w.Globals.Contents)
	for name, agents := range w.agentsOf {
		size += float64(float64(agents) * p.AI(name).NodeBytes())
	}
	return size
}

// checkGrowth lets a world that the game's own Add has taken past the limit stay as it is, or shrink.
func (w *World) checkGrowth(to float64) error {
	if err := CheckState(to, w.stateLimit); err != nil && to > w.sizeUnder(w.Program) {
		return err
	}
	return nil
}

// CheckRoom gives an error if there is no room for so many more bytes of text and lists.
func (w *World) CheckRoom(bytes int64) error {
	return CheckState(w.sizeUnder(w.Program)+float64(bytes), w.stateLimit)
}

// CheckSpawn gives an error if there is no room for so many more entities. ai is nil for plain ones.
func (w *World) CheckSpawn(ai *compile.AI, count float64) error {
	return w.checkGrowth(w.sizeUnder(w.Program) + float64(count*w.Program.StateSize(ai)))
}

// CheckSetAI gives an error if there is no room for an agent, which is nil for a plain entity, to run another AI.
func (w *World) CheckSetAI(a *Agent, ai *compile.AI) error {
	size := w.sizeUnder(w.Program) + ai.NodeBytes()
	if a != nil {
		size -= a.ai.NodeBytes()
	}
	return w.checkGrowth(size)
}

// CheckSpawn implements tree.Engine.
func (wk *worker) CheckSpawn(ai string, count float64) error {
	return wk.world.CheckSpawn(wk.world.Program.AI(ai), count)
}

// checkSize gives an error if there is no room for a snapshot's entities under a program.
func (r *restorer) checkSize(p *compile.Program) error {
	var size float64
	if r.state.World == nil {
		size = r.world.sizeUnder(p)
	}
	for i := range r.state.Entities {
		size += p.StateSize(nil)
		if ai := r.fates[i].ai; ai != nil {
			size += ai.NodeBytes()
		}
	}
	if err := r.world.checkGrowth(size); err != nil {
		return fmt.Errorf("uai: nothing was restored: %w", err)
	}
	return nil
}
