// Package starter writes the project that `uai init` makes. It imports only schema.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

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
	rootPath := filepath.Join(dir, RootName)
	schemaPath := filepath.Join(dir, schemaName)
	if err := create(rootPath, []byte(root)); errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s already exists, so nothing was written; name another folder", rootPath)
	} else if err != nil {
		return nil, err
	}
	if err := create(schemaPath, schema.JSON()); errors.Is(err, fs.ErrExist) {
		return []string{rootPath}, nil
	} else if err != nil {
		return nil, errors.Join(err, os.Remove(rootPath))
	}
	return []string{rootPath, schemaPath}, nil
}

// create writes a file that must be new, and leaves none if it cannot finish.
func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	err = errors.Join(err, file.Close())
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
