package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/activity"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// attachment joins a play before its first tick. stop, which may be nil, is called after its last.
type attachment func(ctx context.Context, play *sandbox.Play) (stop func() error, err error)

// attachments adds the flags of each thing that can join a play. The recording comes last, so that an
// earlier one stays if anything else fails to start.
func (a *app) attachments(cmd *cobra.Command) []attachment {
	return []attachment{a.inspectFlag(cmd), recordFlag(cmd)}
}

type runOptions struct {
	*scenarioFlags
	ticks       int
	live, quiet bool
	attachments []attachment
}

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Play the scenario, taking each save as it happens",
		Long: `Plays the project's scenario in real time until interrupted, and prints what the agents do. A save
takes effect at once, and agents keep their state; an invalid one is reported and the game goes on.
The run ends with a summary: the share of time per decision, switches per minute, agents that flap,
and branches or decisions that keep starting over.`,
		Example: `  uai run soldier.yaml
  uai run soldier.yaml --ticks 600 --quiet    # a minute of play at once, and only its summary
  uai run soldier.yaml --inspect              # watch it in a browser, and drag its curves
  uai run soldier.yaml --set alice.health=4 --set world.alarm=true
  uai run soldier.yaml --ticks 100 --format json > events.jsonl`,
		Args: takes("a file"),
	}
	o := runOptions{scenarioFlags: addScenarioFlags(cmd), attachments: a.attachments(cmd)}
	o.addWorkers(cmd)
	ticksFlag(cmd, &o.ticks, "ticks", 0, "run this many ticks at once, and exit")
	cmd.Flags().BoolVarP(&o.quiet, "quiet", "q", false, "of the events, print only reloads and warnings")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, stop := untilInterrupted(cmd.Context())
		defer stop()
		// Ticks that pass at once leave nothing to inspect.
		o.live = !cmd.Flags().Changed("ticks") || cmd.Flags().Changed("inspect") && o.ticks > 0
		return a.run(ctx, args[0], &o)
	}
	return cmd
}

func (a *app) run(ctx context.Context, path string, o *runOptions) (err error) {
	play, err := a.open(ctx, path, o)
	if err != nil {
		return err
	}
	for _, attach := range o.attachments {
		stop, failed := attach(ctx, play)
		if failed != nil {
			return failed
		}
		if stop != nil {
			defer func() { err = errors.Join(err, stop()) }()
		}
	}
	tracker := activity.Follow(play)
	flush := a.printEvents(play, o)
	step := func() error {
		play.Step()
		return flush()
	}
	err = flush()
	switch {
	case err != nil:
	case o.live:
		play.FinalTick = int64(o.ticks)
		err = play.InRealTime(ctx, step)
	default:
		// Events on the same terminal are progress enough.
		err = a.repeat(ctx, o.ticks, o.quiet || !a.out.Terminal, step)
	}
	if o.json() {
		report.Summary(a.err, tracker.Summary())
	} else {
		report.Summary(a.out, tracker.Summary())
	}
	return err
}

func (a *app) open(ctx context.Context, path string, o *runOptions) (*sandbox.Play, error) {
	if !o.live {
		return a.start(path, o.Options)
	}
	path, err := oneRoot(path)
	if err != nil {
		return nil, err
	}
	o.Choice = a.choice
	play, err := sandbox.Watch(ctx, path, o.Options)
	if err == nil {
		a.err.Diagnostics(play.Game.Graph.Warnings())
		a.err.Line(console.Dim.F("Playing %s. Each save takes effect at once; Ctrl-C stops.", path))
	}
	return play, err
}

// repeat runs ticks as fast as it can, until they are done or ctx is.
func (a *app) repeat(ctx context.Context, ticks int, showProgress bool, step func() error) error {
	progress := a.err.Progress("ticks", ticks)
	defer progress.Clear()
	for done := 0; done < ticks && ctx.Err() == nil; done++ {
		if err := step(); err != nil {
			return err
		}
		if showProgress {
			progress.Set(done + 1)
		}
	}
	return nil
}

// playTicks is repeat for a play whose events are not printed.
func (a *app) playTicks(ctx context.Context, play *sandbox.Play, ticks int) {
	_ = a.repeat(ctx, ticks, true, func() error {
		play.Step()
		return nil
	})
}

// printEvents subscribes to a play, and gives the function that prints what it has heard.
func (a *app) printEvents(play *sandbox.Play, o *runOptions) (flush func() error) {
	buffer := bufio.NewWriterSize(a.out, 64<<10)
	out := a.out.To(buffer)
	log := report.NewEventLog(out, play)
	var unwritten error
	hear := log.Add
	if o.json() {
		hear = func(e runtime.Event) {
			if err := out.JSONLine(e); err != nil {
				unwritten = err
			}
		}
	}
	for _, warning := range play.Warnings {
		hear(warning)
	}
	if o.quiet {
		play.World.Subscribe(hear, runtime.EventReload, runtime.EventWarning)
	} else {
		play.World.Subscribe(hear)
	}
	return func() error {
		log.EndTick()
		if unwritten == nil {
			unwritten = buffer.Flush()
		}
		if unwritten != nil {
			return fmt.Errorf("cannot print the events: %w", unwritten)
		}
		return nil
	}
}
