package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/sweep"
	"github.com/uai-runtime/uai/internal/tools/whatif"
)

// How many samples a range gets: across and up a terminal, and each way in an SVG.
const terminalColumns, terminalRows, svgSamples = 51, 11, 101

var pictureOutput = outputKind{"a picture", textMatching(
	`\A<svg xmlns="http://www.w3.org/2000/svg" width="[^"]+" height="[^"]+" viewBox="0 0 [^"]+" ` +
		`font-family="sans-serif" font-size="13" role="img">\n<title>`)}

type sweepOptions struct {
	*scenarioFlags
	agent, x, y string
	out         *output
	tick        int
}

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep FILE --x KEY=FROM:TO",
		Short: "Map which decision wins as one or two keys vary",
		Long: `Plays the scenario up to one agent's think, and has it choose again at each value of one or two keys.
All else stays as that think saw it, so services do not run again.

An axis is KEY=FROM:TO, KEY=FROM:TO:STEP or KEY=A,B,C. KEY alone takes every value of a bool or an
enum, or runs from a number's min to its max. KEY is the agent's own, ENTITY.KEY or world.KEY.`,
		Example: `  uai sweep soldier.yaml --x health=0:100
  uai sweep soldier.yaml --x health=0:100 --y ammo=0:30 --out map.svg
  uai sweep soldier.yaml --x in_range.health=0:100:5 --y world.alarm --format json`,
		Args: takes("a file"),
	}
	o := sweepOptions{scenarioFlags: addScenarioFlags(cmd), tick: 1}
	cmd.Flags().StringVar(&o.x, "x", "", "vary this across, as `KEY=FROM:TO`")
	cmd.Flags().StringVar(&o.y, "y", "", "vary this upward too, as `KEY=FROM:TO`")
	cmd.Flags().StringVar(&o.agent, "agent", "", "ask the agent `NAME` (default: the first)")
	o.out = outputFlag(cmd, "out", pictureOutput, "draw the map in the SVG `FILE`")
	ticksFlag(cmd, &o.tick, "tick", 1, "the tick whose think is varied")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.sweep(cmd.Context(), args[0], &o) }
	return cmd
}

func (a *app) sweep(ctx context.Context, path string, o *sweepOptions) error {
	out := o.out.path
	switch {
	case o.x == "":
		return errors.New("sweep needs a key to vary, as in --x health=0:100")
	case out != "" && !strings.EqualFold(filepath.Ext(out), ".svg") && !safefile.IsStream(out):
		return fmt.Errorf("--out writes an SVG, so name it like map.svg, not %q", out)
	}
	play, err := a.start(path, o.Options)
	if err != nil {
		return err
	}
	var found *sweep.Map
	whatif.AtTick(play.Core, int64(o.tick), func() { found, err = a.sweepNow(ctx, play, o) })
	_ = a.repeat(ctx, o.tick, true, func() error {
		play.Step()
		return nil
	})
	report.Warnings(a.err, "", play.Warnings)
	if err != nil || found == nil {
		return errors.Join(err, ctx.Err())
	}
	if out != "" {
		if err := a.write(o.out, play.Game.Project, found.SVG()); err != nil {
			return err
		}
	}
	switch {
	case o.json():
		return a.out.JSONLine(found)
	case out != "":
		a.besides(out).Linef("Wrote %s", out)
	default:
		found.Print(a.out)
	}
	return nil
}

func (a *app) sweepNow(ctx context.Context, play *sandbox.Play, o *sweepOptions) (*sweep.Map, error) {
	agent, err := play.Agent(o.agent)
	if err != nil {
		return nil, fmt.Errorf("on tick %d %w", o.tick, err)
	}
	id := sandbox.ID(agent)
	columns, rows := terminalColumns, terminalRows
	if o.out.path != "" {
		columns, rows = svgSamples, svgSamples
	}
	x, err := sweep.ParseAxis(play.Core, id, o.x, columns)
	if err != nil {
		return nil, fmt.Errorf("--x %s: %w", o.x, err)
	}
	var y *sweep.Axis
	if o.y != "" {
		y, err = sweep.ParseAxis(play.Core, id, o.y, rows)
		if err != nil {
			return nil, fmt.Errorf("--y %s: %w", o.y, err)
		}
	}
	progress := a.err.Progress("rows", y.Len())
	defer progress.Clear()
	return sweep.Run(ctx, play.Core, play.Core.Agent(id), x, y, progress.Set)
}
