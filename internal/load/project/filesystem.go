package project

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/load/decode"
)

var (
	errFolder  = errors.New("is a folder")
	errSpecial = errors.New("is not an ordinary file")
)

// fileSystem hides whether files come from the operating system or from an fs.FS.
type fileSystem struct {
	// fsys is nil for the operating system.
	fsys    fs.FS
	dir     WorkingDir
	overlay map[string][]byte
}

func newFileSystem(opts Options) fileSystem {
	f := fileSystem{fsys: opts.FS, dir: opts.Dir, overlay: make(map[string][]byte, len(opts.Overlay))}
	for name, content := range opts.Overlay {
		f.overlay[f.join(name)] = content
	}
	return f
}

func (f fileSystem) join(parts ...string) string {
	if f.fsys != nil {
		return path.Join(parts...)
	}
	return filepath.Join(parts...)
}

func (f fileSystem) folderOf(name string) string {
	if f.fsys != nil {
		return path.Dir(name)
	}
	return filepath.Dir(name)
}

// resolve gives the path that relative, which has forward slashes, means from folder. It reports
// false if that is outside the file system.
func (f fileSystem) resolve(folder, relative string) (string, bool) {
	if f.fsys != nil {
		name := path.Join(folder, relative)
		return name, !path.IsAbs(relative) && !filepath.IsAbs(relative) && fs.ValidPath(name)
	}
	// On Windows, two slashes lead to another machine.
	if strings.HasPrefix(relative, "//") {
		return "", false
	}
	if filepath.IsAbs(relative) {
		return filepath.Clean(relative), true
	}
	return filepath.Join(folder, relative), true
}

func (f fileSystem) stat(name string) (fs.FileInfo, error) {
	if f.fsys != nil {
		return fs.Stat(f.fsys, name)
	}
	return os.Stat(f.dir.Locate(name))
}

func (f fileSystem) readDir(name string) ([]fs.DirEntry, error) {
	if f.fsys != nil {
		return fs.ReadDir(f.fsys, name)
	}
	return os.ReadDir(f.dir.Locate(name))
}

func (f fileSystem) open(name string) (io.ReadCloser, error) {
	if f.fsys != nil {
		return f.fsys.Open(name)
	}
	return openShared(f.dir.Locate(name))
}

// read gives a file's content, or just enough of it to show that it is too large. Only a root may
// be a pipe or a device: an included one could block for ever.
func (f fileSystem) read(name string, isRoot bool) ([]byte, error) {
	if content, ok := f.overlay[f.join(name)]; ok {
		return content, nil
	}
	var content bytes.Buffer
	if info, err := f.stat(name); err == nil {
		if info.IsDir() {
			return nil, &fs.PathError{Op: "read", Path: name, Err: errFolder}
		}
		if !isRoot && !safefile.IsFile(info.Mode()) {
			return nil, &fs.PathError{Op: "read", Path: name, Err: errSpecial}
		}
		content.Grow(int(min(max(info.Size(), 0), decode.MaxFileBytes)) + bytes.MinRead)
	}
	file, err := f.open(name)
	if err == nil {
		defer file.Close()
		_, err = content.ReadFrom(io.LimitReader(file, decode.MaxFileBytes+1))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = &fs.PathError{Op: failure.Op, Path: name, Err: failure.Err}
	} else if err != nil {
		err = &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return content.Bytes(), err
}

// fileSet knows which files have been seen, under any name or through any link.
type fileSet struct {
	names map[string]bool
	infos map[fileStamp][]fs.FileInfo
}

// fileStamp narrows down the files that could be the same one.
type fileStamp struct{ size, modified int64 }

// add reports whether the file is new.
func (set *fileSet) add(f fileSystem, name string) bool {
	if set.names == nil {
		set.names = map[string]bool{}
		set.infos = map[fileStamp][]fs.FileInfo{}
	}
	name = f.join(name)
	if set.names[name] {
		return false
	}
	set.names[name] = true
	info, err := f.stat(name)
	if err != nil || !os.SameFile(info, info) {
		return true
	}
	stamp := fileStamp{info.Size(), info.ModTime().UnixNano()}
	for _, seen := range set.infos[stamp] {
		if os.SameFile(seen, info) {
			return false
		}
	}
	set.infos[stamp] = append(set.infos[stamp], info)
	return true
}

// IsDefinitionFile reports whether a file found in a folder could hold definitions: it ends in
// .yaml, .yml or .json, and is neither a schema nor an editor's hidden, backup or lock file.
func IsDefinitionFile(name string) bool {
	base := strings.ToLower(filepath.Base(name))
	return HasDefinitionExtension(base) && !strings.ContainsAny(base[:1], ".#~") &&
		!strings.HasSuffix(base, ".schema.json")
}

// HasDefinitionExtension tells a file of definitions from a table's.
func HasDefinitionExtension(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".yaml", ".yml", ".json":
		return true
	}
	return false
}
