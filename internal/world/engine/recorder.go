package engine

import "github.com/uai-runtime/uai/internal/ai/utility"

// Recorder sees every think of a world.
type Recorder interface {
	utility.Observer
	// Flush follows each tick and each turn.
	Flush()
}

// Recorder gives the world's recorder, or nil.
func (w *World) Recorder() Recorder { return w.recorder }

// SetRecorder replaces the recorder, which may be nil.
func (w *World) SetRecorder(r Recorder) {
	w.recorder = r
	for _, k := range w.actors {
		k.t.Observer = r
	}
}

// recordThinks shows the recorder the thinks of a tick. Doing so afterwards keeps them in spawn order
// on any number of workers, and out of the time budget.
func (k *worker) recordThinks(agents ...*Agent) {
	again := false
	for _, a := range agents {
		if a.thought && !a.idle && k.world.recorder != nil {
			k.bind(a)
			k.world.recorder.Thought(&k.t, a.ai.Brain, &a.plan, again)
			k.agent = nil
			again = true
		}
	}
}

// Cells gives its node state.
func (a *Agent) Cells() []uint64 { return a.cells }
