package engine

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// inbox holds what other goroutines have left for the next tick.
type inbox struct {
	mutex sync.Mutex
	full  atomic.Bool
	// offered is the latest good program, and refusal the mistakes of a save after it. Either may be nil.
	offered *compile.Program
	refusal model.Diagnostics
}

// Reload leaves a program for the next tick to adopt.
func (w *World) Reload(p *compile.Program) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.offered = p
	w.refusal = nil
	w.full.Store(true)
}

// Refuse leaves the mistakes of an invalid save for the next tick to report.
func (w *World) Refuse(mistakes model.Diagnostics) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.refusal = mistakes
	w.full.Store(true)
}

// Adopt takes in what Reload and Refuse have left. A tick does this first.
func (w *World) Adopt() {
	if !w.full.Load() {
		return
	}
	w.mutex.Lock()
	offered := w.offered
	refusal := w.refusal
	w.offered, w.refusal = nil, nil
	w.full.Store(false)
	w.mutex.Unlock()
	if offered != nil {
		w.adoptIfFit(w.revised(offered))
	}
	if refusal != nil {
		w.Announce(tree.Event{Kind: tree.Reload, Diagnostics: refusal})
	}
}

// waitingProgram gives the one that Reload has left, or nil.
func (w *World) waitingProgram() *compile.Program {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.offered
}

// programWhenEmpty gives the program that the world would run next if it had no entities.
func (w *World) programWhenEmpty() *compile.Program {
	offered := w.waitingProgram()
	stands := func(d model.Diagnostic) bool { return d.Code != "ai-in-use" && d.Code != "limit" }
	if offered == nil || slices.ContainsFunc(w.objections(offered), stands) {
		return w.Program
	}
	return offered
}

// adoptOffered adopts what programWhenEmpty gave. A later offer goes on waiting.
func (w *World) adoptOffered(p *compile.Program) {
	w.mutex.Lock()
	waits := w.offered == p
	if waits {
		w.offered = nil
	}
	w.mutex.Unlock()
	if waits || p != w.Program {
		w.tidy()
		w.adopt(p)
	}
}

// offerAgain undoes the taking of an offer, unless a later one waits.
func (w *World) offerAgain(p *compile.Program) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.offered == nil {
		w.offered = p
		w.full.Store(true)
	}
}
