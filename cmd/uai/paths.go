package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/uai-runtime/uai/internal/load/project"
)

// expand replaces each pattern with the paths that it matches, since cmd and PowerShell leave that to programs.
func expand(arguments ...string) ([]string, error) {
	var paths []string
	for _, argument := range arguments {
		matches, err := project.Expand(argument)
		if err != nil {
			return nil, err
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}

// onePath is expand for an argument that must stand for one path.
func onePath(argument string) (string, error) {
	paths, err := expand(argument)
	if err != nil {
		return "", err
	}
	if len(paths) > 1 {
		return "", fmt.Errorf("%s matches %d paths; name one, such as %s", argument, len(paths), paths[0])
	}
	return paths[0], nil
}

// oneRoot gives a file as it is, and for a folder its only root file.
func oneRoot(argument string) (string, error) {
	path, err := onePath(argument)
	if err != nil {
		return "", err
	}
	found, err := rootsAt(path)
	if err != nil {
		return "", err
	}
	if len(found) > 1 {
		return "", fmt.Errorf("%s holds %d projects; name one, such as %s", path, len(found), found[0])
	}
	return found[0], nil
}

// rootsOf gives the root files that arguments stand for, each once.
func rootsOf(arguments ...string) ([]string, error) {
	paths, err := expand(arguments...)
	if err != nil {
		return nil, err
	}
	var roots []string
	for _, path := range paths {
		found, err := rootsAt(path)
		if err != nil {
			return nil, err
		}
		for _, root := range found {
			if !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots, nil
}

// rootsAt gives a file, or a folder's root files, of which there is at least one.
func rootsAt(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	roots, err := project.Roots(path)
	if err == nil && len(roots) == 0 {
		err = fmt.Errorf("%s holds no project: no file there has `uai: 1` at its top (`uai init` makes one)", path)
	}
	return roots, err
}
