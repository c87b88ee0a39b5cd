package tune

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// stage is the text of a project after some edits. All else is worked out from that when it is first needed.
type stage struct {
	// loaded gives the variants, and the game's code.
	loaded *compile.Program
	files  []model.File
	// rounds lead here from the saved files.
	rounds  [][]splice.Edit
	sources sources

	source  *project.Source
	editor  *address.Editor
	program *compile.Program
	catalog *Catalog
}

func newStage(loaded *compile.Program, files []model.File) *stage {
	return &stage{loaded: loaded, files: files, sources: newSources(files)}
}

func (s *stage) after(round []splice.Edit) *stage {
	next := newStage(s.loaded, splice.Apply(s.files, round))
	next.rounds = append(slices.Clip(s.rounds), round)
	return next
}

func (s *stage) choice() edits.Choice { return edits.Of(s.loaded.Project).Choice }

func (s *stage) open() (err error) {
	if s.source == nil {
		s.source, err = project.Reopen(s.files, s.choice())
	}
	if s.editor == nil && err == nil {
		s.editor, err = s.source.Addresses(s.choice())
	}
	return firstMistake(err)
}

func (s *stage) compile() error {
	if s.program != nil {
		return nil
	}
	if err := s.open(); err != nil {
		return err
	}
	defs, err := s.source.Build(s.choice())
	if err != nil {
		return firstMistake(err)
	}
	if len(defs.Files) != len(s.files) ||
		slices.ContainsFunc(defs.Files, func(f model.File) bool { return s.sources[f.Path] == nil }) {
		return errors.New("this would change which files the project has; do that in the file")
	}
	p, err := lint.Compile(defs, s.loaded.Registry, s.loaded.Options)
	if err != nil {
		return firstMistake(err)
	}
	p.TunedFrom = s.loaded
	s.program = p
	return nil
}

// knobs gives the catalog, with addresses, of a stage that has been compiled.
func (s *stage) knobs() *Catalog {
	if s.catalog != nil {
		return s.catalog
	}
	c := CatalogOf(s.program)
	s.catalog = c
	c.addresses = map[string]int{}
	for i := range c.Knobs {
		// This stands if the number has no address, as when it is given on the command line.
		c.Knobs[i].Address = fmt.Sprintf("%s at %s:%d:%d", c.Knobs[i].Label, c.Knobs[i].File, c.Knobs[i].Line,
			c.Knobs[i].Column)
	}
	if s.open() == nil {
		if numbers, _ := list(s.program.Project, s.source); numbers != nil {
			c.takeAddresses(numbers)
		}
	}
	for i, k := range c.Knobs {
		c.addresses[k.Address] = i
	}
	return c
}

func (c *Catalog) takeAddresses(numbers *Numbers) {
	knobs := map[int]int{}
	for key, at := range c.keys {
		if number, known := numbers.keys[key]; known {
			c.Knobs[at].Address = numbers.All[number].Address
			knobs[number] = at
		}
	}
	for text, number := range numbers.addresses {
		if at, known := knobs[number]; known {
			c.addresses[text] = at
		}
	}
}

// changedFiles names the files whose text differs from another stage's.
func (s *stage) changedFiles(other *stage) []string {
	names := []string{}
	for i, file := range s.files {
		if file.Text != other.files[i].Text {
			names = append(names, file.Path)
		}
	}
	return names
}

// mistake is an error in some definitions.
type mistake struct{ model.Diagnostic }

func (m mistake) Error() string { return diag.Brief(m.Diagnostic) }

// placed has a mistake say which definition it is in, unless an address is in that one too.
func (s *stage) placed(err error, edited string) error {
	m, ok := errors.AsType[mistake](err)
	if !ok {
		return err
	}
	file := s.sources.laidOut(m.File)
	offset := splice.Offset(file.Text, model.Pos{Line: m.Line, Column: m.Column})
	var where string
	for p := range file.allParts() {
		if p.Start <= offset && p.Parent != nil {
			where = definitionOf(p)
		}
	}
	if a, _ := address.Parse(model.Name{Text: edited}); strings.HasPrefix(where, a.Entry().String()) || where == "" {
		return err
	}
	return fmt.Errorf("in %s: %w", where, err)
}

// firstMistake gives the first error among diagnostics.
func firstMistake(err error) error {
	mistakes, _ := errors.AsType[model.Diagnostics](err)
	for _, d := range mistakes {
		if d.Severity == model.SeverityError {
			return mistake{d}
		}
	}
	return err
}
