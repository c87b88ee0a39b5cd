package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/inspector"
)

// inspectFlag adds --inspect.
func (a *app) inspectFlag(cmd *cobra.Command) attachment {
	addr := cmd.Flags().String("inspect", "",
		"serve the inspector, on a free loopback port or on `ADDR`, as in --inspect=8080")
	cmd.Flags().Lookup("inspect").NoOptDefVal = "127.0.0.1:0"
	return func(_ context.Context, play *sandbox.Play) (func() error, error) {
		if !cmd.Flags().Changed("inspect") {
			return nil, nil
		}
		in := inspector.New(play.World, inspector.WithWrites())
		url, err := in.Listen(*addr)
		if err != nil {
			return nil, err
		}
		a.err.Linef("Inspector: %s", url)
		return in.Close, nil
	}
}
