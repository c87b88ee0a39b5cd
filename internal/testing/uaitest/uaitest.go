// Package uaitest is what the tests of several packages share. Only tests import it.
package uaitest

import (
	"fmt"
	"os"
	"strings"
	"testing/fstest"
	"time"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// Step is the length of a tick in tests.
const Step = 100 * time.Millisecond

// Failer is a *testing.T or a *rapid.T.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Load loads YAML as the file test.yaml. If it has no `uai:`, one is added at its end, so that lines keep their
// numbers.
func Load(text string) (*model.Project, error) {
	if !strings.HasPrefix(text, "uai:") && !strings.Contains(text, "\nuai:") {
		text += "\nuai: 1\n"
	}
	return loader.LoadFS(fstest.MapFS{"test.yaml": {Data: []byte(text)}}, "test.yaml")
}

// Project is Load for YAML that must load.
func Project(t Failer, text string) *model.Project {
	t.Helper()
	project, err := Load(text)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return project
}

// Game compiles valid YAML for the sandbox.
func Game(t Failer, text string, options sandbox.Options) *sandbox.Game {
	t.Helper()
	game, err := sandbox.Compile(Project(t, text), options)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return game
}

// ReadFile reads a file that must be there.
func ReadFile(t Failer, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return data
}

// Compile loads and compiles YAML. reg may be nil.
func Compile(text string, reg *runtime.Registry) (*runtime.Graph, error) {
	project, err := Load(text)
	if project == nil {
		return nil, err
	}
	return runtime.Compile(project, reg)
}

// Graph is Compile for YAML that must be valid.
func Graph(t Failer, text string, reg *runtime.Registry) *runtime.Graph {
	t.Helper()
	graph, err := Compile(text, reg)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return graph
}

// Spawn is World.Spawn that must work.
func Spawn(t Failer, world *runtime.World, ai string, with ...runtime.Trait) runtime.Entity {
	t.Helper()
	e, err := world.Spawn(ai, with...)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return e
}

// Run plays some ticks.
func Run(world *runtime.World, ticks int) {
	for range ticks {
		world.Tick(Step)
	}
}

// NoShortcuts turns off every shortcut of the evaluator.
func NoShortcuts() runtime.Option {
	return runtime.Option(bridge.NewOption(func(s *bridge.Settings) { s.NoShortcuts = true }))
}

// Core gives the engine behind a world.
func Core(world *runtime.World) *engine.World { return (*bridge.World)(world).Core() }

// Log is a world's events as short lines, such as "3 alice start combat/attack bob".
type Log struct{ lines []string }

// Listen logs a world's events of some kinds, or of all.
func Listen(world *runtime.World, kinds ...runtime.EventKind) *Log {
	log := &Log{}
	world.Subscribe(func(e runtime.Event) { log.lines = append(log.lines, Line(e)) }, kinds...)
	return log
}

// Take gives the lines since it was last called.
func (l *Log) Take() []string {
	lines := l.lines
	l.lines = nil
	return lines
}

// Line gives an event as a Log holds it. A start names its target unless that is the agent.
func Line(e runtime.Event) string {
	detail := e.Outcome.String() + e.Text + e.To
	switch {
	case e.Kind == runtime.EventReload:
		detail = fmt.Sprint(e.OK)
	case e.Kind == runtime.EventStart && e.Target.Entity.IsNil():
		detail = fmt.Sprint(e.Target.Point)
	case e.Kind == runtime.EventStart && e.Target.Entity != e.Agent:
		detail = e.TargetName
	}
	return strings.Join(strings.Fields(fmt.Sprintln(e.Tick, e.AgentName, e.Kind, e.Decision+e.Action, detail)), " ")
}
