package runtime_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// basket is an action's state that changes a slice in place.
type basket struct{ Berries []int64 }

func (b *basket) CopyFrom(from *basket) { b.Berries = append(b.Berries[:0], from.Berries...) }

func (b *basket) MarshalBinary() ([]byte, error) { return json.Marshal(b) }

func (b *basket) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, b) }

// meadow is a game that plays testdata/rollback.yaml, with inputs that depend only on its seed and the tick.
type meadow struct {
	*runtime.World
	t testing.TB
	// graphs holds the definitions, three edits of them, and a variant.
	graphs []*runtime.Graph
	seed   uint64
	// heard holds events, and the calls of the game's End.
	heard []string
	poked runtime.Key[bool]
	mood  runtime.Key[string]
	route runtime.Key[[]runtime.Vector]
	alarm runtime.Global[bool]
}

func newMeadow(t testing.TB, seed uint64, options ...runtime.Option) *meadow {
	reg := runtime.NewRegistry()
	m := &meadow{
		t: t, seed: seed, poked: runtime.AddKey[bool](reg, "poked"), mood: runtime.AddKey[string](reg, "mood"),
		route: runtime.AddKey[[]runtime.Vector](reg, "route"), alarm: runtime.AddGlobal[bool](reg, "alarm"),
	}
	type gather struct{ From runtime.Entity }
	runtime.AddAction(reg, "gather", runtime.Action[gather, basket]{
		Update: func(_ *runtime.Context, _ gather, b *basket) runtime.Status {
			b.Berries = append(b.Berries, m.Ticks())
			b.Berries[0] += m.Ticks()
			switch {
			case len(b.Berries) < 4:
				return runtime.Running
			case b.Berries[0]%3 == 0:
				return runtime.Failure
			}
			return runtime.Success
		},
		End: func(_ *runtime.Context, b *basket, _ runtime.Outcome) { m.heard = append(m.heard, fmt.Sprint(*b)) },
	})
	type breed struct{ At runtime.Vector }
	runtime.AddAction(reg, "breed", runtime.Action[breed, struct{}]{
		Start: func(_ *runtime.Context, p breed, _ *struct{}) runtime.Status {
			uaitest.Spawn(t, m.World, "mayfly", runtime.At(p.At), runtime.Tagged("food"))
			return runtime.Success
		},
	})
	runtime.AddAction(reg, "die", runtime.Action[struct{}, struct{}]{
		Start: func(c *runtime.Context, _ struct{}, _ *struct{}) runtime.Status {
			m.Remove(c.Self())
			return runtime.Success
		},
	})
	text := string(uaitest.ReadFile(t, "testdata/rollback.yaml"))
	project := uaitest.Project(t, text)
	runtime.AddCommand(reg, project.Host.Actions[0])
	for _, edits := range [][]string{
		{},
		{"keys:\n", "keys:\n  extra: 1\n  home: {type: vector}\n", "within: 12", "within: 40"},
		{"- gather: {from: target}", "- wait: 200ms", "name: wander", "name: roam"},
		{"{type: list, of: row, table: spells, default: [bolt, mend]}", "{type: list, of: row, table: spells}",
			", mend: {power: 2, reach: 9}", "", "name: forge", "name: weld", "to: forge", "to: weld"},
	} {
		m.graphs = append(m.graphs, uaitest.Graph(t, strings.NewReplacer(edits...).Replace(text), reg))
	}
	hard, err := loader.WithVariants(project, "hard")
	if err != nil {
		t.Fatal(err)
	}
	graph, err := runtime.Compile(hard, reg)
	if err != nil {
		t.Fatal(err)
	}
	m.graphs = append(m.graphs, graph)
	m.World = runtime.NewWorld(m.graphs[0], append(options, runtime.WithSeed(seed))...)
	m.Subscribe(func(e runtime.Event) {
		line, err := json.Marshal(e)
		if err != nil {
			t.Fatal(err)
		}
		m.heard = append(m.heard, string(line))
	})
	for i := range 18 {
		ai := []string{"forager", "forager", "forager", "breeder", "mage", "smith", "smith", "mage", "clock"}[i%9]
		uaitest.Spawn(t, m.World, ai, runtime.At(runtime.Vector{X: float64(i)}), runtime.OnTeam(fmt.Sprint(i%2)))
	}
	return m
}

// meddle makes one random change from outside.
func (m *meadow) meddle(random *rand.Rand) {
	all := m.Entities()
	e := all[random.IntN(len(all))]
	at := runtime.Vector{X: random.Float64() * 12, Y: random.Float64() * 4}
	word := fmt.Sprint("w", random.IntN(400))
	changes := []func(){
		func() { uaitest.Spawn(m.t, m.World, "forager", runtime.At(at), runtime.OnTeam(word)) },
		func() { m.Add(runtime.At(at), runtime.Tagged("food", word), runtime.Named(word)) },
		func() { m.Remove(e) },
		func() { m.poked.Set(m, e, true) },
		func() { m.alarm.Set(m, true) },
		func() { m.mood.Set(m, e, word) },
		func() { m.route.Set(m, e, append(m.route.Get(m, e), at)) },
		func() { m.SetTags(e, "food") },
		func() { m.Emit(runtime.Emission{Tag: "noise", At: at, Radius: 5, Lasts: time.Second}) },
		func() { m.Turn(e) },
		func() { m.Pause(e) },
		func() { m.Resume(e) },
		func() { m.Wake(e) },
		func() { m.SetThinkInterval(e, time.Second) },
		func() { m.ClearAI(e) },
		func() { _ = m.SetAI(e, []string{"forager", "mage", "smith", "clock"}[random.IntN(4)]) },
		func() { _, _ = m.SpawnPrefab(m.Graph().Prefabs()[random.IntN(2)], runtime.At(at)) },
		func() { m.Reload(m.graphs[random.IntN(len(m.graphs))]) },
	}
	changes[random.IntN(len(changes))]()
}

// frame plays a tick and then its inputs, so that checkpoints find those waiting. It gives what was heard.
// Another variant has other inputs.
func (m *meadow) frame(variant uint64) string {
	m.heard = nil
	m.Tick(uaitest.Step)
	random := rand.New(rand.NewPCG(m.seed+variant<<32, uint64(m.Ticks())))
	for range 2 {
		m.meddle(random)
	}
	for _, c := range m.Commands() {
		if c.Kind == runtime.CommandStarted && c.ID%3 > 0 {
			m.heard = append(m.heard, fmt.Sprint(c.ID, c.Args, m.Finish(c.Agent, c.ID, runtime.Success)))
		}
	}
	return strings.Join(m.heard, "\n")
}

func (m *meadow) rewind(to *runtime.Checkpoint) {
	m.t.Helper()
	m.heard = nil
	if err := m.Rewind(to); err != nil || m.heard != nil {
		m.t.Fatalf("Rewind gave %v, and the game heard %q", err, m.heard)
	}
}
