package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/watch"
	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/inspector"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// playbackPause is how long the page of a recording waits at most for its next frame.
const playbackPause = 20 * time.Millisecond

// inspectFlag adds --inspect.
func (a *app) inspectFlag(cmd *cobra.Command) attachment {
	addr := cmd.Flags().String("inspect", "",
		"serve the inspector, on a free loopback port or on `ADDR`, as in --inspect=8080")
	cmd.Flags().Lookup("inspect").NoOptDefVal = "127.0.0.1:0"
	return func(_ context.Context, play *sandbox.Play) (func() error, error) {
		if !cmd.Flags().Changed("inspect") {
			return nil, nil
		}
		return a.serveInspector(play.World, *addr)
	}
}

func (a *app) serveInspector(world *runtime.World, addr string) (stop func() error, err error) {
	in := inspector.New(world, inspector.WithWrites())
	url, err := in.Listen(addr)
	if err != nil {
		return nil, err
	}
	a.err.Linef("Inspector: %s", url)
	return func() error {
		err := in.Close()
		a.showUnsaved(in.Unsaved())
		return err
	}, nil
}

// showUnsaved prints a patch with only those control characters that it needs in order to apply.
func (a *app) showUnsaved(patch string) {
	if patch == "" {
		return
	}
	a.err.Linef("The inspector has unsaved work. To keep it, give this to `patch -p0 --binary`:")
	_, _ = io.WriteString(a.err, strings.Map(func(r rune) rune {
		if printable.Unsafe(r) && !strings.ContainsRune("\t\r\n", r) {
			return unicode.ReplacementChar
		}
		return r
	}, patch))
}

func (a *app) inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect FILE RECORDING",
		Short: "Open a recorded play-test in the inspector",
		Long: `Serves the inspector's page for a recording, until interrupted. It shows any agent on any tick on which
one thought, and marks the thinks that the definitions as they are now would change. The marks follow
each save, and whatever is tuned in the page.`,
		Example: `  uai run soldier.yaml --ticks 600 --record before.rec
  uai inspect soldier.yaml before.rec
  uai inspect soldier.yaml before.rec --listen 8080`,
		Args: takes("a file", "a recording"),
	}
	addr := cmd.Flags().String("listen", "", "serve on `ADDR`, such as 8080, and not on a free loopback port")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		return a.inspect(ctx, args[0], args[1], *addr)
	}
	return cmd
}

// inspect gives the inspector a world with no entities, which holds the playback and follows the files.
func (a *app) inspect(ctx context.Context, path, recorded, addr string) error {
	game, err := a.loadDefinitions(path)
	if err != nil {
		return err
	}
	playback, err := openPlayback(recorded, game)
	if err != nil {
		return err
	}
	options := []runtime.Option{runtime.WithData(playback)}
	if game.Scenario.Map != nil {
		options = append(options, runtime.WithNavigator(game.Scenario.Map))
	}
	world := runtime.NewWorld(game.Graph, options...)
	// What is wrong with a save is shown in the page.
	world.Subscribe(func(runtime.Event) {}, runtime.EventReload, runtime.EventWarning)
	a.err.Line(console.Dim.F("Showing %s. Each save marks it again; Ctrl-C stops.", recorded))
	stop, err := a.serveInspector(world, addr)
	if err != nil {
		return err
	}
	go offerSaves(ctx, game, world)
	for ctx.Err() == nil {
		world.Tick(0)
		time.Sleep(playbackPause)
	}
	return stop()
}

func openPlayback(path string, game *sandbox.Game) (*history.Playback, error) {
	path, err := onePath(path)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	playback, err := history.NewPlayback(filepath.Base(path), data, game.Program)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return playback, nil
}

func offerSaves(ctx context.Context, first *sandbox.Game, world *runtime.World) {
	loaded := first.Project.Files
	for project, err := range watch.Project(ctx, loaded[0].Path, watch.Options{Choice: first.Options.Choice}) {
		game, err := sandbox.FromLoad(project, err, first.Options)
		switch {
		case err != nil:
			world.ReloadFailed(err)
		case !slices.Equal(game.Project.Files, loaded):
			world.Reload(game.Graph)
		}
		// Only the first load can be the one that is shown already.
		loaded = nil
	}
}
