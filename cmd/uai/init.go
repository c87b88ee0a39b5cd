package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/starter"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a small working project, with tests",
		Long: `Writes ai.yaml, a small project with a scenario and tests, and the JSON Schema that lets an editor
complete and check it. The folder is the present one unless named. It overwrites nothing.`,
		Example: `  uai init
  uai init game/ai`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir := "."
			if len(args) > 0 {
				dir = args[0]
			}
			made, err := starter.Write(dir)
			if err != nil {
				return err
			}
			for _, path := range made {
				a.out.Line(console.Green.Of("created "), console.Normal.Of(path))
			}
			root := made[0]
			if strings.ContainsAny(root, " \t'&()") {
				root = `"` + root + `"`
			}
			next := console.Table{Indent: "  "}
			next.Row(console.Bold.Of("uai run "+root), console.Normal.Of("plays it; edit and save while it runs"))
			next.Row(console.Bold.Of("uai explain "+root), console.Normal.Of("shows why the cat chose what it did"))
			next.Row(console.Bold.Of("uai test "+root), console.Normal.Of("runs its tests"))
			a.out.Line()
			next.Print(a.out)
			return nil
		},
	}
}
