package query_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

func TestParameters(t *testing.T) {
	const query = "{params: {size: 2, most: 9}, generate: {grid: {half_size: size}}, tests: [{when: target.x <= " +
		"most}, {input: target.x, range: auto}]}"
	for node, want := range map[string]string{
		"": "2,-2 2,-2", ", with: {size: tick}": "1,-1 2,-2", ", with: {most: 0}": "0,-2 0,-2",
	} {
		f := newField(t, asking(query, node))
		same(t, node, f.pick()+" "+f.pick(), want)
	}
}

func TestAQueryNamedByAKey(t *testing.T) {
	f := newField(t, `
queries:
  east: {params: {far: 1}, generate: {ring: {radius: far, count: 1}}}
  here: {generate: {grid: {half_size: 0}}}
  needy: {params: {size: {type: float}}, generate: {grid: {half_size: size}}}
ais:
  main: {tree: {selector: [{query: {from_key: plan, with: {far: 3}, into: spot}}, {log: none}]}}
`)
	same(t, "unset", f.pick()+" "+f.told(), "nil 1 ann log none")
	for _, step := range [][2]string{{"east", "3,0"}, {"here", "0,0"}, {"needy", "nil"}} {
		f.plan.Set(f, f.ann, step[0])
		same(t, step[0], f.pick(), step[1])
	}
	if told := f.told(); !strings.Contains(told, "does not fit here") {
		t.Errorf("a query that lacks a parameter gave no warning: %s", told)
	}
}

func TestAQueryAsAService(t *testing.T) {
	f := newField(t, `
queries:
  q: {generate: {ring: {radius: tick, count: 1}}}
ais:
  main:
    services: [{every: 200ms, do: {query: {name: q, into: spot}}}]
    decisions: [{name: go, considerations: [{when: spot.x > 2}]}]
`)
	same(t, "spots", f.pick()+" "+f.pick()+" "+f.pick()+" "+f.told(), "1,0 1,0 3,0 3 ann start go")
}

func TestAQueryAsTargets(t *testing.T) {
	f := newField(t, `
queries:
  q:
    params: {most: 99}
    generate: {ring: {radius: [1, 2], count: 1}}
    tests: [{input: target.x, range: [0, 10]}, {when: target.x <= most and target.x != n}]
ais:
  main:
    inertia: {bonus: 0.5}
    decisions:
      - name: go
        targets: {query: q, with: {most: 6}}
        target_key: spot
        considerations: [{input: target_score}]
        on_start: [{log: "{target_score}"}]
`)
	f.follow(t, "", []move{
		{"the best item", 0, 0, "2,0 1 ann start go {2 0 0}; 1 ann log 0.2"},
		{"the running point is scored though not generated", 0.5, 0, "2,0 "},
		{"until it is beaten", 2, 0, "4,0 3 ann start go {4 0 0}; 3 ann log 0.4"},
		{"or fails a test", 0, 4, "2,0 4 ann start go {2 0 0}; 4 ann log 0.2"},
		{"with no item there is no candidate", 9, 2, "nil "},
	}, func() string { return f.pick() + " " + f.told() })
}

func TestADecisionMayPreferAnItemThatTheQueryRatesLower(t *testing.T) {
	f := newField(t, `
queries:
  q: {generate: {entities: neutral}, tests: [{input: target.n}]}
ais:
  main: {decisions: [{name: go, targets: {query: q}, considerations: [{input: target_score, range: [1, 0]}]}]}
`)
	for i, name := range []string{"failed", "low", "high"} {
		f.n.Set(f, f.add(name, 0, 0), float64(i)*0.4)
	}
	uaitest.Run(f.World, 2)
	same(t, "starts", f.told(), "1 ann start go low")
}

const duel = `
queries:
  beside:
    params: {whom: {type: entity}}
    generate: {ring: {around: whom, radius: 1, count: 2}}
    tests: [{when: 'path_exists(self, target)'}, {input: target.x, range: auto, invert: true}]
ais:
  main:
    decisions:
      - name: hit
        targets: hostile
        considerations:
          - set: {spot: {query: beside, with: {whom: target}}}
          - when: spot != nil
          - {input: spot.x, range: [0, 10]}
`

func TestAQueryInASetterPairsEachTargetWithItsBestItem(t *testing.T) {
	f := newField(t, duel)
	f.add("near", 2, 0, runtime.OnTeam("red"))
	far := f.add("far", 4, 0, runtime.OnTeam("red"))
	f.add("walled", 7, 0, runtime.OnTeam("red"))
	same(t, "the best pair", f.pick()+" "+f.told(), "3,0 1 ann start hit far")
	f.Remove(far)
	same(t, "the next", f.pick()+" "+f.told(), "1,0 2 ann start hit near")
}

func TestAQueryInsideAnothersTests(t *testing.T) {
	f := newField(t, `
queries:
  east_of: {params: {at: {type: vector}}, generate: {ring: {around: at, radius: 2, count: 1}}, tests: [{when: 'path_exists(self, target)'}]}
  q:
    generate: {posts: {count: 5}}
    tests: [{set: {other: {query: east_of, with: {at: target}}}}, {input: 'path_cost(self, other)', range: auto, when: other != nil}]
ais:
  main: {tree: {sequence: [{query: {name: q, into: spot}}, {log: "{other == nil}"}]}}
`)
	same(t, "the item, and that its setter wrote nothing", f.pick()+" "+f.told(), "2,0 1 ann log true")
}

func TestASteadyQueryAllocatesNothing(t *testing.T) {
	const tests = `tests: [{when: 'path_exists(self, target, "cautious")'}, {when: 'line_of_sight(self, target)'}, ` +
		`{input: 'distance(target, hostile())', range: `
	for name, project := range map[string]string{
		"best first": asking("{generate: {pathing_grid: {half_size: 9}}, "+tests+"[9, 0]}]}", ", keep: 0.1"),
		"auto":       asking("{generate: {cone: {radius: 9}}, "+tests+"auto}]}", ", pick: any"),
		"entities":   asking("{generate: {entities: {around: route, within: 9, nearest: 1}}, "+tests+"auto}]}", ""),
		"a setter":   duel,
		"targets": "queries: {q: {generate: {posts: {count: 5}}, " + tests + "auto}]}}\n" +
			"ais: {main: {decisions: [{name: go, targets: {query: q}, target_key: spot, claim: {name: c, radius: 1}, " +
			"actions: [success]}]}}",
	} {
		f := &field{navigator: &counting{Grid: pond(t)}}
		f.World = runtime.NewWorld(uaitest.Graph(t, common+project, f.registry()))
		f.ann = uaitest.Spawn(t, f.World, "main", runtime.OnTeam("blue"))
		f.add("bob", 3, 0, runtime.OnTeam("red"))
		uaitest.Run(f.World, 3)
		if allocs := testing.AllocsPerRun(20, func() {
			f.Tick(uaitest.Step)
		}); allocs != 0 || f.navigator.requests < 20 {
			t.Errorf("%s: %v allocations a tick, over %d path requests", name, allocs, f.navigator.requests)
		}
	}
}
