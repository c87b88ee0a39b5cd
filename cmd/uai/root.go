package main

import (
	"context"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/cli/console"
)

// app is what every command prints through: results to out, and all else to err.
type app struct {
	out, err *console.Console
	// choice holds --variant and --change.
	choice edits.Choice
}

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.varied(a.validateCommand()),
		a.varied(a.runCommand()),
		a.varied(a.explainCommand()),
		a.varied(a.sweepCommand()),
		a.varied(a.testCommand()),
		a.varied(a.simulateCommand()),
		a.varied(a.diffCommand()),
		a.varied(a.inspectCommand()),
		a.varied(a.graphCommand()),
		a.varied(a.benchCommand()),
		a.varied(a.fitCommand()),
		a.varied(a.sheetCommand()),
		a.serveCommand(),
		a.varied(a.renameCommand()),
		a.importCommand(),
		a.initCommand(),
		a.lspCommand(),
		a.varied(a.schemaCommand()),
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "uai",
		Short: "Validate, play, explain and test game AI written in YAML",
		Long: `uai validates, plays, explains and tests game AI written in YAML or JSON:
utility AI, behavior trees and spatial queries.

Exit status: 0 if all is well, 1 if the definitions are invalid or a test failed,
2 for wrong usage or a path that cannot be read or written.`,
		Example: `  uai init guard             # start a project
  uai run guard/ai.yaml      # play it; each save takes effect at once
  uai explain guard/ai.yaml  # see why the agent chose what it did
  uai test guard             # run its tests`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetVersionTemplate("uai {{.Version}}\n")
	root.SetOut(a.out)
	root.SetErr(a.err)
	root.AddCommand(a.commands()...)
	checkHelpTopics(root)
	return root
}

// released is set by the linker in a release's archives.
var released string

func version() string {
	if released != "" {
		return released
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "v0.0.0-devel"
}

// execute runs a command line, and gives its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{out: console.New(stdout), err: console.New(stderr)}
	root := a.rootCommand()
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	status := a.exit(err)
	if err != nil && !started && a.out.Err() == nil {
		a.err.Line(console.Dim.F("Run `%s --help` for its usage and examples.", cmd.CommandPath()))
	}
	return status
}
