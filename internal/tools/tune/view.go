package tune

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// View is the state of the unsaved work. It never changes.
type View struct {
	Catalog
	// Revision counts the views so far. Base is that of the first one that had these knobs.
	Revision int `json:"revision"`
	Base     int `json:"base"`
	// Root is the project's root file.
	Root string `json:"root"`
	// CannotSave says why the project has no files to save to, or is empty.
	CannotSave string `json:"cannot_save,omitempty"`
	// Unsaved names the files that the work changes, and Edits words that work.
	Unsaved []string `json:"unsaved"`
	Edits   []string `json:"edits"`
	// Undo and Redo word the steps that they would take, or are empty.
	Undo string `json:"undo,omitempty"`
	Redo string `json:"redo,omitempty"`
	// Misfits lists the work that did not fit changed files. Dropped has the knobs among those that came last.
	Misfits []Misfit `json:"misfits,omitempty"`
	Dropped []Knob   `json:"dropped,omitempty"`
	// Warnings are those that the work brings.
	Warnings model.Diagnostics `json:"warnings,omitempty"`
	// Variants names those in force.
	Variants []string `json:"variants,omitempty"`

	// Program is what the work comes to, and Source its text, which is nil if it has none.
	Program *compile.Program `json:"-"`
	Source  *project.Source  `json:"-"`

	loaded *compile.Program
}

// publish makes some work the present, and lists what did not fit.
func (t *Tuner) publish(w *work, misfits ...Misfit) *View {
	loaded := t.saved.loaded
	next := &View{
		Catalog: w.catalog(t.saved), Unsaved: w.top.changedFiles(t.saved), Edits: []string{},
		Program: w.top.program, Source: w.top.source, loaded: loaded,
	}
	old := t.view.Load()
	if old != nil {
		next.Revision = old.Revision
	}
	next.Revision++
	next.Base = next.Revision
	if old != nil && slices.Equal(t.work.under.files, w.under.files) && sameSteps(old.loaded, loaded) {
		next.Base = old.Base
	}
	if files := t.saved.files; len(files) > 0 {
		next.Root = files[0].Path
	}
	if files := t.saved.files; len(files) == 0 || files[0].OnDisk == "" && Diskless == nil {
		next.CannotSave = "These definitions were not loaded from files on disk, so changes last only while the " +
			"game runs."
	}
	for _, e := range w.edits() {
		next.Edits = append(next.Edits, e.String())
	}
	for _, warning := range w.top.program.Warnings {
		// Edits move lines, so only the words tell a warning that was there.
		isSame := func(d model.Diagnostic) bool { return d.Message == warning.Message }
		if !slices.ContainsFunc(t.saved.program.Warnings, isSame) {
			next.Warnings = append(next.Warnings, warning)
		}
	}
	if t.present > 0 {
		next.Undo = t.history[t.present].label
	}
	if t.present+1 < len(t.history) {
		next.Redo = t.history[t.present+1].label
	}
	for _, s := range edits.Of(loaded.Project).Steps {
		if s.Variant != "" {
			next.Variants = append(next.Variants, s.Variant)
		}
	}
	for _, m := range misfits {
		if m.knob != nil {
			next.Dropped = append(next.Dropped, *m.knob)
		}
		if !slices.ContainsFunc(t.misfits, func(listed Misfit) bool { return listed.Edit == m.Edit }) {
			t.misfitCount++
			m.ID = t.misfitCount
			t.misfits = append(slices.Clip(t.misfits), m)
		}
	}
	next.Misfits = t.misfits
	t.work = w
	t.view.Store(next)
	return next
}

// catalog gives the knobs with their values after the work, beside those that the saved files have.
func (w *work) catalog(saved *stage) Catalog {
	under, before := w.under.knobs(), saved.knobs()
	c := *under
	if w.top != w.under {
		c = *w.top.catalog
	}
	c.Knobs = slices.Clone(under.Knobs)
	c.Shapes = slices.Clone(c.Shapes)
	for at, e := range w.turns {
		c.Knobs[at].Value = e.knob.Value
	}
	// counterparts holds, for each knob, the one at its address in the saved files.
	counterparts := map[int]int{}
	for i, k := range c.Knobs {
		if at, known := before.addresses[k.Address]; known && before.Knobs[at].Text == "" && k.Text == "" {
			c.Knobs[i].Saved = before.Knobs[at].Value
			counterparts[i] = at
		}
	}
	samples := map[int][]float64{}
	for i, shape := range before.Shapes {
		if knobs := before.knobsOf(i); len(knobs) > 0 {
			samples[slices.Max(knobs)] = shape.Samples
		}
	}
	for i, shape := range c.Shapes {
		knobs := c.knobsOf(i)
		if len(knobs) == 0 {
			continue
		}
		if at, known := counterparts[slices.Max(knobs)]; known && !slices.Equal(samples[at], shape.Samples) {
			c.Shapes[i].Saved = samples[at]
		}
	}
	return c
}
