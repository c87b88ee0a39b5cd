package diag

import (
	"errors"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// Brief gives a diagnostic's message and hint in one line, without its place.
func Brief(d model.Diagnostic) string { return strings.TrimSuffix(d.Message+": "+d.Hint, ": ") }

// Briefly words the mistakes in a text that stands in no file, by the first error. Any other error stays as it is.
func Briefly(err error) error {
	found, _ := errors.AsType[model.Diagnostics](err)
	for _, d := range found {
		if d.Severity == model.SeverityError {
			return errors.New(Brief(d))
		}
	}
	return err
}
