// Package report words what the CLI's commands find, for people and for other programs. It imports
// console, and the packages whose results it shows.
package report

import (
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/model"
)

// Verdict prints the last line of a validation of some projects, of which first is the first.
func Verdict(c *console.Console, found model.Diagnostics, first string, projects int) {
	subject := first
	if projects > 1 {
		subject = console.Count(projects, "project")
	}
	errors := 0
	for _, d := range found {
		if d.Severity == model.SeverityError {
			errors++
		}
	}
	verdict := console.Green.Of("ok")
	switch warnings := len(found) - errors; {
	case errors > 0 && warnings > 0:
		verdict = console.Red.Of(console.Count(errors, "error") + ", " + console.Count(warnings, "warning"))
	case errors > 0:
		verdict = console.Red.Of(console.Count(errors, "error"))
	case warnings > 0:
		verdict = console.Yellow.Of(console.Count(warnings, "warning"))
	}
	c.Line(console.Normal.Of(subject+": "), verdict)
}
