package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/uai-runtime/uai/internal/protocol"
	"github.com/uai-runtime/uai/internal/protocol/devtools"
)

func (a *app) serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Play a world for a game in another language, over standard input and output",
		Long: `Plays one world for the game that started it, in the binary protocol of docs/protocol.md.
It exits when its input closes. The C# client starts it, and any other language can.`,
		Example: `  uai serve    # as a child process of the game`,
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return serve() },
	}
}

func serve() error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return errors.New("serve is for a game to start, with pipes for its input and output")
	}
	// A Ctrl-C reaches the game too, which may still want a snapshot.
	signal.Ignore(os.Interrupt)
	// One stray line would put the stream out of step.
	out := os.Stdout
	os.Stdout = os.Stderr
	if err := protocol.Serve(os.Stdin, out, devtools.All()); err != nil {
		return fmt.Errorf("talking to the game: %w", err)
	}
	return nil
}
