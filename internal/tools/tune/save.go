package tune

import (
	"errors"
	"fmt"

	"github.com/uai-runtime/uai/internal/load/splice"
)

var errChangedMeanwhile = errors.New(
	"the definitions changed meanwhile, so nothing was saved; look over the changes and save again")

// Save writes the changes of a view to their files. It writes nothing if there have been more changes
// since that revision, or if any of those files is no longer what was loaded.
func (t *Tuner) Save(revision int) (*View, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	v := t.view.Load()
	switch {
	case v == nil || v.Revision != revision:
		return nil, errChangedMeanwhile
	case v.CannotSave != "":
		return nil, errors.New(v.CannotSave)
	case len(t.values) == 0:
		return v, nil
	}
	p, _, err := t.compile(v.loaded, t.values)
	if err != nil {
		return nil, err
	}
	if err := splice.Save(t.files, t.saved.splices(t.values)); err != nil {
		return nil, fmt.Errorf("nothing was saved: %w", err)
	}
	return t.rebase(*v, p), nil
}
