package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/record/replay"
)

func (a *app) diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff FILE RECORDING",
		Short: "Show what these definitions would have chosen differently in a recorded play-test",
		Long: `Replays each think of a recording under the definitions as they are now, with no game, and reports
how many choices change, from what to what. A think that needs something that was not recorded is
counted as unknown, with what it lacks. Exits with 1 if any choice changes.`,
		Example: `  uai run soldier.yaml --ticks 600 --record before.rec
  uai diff soldier.yaml before.rec             # after an edit
  uai diff soldier.yaml before.rec --strict    # in CI: a think that cannot be replayed fails too
  uai diff soldier.yaml before.rec --format json`,
		Args: takes("a file", "a recording"),
	}
	format := formatFlag(cmd, "text", "json")
	strict := cmd.Flags().Bool("strict", false,
		"also fail if a think is unknown, or the recording is cut short or has no think")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		found, err := a.diff(args[0], args[1])
		if err != nil {
			return err
		}
		if *format == "json" {
			err = a.out.JSON(found)
		} else {
			report.Diff(a.out, found)
		}
		incomplete := found.Unknown > 0 || found.CutShort || found.Thinks == 0
		if err == nil && (found.Changed > 0 || *strict && incomplete) {
			return errFailed
		}
		return err
	}
	return cmd
}

func (a *app) diff(path, recorded string) (*replay.Report, error) {
	game, err := a.loadDefinitions(path)
	if err != nil {
		return nil, err
	}
	edited, err := replay.New(game.Program)
	if err != nil {
		return nil, err
	}
	recorded, err = onePath(recorded)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(recorded)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in := &progressReader{Reader: file}
	if info, err := file.Stat(); err == nil && info.Size() >= 1<<10 {
		in.progress = a.err.Progress("kB", int(info.Size()>>10))
		defer in.progress.Clear()
	}
	found, err := edited.Diff(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", recorded, err)
	}
	return found, nil
}

// progressReader shows how much has been read. progress may be nil.
type progressReader struct {
	io.Reader
	progress *console.Progress
	done     int64
}

func (r *progressReader) Read(into []byte) (int, error) {
	n, err := r.Reader.Read(into)
	r.done += int64(n)
	if r.progress != nil {
		r.progress.Set(int(r.done >> 10))
	}
	return n, err
}
