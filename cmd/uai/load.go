package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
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

// loadGame compiles a file, or a folder's one project, which need not be playable.
func (a *app) loadGame(path string, options sandbox.Options) (*sandbox.Game, error) {
	path, err := oneRoot(path)
	if err != nil {
		return nil, err
	}
	options.Choice = a.choice
	return sandbox.Load(path, options)
}

// load is loadGame that prints the warnings about the files.
func (a *app) load(path string, options sandbox.Options) (*sandbox.Game, error) {
	game, err := a.loadGame(path, options)
	if err == nil {
		a.err.Diagnostics(game.Graph.Warnings())
	}
	return game, err
}

// start loads a project and spawns its scenario.
func (a *app) start(path string, options sandbox.Options) (*sandbox.Play, error) {
	game, err := a.load(path, options)
	if err != nil {
		return nil, err
	}
	return game.Start()
}

// loadDefinitions is loadGame for a command that takes a recording too.
func (a *app) loadDefinitions(path string) (*sandbox.Game, error) {
	if isRecording(path) {
		return nil, fmt.Errorf("%s is a recording: name the definitions first, then the recording", path)
	}
	return a.loadGame(path, sandbox.Options{})
}

func isRecording(path string) bool {
	if info, err := os.Stat(path); err != nil || !safefile.IsFile(info.Mode()) || info.Size() <= int64(len("uai ")) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return recording.Starts(file)
}
