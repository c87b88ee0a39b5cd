package tune

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Save writes the changes of a view to their files. It writes nothing if there have been more changes
// since that revision, or if any of those files is no longer what was loaded.
func (t *Tuner) Save(revision int) (*View, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	v := t.view.Load()
	switch {
	case v == nil || v.Revision != revision:
		return nil,
			errors.New("the definitions changed meanwhile, so nothing was saved; look over the changes and save again")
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
		return nil, err
	}
	return t.rebase(*v, p), nil
}

// draft is a file's new content, waiting beside it.
type draft struct {
	name, path, temporary string
	before                []byte
}

// writeAll prepares every file before it replaces any.
func writeAll(files []model.File, splices map[string][]splice) error {
	var drafts []*draft
	for _, file := range files {
		if len(splices[file.Path]) == 0 {
			continue
		}
		d := &draft{name: file.Path}
		defer d.discard()
		if err := d.write(file, splices[file.Path]); err != nil {
			return fmt.Errorf("nothing was saved: %w", err)
		}
		drafts = append(drafts, d)
	}
	// Flushing a draft can take long enough for someone else to save.
	for _, d := range drafts {
		if now, err := os.ReadFile(d.path); err != nil || !bytes.Equal(now, d.before) {
			return fmt.Errorf("nothing was saved: %w", d.changed())
		}
	}
	for _, d := range drafts {
		if err := os.Rename(d.temporary, d.path); err != nil {
			return fmt.Errorf("%s and the files after it were not saved: %w", d.name, err)
		}
		d.temporary = ""
	}
	return nil
}

func (d *draft) changed() error { return fmt.Errorf("%s has changed since it was loaded", d.name) }

func (d *draft) write(file model.File, splices []splice) (err error) {
	// Replacing a link would leave the file that it leads to as it was.
	d.path, err = filepath.EvalSymlinks(file.OnDisk)
	if err != nil {
		return err
	}
	info, err := os.Stat(d.path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file", d.name)
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s is read-only", d.name)
	}
	d.before, err = os.ReadFile(d.path)
	if err != nil {
		return err
	}
	if decode.Text(d.before) != file.Text {
		return d.changed()
	}
	// Neither an include's pattern nor a watcher takes a hidden file for definitions.
	out, err := os.CreateTemp(filepath.Dir(d.path), ".uai-*.tmp")
	if err != nil {
		return err
	}
	d.temporary = out.Name()
	_, err = out.Write(rewrite(d.before, splices))
	return errors.Join(err, out.Chmod(info.Mode()), out.Sync(), out.Close())
}

func (d *draft) discard() {
	if d.temporary != "" {
		_ = os.Remove(d.temporary)
	}
}
