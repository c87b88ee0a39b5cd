package main

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/base/safefile"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/tools/terasology"
)

func (a *app) importCommand() *cobra.Command {
	var out string
	var force bool
	cmd := &cobra.Command{
		Use:   "import PATH...",
		Short: "Convert Terasology's behavior trees to a uai project",
		Long: `Converts Terasology's .behavior files, or all under a folder, to one project that validates and
runs. What cannot be carried over is reported with its line, and noted in the result.`,
		Example: `  uai import assets/behaviors > behaviors.yaml
  uai import stray.behavior flee.behavior --out critters.yaml`,
		Args: takes("a file or a folder..."),
	}
	cmd.Flags().StringVarP(&out, "out", "o", "", "write the project to `FILE`, not to standard output")
	cmd.Flags().BoolVar(&force, "force", false, "let --out replace a file that exists")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		paths, err := expand(args...)
		if err != nil {
			return err
		}
		sources, err := terasology.Read(paths...)
		if err != nil {
			return err
		}
		project, found := terasology.Convert(sources)
		a.err.Diagnostics(found)
		switch {
		case project == nil:
		case out == "":
			_, err = a.out.Write(project)
		default:
			err = writeImported(out, project, sources, force)
			if err == nil {
				a.besides(out).Line(console.Green.Of("created "),
					console.Normal.F("%s, from %s", out, console.Count(len(sources), "file")))
			}
		}
		if err == nil && found.HasErrors() {
			return errFailed
		}
		return err
	}
	return cmd
}

// writeImported replaces not even an earlier import unless forced, since that is made to be edited.
func writeImported(path string, content []byte, sources []terasology.Source, force bool) error {
	target := safefile.Target{Path: path}
	for _, source := range sources {
		target.Inputs = append(target.Inputs, source.Path)
	}
	if force {
		target.Allow = safefile.Anything
	}
	err := safefile.Write(safefile.File{Target: target, Content: content})
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; --force replaces it", path)
	}
	return err
}
