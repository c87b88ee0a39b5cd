package sandbox_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

func TestAScenarioThatCannotFitIsRefusedBeforeItIsMade(t *testing.T) {
	// A million agents with 1,000 timers of 8 bytes each would take 8 GB.
	project := "globals: {n: 1000000}\nais: {a: {tree: {sequence: [" + strings.Repeat("{wait: 1s}, ", 1000) +
		"success]}}}\nscenario: {entities: [{ai: a, count: "
	_, fixed := sandbox.Compile(uaitest.Project(t, project+"1000000}]}"), sandbox.Options{})
	_, computed := uaitest.Game(t, project+"world.n}]}", sandbox.Options{}).Start()
	for _, err := range []error{fixed, computed} {
		if err == nil || !strings.Contains(err.Error(), "limit of 1024 MiB") {
			t.Errorf("the error is %v", err)
		}
	}
}
