package main

import (
	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/tools/completion"
	"github.com/uai-runtime/uai/schema"
)

var schemaOutput = outputKind{"a schema", textMatching(`(?s)\A\s*\{.*"title":\s*"a uai file"`)}

func (a *app) schemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema [FILE]",
		Short: "Print the JSON Schema, for editors to complete and check with",
		Long: `Prints the JSON Schema of uai's files. Given a project, it fills in that project's own keys, actions,
parameters and names, with their descriptions, so that an editor completes them too.`,
		Example: `  uai schema --out uai.schema.json
  uai schema soldier.yaml --out uai.schema.json    # again after adding keys or actions`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return takes("a file")(cmd, args)
		},
	}
	out := outputFlag(cmd, "out", schemaOutput, "write to `FILE`, which is left as it was if anything fails")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return a.write(out, nil, schema.JSON())
		}
		return a.writeProjectSchema(out, args[0])
	}
	return cmd
}

// writeProjectSchema does not compile, since completion is most wanted while an expression is still wrong.
func (a *app) writeProjectSchema(out *output, path string) error {
	path, err := oneRoot(path)
	if err != nil {
		return err
	}
	project, err := a.read(path)
	if err != nil {
		return err
	}
	text, err := completion.Schema(project)
	if err != nil {
		return err
	}
	return a.write(out, project, text)
}
