package sandbox_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// idler is three lines long, so what follows it starts on line 4.
const idler = `uai: 1
keys: {health: 100, enemy: {type: entity}, luck: 0}
ais: {idler: {tree: running}, other: {tree: running}}
`

func compile(text string, options sandbox.Options) (*sandbox.Game, error) {
	project, err := uaitest.Load(text)
	return sandbox.FromLoad(project, err, options)
}

func start(t *testing.T, text string, sets ...string) *sandbox.Play {
	t.Helper()
	play, err := uaitest.Game(t, text, sandbox.Options{Sets: sets}).Start()
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func steps(play *sandbox.Play, ticks int) {
	for range ticks {
		play.Step()
	}
}

func read(play *sandbox.Play, entity, key string) (*frame.Key, store.Value) {
	k := play.Core.Keys.Section(entity == "world").Find(key)
	return k, play.Core.Outside().Read(k, sandbox.ID(play.Find(entity)))
}

// want compares a key with its value as a log would show it.
func want(t *testing.T, play *sandbox.Play, entity, key, value string) {
	t.Helper()
	k, v := read(play, entity, key)
	if got := play.Core.Outside().Show(k.Type, v); got != value {
		t.Errorf("on tick %d %s.%s is %s, want %s", play.World.Ticks(), entity, key, got, value)
	}
}

// mistakes gives each diagnostic as "line:column code hint".
func mistakes(err error) (lines []string) {
	var found model.Diagnostics
	errors.As(err, &found)
	for _, d := range found {
		lines = append(lines, fmt.Sprintf("%d:%d %s %s", d.Line, d.Column, d.Code, d.Hint))
	}
	return lines
}
