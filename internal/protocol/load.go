package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"testing/fstest"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Tools are what only some builds have, so that the others need not link them. Each may be nil.
type Tools struct {
	// Watch starts hot reload.
	Watch func(root string, reg *runtime.Registry, variants []string) (Watched, error)
	// Inspect serves the inspector at an address.
	Inspect func(world *runtime.World, addr string, writes bool) (url string, stop func(), err error)
}

// Watched is a project whose saves are being compiled.
type Watched interface {
	// Graph gives the last good graph.
	Graph() *runtime.Graph
	// Follow keeps a world up to date, under these variants in place of any earlier ones.
	Follow(world *runtime.World, variants []string) error
	Stop()
}

// source is where a world's definitions come from.
type source struct {
	root     string
	variants []string
	// handed is true if the game gave the files' text.
	handed bool
	// project is the last that compiled. It is not kept up to date once watched is set.
	project *model.Project
	watched Watched
}

func (s *Session) load(r *wire.Reader) error {
	switch version := r.U32(); version {
	case wire.Version:
	case 0:
		return fmt.Errorf("%w: it has no version", wire.ErrMalformed)
	default:
		return fmt.Errorf("the game speaks version %d of the protocol, and this uai version %d", version, wire.Version)
	}
	root := r.Text()
	o := newOptions()
	var mistake error
	for range r.Count() {
		mistake = cmp.Or(mistake, o.set(r.Text(), r.Value()))
	}
	if err := r.Done(); err != nil {
		return err
	}
	if mistake != nil {
		return mistake
	}
	if err := s.allows(o); err != nil {
		return err
	}
	url, err := s.start(root, o)
	if err != nil {
		s.unload()
		return err
	}
	s.writeDeclared()
	s.writeDiagnostics(s.world.Graph().Warnings())
	s.writeResult(url)
	return nil
}

func (s *Session) allows(o *options) error {
	calledBack := len(o.functions) > 0 || o.navigator
	switch {
	case s.world != nil:
		return errors.New("a project is loaded already")
	case calledBack && s.ask == nil:
		return errors.New("the game has no callback, so it cannot have functions, sets or a navigator")
	case calledBack && o.workers > 1:
		return errors.New("functions, sets and a navigator are called on the game's thread, so they allow one worker")
	case o.watch && s.tools.Watch == nil:
		return errors.New("this build cannot watch files")
	case o.watch && o.files != nil:
		return errors.New("files that are handed over cannot be watched")
	case o.inspector != nil && s.tools.Inspect == nil:
		return errors.New("this build has no inspector")
	}
	return nil
}

// start makes the world, and gives the inspector's address or nil.
func (s *Session) start(root string, o *options) (url any, err error) {
	s.source = source{root: root, variants: o.variants, handed: o.files != nil}
	loaded, err := s.source.read(o.files)
	if loaded == nil {
		return nil, err
	}
	s.source.project = loaded
	s.host = newHost(loaded.Host, o, s.ask)
	graph, err := runtime.Compile(loaded, s.host.registry)
	if err != nil {
		return nil, atItsLine(err, loaded)
	}
	if o.watch {
		// The watch loads for itself, so that it misses no save.
		s.source.watched, err = s.tools.Watch(root, s.host.registry, o.variants)
		if err != nil {
			return nil, err
		}
		s.closers = append(s.closers, s.source.watched.Stop)
		graph = s.source.watched.Graph()
	}
	s.world = runtime.NewWorld(graph, o.world...)
	if len(o.events) > 0 {
		s.world.Subscribe(s.writeEvent, o.events...)
	}
	if err := s.report(o.keys); err != nil {
		return nil, err
	}
	if o.watch {
		if err := s.source.watched.Follow(s.world, o.variants); err != nil {
			return nil, err
		}
	}
	if o.inspector == nil {
		return nil, nil
	}
	// Files that were handed over have no place on disk to be saved to.
	address, stop, err := s.tools.Inspect(s.world, *o.inspector, !s.source.handed)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, stop)
	return address, nil
}

// atItsLine turns a mistake of the registry, which has no place, into that of the `host` entry that it was made from.
func atItsLine(err error, loaded *model.Project) error {
	if _, placed := errors.AsType[model.Diagnostics](err); placed {
		return err
	}
	_, inFiles := compile.Compile(loaded, &compile.Registry{}, compile.Options{StandIns: true})
	return cmp.Or(inFiles, err)
}

// read loads the project from some files, or with none from disk. It is nil if its mistakes cannot be skipped.
func (from *source) read(files map[string]string) (*model.Project, error) {
	root := from.root
	how := project.Options{Choice: edits.Choice{Variants: from.variants}}
	if files != nil {
		folder := fstest.MapFS{}
		for name, text := range files {
			if !fs.ValidPath(path.Clean(name)) || path.Clean(name) == "." {
				return nil, fmt.Errorf("the path %q of a file that is handed over must be relative, with no \"..\"",
					name)
			}
			folder[path.Clean(name)] = &fstest.MapFile{Data: []byte(text)}
		}
		how.FS = folder
		root = path.Clean(root)
	}
	loaded, _, err := project.Load(root, how)
	return loaded, err
}

func (s *Session) reload(files map[string]string) error {
	switch {
	case s.source.watched != nil:
		return errors.New("the files are being watched, so each save is loaded already")
	case s.source.handed && files == nil:
		return errors.New("the files were handed over, so it takes them all again")
	case !s.source.handed && files != nil:
		return errors.New("the files are on disk, so it takes none")
	}
	return s.offer(s.source.read(files))
}

func (s *Session) chooseVariants(variants []string) error {
	if s.source.watched != nil {
		return s.source.watched.Follow(s.world, variants)
	}
	err := s.offer(project.Rebuild(s.source.project, edits.Choice{Variants: variants}))
	if err == nil {
		s.source.variants = variants
	}
	return err
}

// offer compiles what was loaded, for the next tick to adopt.
func (s *Session) offer(loaded *model.Project, loadErr error) error {
	if loaded == nil {
		return loadErr
	}
	graph, err := runtime.Compile(loaded, s.host.registry)
	if err != nil {
		return err
	}
	s.source.project = loaded
	s.world.Reload(graph)
	return nil
}
