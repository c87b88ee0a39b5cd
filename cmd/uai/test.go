package main

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/playtest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

type testOptions struct {
	scenario     string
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
  uai test ai --format junit > tests.xml  # for CI`,
		Args: takes("a file or a folder..."),
	}
	o := testOptions{format: formatFlag(cmd, "text", "json", "junit")}
	cmd.Flags().StringVar(&o.pattern, "run", "", "run only the tests whose names match `PATTERN`, a regular expression")
	cmd.Flags().StringVar(&o.scenario, "scenario", "", "play the scenario `NAME` in tests that have none of their own")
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
		game, err := sandbox.FromLoad(l.project, l.err, sandbox.Options{Scenario: o.scenario, InTests: true})
		if err == nil {
			suite.Results, err = a.testGame(game, wanted, cover)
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
	game *sandbox.Game, wanted *regexp.Regexp, cover *playtest.Coverage,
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
	progress := a.err.Progress("tests in "+game.Project.Files[0].Path, len(tests))
	defer progress.Clear()
	for i, test := range tests {
		progress.Set(i)
		results = append(results, playtest.Run(test.Game, test.Test, cover))
	}
	return results, nil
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
