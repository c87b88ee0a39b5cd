package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// draft is a target's new content, on its way there.
type draft struct {
	Target
	// old is what was at the path, or nil.
	old fs.FileInfo
	// place is the path with its links followed, since replacing a link would leave its file as it was.
	// It is empty for a stream, whose content waits in memory.
	place   string
	content []byte
	// temporary holds the new content, and backup the old. Each is empty unless there is such a file.
	temporary, backup string
}

func newDraft(t Target) (*draft, error) {
	old, err := t.check()
	if err != nil {
		return nil, err
	}
	d := &draft{Target: t, old: old}
	if old == nil || !isStream(t.Path, old) {
		d.place, err = follow(t.Path)
	}
	return d, t.failure(err)
}

func (d *draft) hasSamePlace(other *draft) bool { return d.place != "" && d.place == other.place }

// fill stores the new content, and a copy of the old if publishing may have to be undone.
func (d *draft) fill(content []byte, undoable bool) (err error) {
	if d.place == "" {
		d.content = content
		return nil
	}
	d.temporary, err = d.store(content)
	if err != nil || !undoable || d.old == nil {
		return d.failure(err)
	}
	before, err := os.ReadFile(d.place)
	if err == nil {
		d.backup, err = d.store(before)
	}
	return d.failure(err)
}

// store writes a hidden file. It gives the name of any that it made, even with an error.
func (d *draft) store(content []byte) (string, error) {
	file, err := d.createHidden()
	if err != nil {
		return "", err
	}
	_, err = file.Write(content)
	return file.Name(), cmp.Or(err, file.Sync(), file.Close())
}

// createHidden makes a file beside the target, with its owner and permissions. Neither an include's
// pattern nor the watcher heeds a hidden file.
func (d *draft) createHidden() (*os.File, error) {
	name := filepath.Join(filepath.Dir(d.place), ".uai-"+rand.Text()[:12]+".tmp")
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if d.old == nil {
		return os.OpenFile(name, flags, 0o666)
	}
	file, err := os.OpenFile(name, flags, d.old.Mode().Perm())
	if err == nil {
		keepOwner(file, d.old)
		// This gives back what the umask took. Some file systems have no modes to set.
		_ = file.Chmod(d.old.Mode())
	}
	return file, err
}

// publish puts the new content in its place.
func (d *draft) publish(move func(from, to string) error) error {
	if d.place == "" {
		stream, err := openStream(d.Path, d.old)
		if err == nil {
			_, err = stream.Write(d.content)
			err = cmp.Or(err, stream.Close())
		}
		return d.failure(err)
	}
	err := move(d.temporary, d.place)
	if err == nil {
		d.temporary = ""
	}
	return d.failure(err)
}

// undo takes back what publish did. If it cannot, the backup stays.
func (d *draft) undo(move func(from, to string) error) error {
	backup := d.backup
	d.backup = ""
	switch {
	case d.place == "":
		return nil
	case d.old == nil:
		return os.Remove(d.place)
	case move(backup, d.place) != nil:
		return fmt.Errorf("%s was written, and could not be put back: its old content is in %s", d.Path, backup)
	}
	return nil
}

func (d *draft) discard() {
	for _, name := range []string{d.temporary, d.backup} {
		if name != "" {
			_ = os.Remove(name)
		}
	}
}

// maxLinks ends a circle of symbolic links.
const maxLinks = 40

// follow gives the absolute path of the file that a path leads to, which need not exist yet. It stops
// at a descriptor.
func follow(path string) (string, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		switch {
		case err != nil || isDescriptor(path):
			return absolute(path)
		case filepath.IsAbs(target):
			path = target
		default:
			path = folder + string(filepath.Separator) + target
		}
	}
	return "", errors.New("too many links")
}

// absolute is filepath.Abs from where the working folder really is, since a path may start with "..".
func absolute(path string) (string, error) {
	if runtime.GOOS == "windows" || filepath.IsAbs(path) {
		return filepath.Abs(path)
	}
	working, err := os.Getwd()
	if err == nil {
		working, err = filepath.EvalSymlinks(working)
	}
	return filepath.Join(working, path), err
}
