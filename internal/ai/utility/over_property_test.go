package utility_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// combination is a candidate of a random project. A name that its decision lacks is 0. Foes are numbered from 1.
type combination struct {
	decision    int
	n, x, y     float64
	foe, target int
}

// arena is all that a random project reads. Its numbers are small and whole, so that ties are common and exact.
type arena struct {
	mana   float64
	health [4]float64
}

// jointTerm is a consideration, and what it gives. It gives -1 if it passes with no score.
type jointTerm struct {
	needs, yaml string
	score       func(a *arena, c combination) float64
}

func eighths(v float64) float64 { return min(max(v/8, 0), 1) }

func passesIf(holds bool) float64 {
	if holds {
		return -1
	}
	return 0
}

// spotScore is what the query `spots` gives a tile for an n.
func spotScore(c combination) float64 { return eighths(2 + c.x + c.n) }

func jointTerms() []jointTerm {
	type c = combination
	return []jointTerm{
		{"", "input: mana + 2", func(a *arena, _ c) float64 { return eighths(a.mana + 2) }},
		{"n", "input: n", func(_ *arena, c c) float64 { return eighths(c.n) }},
		{"n", "when: n != mana", func(a *arena, c c) float64 { return passesIf(c.n != a.mana) }},
		{"n", "input: n + mana - 3, latch: true", func(a *arena, c c) float64 { return eighths(c.n + a.mana - 3) }},
		{"tile", "input: tile.y + 1", func(_ *arena, c c) float64 { return eighths(c.y + 1) }},
		{"tile", "input: 8 * tile_score", func(_ *arena, c c) float64 { return spotScore(c) }},
		{"foe", "input: foe.health", func(a *arena, c c) float64 { return eighths(a.health[c.foe]) }},
		{"target", "input: 8 - target.health, latch: true",
			func(a *arena, c c) float64 { return eighths(8 - a.health[c.target]) }},
		{"foe target", "when: foe != target", func(_ *arena, c c) float64 { return passesIf(c.foe != c.target) }},
		{"n target", "input: n + target.health - 2",
			func(a *arena, c c) float64 { return eighths(c.n + a.health[c.target] - 2) }},
		{"tile target", "input: twice(tile.x + target.health)",
			func(a *arena, c c) float64 { return eighths(2 * (c.x + a.health[c.target])) }},
		// The second setter hides the first from all but the consideration between them.
		{"n foe", "set: {s: foe.health}}, {set: {u: s + 1}}, {set: {s: n}}, {range: [0, 8], input: u + 2 * s - 3",
			func(a *arena, c c) float64 { return eighths(a.health[c.foe] + 1 + 2*c.n - 3) }},
	}
}

// jointDecision is a random decision.
type jointDecision struct {
	names               []string
	terms               []jointTerm
	scorer              string
	weight, bonus       float64
	cooldown, retry     int
	claims, hasModifier bool
}

func (d *jointDecision) has(name string) bool { return slices.Contains(d.names, name) }

func randomJointDecision(r *rand.Rand) *jointDecision {
	d := &jointDecision{
		scorer: []string{"average", "product", "min"}[r.IntN(3)], weight: float64(1 + r.IntN(2)),
		bonus: []float64{0, 0.25, -0.5}[r.IntN(3)], cooldown: 3 * r.IntN(2), retry: 5 * r.IntN(2),
	}
	for _, name := range []string{"n", "tile", "foe", "target"} {
		if r.IntN(3) > 0 {
			d.names = append(d.names, name)
		}
	}
	d.claims = d.has("foe") && r.IntN(2) == 0
	d.hasModifier = d.has("n") && r.IntN(3) == 0
	terms := jointTerms()
	for _, i := range r.Perm(len(terms))[:r.IntN(7)] {
		if !slices.ContainsFunc(strings.Fields(terms[i].needs), func(name string) bool { return !d.has(name) }) {
			d.terms = append(d.terms, terms[i])
		}
	}
	return d
}

func (d *jointDecision) yaml(index int) string {
	n := "0"
	var over, terms []string
	if d.has("n") {
		n = "n"
		over = append(over, "{as: n, in: [3, 1, 4, 2], where: it <= mana + 1}")
	}
	if d.has("tile") {
		over = append(over, "{as: tile, query: spots, with: {lift: "+n+"}}")
	}
	if d.has("foe") {
		over = append(over, []string{"{as: foe, relation: hostile}", "{as: foe, in: hostile()}"}[index%2])
	}
	for _, term := range d.terms {
		if strings.HasPrefix(term.yaml, "input") {
			term.yaml += ", range: [0, 8]"
		}
		terms = append(terms, "{"+term.yaml+"}")
	}
	if d.hasModifier {
		terms = append(terms, "{modifier: 3, when: n == 2}")
	}
	text := fmt.Sprintf("{name: d%d, scorer: %s, weight: %v, inertia: {bonus: %v}, cooldown: %dms, retry_after: %dms, "+
		"over: [%s], considerations: [%s], actions: [{guard: {when: not fails, do: {wait: 1h}}}]",
		index, d.scorer, d.weight, d.bonus, 100*d.cooldown, 100*d.retry, strings.Join(over, ", "),
		strings.Join(terms, ", "))
	if d.has("target") {
		text += ", targets: {relation: hostile, where: it.health >= " + n + "}"
	}
	if d.claims {
		text += ", claim: {name: prey, on: foe}"
	}
	return text + "}"
}

// all lists a decision's combinations in the order in which ties are settled.
func (d *jointDecision) all(a *arena, index int) []combination {
	all := []combination{{decision: index}}
	extend := func(name string, count int, set func(c *combination, i int) bool) {
		if !d.has(name) {
			return
		}
		var longer []combination
		for _, c := range all {
			for i := range count {
				if set(&c, i) {
					longer = append(longer, c)
				}
			}
		}
		all = longer
	}
	extend("n", 4, func(c *combination, i int) bool {
		c.n = []float64{3, 1, 4, 2}[i]
		return c.n <= a.mana+1
	})
	extend("tile", 9, func(c *combination, i int) bool {
		c.x, c.y = float64(i%3-1), float64(i/3-1)
		return true
	})
	extend("foe", 3, func(c *combination, i int) bool {
		c.foe = i + 1
		return true
	})
	extend("target", 3, func(c *combination, i int) bool {
		c.target = i + 1
		return a.health[c.target] >= c.n
	})
	return all
}

// bruteForce plays a random project by the manual's rules, rating every combination in full.
type bruteForce struct {
	decisions []*jointDecision
	now       arena
	tick      int
	// running is nil for nothing, and atStart is what its latches saw.
	running *combination
	atStart arena
	ended   map[int]int
	failed  map[combination]int
}

// claimedFoe is held by another agent.
const claimedFoe = 2

func (b *bruteForce) runs(c combination) bool { return b.running != nil && *b.running == c }

func (b *bruteForce) utility(c combination) float64 {
	d := b.decisions[c.decision]
	ended, hasEnded := b.ended[c.decision]
	failed, hasFailed := b.failed[c]
	isRunning := b.running != nil && b.running.decision == c.decision
	if hasEnded && !isRunning && b.tick-ended < d.cooldown || hasFailed && b.tick-failed < d.retry ||
		d.claims && c.foe == claimedFoe {
		return 0
	}
	sum, product := 0.0, 1.0
	least, count := 1.0, 0.0
	for _, term := range d.terms {
		score := term.score(&b.now, c)
		if b.runs(c) && strings.Contains(term.yaml, "latch") {
			score = term.score(&b.atStart, c)
		}
		if score == 0 {
			return 0
		}
		if score > 0 {
			sum += score
			product *= score
			least = min(least, score)
			count++
		}
	}
	utility := map[string]float64{"average": sum / count, "product": product, "min": least}[d.scorer]
	if math.IsNaN(utility) {
		utility = 1
	}
	if d.hasModifier && c.n == 2 {
		utility *= 3
	} else {
		utility *= d.weight
	}
	if b.runs(c) {
		utility *= 1 + d.bonus
	}
	return utility
}

// best gives nil if no combination of these decisions is above 0.
func (b *bruteForce) best(decisions ...int) (best *combination, most float64) {
	for _, i := range decisions {
		for _, c := range b.decisions[i].all(&b.now, i) {
			if utility := b.utility(c); utility > most || utility == most && utility > 0 && b.runs(c) {
				best, most = &c, utility
			}
		}
	}
	return best, most
}

// follow does what an agent does with a choice, and reports whether that starts it.
func (b *bruteForce) follow(c *combination, fails bool) (starts bool) {
	if b.running != nil && (c == nil || c.decision != b.running.decision) {
		b.ended[b.running.decision] = b.tick
	}
	starts = c != nil && !b.runs(*c)
	if starts {
		b.atStart = b.now
	}
	b.running = c
	if c != nil && fails {
		b.ended[c.decision] = b.tick
		b.failed[*c] = b.tick
		b.running = nil
	}
	return starts
}

func combinationOf(choice runtime.Choice, foes []runtime.Entity) combination {
	c := combination{decision: int(choice.Decision[1] - '0'), target: slices.Index(foes, choice.Target.Entity) + 1}
	c.n, _ = choice.With.Value("n").(float64)
	tile, _ := choice.With.Value("tile").(runtime.Vector)
	c.x, c.y = tile.X, tile.Y
	foe, _ := choice.With.Value("foe").(runtime.Entity)
	c.foe = slices.Index(foes, foe) + 1
	return c
}

const jointProject = `
keys: {mana: 0, health: 0, fails: false, s: 0, u: 0}
queries:
  spots:
    params: {lift: 0}
    generate: {grid: {half_size: 1, spacing: 1}}
    tests: [{input: 2 + target.x + lift, range: [0, 8]}]
ais:
  rival: {decisions: [{name: hold, targets: {tagged: claimed}, claim: {name: prey}}]}
  chooser: {decision_selector: %s, decisions: [%s]}
`

func TestOverChoosesAsBruteForceDoes(t *testing.T) {
	for seed := range seeds(400) {
		playAgainstBruteForce(t, seed)
	}
}

func playAgainstBruteForce(t *testing.T, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 1))
	b := &bruteForce{ended: map[int]int{}, failed: map[combination]int{}}
	var texts []string
	var indexes []int
	for i := range 1 + r.IntN(3) {
		b.decisions = append(b.decisions, randomJointDecision(r))
		texts = append(texts, b.decisions[i].yaml(i))
		indexes = append(indexes, i)
	}
	selector := []string{"highest", "highest", "{weighted: true}"}[r.IntN(3)]
	text := fmt.Sprintf(jointProject, selector, strings.Join(texts, ",\n    "))

	reg := runtime.NewRegistry()
	mana, health := runtime.AddKey[float64](reg, "mana"), runtime.AddKey[float64](reg, "health")
	fails := runtime.AddKey[bool](reg, "fails")
	runtime.AddFunction(reg, "twice", runtime.Function[struct{ Of float64 }, float64]{
		Call: func(_ runtime.View, p struct{ Of float64 }) float64 { return 2 * p.Of },
	})
	world := runtime.NewWorld(uaitest.Graph(t, text, reg), runtime.WithSeed(seed))
	red := runtime.OnTeam("red")
	foes := []runtime.Entity{world.Add(red), world.Add(red, runtime.Tagged("claimed")), world.Add(red)}
	uaitest.Spawn(t, world, "rival")
	uaitest.Run(world, 1)
	agent := uaitest.Spawn(t, world, "chooser", runtime.OnTeam("blue"))
	starts := uaitest.Listen(world, runtime.EventStart)

	for b.tick = range 30 {
		if r.IntN(2) == 0 {
			b.now.mana = float64(r.IntN(5))
			b.now.health[1+r.IntN(3)] = float64(r.IntN(9))
		}
		failing := r.IntN(5) == 0
		mana.Set(world, agent, b.now.mana)
		fails.Set(world, agent, failing)
		for i, foe := range foes {
			health.Set(world, foe, b.now.health[i+1])
		}
		if b.tick%10 == 5 {
			checkSurvey(t, world, agent, b, text)
		}
		uaitest.Run(world, 1)

		choice, chose := world.Choice(agent)
		want, utility := b.best(indexes...)
		if chose && selector != "highest" {
			// Whichever decision is drawn, it brings its best combination.
			want, utility = b.best(combinationOf(choice, foes).decision)
		}
		if chose != (want != nil) || chose && (combinationOf(choice, foes) != *want || choice.Utility != utility) {
			t.Fatalf("seed %d, tick %d, %+v: chose %+v, want %+v with %v\n%s", seed, b.tick, b.now, choice, want,
				utility, text)
		}
		if started := starts.Take(); b.follow(want, failing) != (len(started) == 1) {
			t.Fatalf("seed %d, tick %d: wrong starts %q\n%s", seed, b.tick, started, text)
		}
	}
}

// checkSurvey holds that an explanation has just the candidates that are above 0, in order.
func checkSurvey(t *testing.T, world *runtime.World, agent runtime.Entity, b *bruteForce, text string) {
	// The world's clock is still at the last tick.
	earlier := *b
	earlier.tick--
	var got, want []float64
	for i, d := range b.decisions {
		for _, c := range d.all(&b.now, i) {
			want = append(want, earlier.utility(c))
		}
	}
	explanation, _ := world.Explain(agent)
	for _, c := range explanation.Buckets[0].Candidates {
		got = append(got, float64(c.Utility))
		if c.Utility == 0 && c.VetoedBy == "" {
			t.Fatalf("%+v has no utility and no veto\n%s", c, text)
		}
	}
	isZero := func(utility float64) bool { return utility == 0 }
	if got, want := slices.DeleteFunc(got, isZero), slices.DeleteFunc(want, isZero); !slices.Equal(got, want) {
		t.Fatalf("tick %d: the explanation has %v, want %v\n%s", b.tick, got, want, text)
	}
}
