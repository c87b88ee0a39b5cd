package claims_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// village has a claim of each kind, with these limits. Each decision is named for its claim.
func limits() map[string]int {
	return map[string]int{"bed": 1, "melee": 2, "cover": 1, "grenade": 1, "bench": 3}
}

const village = `
keys: {seat: {type: entity}}
queries:
  spots: {generate: {grid: {half_size: 1}}, tests: [{input: random()}]}
trees:
  toil: {random_selector: [{sequence: [{wait: random()}, {condition: random() < 0.5}]}, {fail: chance}, {condition: random() < 0.3}]}
decisions:
  bed: {targets: {tagged: thing}, claim: {name: bed}, considerations: [{input: random()}], actions: [{tree: toil}]}
  melee: {targets: hostile, claim: {name: melee, max: 2, linger: 200ms}, considerations: [{input: random()}], actions: [{tree: toil}], on_end: [chance]}
  cover: {targets: {query: spots}, claim: {name: cover, radius: 1.2}, considerations: [{input: target_score}], retry_after: 0}
  grenade: {claim: {name: grenade, on: team, linger: 500ms}, considerations: [{input: random()}], actions: [{tree: toil}], interruptible: false}
  bench:
    considerations: [{set: {seat: 'nearest(tagged("thing"), random() < 0.5)'}, input: random()}]
    claim: {name: bench, on: seat, max: 3}
    actions: [{ai: inner}]
ais:
  eager: {inertia: {bonus: 0.3}, decisions: [bed, melee, cover, grenade, bench]}
  slow: {think: {every: 300ms}, switch_cooldown: 500ms, decision_selector: {top: 3}, decisions: [bed, melee, cover, grenade, bench]}
  wooden: {tree: {priority_selector: [{guard: {when: random() < 0.2, do: {ai: inner}}}, {timeout: {after: 1s, do: {ai: eager}}}]}}
  inner: {playable: false, decisions: [bed, grenade]}
`

// audit gives what is wrong with a world's claims, if anything.
func audit(core *engine.World) string {
	all := core.AllClaims()
	running := map[claims.Holder]string{}
	for _, a := range core.Agents() {
		a.RunningNodes(func(n *tree.Node) {
			if n.Type == "decision" {
				running[claims.Holder{Agent: a.Entity(), Decision: decisionID(a, n)}] = n.Name
			}
		})
	}
	for _, c := range all {
		holders := map[store.Entity]bool{}
		for _, other := range all {
			if sameThing(c.Thing, other.Thing) {
				holders[other.Agent] = true
			}
		}
		switch {
		case len(holders) > limits()[c.Name]:
			return fmt.Sprintf("%d agents hold %+v", len(holders), c.Thing)
		case c.Lingers && core.Now-c.Ended >= c.Span:
			return fmt.Sprintf("%+v lingers too long", c)
		case !c.Lingers && running[c.Holder] != c.Name:
			return fmt.Sprintf("%+v was left behind", c)
		case !c.Lingers:
			delete(running, c.Holder)
		}
	}
	if len(running) > 0 {
		return fmt.Sprint("running with no claim: ", running)
	}
	return ""
}

func decisionID(a *engine.Agent, n *tree.Node) uint64 {
	for _, brain := range a.AI().Brains {
		for _, d := range brain.Buckets[0].Decisions {
			if d.Node == n {
				return d.ID
			}
		}
	}
	return 0
}

// upheaval changes a world at random, between ticks and from inside actions.
type upheaval struct {
	*rand.Rand
	*runtime.World
}

func (u *upheaval) ai() string { return []string{"eager", "slow", "wooden"}[u.IntN(3)] }

func (u *upheaval) add() {
	at := runtime.At(runtime.Vector{X: float64(u.IntN(4)), Y: float64(u.IntN(2))})
	if u.IntN(5) == 0 {
		u.Add(at, runtime.Tagged("thing"))
	} else {
		_, _ = u.Spawn(u.ai(), at, runtime.OnTeam([]string{"red", "blue"}[u.IntN(2)]))
	}
}

func (u *upheaval) strike() {
	all := u.Entities()
	switch e := all[u.IntN(len(all))]; u.IntN(12) {
	case 0:
		u.Remove(e)
		u.add()
	case 1:
		_ = u.SetAI(e, u.ai())
	case 2:
		u.Turn(e)
	case 3:
		u.Pause(e)
	default:
		u.Resume(e)
	}
}

func TestNoClaimIsEverOverItsMaxOrLeftBehind(t *testing.T) {
	reg := runtime.NewRegistry()
	runtime.AddAction(reg, "chance",
		runtime.Action[struct{}, struct{}]{Start: func(c *runtime.Context, _ struct{}, _ *struct{}) runtime.Status {
			u, _ := runtime.Data[*upheaval](c)
			u.strike()
			return runtime.Success
		}})
	graph := uaitest.Graph(t, village, reg)
	seen := map[string]bool{}
	for seed := range uint64(40) {
		u := &upheaval{Rand: rand.New(rand.NewPCG(seed, 1))}
		u.World = runtime.NewWorld(graph, runtime.WithSeed(seed), runtime.WithData(u), runtime.WithPanics(),
			runtime.WithWorkers(1+int(seed%2)))
		core := uaitest.Core(u.World)
		for range 16 {
			u.add()
		}
		for range 100 {
			u.strike()
			u.Tick(uaitest.Step)
			if wrong := audit(core); wrong != "" {
				t.Fatalf("seed %d, tick %d: %s", seed, u.Ticks(), wrong)
			}
			for _, c := range core.AllClaims() {
				seen[c.Name] = true
			}
		}
		for all := u.Entities(); slices.ContainsFunc(all, func(e runtime.Entity) bool {
			return u.AI(e) != ""
		}); all = u.Entities() {
			u.ClearAI(all[u.IntN(len(all))])
		}
		uaitest.Run(u.World, 5)
		if len(core.AllClaims()) > 0 {
			t.Fatalf("seed %d: with no agent, claims remain: %+v", seed, core.AllClaims())
		}
	}
	if len(seen) != len(limits()) {
		t.Errorf("only %v were ever claimed", seen)
	}
}
