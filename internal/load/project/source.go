package project

import (
	"errors"
	"slices"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// Source is a project's files, read and checked, before any edit is made. Projects can be built from it with any
// variants and changes, on any goroutine.
type Source struct {
	files     []model.File
	documents []*decode.Node
	// sheets holds the tables' files, by where each is named.
	sheets map[model.Pos]model.File
	// found holds what was wrong before anything was built.
	found model.Diagnostics
	// lost is how much of the project those mistakes hide.
	lost diag.Loss
}

// SourceOf gives what a project was built from. A project that has no edits does not keep that, so the text of its
// files is parsed again: keep the Source to build many.
func SourceOf(p *model.Project) (*Source, error) {
	if s, ok := edits.Of(p).Source.(*Source); ok {
		return s, nil
	}
	return Reopen(p.Files, edits.Choice{})
}

// Reopen is Open for other text of a project's files. It follows no include, so what else is on disk does not matter.
func Reopen(files []model.File, choice edits.Choice) (*Source, error) {
	if len(files) == 0 {
		return nil, errors.New("these definitions have no text to change")
	}
	problems := &diag.List{}
	c := newCollector(newFileSystem(InMemory(files)), newChecker(problems), problems)
	c.hasAllFiles = true
	for i, file := range files {
		// The other files are tables', which are read with the file that names them.
		if i == 0 || HasDefinitionExtension(file.Path) {
			c.parse(content{file.Path, []byte(file.Text)})
		}
	}
	c.readSheetsOf(choice)
	return c.source()
}

// Files gives the files, the root first.
func (s *Source) Files() []model.File { return s.files }

// source fails for mistakes that leave nothing to build.
func (c *collector) source() (*Source, error) {
	if c.stopped || len(c.documents) == 0 {
		return nil, c.problems.Finish(c.texts)
	}
	return &Source{
		files: c.texts, documents: c.documents, sheets: c.sheets, found: c.problems.Finish(nil), lost: c.lost,
	}, nil
}

// InMemory gives the options with which a project's files are loaded from this text.
func InMemory(files []model.File) Options {
	options := Options{Dir: dirOf(files[0]), Overlay: map[string][]byte{}}
	memory := fstest.MapFS{}
	for _, file := range files {
		options.Overlay[file.Path] = []byte(file.Text)
		memory[file.Path] = &fstest.MapFile{Data: options.Overlay[file.Path]}
	}
	if files[0].OnDisk == "" {
		options.FS = memory
	}
	return options
}

// Rebuild gives a loaded project with another choice in place of its own. Its results are Load's.
func Rebuild(p *model.Project, choice edits.Choice) (*model.Project, error) {
	s, err := SourceOf(p)
	if err != nil {
		return nil, err
	}
	return s.Build(choice)
}

// Build gives the project with a choice applied. Its results are Load's.
func (s *Source) Build(choice edits.Choice) (*model.Project, error) {
	w, err := s.begin(choice)
	if err != nil {
		return nil, err
	}
	project, found := w.build()
	if found.HasErrors() {
		return project, w.record.Blame(found, nil)
	}
	return project, nil
}

// BuildUpTo applies only the first steps of a choice that Build has taken.
func (s *Source) BuildUpTo(choice edits.Choice, steps int) (*model.Project, model.Diagnostics) {
	w, err := s.begin(choice)
	if err != nil {
		return nil, nil
	}
	w.record.Steps = w.record.Steps[:steps]
	return w.build()
}

// Addresses gives the project with a choice applied, for finding and listing what is in it.
func (s *Source) Addresses(choice edits.Choice) (*address.Editor, error) {
	w, err := s.begin(choice)
	if err != nil {
		return nil, err
	}
	return w.editor(), nil
}

// work is one build.
type work struct {
	*Source
	record   *edits.Record
	variants variants
	checker  *decode.Checker
	problems *diag.List
	// varied, which may be nil, is one more change, written as a variant is.
	varied *decode.Node
}

func (s *Source) begin(choice edits.Choice) (*work, error) {
	problems := &diag.List{}
	problems.Add(s.found...)
	declared := readVariants(s.documents, problems)
	steps, err := declared.steps(choice)
	if err != nil && s.lost != diag.NothingLost {
		// The variant may be in what is lost.
		err = problems.Finish(s.files)
	}
	choice = edits.Choice{Variants: slices.Clone(choice.Variants), Changes: slices.Clone(choice.Changes)}
	record := &edits.Record{Choice: choice, Steps: steps, Source: s}
	return &work{Source: s, record: record, variants: declared, checker: newChecker(problems), problems: problems}, err
}

func (w *work) editor() *address.Editor {
	editor := address.NewEditor(w.documents, w.checker, w.problems)
	editor.WithRows = w.withChangedRows
	for _, step := range w.record.Steps {
		w.variants.apply(step, editor)
	}
	editor.Apply(w.varied, "")
	return editor
}

func (w *work) build() (*model.Project, model.Diagnostics) {
	editor := w.editor()
	documents, ok := editor.Documents()
	if !ok {
		return nil, w.problems.Finish(w.files)
	}
	for _, document := range documents {
		for _, test := range document.Get("tests").Members() {
			if name := test.Get("variant").Name(); name.Text != "" {
				w.variants.check(name)
			}
		}
		for _, experiment := range document.Get("experiments").Members() {
			w.followVaried(experiment.Get("vary"), editor)
		}
	}
	edited := &Source{files: w.files, documents: documents, found: w.problems.Finish(nil)}
	usual := edited.read(nil)
	project, found := edited.forAnyGame(usual)
	if w.lost != diag.NothingLost {
		project = nil
		found = w.lost.Certain(found, w.found, w.files)
	}
	if project == nil && usual.remains != nil {
		project = usual.remains
		project.Files = w.files
		project.Internal = nil
		setDiagnostics(project, found)
		w.record.Lost = max(w.lost, diag.DefinitionsLost)
	}
	w.record.Keys = keysOfNamed(documents)
	hasEdits := len(w.variants.all)+len(w.record.Steps)+len(editor.Copies)+len(editor.Mentions) > 0
	if project != nil && (hasEdits || len(w.record.Keys) > 0 || w.record.Lost != diag.NothingLost) {
		w.record.Mentions = editor.Mentions
		w.record.Copies = editor.Copies
		w.record.Origins = editor.Origins
		project.Variants = each(w.variants.all, variant)
		w.record.ForGame = edits.Of(project).ForGame
		project.Internal = w.record
	}
	return project, found
}
