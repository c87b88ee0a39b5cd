package tune

import (
	"errors"
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

var errChangedMeanwhile = errors.New(
	"the definitions changed meanwhile, so nothing was saved; look over the changes and save again")

// Diskless, if set, is given a project's files in place of their being written. A program that has no disk, as in a
// browser, sets it before it makes a tuner.
var Diskless func([]model.File) error

// Preview is what saving would do.
type Preview struct {
	Revision int `json:"revision"`
	// Patch is a unified diff.
	Patch string `json:"patch"`
	// Also lists what changes without having been edited.
	Also []Effect `json:"also"`
}

// Preview gives what saving the present work would do.
func (t *Tuner) Preview() (Preview, error) {
	if err := t.lock(); err != nil {
		return Preview{}, err
	}
	defer t.mutex.Unlock()
	patch := splice.Patch(t.saved.files, t.work.top.rounds...)
	return Preview{t.view.Load().Revision, patch, effects(t.saved, t.work)}, nil
}

// Patch gives the unsaved work as a unified diff, after a comment line for each misfit. It is empty if there is none.
func (t *Tuner) Patch() string {
	if t.lock() != nil {
		return ""
	}
	defer t.mutex.Unlock()
	var text strings.Builder
	for _, m := range t.misfits {
		fmt.Fprintf(&text, "# %s\n", strings.Join(strings.Fields("does not fit: "+m.Edit+" ("+m.Reason+")"), " "))
	}
	return text.String() + splice.Patch(t.saved.files, t.work.top.rounds...)
}

// Save writes the work of a view to its files. It writes nothing if there has been more work since that revision, or
// if any of those files is no longer what was loaded.
func (t *Tuner) Save(revision int) (*View, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	v := t.view.Load()
	switch {
	case v == nil || v.Revision != revision:
		return nil, errChangedMeanwhile
	case v.CannotSave != "":
		return nil, errors.New(v.CannotSave)
	case len(v.Unsaved) == 0:
		return v, nil
	}
	before, top := t.saved, t.work.top
	if err := write(before, top); err != nil {
		return nil, fmt.Errorf("nothing was saved: %w", err)
	}
	t.saved = newStage(top.loaded, top.files)
	t.saved.program = top.program
	savedEdits := t.work.edits()
	for i, s := range t.history {
		t.history[i].edits = []Edit{{Op: restore, undone: &earlier{before.files, top.files, s.edits, savedEdits}}}
	}
	t.history[t.present] = step{label: t.history[t.present].label}
	return t.publish(workOn(t.saved)), nil
}

func write(before, after *stage) error {
	if Diskless != nil {
		return Diskless(after.files)
	}
	return splice.Save(before.files, after.rounds...)
}
