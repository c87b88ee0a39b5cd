package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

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
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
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
			err = writeNew(out, project, force)
			if err == nil {
				a.out.Line(console.Green.Of("created "),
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

// writeNew keeps a second import from wiping out the edits made to the first.
func writeNew(path string, content []byte, replace bool) error {
	mode := os.O_EXCL
	if replace {
		mode = os.O_TRUNC
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; --force replaces it", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
