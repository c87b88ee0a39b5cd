package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

var recordingOutput = outputKind{"a recording", recording.Starts}

// recordFlag adds --record.
func recordFlag(cmd *cobra.Command) attachment {
	out := outputFlag(cmd, "record", recordingOutput, "write every think to `FILE`, for uai diff to replay")
	return func(_ context.Context, play *sandbox.Play) (func() error, error) {
		if !cmd.Flags().Changed("record") {
			return nil, nil
		}
		if out.path == "" {
			return nil, errors.New("--record needs the name of a file")
		}
		file, err := safefile.Create(out.target(play.Game.Project))
		if err != nil {
			return nil, err
		}
		stop, err := play.World.Record(file)
		if err != nil {
			return nil, cmp.Or(err, file.Close())
		}
		finish := func() error { return cmp.Or(stop(), file.Close()) }
		if err := file.Publish(); err != nil {
			return nil, cmp.Or(err, finish())
		}
		return finish, nil
	}
}
