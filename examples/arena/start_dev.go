//go:build dev

package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/uai-runtime/uai/examples/arena/ai"
	"github.com/uai-runtime/uai/examples/arena/game"
	"github.com/uai-runtime/uai/pkg/inspector"
	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// start plays the definitions on disk, takes each save, and serves the inspector.
func start() (*game.Game, error) {
	source, err := live.Watch(context.Background(), filepath.Join("ai", ai.Root), game.Registry())
	if err != nil {
		return nil, err
	}
	g, err := game.New(source.Graph())
	if err != nil {
		return nil, err
	}
	source.Follow(g.World)
	g.World.Subscribe(func(e runtime.Event) {
		fmt.Println("reloaded:", e.OK)
		if len(e.Diagnostics) > 0 {
			fmt.Println(e.Diagnostics)
		}
	}, runtime.EventReload)

	url, err := inspector.New(g.World, inspector.WithWrites()).Listen("")
	if err != nil {
		return nil, err
	}
	fmt.Println("inspector:", url)
	return g, nil
}
