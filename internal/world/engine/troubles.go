package engine

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// keptWarnings bounds Troubles.Warnings. The first are kept, since later ones often follow from them.
const keptWarnings = 100

// Troubles is what has gone wrong since a world last adopted loaded definitions. Its slices
// are replaced, never changed.
type Troubles struct {
	// Refused is the mistakes of the latest reload, or nil if it was good.
	Refused model.Diagnostics
	// Warnings are those given while running.
	Warnings model.Diagnostics
	// meaning is that of the program that they are about.
	meaning uint64
	// reloads and failedReloads count all since the world was made.
	reloads, failedReloads int64
}

func (t *Troubles) noteLoad(loaded *compile.Program) {
	t.Refused = nil
	t.reloads++
	// A warning is given once for as long as the meaning stays, so it must outlast a save that keeps that.
	if t.meaning != loaded.Meaning {
		t.Warnings = nil
	}
}

func (w *World) noteTrouble(e *tree.Event) {
	t := &w.Troubles
	switch {
	case e.Kind == tree.Reload && !e.OK:
		t.Refused = e.Diagnostics
		t.failedReloads++
	case e.Kind == tree.Warning && len(t.Warnings) < keptWarnings:
		warning := model.Diagnostic{
			Severity: model.SeverityWarning, Code: "while-running", File: e.Pos.File, Line: e.Pos.Line,
			Column: e.Pos.Column, Message: e.Text,
		}
		t.meaning = w.Program.Loaded().Meaning
		if !slices.ContainsFunc(t.Warnings, func(d model.Diagnostic) bool {
			return d.File == warning.File && d.Line == warning.Line && d.Message == warning.Message
		}) {
			t.Warnings = append(slices.Clip(t.Warnings), warning)
		}
	}
}
