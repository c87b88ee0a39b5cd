package engine_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// crowd is a world whose agents tell what they see in log lines.
type crowd struct {
	*runtime.World
	t   *testing.T
	log *uaitest.Log
}

// newCrowd spawns agents given as "name:ai". reg may be nil.
func newCrowd(t *testing.T, project string, reg *runtime.Registry, agents ...string) *crowd {
	t.Helper()
	c := &crowd{World: runtime.NewWorld(uaitest.Graph(t, project, reg), runtime.WithPanics()), t: t}
	c.log = uaitest.Listen(c.World, runtime.EventLog, runtime.EventWarning)
	for _, agent := range agents {
		name, ai, _ := strings.Cut(agent, ":")
		uaitest.Spawn(t, c.World, ai, runtime.Named(name))
	}
	return c
}

// expect plays some ticks and checks the lines logged since the last check, each as "tick agent text".
func (c *crowd) expect(why string, ticks int, want string) {
	c.t.Helper()
	uaitest.Run(c.World, ticks)
	if got := strings.ReplaceAll(strings.Join(c.log.Take(), "; "), " log ", " "); got != want {
		c.t.Errorf("%s:\n got %s\nwant %s", why, got, want)
	}
}

func alongX(x float64) runtime.Trait { return runtime.At(runtime.Vector{X: x}) }
