// Package starter writes the project that `uai init` makes. It imports only safefile and schema.
package starter

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/schema"
)

// RootName is the name of the project's root file. Its first line names the schema's file, for editors.
const (
	RootName   = "ai.yaml"
	schemaName = "uai.schema.json"
)

//go:embed ai.yaml
var root string

// Write makes the project in a folder, and gives the files that it made. It overwrites nothing: where
// the root file exists it writes none, and a schema that is there stays.
func Write(dir string) (made []string, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	newFile := func(name string, content []byte) safefile.File {
		return safefile.File{Target: safefile.Target{Path: filepath.Join(dir, name)}, Content: content}
	}
	files := []safefile.File{newFile(RootName, []byte(root))}
	if exists(files[0].Path) {
		return nil, fmt.Errorf("%s already exists, so nothing was written; name another folder", files[0].Path)
	}
	if file := newFile(schemaName, schema.JSON()); !exists(file.Path) {
		files = append(files, file)
	}
	if err := safefile.Write(files...); err != nil {
		return nil, err
	}
	for _, file := range files {
		made = append(made, file.Path)
	}
	return made, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
