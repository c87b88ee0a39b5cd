package lsp

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/internal/tools/assist"
	"github.com/uai-runtime/uai/internal/tools/rename"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxQuickBytes is the size of a project that loads in some 10 ms. In a larger one, completion does not wait for the
// names that the last few keys may have declared, nor do diagnostics and hover for the variants.
const maxQuickBytes = 32 << 10

// root is a file that a project starts from.
type root struct {
	path, realPath string
	// inFolders is true if it was found in one of the editor's folders.
	inFolders atomic.Bool
	// These let one snapshot at a time be made, and be compiled for all its symbols or for its own.
	loading, indexing, indexingOwn sync.Mutex
	latest                         atomic.Pointer[snapshot]
	// names are those of the latest text that gave a project.
	names atomic.Pointer[assist.Names]
}

// snapshot is a project as its files were at one moment. Each costly part is worked out once, when first needed.
type snapshot struct {
	root    *root
	options project.Options
	inputs  project.Inputs
	// paths gives each file's path as positions have it, by its real path.
	paths map[string]string
	// source is nil if there is nothing to build, and size counts its bytes.
	source *project.Source
	size   int

	// build may give a project with its error.
	build func() (*model.Project, error)
	// ownMistakes leaves out those that only a variant or an experiment has.
	ownMistakes func() (model.Diagnostics, error)
	// validating is held while validated is worked out.
	validating sync.Mutex
	validated  atomic.Pointer[model.Diagnostics]
	// names, symbols and ownSymbols give nil if there is no project.
	names      func() *assist.Names
	symbols    func() *rename.Names
	ownSymbols func() *symbols.Table
	// texts holds a *text by each path that has been asked for.
	texts sync.Map
}

// load gives the project with the open documents in place of their files. It gives nil if ctx has ended, or the root
// has gone.
func (r *root) load(ctx context.Context, open documents) *snapshot {
	r.loading.Lock()
	defer r.loading.Unlock()
	s := r.latest.Load()
	// The second load is for a document that the project turns out to know by another name.
	for range 2 {
		if ctx.Err() != nil {
			return nil
		}
		if options := s.optionsFor(open); s == nil || s.inputs.Changed(options) {
			s = r.open(options, s)
			r.latest.Store(s)
		}
	}
	if len(s.paths) == 0 {
		return nil
	}
	return s
}

// optionsFor accepts a nil snapshot.
func (s *snapshot) optionsFor(open documents) project.Options {
	overlay := map[string][]byte{}
	for _, d := range open {
		overlay[d.path] = []byte(d.text().content)
		if s.has(d.realPath) {
			overlay[s.paths[d.realPath]] = overlay[d.path]
		}
	}
	return project.Options{Overlay: overlay}
}

func (r *root) open(options project.Options, before *snapshot) *snapshot {
	source, inputs, err := project.Open(r.path, options)
	s := &snapshot{root: r, options: options, inputs: inputs, source: source, paths: map[string]string{}}
	if _, isGone := errors.AsType[*fs.PathError](err); isGone || !r.mayHaveVersion(options) {
		return s
	}
	if source != nil {
		for _, file := range source.Files() {
			s.size += len(file.Text)
			s.texts.Store(file.Path, newText(file.Text))
		}
	} else if before != nil {
		// A root that cannot be understood for a moment keeps its files.
		maps.Copy(s.paths, before.paths)
	}
	for _, name := range inputs.Files {
		s.paths[realPath(name)] = name
	}
	s.build = sync.OnceValues(func() (*model.Project, error) {
		if source == nil {
			return nil, err
		}
		return source.Build(edits.Choice{})
	})
	s.ownMistakes = sync.OnceValues(func() (model.Diagnostics, error) {
		p, err := s.build()
		return sandbox.MistakesOf(sandbox.FromLoad(p, err, sandbox.Options{}))
	})
	s.symbols = ofProject(s, rename.Open)
	s.ownSymbols = ofProject(s, rename.OwnTable)
	s.names = ofProject(s, func(p *model.Project) *assist.Names {
		names := assist.New(p, source)
		r.names.Store(names)
		return names
	})
	return s
}

// diagnostics gives what `uai validate` would. It stops between compiles if ctx ends.
func (s *snapshot) diagnostics(ctx context.Context) (model.Diagnostics, error) {
	found, err := s.ownMistakes()
	p, _ := s.build()
	if err != nil || p == nil {
		return found.Sorted(), err
	}
	s.validating.Lock()
	defer s.validating.Unlock()
	if s.validated.Load() == nil {
		found, err = vary.ValidateEdited(ctx, p, found)
		if err != nil {
			return nil, err
		}
		s.validated.Store(&found)
	}
	return *s.validated.Load(), nil
}

// quickDiagnostics gives only a slow project's own mistakes, until the rest are known.
func (s *snapshot) quickDiagnostics(ctx context.Context) (model.Diagnostics, error) {
	if s.isSlow() && s.validated.Load() == nil {
		found, err := s.ownMistakes()
		return found.Sorted(), err
	}
	return s.diagnostics(ctx)
}

func (s *snapshot) hasErrors(ctx context.Context) bool {
	found, _ := s.quickDiagnostics(ctx)
	return found.HasErrors()
}

// indexer gives a project's symbols, or nil. A request that is cancelled while it waits its turn compiles nothing.
type indexer func(*snapshot, context.Context) *symbols.Table

// index is the indexer that misses nothing.
func (s *snapshot) index(ctx context.Context) *symbols.Table {
	s.root.indexing.Lock()
	defer s.root.indexing.Unlock()
	if ctx.Err() != nil || s.symbols() == nil {
		return nil
	}
	return s.symbols().Table
}

// quickIndex leaves out what only a slow project's variants and experiments have.
func (s *snapshot) quickIndex(ctx context.Context) *symbols.Table {
	s.root.indexingOwn.Lock()
	defer s.root.indexingOwn.Unlock()
	switch {
	case ctx.Err() != nil:
		return nil
	case s.isSlow():
		return s.ownSymbols()
	}
	return s.index(ctx)
}

// isSlow reports whether a project is large, and must be compiled again for its variants or its experiments.
func (s *snapshot) isSlow() bool {
	p, _ := s.build()
	return s.size > maxQuickBytes && p != nil && len(p.Variants)+len(p.Experiments) > 0
}

var versionField = regexp.MustCompile(`(?i)\buai["']?\s*:`)

// mayHaveVersion is false once neither the editor's text nor the saved file looks like a root. It parses nothing.
func (r *root) mayHaveVersion(options project.Options) bool {
	return versionField.Match(options.Overlay[r.path]) || versionField.MatchString(decode.Text(readFile(r.path)))
}

func ofProject[T any](s *snapshot, derive func(*model.Project) *T) func() *T {
	return sync.OnceValue(func() *T {
		if p, _ := s.build(); p != nil {
			return derive(p)
		}
		return nil
	})
}

// has accepts a nil snapshot.
func (s *snapshot) has(realPath string) bool { return s != nil && s.paths[realPath] != "" }

func (s *snapshot) hasAny(open documents) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(open)), func(d *document) bool { return s.has(d.realPath) })
}

// file is one of a project's files, as the editor knows it.
type file struct {
	*text
	uri string
	// document is nil unless it is open.
	document *document
}

// file finds a file by its path as positions have it. open must be what the snapshot was loaded with.
func (s *snapshot) file(name string, open documents) file {
	for _, d := range open {
		if s.paths[d.realPath] == name {
			return file{d.text(), d.uri, d}
		}
	}
	t, known := s.texts.Load(name)
	if !known {
		t, _ = s.texts.LoadOrStore(name, newText(decode.Text(readFile(name))))
	}
	return file{t.(*text), uriOf(name, onWindows), nil}
}

func (f file) between(from, to model.Pos) span { return f.span(f.offsetOfPos(from), f.offsetOfPos(to)) }

// edit words an edit for the editor, with the line ends that the file has.
func (f file) edit(e splice.Edit) textEdit {
	if strings.Contains(e.Text, "\n") && strings.Contains(f.raw(e.File), "\r\n") {
		e.Text = strings.ReplaceAll(e.Text, "\n", "\r\n")
	}
	return textEdit{f.span(e.From, e.To), e.Text}
}

func (f file) raw(name string) string {
	if f.document != nil {
		return f.document.raw
	}
	return string(readFile(name))
}
