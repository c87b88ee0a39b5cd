package main

import (
	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/tools/completion"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/schema"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema [FILE]",
		Short: "Print the JSON Schema, for editors to complete and check with",
		Long: `Prints the JSON Schema of uai's files. Given a project, it fills in that project's own keys, actions,
parameters and names, with their descriptions, so that an editor completes them too.`,
		Example: `  uai schema > uai.schema.json
  uai schema soldier.yaml > uai.schema.json    # again after adding keys or actions`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return takes("a file")(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) (err error) {
			text := schema.JSON()
			if len(args) > 0 {
				text, err = projectSchema(args[0])
				if err != nil {
					return err
				}
			}
			_, err = a.out.Write(text)
			return err
		},
	}
}

// projectSchema does not compile, since completion is most wanted while an expression is still wrong.
func projectSchema(path string) ([]byte, error) {
	path, err := oneRoot(path)
	if err != nil {
		return nil, err
	}
	project, err := loader.Load(path)
	if err != nil {
		return nil, err
	}
	return completion.Schema(project)
}
