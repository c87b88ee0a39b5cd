package main

import (
	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/report"
	"github.com/uai-runtime/uai/internal/tools/vary"
	"github.com/uai-runtime/uai/pkg/model"
)

func (a *app) validateCommand() *cobra.Command {
	var strict, watch bool
	cmd := &cobra.Command{
		Use:   "validate PATH...",
		Short: "Report every error and warning in the definitions",
		Long: `Checks projects, with their scenarios, stand-ins, tests and experiments, and reports all errors
and warnings in one pass. It also checks them under each of their variants. A folder stands for each project
under it.`,
		Example: `  uai validate soldier.yaml
  uai validate ai --watch                   # again after every save
  uai validate ai --strict --format github  # in CI, with annotations`,
		Args: takes("a file or a folder..."),
	}
	format := formatFlag(cmd, "text", "json", "github")
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	cmd.Flags().BoolVar(&watch, "watch", false, "check again after every save")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		return a.eachSave(cmd.Context(), paths, watch, func(projects []loaded) error {
			found, err := a.diagnose(projects)
			if err != nil {
				return err
			}
			if err := a.printDiagnostics(found, projects, *format, watch); err != nil {
				return err
			}
			if found.HasErrors() || strict && len(found) > 0 {
				return errFailed
			}
			return nil
		})
	}
	return cmd
}

func (a *app) diagnose(projects []loaded) (model.Diagnostics, error) {
	progress := a.err.Progress("projects", len(projects))
	defer progress.Clear()
	found := model.Diagnostics{}
	for i, l := range projects {
		progress.Set(i)
		mistakes, err := vary.Validate(l.project, l.err)
		if err != nil {
			return nil, err
		}
		found = append(found, mistakes...)
	}
	return found.Sorted(), nil
}

func (a *app) printDiagnostics(found model.Diagnostics, projects []loaded, format string, watch bool) error {
	result := map[string]model.Diagnostics{"diagnostics": found}
	switch {
	case format == "json" && watch:
		return a.out.JSONLine(result)
	case format == "json":
		return a.out.JSON(result)
	case format == "github":
		report.Annotations(a.out, found)
	default:
		a.out.Diagnostics(found)
	}
	report.Verdict(a.out, found, projects[0].path, len(projects))
	return nil
}
