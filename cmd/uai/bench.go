package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/bench"
)

func (a *app) benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench FILE",
		Short: "Measure the cost per agent, and what costs most",
		Long: `Times whole ticks of the scenario, with no event printed. It then plays it again to find what
thinks, decisions and nodes cost. Stand-ins take the place of the game's code, and their cost counts.`,
		Example: `  uai bench village.yaml
  uai bench village.yaml --ticks 1000 --workers 4
  uai bench village.yaml --format json`,
		Args: takes("a file"),
	}
	flags := addScenarioFlags(cmd)
	ticks := 100
	flags.addWorkers(cmd)
	ticksFlag(cmd, &ticks, "ticks", 1, "how many ticks to time")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		game, err := a.load(args[0], flags.Options)
		if err != nil {
			return err
		}
		progress := a.err.Progress("ticks timed", ticks)
		result, err := bench.Measure(game, ticks, progress.Set)
		progress.Clear()
		if err != nil {
			return err
		}
		if result.Agents == 0 {
			return errors.New("there is no agent to measure: give one of the scenario's entities an `ai`")
		}
		report.Warnings(a.err, "", result.Play.Warnings)
		if flags.json() {
			return a.out.JSON(result)
		}
		progress = a.err.Progress("ticks profiled", ticks)
		profile, err := bench.ProfileOf(game, ticks, progress.Set)
		progress.Clear()
		if err == nil {
			report.Bench(a.out, result, profile)
		}
		return err
	}
	return cmd
}
