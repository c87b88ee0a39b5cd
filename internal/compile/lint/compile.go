package lint

import (
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/pkg/model"
)

// Compile is compile.Compile, with this package's warnings among the program's.
func Compile(project *model.Project, registry *compile.Registry, options compile.Options) (*compile.Program, error) {
	program, err := compile.Compile(project, registry, options)
	if err != nil {
		return nil, err
	}
	program.Warnings = Check(program)
	return program, nil
}
