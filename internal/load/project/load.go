// Package project turns a root file and what it includes into a model.Project: it follows includes,
// applies variants, joins the sections, and copies what `use` names. It checks structure, and leaves names, types and
// expressions to the compiler.
//
// A mistake is skipped in a way that causes no others, so that one pass finds them all. Where that
// cannot be done, as when a whole section is lost, only the mistakes that are certain are reported: see diag.Loss.
//
// The package imports model, decode, address, diag, edits, safefile, and tree for its table of nodes.
package project

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Options say where files come from. The zero Options reads the operating system's.
type Options struct {
	// FS, if set, holds all the files.
	FS fs.FS
	// Dir, if set, is where relative paths start on disk.
	Dir WorkingDir
	// Overlay gives content to use in place of a file's, by its path as positions give it.
	Overlay map[string][]byte
	// Choice holds the variants and changes to apply.
	Choice edits.Choice
}

// Load reads the project whose root file is path. The Inputs are filled in whatever happens.
//
// The error for invalid definitions is a model.Diagnostics, and comes with a project if the
// mistakes could be skipped. That for an unreadable root file wraps an *fs.PathError.
func Load(path string, opts Options) (*model.Project, Inputs, error) {
	source, inputs, err := Open(path, opts)
	if err != nil {
		return nil, inputs, err
	}
	project, err := source.Build(opts.Choice)
	return project, inputs, err
}

// Open is the part of Load that reads files. It fails only for mistakes that leave nothing to build.
func Open(path string, opts Options) (*Source, Inputs, error) {
	problems := &diag.List{}
	files := newCollector(newFileSystem(opts), newChecker(problems), problems)
	if err := files.collect(path); err != nil {
		return nil, files.inputs.finish(), fmt.Errorf("loading definitions: %w", err)
	}
	files.readSheetsOf(opts.Choice)
	source, err := files.source()
	return source, files.inputs.finish(), err
}

// readSheetsOf reads the files that a choice's changes give to tables.
func (c *collector) readSheetsOf(choice edits.Choice) {
	for i, text := range choice.Changes {
		// Building reports the change's own mistakes.
		c.readChangedSheets(c.files.folderOf(c.texts[0].Path), readChange(ChangeStep(i, text).Argument, &diag.List{}))
	}
}

func newChecker(problems *diag.List) *decode.Checker {
	checker := decode.NewChecker(problems)
	checker.Postpones = tree.CanBeHidden
	return checker
}

func setDiagnostics(project *model.Project, all model.Diagnostics) {
	project.Errors = withSeverity(all, model.SeverityError)
	project.Warnings = withSeverity(all, model.SeverityWarning)
}

func withSeverity(all model.Diagnostics, severity model.Severity) model.Diagnostics {
	some := slices.DeleteFunc(slices.Clone(all), func(d model.Diagnostic) bool { return d.Severity != severity })
	if len(some) == 0 {
		return nil
	}
	return some
}

// ParseValue reads one value from a command line, such as the VALUE of `--set KEY=VALUE`. Its
// positions are in a file named source. The error is a model.Diagnostics.
func ParseValue(source, text string) (model.Value, error) {
	var problems diag.List
	file := model.File{Path: source, Text: text}
	n := decode.Argument(file, &problems)
	if problems.Errors() > 0 {
		return model.Value{}, problems.Finish([]model.File{file})
	}
	return value(n), nil
}
