// Package loader reads a project's YAML and JSON files into a [model.Project], which a game then
// compiles.
//
// Use [Load] for files on disk and [LoadFS] for those embedded in a shipped build. Both check the
// files' structure; names, types and expressions are checked by compiling.
//
// The package imports model and the internal packages that read files, and nothing of the runtime.
package loader

import (
	"io/fs"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// Load reads the root file at path and all that it includes. Positions name files as path does, so
// a relative path gives positions relative to the working directory.
//
// If the root file cannot be read, the error wraps an [fs.PathError]. If the definitions are
// invalid, the error is a [model.Diagnostics]. Where their mistakes could be skipped over, the
// project is returned as well: it does not compile, but compiling it reports the remaining mistakes
// together with these.
func Load(path string) (*model.Project, error) {
	loaded, _, err := project.Load(path, project.Options{})
	return loaded, err
}

// LoadFS is [Load] for a file system such as an embed.FS. No include can lead outside fsys.
func LoadFS(fsys fs.FS, path string) (*model.Project, error) {
	if fsys == nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrInvalid}
	}
	loaded, _, err := project.Load(path, project.Options{FS: fsys})
	return loaded, err
}
