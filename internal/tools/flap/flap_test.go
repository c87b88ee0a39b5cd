package flap_test

import (
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/tools/flap"
)

func TestOnlyQuickReturnsFromWhatWasAbortedAreFlaps(t *testing.T) {
	for _, c := range []struct {
		choices  string
		each     time.Duration
		outcome  tree.Status
		flaps    int
		flapping bool
	}{
		{"a b a b a", time.Second, tree.Aborted, 3, true},
		{"a b a b", time.Second, tree.Aborted, 2, false},
		{"a b a b a", time.Second + 1, tree.Aborted, 0, false},
		{"a b a b a", time.Millisecond, tree.Success, 0, false},
		{"a b c a b c a", time.Millisecond, tree.Aborted, 0, false},
		{"c d e f g h i j k a b a b a", time.Millisecond, tree.Aborted, 3, false},
	} {
		var counter flap.Counter
		var now int64
		for name := range strings.FieldsSeq(c.choices) {
			counter.Start(flap.Choice{Name: name}, now)
			now += int64(c.each)
			counter.End(name, c.outcome, now)
		}
		if counter.Flaps != c.flaps || counter.Flapping() != c.flapping {
			t.Errorf("%+v: got %d flaps, and %v", c, counter.Flaps, counter.Flapping())
		}
	}
}
