package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/runtime"
)

type explainOptions struct {
	*scenarioFlags
	agent string
	tick  int
	query sandbox.Query
	// runFor names one of the query's runs.
	runFor string
	all    bool
}

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE",
		Short: "Show why an agent chose what it did, and why not the rest",
		Long: `Plays the scenario up to a tick, and shows one agent's think on it: every candidate with its
considerations' scores, what vetoed those that could not win, and the smallest change of one key that
would make each of the best losers win. For a behavior tree it shows the running path, why each earlier
branch was passed over, and the think of each AI inside it.`,
		Example: `  uai explain soldier.yaml
  uai explain soldier.yaml --agent bob --tick 30
  uai explain soldier.yaml --set health=4 --format json
  uai explain level.yaml --query retreat_spot --with near=5   # a query's items, over the map`,
		Args: takes("a file"),
	}
	o := explainOptions{scenarioFlags: addScenarioFlags(cmd), tick: 1}
	ticksFlag(cmd, &o.tick, "tick", 1, "the tick to explain")
	cmd.Flags().StringVar(&o.agent, "agent", "", "explain the agent `NAME` (default: the first)")
	cmd.Flags().StringVar(&o.query.Name, "query", "", "show the items of the query `NAME`, with each test's result")
	cmd.Flags().StringArrayVar(&o.query.With, "with", nil, "run the query with the argument `NAME=VALUE`; repeatable")
	cmd.Flags().StringVar(&o.runFor, "for", "",
		"show the query's run for the target, decision or value `NAME` (default: the chosen one)")
	cmd.Flags().BoolVar(&o.all, "all", false, "show every target, node and item, however many")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(o.query.With) > 0 && o.query.Name == "" {
			return errors.New("--with gives a query its arguments, so it needs --query")
		}
		if o.runFor != "" && (o.query.Name == "" || len(o.query.With) > 0) {
			return errors.New("--for picks one of the agent's runs of a query, so it needs --query, and no --with")
		}
		play, err := a.start(args[0], o.Options)
		if err != nil {
			return err
		}
		if o.query.Name != "" {
			return a.explainQuery(cmd.Context(), play, &o)
		}
		return a.explain(cmd.Context(), play, &o)
	}
	return cmd
}

func (a *app) explain(ctx context.Context, play *sandbox.Play, o *explainOptions) error {
	result, err := a.playAndAskWhyNot(ctx, play, *o)
	if err != nil {
		return err
	}
	report.Warnings(a.err, "", play.Warnings)
	if o.json() {
		return a.printExplanation(&result)
	}
	explainer := report.Explainer{Console: a.out, All: o.all}
	explainer.Explanation(&result)
	explainer.WhyNot(result.WhyNot)
	for i, q := range result.Queries {
		if i == 0 {
			a.out.Line()
		}
		a.out.Line(console.Dim.F("On tick %d it ran the query %s: `--query %[2]s` shows its %s.", q.Tick, q.Name,
			console.Count(len(q.Items)+q.Omitted, "item")))
	}
	return nil
}

// printExplanation prints JSON, of which a large query makes hundreds of megabytes.
func (a *app) printExplanation(e *explain.Explanation) error {
	// Otherwise the encoder's garbage would double the memory that the explanation takes.
	const growthPercent = 30
	defer debug.SetGCPercent(debug.SetGCPercent(growthPercent))
	return a.out.LongJSON(e)
}

// playTo plays up to the explained tick with the agent watched, from whenever the script spawns it.
func (a *app) playTo(
	ctx context.Context, play *sandbox.Play, o *explainOptions,
) (explain.Explanation, runtime.Entity, error) {
	var agent runtime.Entity
	var name string
	if !o.json() {
		play.Core.Summary = report.Explainer{All: o.all}.Summary()
		play.Core.Summary.OmitItems = o.query.Name == ""
		// A query's runs are kept only for the candidates that are described.
		if o.runFor != "" {
			play.Core.Summary.Targets = 0
		}
	}
	watch := func() {
		if play.World.Alive(agent) || o.agent != "" && play.Labelled(o.agent).IsNil() {
			return
		}
		if found, err := play.Agent(o.agent); err == nil {
			agent = found
			name = play.Core.Label(sandbox.ID(found))
			play.World.Watch(agent)
		}
	}
	// The script may give the agent a turn at the very start of the first tick.
	watch()
	play.EachTick(watch)
	a.playTicks(ctx, play, o.tick)
	found, there := play.World.Explain(agent)
	switch _, err := play.Agent(o.agent); {
	case there:
		return found, agent, nil
	case name != "":
		return found, agent, fmt.Errorf("%s has been removed by the end of tick %d; explain an earlier tick",
			name, o.tick)
	case err != nil:
		return found, agent, fmt.Errorf("on tick %d %w", o.tick, err)
	}
	return found, agent, fmt.Errorf("the agent is spawned during tick %d; explain a later tick", o.tick)
}

func (a *app) explainQuery(ctx context.Context, play *sandbox.Play, o *explainOptions) error {
	found, agent, err := a.playTo(ctx, play, o)
	if err != nil {
		return err
	}
	found.Queries = slices.DeleteFunc(found.Queries, func(q explain.Query) bool { return q.Name != o.query.Name })
	if o.runFor != "" {
		if err := pickRun(&found, o); err != nil {
			return err
		}
	}
	how := "as " + found.Agent + " ran it"
	if len(found.Queries) > 0 && found.Queries[0].For != nil {
		how += " for " + report.RunFor(&found.Queries[0], found.Agent)
	}
	// A query that the agent has not run must be compiled with the project, for the world to have what it needs.
	if len(found.Queries) == 0 || len(o.query.With) > 0 {
		options := o.Options
		options.Also = o.query.Compile
		game, err := sandbox.Compile(play.Game.Project, options)
		if err == nil {
			play, err = game.Start()
		}
		if err == nil {
			found, agent, err = a.playTo(ctx, play, o)
		}
		if err != nil {
			return err
		}
		found.Queries = []explain.Query{o.query.Run(play, agent)}
		how = "run now for " + found.Agent
	}
	report.Warnings(a.err, "", play.Warnings)
	if o.json() {
		return a.printExplanation(&found)
	}
	explainer := report.Explainer{Console: a.out, All: o.all}
	explainer.Query(&found.Queries[0], how)
	explainer.QueryMap(&found.Queries[0], play, agent)
	explainer.OtherRuns(&found.Queries[0], found.Agent)
	return nil
}

// pickRun puts in front the best run that was made for a target, a decision or a value of its `over`.
func pickRun(found *explain.Explanation, o *explainOptions) error {
	if len(found.Queries) == 0 {
		return fmt.Errorf("%s has not run the query %q by tick %d", found.Agent, o.query.Name, found.Tick)
	}
	runs := slices.Concat(found.Queries, found.Queries[0].Others)
	runs[0].Others = nil
	var known []string
	for i, run := range runs {
		if run.For == nil {
			continue
		}
		whole := report.RunFor(&run, found.Agent)
		values := strings.FieldsFunc(run.For.With.String(), func(r rune) bool {
			return strings.ContainsRune("{}, ", r)
		})
		if slices.Contains(append(values, whole, run.For.Decision, run.For.Target.String()), o.runFor) {
			run.Others = slices.Delete(runs, i, i+1)
			found.Queries[0] = run
			return nil
		}
		known = append(known, whole)
	}
	return fmt.Errorf("%s has no run of %q for %q; it has them for: %s", found.Agent, o.query.Name, o.runFor,
		cmp.Or(strings.Join(known, ", "), "no candidate"))
}
