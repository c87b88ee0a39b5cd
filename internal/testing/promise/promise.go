// Package promise checks that what has been released stays. Only tests import it.
package promise

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "add what is new to the recorded API")

// Keep compares what exists with the lines recorded in a file. A recorded line that is gone is a broken
// promise. A new one must be recorded, which -record does; it never removes a line.
func Keep(t *testing.T, path string, present []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil && (!*record || !os.IsNotExist(err)) {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range recorded {
		if !slices.Contains(present, line) {
			t.Errorf("incompatible change: this was released, and is gone or different:\n\t%s", line)
		}
	}
	for _, line := range present {
		if !slices.Contains(recorded, line) && !*record {
			t.Errorf("this is new, and will be a promise for good; if it is meant, run the test with -record:\n\t%s",
				line)
		}
	}
	if *record {
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(recorded, present))))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
