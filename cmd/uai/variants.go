package main

import (
	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// varied adds --variant and --change to a command that loads a project.
func (a *app) varied(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArrayVar(&a.choice.Variants, "variant", nil, "apply the variant `NAME`; repeatable, in order")
	cmd.Flags().StringArrayVar(&a.choice.Changes, "change", nil,
		"then change `ADDRESS=VALUE`, as in decisions/flee.weight=2; repeatable")
	return cmd
}

// read loads a root file with the variants and changes of the command line.
func (a *app) read(root string) (*model.Project, error) {
	loaded, _, err := project.Load(root, project.Options{Choice: a.choice})
	return loaded, err
}
