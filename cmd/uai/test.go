package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

type testOptions struct {
	sandbox.Options
	seeds        int
	format       *string
	pattern      string
	watch, cover bool
}

func (a *app) testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Run the tests in the definitions",
		Long: `Runs each project's tests, each in a fresh world. A failure shows its file and line, and the
explanation of that tick. A folder stands for each project under it. Finding no test is a failure.`,
		Example: `  uai test soldier.yaml
  uai test ai --run heal --watch          # some tests, again after every save
  uai test ai --cover                     # which decisions and nodes no test reaches
  uai test ai --seeds 50                  # which tests pass only by luck
  uai test ai --format junit > tests.xml  # for CI`,
		Args: takes("a file or a folder..."),
	}
	o := testOptions{format: formatFlag(cmd, "text", "json", "junit")}
	o.InTests = true
	startFlags(cmd, &o.Options)
	cmd.Flags().Var(count{&o.seeds, 1, maxSeeds}, "seeds",
		"run each test on this many seeds, from --seed or 1, to find those that pass by luck")
	cmd.Flags().StringVar(&o.pattern, "run", "", "run only the tests whose names match `PATTERN`, a regular expression")
	cmd.Flags().StringVar(&o.Scenario, "scenario", "", "play the scenario `NAME` in tests that have none of their own")
	cmd.Flags().BoolVar(&o.watch, "watch", false, "run again after every save")
	cmd.Flags().BoolVar(&o.cover, "cover", false, "list the decisions and nodes that never ran")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		wanted, err := regexp.Compile(o.pattern)
		if err != nil {
			return fmt.Errorf("--run: %w", err)
		}
		return a.eachSave(cmd.Context(), paths, o.watch, func(projects []loaded) error {
			run, err := a.test(projects, wanted, &o)
			if err != nil {
				return err
			}
			return a.printTests(run, &o)
		})
	}
	return cmd
}

func (a *app) test(projects []loaded, wanted *regexp.Regexp, o *testOptions) (*report.TestRun, error) {
	var cover *playtest.Coverage
	if o.cover {
		cover = &playtest.Coverage{}
	}
	run := &report.TestRun{}
	for _, l := range projects {
		suite := report.Suite{Path: l.path}
		game, err := sandbox.FromLoad(l.project, l.err, o.Options)
		if err == nil {
			suite.Results, err = a.testGame(game, wanted, cover, o)
		}
		if err != nil && !errors.As(err, &suite.Mistakes) {
			return nil, err
		}
		if err != nil || len(suite.Results) > 0 {
			run.Suites = append(run.Suites, suite)
		}
	}
	if cover != nil {
		run.Covered = new(cover.Result())
	}
	return run, nil
}

func (a *app) testGame(
	game *sandbox.Game, wanted *regexp.Regexp, cover *playtest.Coverage, o *testOptions,
) (results []playtest.Result, err error) {
	if cover != nil {
		cover.Include(game.Program)
	}
	tests, err := game.Cases(func(t *model.Test) bool { return wanted.MatchString(t.Name.Text) })
	if err != nil {
		return nil, err
	}
	for _, test := range tests {
		if err := test.Game.Playable(); err != nil {
			return nil, err
		}
	}
	if err := checkSets(tests, o.Sets); err != nil {
		return nil, err
	}
	progress := a.err.Progress("tests in "+game.Project.Files[0].Path, len(tests)*max(o.seeds, 1))
	defer progress.Clear()
	for i, test := range tests {
		if o.seeds == 0 {
			progress.Set(i)
			results = append(results, playtest.Run(test.Game, test.Test, cover))
			continue
		}
		first := cmp.Or(o.Seed, new(uint64(1)))
		results = append(results, playtest.RunSeeds(test.Game, test.Test, cover, *first, o.seeds,
			func(done int) { progress.Set(i*o.seeds + done) }))
	}
	return results, nil
}

// checkSets refuses a --set that would do nothing in any of the tests.
func checkSets(tests []sandbox.Case, sets []string) error {
	for _, text := range sets {
		isUsed := func(c sandbox.Case) bool { return !slices.Contains(c.Test.Unset, text) }
		if len(tests) > 0 && !slices.ContainsFunc(tests, isUsed) {
			return fmt.Errorf("--set %s: none of the tests has that entity", text)
		}
	}
	return nil
}

func (a *app) printTests(run *report.TestRun, o *testOptions) (err error) {
	switch {
	case *o.format == "json" && o.watch:
		err = a.out.JSONLine(run.JSON())
	case *o.format == "json":
		err = a.out.JSON(run.JSON())
	case *o.format == "junit":
		err = run.JUnit(a.out)
		if run.Covered != nil {
			report.Coverage(a.err, run.Covered)
		}
	case len(run.Suites) > 0:
		run.Text(a.out)
	}
	switch _, failed, invalid := run.Count(); {
	case err != nil:
		return err
	case len(run.Suites) == 0 && o.pattern != "":
		a.complain(fmt.Errorf("no test's name matches %q", o.pattern))
	case len(run.Suites) == 0:
		a.complain(errors.New("found no tests: add some under `tests`"))
	case failed+invalid == 0:
		return nil
	}
	return errFailed
}
