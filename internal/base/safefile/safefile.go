// Package safefile is how uai writes files. New content waits in a hidden file beside the old, and takes its
// place in one step, so a failure loses nothing. Links and permissions stay. Pipes and devices are written directly.
//
// It imports nothing of uai's.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// Target is a path to write, and what may be lost there.
type Target struct {
	Path string
	// Allow reads the file that is already at Path, and gives the reason to keep it, or nil.
	// With no Allow, any file is kept, and the error wraps fs.ErrExist.
	Allow func(old io.Reader) error
	// MustExist makes it an error that there is no such file.
	MustExist bool
	// Inputs are files that are never replaced, under any name.
	Inputs []string
}

// File is a target with its new content.
type File struct {
	Target
	Content []byte
}

// Anything is the Allow of a target that replaces whatever is there.
func Anything(io.Reader) error { return nil }

// Edit gives a file that is written only if it still holds before.
func Edit(path string, before, after []byte) File {
	unchanged := func(old io.Reader) error {
		content, err := io.ReadAll(old)
		if err == nil && !bytes.Equal(content, before) {
			return fmt.Errorf("%s has changed since it was loaded", path)
		}
		return err
	}
	return File{Target{Path: path, Allow: unchanged, MustExist: true}, after}
}

// IsFile reports whether a mode is that of a file with stored content. Unlike IsRegular, it accepts
// the files that Windows calls irregular because a service such as OneDrive keeps them.
func IsFile(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// Write writes all the files, or none. Only what went to a pipe or a device cannot be taken back.
func Write(files ...File) error { return write(files, rename) }

func write(files []File, move func(from, to string) error) error {
	var drafts []*draft
	for _, file := range files {
		d, err := newDraft(file.Target)
		if err != nil {
			return err
		}
		defer d.discard()
		if slices.ContainsFunc(drafts, d.hasSamePlace) {
			return fmt.Errorf("%s would be written twice", file.Path)
		}
		if err := d.fill(file.Content, len(files) > 1); err != nil {
			return err
		}
		drafts = append(drafts, d)
	}
	// Flushing the drafts can take long enough for someone else to save.
	for _, d := range drafts {
		if _, err := d.check(); err != nil {
			return err
		}
	}
	for i, d := range drafts {
		if err := d.publish(move); err != nil {
			for _, done := range drafts[:i] {
				err = errors.Join(err, done.undo(move))
			}
			return err
		}
	}
	return nil
}

// check gives what is at the path, or nil for nothing. The error is the reason not to write there.
func (t Target) check() (fs.FileInfo, error) {
	if t.Path == "" {
		return nil, errors.New("the name of the file to write is empty")
	}
	info, err := os.Stat(t.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !t.MustExist:
		return nil, nil
	case err != nil:
		return nil, t.failure(err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder: name a file", t.Path)
	case IsFile(info.Mode()) && t.isInput(info):
		return nil, fmt.Errorf("%s is one of the files that this reads, so it is never replaced: name another", t.Path)
	case isStream(t.Path, info) && t.MustExist:
		return nil, fmt.Errorf("%s is not an ordinary file", t.Path)
	case isStream(t.Path, info):
		return info, nil
	case t.Allow == nil:
		return nil, t.failure(fs.ErrExist)
	case info.Mode().Perm()&0o200 == 0:
		return nil, fmt.Errorf("%s is read-only", t.Path)
	}
	old, err := os.Open(t.Path)
	if err != nil {
		return nil, t.failure(err)
	}
	defer old.Close()
	return info, t.Allow(old)
}

func (t Target) isInput(info fs.FileInfo) bool {
	return slices.ContainsFunc(t.Inputs, func(input string) bool {
		other, err := os.Stat(input)
		return err == nil && os.SameFile(info, other)
	})
}

// failure makes an error name the target, not its draft. It gives nil for nil.
func (t Target) failure(err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return &fs.PathError{Op: "write", Path: t.Path, Err: err}
}
