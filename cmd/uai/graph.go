package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/diagram"
)

func (a *app) graphCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "graph FILE",
		Short: "Draw the AIs as Mermaid or DOT",
		Long: `Prints a diagram of the project's AIs: their buckets, decisions, considerations and trees. A named
tree, a query or an AI is drawn once, with a dashed arrow from each place that uses it.`,
		Example: `  uai graph soldier.yaml                          # Mermaid, to paste into Markdown
  uai graph level.yaml --ai guard --out guard.mmd
  uai graph soldier.yaml --format dot | dot -Tsvg > soldier.svg`,
		Args: takes("a file"),
	}
	format := formatFlag(cmd, "mermaid", "dot")
	ai := cmd.Flags().String("ai", "", "draw only the AI `NAME`, and what it uses")
	out := cmd.Flags().String("out", "", "write to `FILE`; one named .dot or .gv gets DOT")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		extension := strings.ToLower(filepath.Ext(*out))
		switch {
		case slices.Contains([]string{".svg", ".png", ".pdf", ".jpg"}, extension):
			return fmt.Errorf("graph writes text, not pictures: use `uai graph %s --format dot | dot -T%s > %s`",
				args[0], extension[1:], *out)
		case project.IsDefinitionFile(filepath.Base(*out)):
			return fmt.Errorf("%s is named like a file of definitions: give --out a name that ends in .mmd or .dot",
				*out)
		case !cmd.Flags().Changed("format") && (extension == ".dot" || extension == ".gv"):
			*format = "dot"
		}
		text, err := a.graph(args[0], *ai, *format)
		switch {
		case err != nil:
		case *out != "":
			err = os.WriteFile(*out, []byte(text), 0o666)
		default:
			_, err = io.WriteString(a.out, text)
		}
		return err
	}
	return cmd
}

func (a *app) graph(path, ai, format string) (string, error) {
	game, err := loadGame(path)
	if err != nil {
		return "", err
	}
	if p := game.Project; len(p.AIs)+len(p.Trees)+len(p.Queries) == 0 {
		return "", fmt.Errorf("%s has no AI, tree or query to draw", path)
	}
	drawn, err := diagram.Of(game.Project, ai)
	if err != nil {
		return "", err
	}
	if format == "dot" {
		return drawn.DOT(), nil
	}
	if warning := drawn.MermaidWarning(); warning != "" {
		a.err.Line(console.Yellow.F("%s Try --ai, or --format dot.", warning))
	}
	return drawn.Mermaid(), nil
}
