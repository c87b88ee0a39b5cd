package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/sweep"
	"github.com/uai-runtime/uai/internal/tools/whatif"
)

// How many samples a range gets: across and up a terminal, and each way in an SVG.
const terminalColumns, terminalRows, svgSamples = 51, 11, 101

type sweepOptions struct {
	*scenarioFlags
	agent, nested, x, y string
	out                 *output
	tick                int
}

func (a *app) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep FILE --x KEY=FROM:TO",
		Short: "Map which decision wins as one or two keys vary",
		Long: `Plays the scenario up to one agent's think, and has it choose again at each value of one or two keys.
All else stays as that think saw it, so services do not run again. For an agent that runs a tree, it is the
latest think of an AI inside that.

An axis is KEY=FROM:TO, KEY=FROM:TO:STEP or KEY=A,B,C. KEY alone takes every value of a bool, an
enum or a row, or runs from a number's min to its max. KEY is the agent's own, ENTITY.KEY or world.KEY.`,
		Example: `  uai sweep soldier.yaml --x health=0:100
  uai sweep soldier.yaml --x health=0:100 --y ammo=0:30 --out map.svg
  uai sweep soldier.yaml --x in_range.health=0:100:5 --y world.alarm --format json`,
		Args: takes("a file"),
	}
	o := sweepOptions{scenarioFlags: addScenarioFlags(cmd), tick: 1}
	cmd.Flags().StringVar(&o.x, "x", "", "vary this across, as `KEY=FROM:TO`")
	cmd.Flags().StringVar(&o.y, "y", "", "vary this upward too, as `KEY=FROM:TO`")
	cmd.Flags().StringVar(&o.agent, "agent", "", "ask the agent `NAME` (default: the first)")
	cmd.Flags().StringVar(&o.nested, "nested", "", "ask the AI `NAME` inside the agent's tree or decisions")
	o.out = outputFlag(cmd, "out", pictureOutput, "draw the map in the SVG `FILE`")
	ticksFlag(cmd, &o.tick, "tick", 1, "the tick whose think is varied")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.sweep(cmd.Context(), args[0], &o) }
	return cmd
}

func (a *app) sweep(ctx context.Context, path string, o *sweepOptions) error {
	out := o.out.path
	if o.x == "" {
		return errors.New("sweep needs a key to vary, as in --x health=0:100")
	}
	if err := checkPictureName(out); err != nil {
		return err
	}
	play, err := a.start(path, o.Options)
	if err != nil {
		return err
	}
	found, err := a.sweepThink(ctx, play, o)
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

// sweepThink plays up to the tick and maps the think on it, or else a nested AI's latest.
func (a *app) sweepThink(ctx context.Context, play *sandbox.Play, o *sweepOptions) (*sweep.Map, error) {
	var found *sweep.Map
	var err error
	var latest int64
	isOver := func() bool { return found != nil || err != nil }
	whatif.EachThink(play.Core, func(think whatif.Think) {
		if isOver() || !o.asks(play, think) {
			return
		}
		latest = play.Core.Tick
		if latest == int64(o.tick) {
			found, err = a.sweepNow(ctx, think, o)
		}
	})
	// An agent's own AI can be asked on a tick on which it does not think.
	whatif.AtTick(play.Core, int64(o.tick), func() {
		if agent, missing := play.Agent(o.agent); missing == nil && o.nested == "" && !isOver() {
			if think := whatif.Now(play.Core, play.Core.Agent(sandbox.ID(agent))); think.Brain != nil {
				found, err = a.sweepNow(ctx, think, o)
			}
		}
	})
	a.playTicks(ctx, play, o.tick)
	if isOver() || ctx.Err() != nil {
		return found, err
	}
	if _, missing := play.Agent(o.agent); missing != nil || latest == 0 {
		return nil, o.whyNoThink(play)
	}
	// The scenario plays the same every time.
	again, err := play.Game.Start()
	if err != nil {
		return nil, err
	}
	earlier := *o
	earlier.tick = int(latest)
	return a.sweepThink(ctx, again, &earlier)
}

// asks reports whether a think is one of those that the flags choose.
func (o *sweepOptions) asks(play *sandbox.Play, think whatif.Think) bool {
	ai := think.Agent.AI()
	switch {
	case o.nested != "" && (!think.IsNested() || think.Brain.Name != o.nested):
		return false
	case o.nested == "" && ai.Brain != nil && (think.IsNested() || play.Core.Tick != int64(o.tick)):
		return false
	case o.agent != "":
		return play.Core.Label(think.Agent.Entity()) == o.agent
	}
	return sandbox.ID(play.FirstAgent()) == think.Agent.Entity()
}

func (o *sweepOptions) whyNoThink(play *sandbox.Play) error {
	agent, err := play.Agent(o.agent)
	if err != nil {
		return fmt.Errorf("on tick %d %w", o.tick, err)
	}
	name := play.Core.Label(sandbox.ID(agent))
	ai := play.Core.Agent(sandbox.ID(agent)).AI()
	var nested []string
	for _, brain := range ai.Brains {
		if brain != ai.Brain && !slices.Contains(nested, brain.Name) {
			nested = append(nested, brain.Name)
		}
	}
	switch {
	case o.nested != "" && !slices.Contains(nested, o.nested):
		return fmt.Errorf("%s has no AI named %q inside it (%s)", name, o.nested,
			diag.Suggest(o.nested, nested, "leave out --nested"))
	case o.nested == "" && ai.Brain != nil:
		return fmt.Errorf("%s is spawned during tick %d; sweep a later tick", name, o.tick)
	case len(nested) == 0:
		return fmt.Errorf("%s runs the behavior tree %q, which has no decisions; pick another with --agent or --ai",
			name, ai.Name)
	}
	return fmt.Errorf("%s has not come to the AI %s by tick %d; choose a later --tick, or lead it there with --set",
		name, cmp.Or(o.nested, strings.Join(nested, " or ")), o.tick)
}

func (a *app) sweepNow(ctx context.Context, think whatif.Think, o *sweepOptions) (*sweep.Map, error) {
	id := think.Agent.Entity()
	columns, rows := terminalColumns, terminalRows
	if o.out.path != "" {
		columns, rows = svgSamples, svgSamples
	}
	x, err := sweep.ParseAxis(think.World, id, o.x, columns)
	if err != nil {
		return nil, fmt.Errorf("--x %s: %w", o.x, err)
	}
	var y *sweep.Axis
	if o.y != "" {
		y, err = sweep.ParseAxis(think.World, id, o.y, rows)
		if err != nil {
			return nil, fmt.Errorf("--y %s: %w", o.y, err)
		}
	}
	progress := a.err.Progress("rows", y.Len())
	defer progress.Clear()
	return sweep.Run(ctx, think, x, y, progress.Set)
}
