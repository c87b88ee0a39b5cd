// Package live keeps worlds up to date with definitions on disk. It watches the files, compiles each
// save once for each choice of variants, in the background, and hands the graphs to the worlds that follow them.
package live

import (
	"context"
	"slices"
	"sync"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Source is a project being watched, with one choice of variants. Its methods are safe from any goroutine.
type Source struct {
	watcher  *watcher
	variants []string
	// The watcher's mutex guards these. failure is the latest save's error, or nil if it was good.
	graph   *runtime.Graph
	failure error
}

// watcher is what the sources of one watch share.
type watcher struct {
	registry *runtime.Registry

	// compiling guards the next fields, and is held for as long as a save or a new source takes.
	compiling sync.Mutex
	sources   []*Source
	// good is the latest save that gave some source a graph.
	latest, good *save

	mutex  sync.Mutex
	worlds map[*runtime.World]*Source
}

// save is what the loader gave.
type save struct {
	project *model.Project
	err     error
}

// Option changes what [Watch] does.
type Option struct {
	worlds   []*runtime.World
	variants []string
}

// WithWorlds has worlds follow the project until the watch ends, as if each were given to [Source.Follow].
func WithWorlds(worlds ...*runtime.World) Option { return Option{worlds: worlds} }

// WithVariants applies some of the project's variants, in order.
func WithVariants(variants ...string) Option { return Option{variants: variants} }

// Watch loads and compiles the project at path, and then does so again after each save until ctx is
// done. If the first load is invalid, that is the error and nothing is watched; a later invalid save is
// reported to the worlds that follow it, which play on.
func Watch(ctx context.Context, path string, reg *runtime.Registry, options ...Option) (*Source, error) {
	w := &watcher{registry: reg, worlds: map[*runtime.World]*Source{}}
	s := &Source{watcher: w}
	w.sources = []*Source{s}
	for _, option := range options {
		s.variants = append(s.variants, option.variants...)
	}
	first := make(chan error, 1)
	go func() {
		defer close(first)
		for project, err := range loader.Watch(ctx, path) {
			started := s.Graph() != nil
			w.take(&save{project, err})
			if started {
				continue
			}
			first <- s.Err()
			if s.Err() != nil {
				return
			}
		}
	}()
	if err := <-first; err != nil {
		return nil, err
	}
	if s.Graph() == nil {
		return nil, ctx.Err()
	}
	for _, option := range options {
		for _, world := range option.worlds {
			s.Follow(world)
		}
	}
	return s, nil
}

// take compiles a save for every source.
func (w *watcher) take(latest *save) {
	w.compiling.Lock()
	defer w.compiling.Unlock()
	w.latest = latest
	for _, s := range w.sources {
		graph, err := s.compile(latest)
		if err == nil {
			w.good = latest
		}
		s.publish(graph, err)
	}
}

// compile also takes a project that loaded with mistakes, so that all are reported together.
func (s *Source) compile(from *save) (*runtime.Graph, error) {
	project, err := from.project, from.err
	if project != nil && len(s.variants) > 0 {
		project, err = loader.WithVariants(project, s.variants...)
	}
	if project == nil {
		return nil, err
	}
	return runtime.Compile(project, s.watcher.registry)
}

// publish hands a result to the worlds.
func (s *Source) publish(graph *runtime.Graph, err error) {
	s.watcher.mutex.Lock()
	defer s.watcher.mutex.Unlock()
	s.failure = err
	if err == nil {
		s.graph = graph
	}
	for world, followed := range s.watcher.worlds {
		switch {
		case followed != s:
		case err == nil:
			world.Reload(graph)
		default:
			world.ReloadFailed(err)
		}
	}
}

// WithVariants gives the source of the same watch that has these variants in place of this one's. The first call
// for a choice compiles it, from the last good save if the latest is invalid, and each later save is compiled for it
// too.
func (s *Source) WithVariants(variants ...string) (*Source, error) {
	w := s.watcher
	w.compiling.Lock()
	defer w.compiling.Unlock()
	for _, known := range w.sources {
		if slices.Equal(known.variants, variants) {
			return known, nil
		}
	}
	other := &Source{watcher: w, variants: slices.Clone(variants)}
	other.graph, other.failure = other.compile(w.latest)
	if other.graph == nil && w.good != w.latest {
		other.graph, _ = other.compile(w.good)
	}
	if other.graph == nil {
		return nil, other.failure
	}
	w.sources = append(w.sources, other)
	return other, nil
}

// Graph gives the last good graph, for making a world.
func (s *Source) Graph() *runtime.Graph {
	s.watcher.mutex.Lock()
	defer s.watcher.mutex.Unlock()
	return s.graph
}

// Err gives the mistakes of the latest save, or nil if it was good.
func (s *Source) Err() error {
	s.watcher.mutex.Lock()
	defer s.watcher.mutex.Unlock()
	return s.failure
}

// Follow keeps a world up to date until stop is called, which a world that has ended must do to be
// freed. Call it from the world's own goroutine, or before that starts.
//
// A world follows one source of a watch at a time, so following another changes its variants, as a reload.
func (s *Source) Follow(world *runtime.World) (stop func()) {
	w := s.watcher
	w.mutex.Lock()
	defer w.mutex.Unlock()
	// The source that it leaves may have offered a graph that it has not taken yet.
	if before := w.worlds[world]; world.Graph() != s.graph || before != nil && before != s {
		world.Reload(s.graph)
	}
	w.worlds[world] = s
	return func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if w.worlds[world] == s {
			delete(w.worlds, world)
		}
	}
}
