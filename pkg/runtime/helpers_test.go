package runtime_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

type none = struct{}

// oneDecision gives an AI that has one decision, with these fields.
func oneDecision(fields string) string { return "ais: {a: {decisions: [{name: d, " + fields + "}]}}\n" }

func expectLog(t *testing.T, log *uaitest.Log, want string) {
	t.Helper()
	if got := strings.Join(log.Take(), "; "); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func expectMistake(t *testing.T, yaml string, reg *runtime.Registry, want string) {
	t.Helper()
	if _, err := uaitest.Compile(yaml, reg); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v\nwant one with: %s", err, want)
	}
}

func spawnNamed(t *testing.T, world *runtime.World, names ...string) (agents []runtime.Entity) {
	t.Helper()
	for _, name := range names {
		agents = append(agents, uaitest.Spawn(t, world, "", runtime.Named(name)))
	}
	return agents
}
