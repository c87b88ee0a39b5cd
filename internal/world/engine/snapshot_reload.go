package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// programWhenEmpty gives the program that the world would run next if it had no entities.
func (w *World) programWhenEmpty() *compile.Program {
	w.mutex.Lock()
	offered := w.offered
	w.mutex.Unlock()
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
