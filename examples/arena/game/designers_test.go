package game

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/examples/arena/ai"
	"github.com/uai-runtime/uai/pkg/gametest"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// underTest is the arena with no player and no waves: all that is in it comes from a test.
func underTest(reg *runtime.Registry) gametest.Game {
	return gametest.Game{
		Registry: reg,
		Frame:    Frame,
		NewWorld: func(graph *runtime.Graph, options ...runtime.Option) (*runtime.World, error) {
			return empty(graph, options...).World, nil
		},
		Spawn: func(w *runtime.World, e runtime.Entity, traits gametest.Traits) error {
			g := gameOf(w)
			if slices.Contains(traits.Tags, "medkit") {
				g.Medkits = append(g.Medkits, Medkit{At: Vec{traits.Position.X, traits.Position.Y}, Entity: e})
				return nil
			}
			u := &Unit{Entity: e, Health: FullHealth, Ammo: magazine}
			w.Attach(e, u)
			g.Units = append(g.Units, u)
			return nil
		},
		Remove: func(w *runtime.World, e runtime.Entity) error {
			g := gameOf(w)
			g.Units = slices.DeleteFunc(g.Units, func(u *Unit) bool { return u.Entity == e })
			g.Medkits = slices.DeleteFunc(g.Medkits, func(kit Medkit) bool { return kit.Entity == e })
			return nil
		},
		Step: func(w *runtime.World, delta time.Duration) error {
			w.Tick(delta)
			gameOf(w).simulate()
			return nil
		},
	}
}

func TestTheDesignersTests(t *testing.T) {
	gametest.Run(t, underTest(Registry()), must(loader.LoadFS(ai.Files, ai.Root)))
}

func TestShootFiresItsBurst(t *testing.T) {
	trial := gametest.NewTrial(t, underTest(Registry()))
	bot := trial.Spawn(gametest.Traits{Team: Blue, Position: runtime.Vector{X: 2, Y: 2}})
	foe := trial.Spawn(gametest.Traits{Team: Red, Position: runtime.Vector{X: 5, Y: 2}})
	args := map[string]runtime.Value{"at": {Entity: foe}, "burst": {Number: 2}}
	outcome := trial.Play(bot, "shoot", args, time.Second)
	if u, _ := runtime.Attached[*Unit](trial.World, bot); outcome != runtime.Succeeded || u.Ammo != magazine-2 {
		t.Errorf("it ended with %v and %d rounds", outcome, u.Ammo)
	}
}

// The stand-ins would pass whatever became of the real actions. A failure is seen from another process.
func TestABrokenActionFailsTheDesignersTests(t *testing.T) {
	if broken := os.Getenv("ARENA_BROKEN"); broken != "" {
		code := realActions()
		switch broken {
		case "move":
			code.move = func(*runtime.Context, moveParams, *struct{}) runtime.Status { return runtime.Running }
		case "shoot":
			code.shoot = func(*runtime.Context, shootParams, *int) runtime.Status { return runtime.Success }
		case "reload":
			code.reload = func(*runtime.Context, struct{}, *time.Duration) runtime.Status { return runtime.Success }
		}
		gametest.Run(t, underTest(registryWith(code)), must(loader.LoadFS(ai.Files, ai.Root)))
		return
	}
	for broken, want := range map[string]string{
		"move": "`distance(self, foe) <= 10` is false", "shoot": "`foe.health <= 76` is false",
		"reload": "`ammo == 9` is false",
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "ARENA_BROKEN="+broken)
		if out, err := child.CombinedOutput(); err == nil || !strings.Contains(string(out), want) {
			t.Errorf("a broken %s gave %v:\n%s", broken, err, out)
		}
	}
}
