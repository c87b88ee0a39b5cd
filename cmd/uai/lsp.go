package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/tools/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Be an editor's language server",
		Long: `Speaks the Language Server Protocol on standard input and output. An editor starts it, and then shows
mistakes as they are typed, completes, explains, finds and renames names, and runs tests.`,
		Example: `  uai lsp
  uai lsp --stdio  # the same, as some editors start it`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().Bool("stdio", true, "use standard input and output, as it always does")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), a.out, a.err, version())
		if errors.Is(err, lsp.ErrNoShutdown) {
			// The protocol asks for the status 1.
			a.complain(err)
			return errFailed
		}
		return err
	}
	return cmd
}
