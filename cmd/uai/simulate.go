package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/balance"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/experiment"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxSeeds is the schema's limit on an experiment's seeds.
const maxSeeds = 1_000_000

type simulateOptions struct {
	experiment.Options
	format  *string
	pattern string
	out     *output
}

func (a *app) simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate FILE",
		Short: "Play the experiments on many seeds, and print rates and means",
		Long: `Plays each row of each experiment on all of its seeds, on all cores, with the same result on any number.
It prints each measure's mean with its 95% interval, which rows differ from the first by more than chance,
each decision's share of time, and a command that replays an extreme run.

It exits with 1 if an expectation fails. Ctrl-C prints what it has, and exits with 1 too.`,
		Example: `  uai simulate shooter.yaml
  uai simulate shooter.yaml --run squad --out squad.svg      # some experiments, with a plot
  uai simulate shooter.yaml --seeds 501..1000 --format csv   # one share of a large one, a line for each run
  uai simulate shooter.yaml --change keys/damage.default=10  # what would this do?`,
		Args: takes("a file"),
	}
	o := simulateOptions{format: formatFlag(cmd, "text", "json", "csv")}
	cmd.Flags().StringVar(&o.pattern, "run", "",
		"play only the experiments whose names match `PATTERN`, a regular expression")
	cmd.Flags().Func("seeds", "play the seeds `A..B`, not each experiment's own; N alone is 1..N",
		func(text string) (err error) {
			o.Seeds, err = parseSeeds(text)
			return err
		})
	cmd.Flags().Var(count{&o.Workers, 1, maxWorkers}, "workers", "play on this many cores (default: all)")
	o.out = outputFlag(cmd, "out", pictureOutput, "plot the measures against what was varied in the SVG `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.simulate(cmd.Context(), args[0], &o) }
	return cmd
}

func parseSeeds(text string) (experiment.Seeds, error) {
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		from, to = "1", text
	}
	first, badFirst := strconv.ParseUint(from, 10, 64)
	last, badLast := strconv.ParseUint(to, 10, 64)
	switch {
	case badFirst != nil || badLast != nil || last < first:
		return experiment.Seeds{}, errors.New("write the first seed and the last, as in 1..200")
	case last-first >= maxSeeds:
		return experiment.Seeds{}, fmt.Errorf("play at most %s seeds at once", console.Whole(maxSeeds))
	}
	return experiment.Seeds{First: first, Count: int(last-first) + 1}, nil
}

func (a *app) simulate(ctx context.Context, path string, o *simulateOptions) error {
	wanted, err := regexp.Compile(o.pattern)
	if err != nil {
		return fmt.Errorf("--run: %w", err)
	}
	if err := checkPictureName(o.out.path); err != nil {
		return err
	}
	path, err = oneRoot(path)
	if err != nil {
		return err
	}
	game, err := a.load(path, sandbox.Options{})
	if err != nil {
		return err
	}
	plans, err := a.plans(game.Project, wanted)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	var results []*experiment.Result
	var failed error
	for _, plan := range plans {
		result, err := a.playExperiment(ctx, plan, path, o)
		if err != nil {
			return err
		}
		if !result.Passed() {
			failed = errFailed
		}
		results = append(results, result)
	}
	if err := a.printExperiments(results, game.Project, o); err != nil {
		return err
	}
	return failed
}

// plans compiles every row before any is played, so that a mistake in the last does not waste the time of the rest.
func (a *app) plans(p *model.Project, wanted *regexp.Regexp) (plans []*experiment.Plan, err error) {
	source, err := project.SourceOf(p)
	if err != nil {
		return nil, err
	}
	for i := range p.Experiments {
		if def := &p.Experiments[i]; wanted.MatchString(def.Name.Text) {
			plan, err := experiment.Prepare(source, def, a.choice)
			if err != nil {
				return nil, err
			}
			plans = append(plans, plan)
		}
	}
	switch {
	case len(p.Experiments) == 0:
		a.complain(errors.New("found no experiments: add some under `experiments`"))
	case len(plans) == 0:
		a.complain(fmt.Errorf("no experiment's name matches %q", wanted))
	default:
		return plans, nil
	}
	return nil, errFailed
}

// playExperiment plays one, and prints what can be said before the others are played.
func (a *app) playExperiment(
	ctx context.Context, plan *experiment.Plan, path string, o *simulateOptions,
) (*experiment.Result, error) {
	options := o.Options
	options.Shares = *o.format == "text"
	progress := a.err.Progress("runs of "+plan.Def.Name.Text, len(plan.Rows)*cmp.Or(o.Seeds, plan.Seeds).Count)
	options.Progress = progress.Set
	result, err := plan.Play(ctx, options)
	progress.Clear()
	if err != nil {
		return nil, err
	}
	if *o.format == "text" {
		balance.Experiment(a.besides(o.out.path), result, path)
		balance.Expectations(a.besides(o.out.path), result)
	} else {
		balance.Expectations(a.err, result)
	}
	return result, nil
}

// printExperiments writes the plot last, so that a file that cannot be written does not lose the results.
func (a *app) printExperiments(results []*experiment.Result, p *model.Project, o *simulateOptions) (err error) {
	out := a.besides(o.out.path)
	words := a.err
	switch *o.format {
	case "json":
		err = out.JSON(balance.ExperimentsAsJSON(results))
	case "csv":
		err = balance.ExperimentsAsCSV(out, results)
	default:
		words = out
	}
	balance.ExperimentTotals(words, results)
	if err != nil || o.out.path == "" {
		return err
	}
	if err := a.write(o.out, p, experiment.Plot(results)); err != nil {
		return err
	}
	words.Linef("Wrote %s", o.out.path)
	return nil
}
