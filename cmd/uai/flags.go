package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// maxWorkers is far above any machine's cores, and keeps a slip from exhausting memory.
const maxWorkers = 1024

// choice is a flag that takes one of a few words.
type choice struct {
	value string
	words []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return errors.New("choose from: " + strings.Join(c.words, ", "))
	}
	c.value = word
	return nil
}

// formatFlag adds --format. The first of the formats is the default.
func formatFlag(cmd *cobra.Command, formats ...string) *string {
	format := &choice{formats[0], formats}
	cmd.Flags().Var(format, "format", "how to print the result")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return &format.value
}

// count is a flag that takes a whole number within limits.
type count struct {
	value       *int
	least, most int
}

func (c count) String() string { return strconv.Itoa(*c.value) }
func (c count) Type() string   { return "N" }

func (c count) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < c.least || n > c.most {
		return fmt.Errorf("write a whole number from %d to %s", c.least, console.Whole(c.most))
	}
	*c.value = n
	return nil
}

// ticksFlag adds a flag for a number of ticks, whose default is what into holds.
func ticksFlag(cmd *cobra.Command, into *int, name string, least int, usage string) {
	cmd.Flags().Var(count{into, least, 1<<31 - 1}, name, usage)
}

// scenarioFlags are those of every command that plays the scenario.
type scenarioFlags struct {
	sandbox.Options
	format *string
}

// addScenarioFlags adds --scenario, --seed, --ai, --set and --format.
func addScenarioFlags(cmd *cobra.Command) *scenarioFlags {
	f := &scenarioFlags{format: formatFlag(cmd, "text", "json")}
	startFlags(cmd, &f.Options)
	cmd.Flags().StringVar(&f.Scenario, "scenario", "", "play the scenario `NAME`, not the project's")
	cmd.Flags().StringVar(&f.AI, "ai", "", "give every agent the AI `NAME`")
	return f
}

// startFlags adds --seed and --set.
func startFlags(cmd *cobra.Command, into *sandbox.Options) {
	cmd.Flags().Func("seed", "play with the seed `N`, not the scenario's", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		into.Seed = &seed
		if err != nil {
			return errors.New("write a whole number, 0 or more")
		}
		return nil
	})
	cmd.Flags().StringArrayVar(&into.Sets, "set", nil,
		"start with `[ENTITY.]KEY=VALUE`: world.KEY for a global, a bare KEY for every agent; repeatable")
}

// addWorkers adds --workers.
func (f *scenarioFlags) addWorkers(cmd *cobra.Command) {
	f.Workers = 1
	cmd.Flags().Var(count{&f.Workers, 1, maxWorkers}, "workers",
		"think on this many cores; the events are the same for any number")
}

func (f *scenarioFlags) json() bool { return *f.format == "json" }

// takes checks a command's arguments against their names. A last name that ends in "..." may repeat.
func takes(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		repeats := len(names) > 0 && strings.HasSuffix(names[len(names)-1], "...")
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s needs %s", cmd.Name(), strings.TrimSuffix(names[len(args)], "..."))
		case len(args) > len(names) && !repeats:
			return fmt.Errorf("%s does not take %q: its usage is `%s`", cmd.Name(), args[len(names)], cmd.UseLine())
		}
		return nil
	}
}
