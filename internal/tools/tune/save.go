package tune

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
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
	if err := writeAll(t.files, t.saved.splices(t.values)); err != nil {
		return nil, fmt.Errorf("nothing was saved: %w", err)
	}
	return t.rebase(*v, p), nil
}

// writeAll rewrites every file that has splices, or none.
func writeAll(files []model.File, splices map[string][]splice) error {
	var edits []safefile.File
	for _, file := range files {
		if len(splices[file.Path]) == 0 {
			continue
		}
		before, err := bytesAsLoaded(file)
		if err != nil {
			return err
		}
		edits = append(edits, safefile.Edit(file.OnDisk, before, rewrite(before, splices[file.Path])))
	}
	return safefile.Write(edits...)
}

// bytesAsLoaded reads a file again, for the encoding and line ends that its text has lost.
func bytesAsLoaded(file model.File) ([]byte, error) {
	if safefile.IsStream(file.OnDisk) {
		return nil, fmt.Errorf("%s is not an ordinary file", file.Path)
	}
	data, err := os.ReadFile(file.OnDisk)
	if err == nil && strings.ToValidUTF8(decode.Text(data), "\uFFFD") != file.Text {
		return nil, fmt.Errorf("%s has changed since it was loaded", file.Path)
	}
	return data, err
}
