package diag

import (
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// Conditions gives all that a transition waits for, such as "after 2s, when health < 50". It may be empty.
func Conditions(t *model.Transition) string {
	var parts []string
	if t.On.Text != "" {
		parts = append(parts, "on "+t.On.Text)
	}
	if t.After.Given() {
		parts = append(parts, "after "+Source(t.After))
	}
	if t.When.Given() {
		parts = append(parts, "when "+Source(t.When))
	}
	return strings.Join(parts, ", ")
}
