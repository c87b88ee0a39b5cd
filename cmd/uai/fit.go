package main

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/balance"
	"github.com/uai-runtime/uai/internal/tools/fit"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

type fitOptions struct {
	fit.Options
	format *string
	write  bool
}

func (a *app) fitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit FILE",
		Short: "Find numbers under which the tests pass and the experiments hold",
		Long: `Looks for the smallest change of numbers under which the project's tests pass and its experiments'
expectations hold, and prints it as a diff. It changes the weights of decisions and buckets, unless --free
names other numbers. If tests contradict each other, it names a smallest set of them.`,
		Example: `  uai fit soldier.yaml
  uai fit soldier.yaml --write
  uai fit soldier.yaml --free '**.weight' --free 'ais/soldier/**.range'
  uai fit soldier.yaml --free keys/damage.default=5:20 --time 10m`,
		Args: takes("a file"),
	}
	o := fitOptions{format: formatFlag(cmd, "text", "json")}
	cmd.Flags().StringArrayVar(&o.Free, "free", nil,
		"change the numbers that match `PATTERN[=LOW:HIGH]`, an address with * and **, not the weights; repeatable")
	cmd.Flags().DurationVar(&o.Limit, "time", 2*time.Minute, "stop searching after this `DURATION`")
	cmd.Flags().BoolVar(&o.write, "write", false, "save the change, if all then pass")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.Limit <= 0 {
			return errors.New("--time: write a time above 0, such as 30s")
		}
		result, err := a.fit(cmd.Context(), args[0], &o)
		if err != nil {
			return err
		}
		return a.finishFit(result, &o)
	}
	return cmd
}

func (a *app) fit(ctx context.Context, path string, o *fitOptions) (*fit.Result, error) {
	game, err := a.load(path, sandbox.Options{})
	if err != nil {
		return nil, err
	}
	numbers, err := tune.NumbersOf(game.Project)
	if err != nil {
		return nil, err
	}
	// Each point that is tried loads the project anew, and little of that is kept.
	const growthPercent = 300
	defer debug.SetGCPercent(debug.SetGCPercent(growthPercent))
	began := time.Now()
	progress := a.err.Progress("seconds of searching, at most", int(o.Limit.Seconds())+1)
	defer progress.Clear()
	o.Progress = func() { progress.Set(int(time.Since(began).Seconds())) }
	search, stop := untilInterrupted(ctx)
	defer stop()
	result, err := fit.Fit(search, numbers, o.Options)
	// Whoever pressed Ctrl-C does not expect the files to change.
	o.write = o.write && search.Err() == nil
	if errors.Is(err, fit.ErrNothingToFit) {
		a.complain(err)
		return nil, errFailed
	}
	return result, err
}

func (a *app) finishFit(result *fit.Result, o *fitOptions) error {
	written := false
	if result.Draft != nil {
		if err := checkDraft(result.Draft); err != nil {
			return a.nothingWritten(err)
		}
		written = o.write && result.Solved()
	}
	if written {
		if err := result.Draft.Save(); err != nil {
			return err
		}
	}
	if *o.format != "json" {
		balance.Fit(a.out, result, written)
	} else if err := a.out.JSON(balance.FitJSON(result, written)); err != nil {
		return err
	}
	if !result.Solved() {
		return errFailed
	}
	return nil
}
