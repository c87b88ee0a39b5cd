package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/diagram"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

var diagramOutput = outputKind{"a diagram", textMatching(diagram.Pattern)}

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
	out := outputFlag(cmd, "out", diagramOutput, "write to `FILE`; one named .dot or .gv gets DOT")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		extension := strings.ToLower(filepath.Ext(out.path))
		switch {
		case slices.Contains([]string{".svg", ".png", ".pdf", ".jpg"}, extension):
			return fmt.Errorf("graph writes text, not pictures: use `uai graph %s --format dot | dot -T%s > %s`",
				args[0], extension[1:], out.path)
		case project.IsDefinitionFile(out.path):
			return fmt.Errorf("%s is named like a file of definitions: end its name with .mmd or .dot", out.path)
		case !cmd.Flags().Changed("format") && (extension == ".dot" || extension == ".gv"):
			*format = "dot"
		}
		game, err := a.loadGame(args[0], sandbox.Options{})
		if err != nil {
			return err
		}
		if p := game.Project; len(p.AIs)+len(p.Trees)+len(p.Queries) == 0 {
			return fmt.Errorf("%s has no AI, tree or query to draw", args[0])
		}
		text, err := a.graph(game.Project, *ai, *format)
		if err != nil {
			return err
		}
		return a.write(out, game.Project, []byte(text))
	}
	return cmd
}

func (a *app) graph(defs *model.Project, ai, format string) (string, error) {
	drawn, err := diagram.Of(defs, ai)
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
