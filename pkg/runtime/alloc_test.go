package runtime_test

import (
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

const busyProject = `
keys: {health: 100, s: 0, enemy: {type: entity}, route: {type: list, of: vector, default: [[1, 1], [2, 2]]}}
queries:
  spot: {generate: {ring: {radius: 3}}, tests: [{input: target.x + random(), range: auto}]}
ais:
  a:
    decision_selector: {top: 2, weighted: true}
    inertia: {bonus: 0.1}
    services: [{every: 200ms, do: {set: {health: 50 + random() * 50}}}]
    buckets:
      - name: fight
        considerations: [{input: random(), curve: ease}]
        decisions:
          - name: attack
            targets: {relation: hostile, within: 9, nearest: 3}
            target_key: enemy
            claim: {name: melee, max: 2, linger: 200ms}
            cooldown: 200ms
            considerations: [{set: {s: threat(target)}}, {input: s, latch: true}, {when: leader() != nil}]
            actions: [{slowly: {do: {strike: {at: target, by: route, style: jab}}}}]
          - {name: hide, targets: {set: cover}, claim: {name: cover, radius: 1}, considerations: [{input: random()}], actions: [{wait: 200ms}]}
      - name: rest
        scorer: lead
        considerations: [{input: random()}]
        decisions:
          - {name: stroll, targets: {query: spot}, considerations: [{input: 'since("rest/stroll")'}]}
          - {name: slip, retry_after: 300ms, actions: [failure]}
`

func TestASteadyTickAllocatesNothing(t *testing.T) {
	type strikeParams struct {
		At    runtime.Entity
		By    []runtime.Vector
		Style string        `enum:"jab,swing"`
		Delay time.Duration `default:"1s"`
	}
	type of struct{ Of runtime.Entity }
	reg := runtime.NewRegistry()
	health := runtime.BindField(reg, "health", func(p *pawn) *float64 { return &p.health })
	enemy := runtime.AddKey[runtime.Entity](reg, "enemy")
	runtime.BindField(reg, "position", func(p *pawn) *runtime.Vector { return &p.at })
	runtime.BindField(reg, "team", func(p *pawn) *string { return &p.team })
	runtime.AddAction(reg, "strike",
		runtime.Action[strikeParams, int]{Update: func(c *runtime.Context, p strikeParams, blows *int) runtime.Status {
			health.Set(c, p.At, health.Get(c, enemy.Get(c, c.Self()))-1)
			if *blows == 2 {
				return runtime.Success
			}
			*blows++
			return runtime.Running
		}})
	runtime.AddDecorator(reg, "slowly", runtime.Decorator[pace, int]{})
	runtime.AddFunction(reg, "threat", runtime.Function[of, float32]{Call: func(v runtime.View, p of) float32 {
		return float32(health.Get(v, p.Of) / 100)
	}})
	runtime.AddFunction(reg, "leader",
		runtime.Function[none, runtime.Entity]{Call: func(v runtime.View, _ none) runtime.Entity { return v.Self() }})
	runtime.AddSet(reg, "cover",
		runtime.Set[none, runtime.Vector]{Append: func(
			_ runtime.View, _ none, members []runtime.Vector,
		) []runtime.Vector {
			return append(members, runtime.Vector{X: 2}, runtime.Vector{X: 5}, runtime.Vector{X: 8})
		}})
	runtime.AddCurve(reg, "ease", runtime.Curve[none]{Make: func(none) (func(float64) float64, error) {
		return func(x float64) float64 { return x * x }, nil
	}})
	runtime.AddScorer(reg, "lead",
		runtime.Scorer[pace]{Combine: func(_ runtime.View, _ pace, s []float64) float64 { return s[0] }})
	graph := uaitest.Graph(t, busyProject, reg)
	for name, option := range map[string]runtime.Option{
		"one worker": {}, "a budget": runtime.WithBudget(time.Hour), "two workers": runtime.WithWorkers(2),
	} {
		world := runtime.NewWorld(graph, option)
		started := map[string]int{}
		for i := range 20 {
			uaitest.Spawn(t, world, "",
				runtime.Attaching(&pawn{100, runtime.Vector{X: float64(i)}, []string{"red", "blue"}[i%2]}))
		}
		world.Subscribe(func(e runtime.Event) { started[e.Decision]++ }, runtime.EventStart, runtime.EventEnd)
		uaitest.Run(world, 400)
		clear(started)
		// The mean is rounded down, which forgives a pool that still reaches a new peak now and then.
		if allocations := testing.AllocsPerRun(30, func() {
			uaitest.Run(world, 3)
		}); allocations > 0 || len(started) != 4 {
			t.Errorf("%s: three ticks allocate %v times, with the switches %v", name, allocations, started)
		}
	}
}
