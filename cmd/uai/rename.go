package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/internal/tools/rename"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

func (a *app) renameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rename FILE PATH NEW_NAME",
		Short: "Give something another name, wherever it is used",
		Long: `Renames what PATH names, in every file of the project, and prints the change as a diff. It refuses
a name that would clash with another, and one that the game knows.`,
		Example: `  uai rename ai.yaml keys/health hit_points
  uai rename ai.yaml ais/soldier/fight/attack shoot --write
  uai rename ai.yaml keys/mood/angry furious --write  # an enum's value`,
		Args: takes("a file", "a path such as keys/health", "a new name"),
	}
	write := cmd.Flags().Bool("write", false, "save the change, in all files or none")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.rename(args[0], args[1], args[2], *write) }
	return cmd
}

func (a *app) rename(file, path, name string, write bool) error {
	game, err := a.loadGame(file, sandbox.Options{})
	if err != nil {
		return err
	}
	names := rename.Open(game.Project)
	symbol, err := names.Find(path)
	if err != nil {
		return err
	}
	result, err := names.Rename(symbol, name)
	if err != nil {
		a.complain(err)
		return errFailed
	}
	outcome := "Nothing was written; --write saves this."
	if len(result.Edits) == 0 {
		outcome = "It has that name already."
	} else if write {
		if err := splice.Save(game.Project.Files, result.Edits); err != nil {
			return fmt.Errorf("nothing was written: %w", err)
		}
		outcome = "Saved."
	}
	report.Edits(a.out, game.Project.Files, result.Project.Files)
	for _, note := range result.Notes {
		a.err.Line(console.Yellow.Of("note: "), console.Normal.Of(note))
	}
	a.err.Line(console.Dim.Of(outcome))
	return nil
}
