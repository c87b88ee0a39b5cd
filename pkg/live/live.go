// Package live keeps worlds up to date with definitions on disk. It watches the files, compiles each
// save once, in the background, and hands the graph to every world that follows it.
package live

import (
	"context"
	"sync"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Source is a project being watched. Its methods are safe from any goroutine.
type Source struct {
	mutex sync.Mutex
	graph *runtime.Graph
	// failure is the latest save's error, or nil if it was good.
	failure error
	worlds  map[*runtime.World]bool
}

// Option changes what [Watch] does.
type Option struct{ worlds []*runtime.World }

// WithWorlds has worlds follow the project until the watch ends, as if each were given to [Source.Follow].
func WithWorlds(worlds ...*runtime.World) Option { return Option{worlds: worlds} }

// Watch loads and compiles the project at path, and then does so again after each save until ctx is
// done. If the first load is invalid, that is the error and nothing is watched; a later invalid save is
// reported to the worlds that follow it, which play on.
func Watch(ctx context.Context, path string, reg *runtime.Registry, options ...Option) (*Source, error) {
	s := &Source{worlds: map[*runtime.World]bool{}}
	first := make(chan error, 1)
	go func() {
		defer close(first)
		for project, err := range loader.Watch(ctx, path) {
			graph, err := compile(project, err, reg)
			if started := s.publish(graph, err); !started {
				first <- err
				if err != nil {
					return
				}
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

// compile also takes a project that loaded with mistakes, so that all are reported together.
func compile(project *model.Project, loadErr error, reg *runtime.Registry) (*runtime.Graph, error) {
	if project == nil {
		return nil, loadErr
	}
	return runtime.Compile(project, reg)
}

// publish hands a result to the worlds, and reports whether there had been a graph before it.
func (s *Source) publish(graph *runtime.Graph, err error) (started bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	started = s.graph != nil
	s.failure = err
	if err == nil {
		s.graph = graph
	}
	for world := range s.worlds {
		if err == nil {
			world.Reload(graph)
		} else {
			world.ReloadFailed(err)
		}
	}
	return started
}

// Graph gives the last good graph, for making a world.
func (s *Source) Graph() *runtime.Graph {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.graph
}

// Err gives the mistakes of the latest save, or nil if it was good.
func (s *Source) Err() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.failure
}

// Follow keeps a world up to date until stop is called, which a world that has ended must do to be
// freed. Call it from the world's own goroutine, or before that starts.
func (s *Source) Follow(world *runtime.World) (stop func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.worlds[world] = true
	if world.Graph() != s.graph {
		world.Reload(s.graph)
	}
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.worlds, world)
	}
}
