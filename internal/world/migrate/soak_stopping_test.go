package migrate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	nodes "github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// newStoppingDraft makes a project that is full of wind-downs and contested claims.
func newStoppingDraft(seed uint64) *draft {
	d := &draft{rand: rand.New(rand.NewPCG(seed, 3))}
	decisions := func(contested bool) *list {
		return d.list(2, 4, func() *part { return d.stoppingDecision(contested) })
	}
	d.root = &part{`uai: 1
keys: {count: 0, pick: 0, hit: {type: trigger}, foe: {type: entity}, spot: {type: vector}, kept: 0, label: text,
  mood: {type: float, min: 0, max: 1, rate: -0.5}, friend: {type: entity},
  route: {type: list, of: int, default: [1, 2, 3]}}
globals: {alarm: {type: trigger}, kept: 0}
queries: {near: {generate: {ring: {radius: 1, count: 3}}, tests: [{input: random()}]}}
ais:
  one: {think: {$}, inertia: {bonus: 0.5}, decisions: [$]}
  two: {$}
  inner: {playable: false, decisions: [$]}
`, []*list{
		d.slot("every: 0s", "every: 300ms"), decisions(true),
		d.list(1, 1, func() *part {
			if d.rand.IntN(2) == 0 {
				return &part{"decisions: [$]", []*list{decisions(true)}}
			}
			return &part{"tree: $", []*list{d.stoppingNodes(1, 1, 3, true)}}
		}),
		decisions(false),
	}}
	return d
}

func (d *draft) stoppingDecision(contested bool) *part {
	claims := []string{"{name: plain}", `{name: door, on: '"d"', max: 3, linger: 200ms}`, "{name: place, radius: 1}"}
	if contested {
		claims = append(claims, "{name: turn, on: team, max: 2, prefer: waiting}", "{name: best, prefer: utility}",
			"{name: prize, on: team, max: 2, steal: 0.2}")
	}
	return &part{
		"{name: " + d.name() + ", $, claim: [$], considerations: [{when: $}, {input: random()}], actions: [$], " +
			`on_end: [{log: "{outcome} {target}"}], $}`,
		[]*list{
			d.slot("targets: self", "targets: {relation: hostile, within: 3}, on_target_lost: continue",
				"targets: {tagged: noise}", "targets: {query: near}"),
			d.list(0, 2, func() *part { return &part{text: d.oneOf(claims...)} }),
			d.test(), d.stoppingNodes(1, 2, 2, contested), d.windDown(`{log: "after {target}"}`, 1),
		},
	}
}

// windDown is a place for that field, or for one that does nothing.
func (d *draft) windDown(last string, depth int) *list {
	return d.list(1, 1, func() *part {
		if d.rand.IntN(3) == 0 {
			return &part{text: "enabled: true"}
		}
		return &part{
			"wind_down: {timeout: {after: 600ms, do: {sequence: [$, " + last + "]}}}",
			[]*list{d.stoppingNodes(1, 2, depth, false)},
		}
	})
}

func (d *draft) stoppingNodes(least, most, depth int, nests bool) *list {
	return d.list(least, most, func() *part {
		if depth <= 0 || d.rand.IntN(5) == 0 {
			return d.leaf()
		}
		if nests && d.rand.IntN(6) == 0 {
			return &part{text: "{ai: inner}"}
		}
		some := func(least, most int) *list { return d.stoppingNodes(least, most, depth-1, nests) }
		wind := d.windDown("success", depth-1)
		switch d.rand.IntN(6) {
		case 0:
			return &part{"{$: [$], $}", []*list{d.slot("sequence", "priority_selector", "parallel"), some(1, 3), wind}}
		case 1:
			return &part{"{timeout: {after: $, do: $}, $}", []*list{d.span(), some(1, 1), wind}}
		case 2:
			return &part{`{claim: {name: door, on: '"d"', max: 3, do: $}, $}`, []*list{some(1, 1), wind}}
		case 3:
			return &part{"{$: $, $}", []*list{d.slot("uninterruptible", "resume"), some(1, 1), wind}}
		case 4:
			item := d.name()
			return &part{"{for_each: {in: route, as: " + item + ", do: {guard: {when: $, do: {sequence: [$], $}}}}}",
				[]*list{d.test(), some(1, 1), d.windDown(`{log: "{`+item+`}"}`, 0)}}
		default:
			return &part{"{states: [{name: a, do: $, $, go: [{to: b, when: $}]}, {name: b, go: [{result: success}]}]}",
				[]*list{some(1, 1), wind, d.test()}}
		}
	})
}

// checkClaims fails if an agent holds a claim that none of its running nodes could make, or too many hold one.
func (c *crowd) checkClaims(t *testing.T) (windingDown int) {
	t.Helper()
	core := uaitest.Core(c.world)
	mayHold := map[string]bool{}
	for _, a := range core.Agents() {
		a.RunningNodes(func(n *nodes.Node) {
			if n.IsWindDown() {
				windingDown++
			}
			if n.IsWindDown() || n.Type == "decision" || n.Type == "claim" {
				mayHold[fmt.Sprint(a.Entity())] = true
			}
		})
	}
	holders := map[string][]string{}
	for _, held := range core.AllClaims() {
		agent := fmt.Sprint(held.Agent)
		if held.Lingers && core.Now-held.Ended >= held.Span || !held.Lingers && !mayHold[agent] {
			t.Fatalf("on tick %d, %+v was left behind", core.Tick, held)
		}
		thing := fmt.Sprint(held.Thing)
		if !slices.Contains(holders[thing], agent) {
			holders[thing] = append(holders[thing], agent)
		}
		if most := max(map[string]int{"door": 3, "turn": 2, "prize": 2}[held.Name], 1); len(holders[thing]) > most {
			t.Fatalf("on tick %d, %v hold %s", core.Tick, holders[thing], thing)
		}
	}
	return windingDown
}

func TestSoakOfWindDownsAndClaims(t *testing.T) {
	agents, edits := 12, 25
	if *fullSoak {
		agents, edits = 200, 300
	}
	windingDown := 0
	for seed := range max(*seeds, 4) {
		d := newStoppingDraft(seed)
		c := newCrowd(t, d.String(), runtime.WithWorkers(2), runtime.WithPanics())
		c.world.Subscribe(func(runtime.Event) {}, runtime.EventWarning)
		running := map[*workState]bool{}
		c.onStart = func(_ *runtime.Context, s *workState) { running[s] = true }
		c.onEnd = func(ctx *runtime.Context, s *workState, _ runtime.Outcome) {
			if !running[s] {
				t.Errorf("seed %d: on tick %d an End matched no Start", seed, ctx.Ticks())
			}
			delete(running, s)
		}
		c.populate(t, agents)
		for range edits {
			d.edit()
			c.world.Reload(uaitest.Graph(t, d.String(), c.reg))
			for range 4 {
				c.play(t, 1)
				windingDown += c.checkClaims(t)
			}
		}
		for _, e := range c.agents {
			c.world.Remove(e)
		}
		uaitest.Run(c.world, 3)
		if left := uaitest.Core(c.world).AllClaims(); len(running) > 0 || len(left) > 0 {
			t.Fatalf("seed %d: %d actions never ended, and these claims remain: %+v", seed, len(running), left)
		}
	}
	if windingDown == 0 {
		t.Error("nothing ever wound down")
	}
}

func TestSavesAndWorkersChangeNoWindDownOrContest(t *testing.T) {
	const agents, rounds = 10, 12
	for seed := range max(*seeds, 6) {
		text := newStoppingDraft(seed).String()
		unbroken := newCrowd(t, text, uaitest.NoShortcuts())
		want := listen(t, unbroken.world)
		unbroken.populate(t, agents)
		unbroken.play(t, 5*rounds)

		c := newCrowd(t, text, runtime.WithWorkers(3))
		c.populate(t, agents)
		var got []string
		for range rounds {
			lines := listen(t, c.world)
			c.play(t, 2)
			c.world.Reload(uaitest.Graph(t, "# saved again\n"+text, c.reg))
			c.play(t, 3)
			got = append(got, *lines...)
			data := snapshotOf(t, c.world)
			c = newCrowd(t, text, runtime.WithWorkers(3))
			if _, err := c.world.Restore(data, runtime.RestoreOptions{}); err != nil {
				t.Fatal(err)
			}
			c.adoptAgents(agents)
		}
		// A save knows the warnings that were given by their words, so it silences the same one elsewhere too.
		isWarning := func(line string) bool { return strings.Contains(line, `"event":"warning"`) }
		got = slices.DeleteFunc(got, isWarning)
		if difference := firstDifference(slices.DeleteFunc(*want, isWarning), got); difference != "" {
			t.Fatalf("seed %d: %s\nin:\n%s", seed, difference, text)
		}
	}
}
