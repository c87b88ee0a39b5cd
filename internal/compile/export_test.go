package compile

import (
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/lang/symbols"
)

// PretendAddedLater treats a built-in as if the first release had not had it. The test must not be parallel.
func PretendAddedLater(t *testing.T, kind symbols.Kind, name string) {
	t.Helper()
	all := reserved[kind]
	reserved[kind] = slices.DeleteFunc(slices.Clone(all), func(other string) bool { return other == name })
	t.Cleanup(func() { reserved[kind] = all })
}
