package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

// recordFlag adds --record.
func recordFlag(cmd *cobra.Command) attachment {
	path := cmd.Flags().String("record", "", "write every think to `FILE`, for uai diff to replay")
	return func(_ context.Context, play *sandbox.Play) (func() error, error) {
		if !cmd.Flags().Changed("record") {
			return nil, nil
		}
		file, err := createRecording(*path)
		if err != nil {
			return nil, err
		}
		stop, err := play.World.Record(file)
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		return func() error { return errors.Join(stop(), file.Close()) }, nil
	}
}

// createRecording replaces an earlier recording but no other file, since a slip could name the definitions.
func createRecording(path string) (*os.File, error) {
	if path == "" {
		return nil, errors.New("--record needs the name of a file")
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		old, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer old.Close()
		if !recording.Starts(old) {
			return nil, fmt.Errorf("%s is not a recording, so --record will not replace it: name another file", path)
		}
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
}
