package utility_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// A random project is made twice over: as fields for the loader, and as plain Go for the reference.

type fields = map[string]any

// term is an expression. value is nil for one that the reference cannot evaluate.
type term struct {
	text  string
	value func(*scope) float64
}

type setterDef struct {
	key   string
	value *term
}

type considerationDef struct {
	setter                *setterDef
	when, input, modifier *term
	from, to              *term
	curve                 func(x float64) float64
	invert, latch         bool
	below, above          *float64
}

// ratedDef is what buckets and decisions have in common.
type ratedDef struct {
	scorer         string
	weight         *term
	considerations []*considerationDef
}

// Spans are in ticks.
type inertiaDef struct {
	bonus float64
	span  int
}

type decisionDef struct {
	ratedDef
	path   string
	bucket *bucketDef
	// targets is nil for the agent itself.
	targets            func(w *referenceWorld, self *referenceEntity) []*referenceEntity
	inertia            inertiaDef
	cooldown, retry    int
	interruptible      *term
	storesTarget, fail bool
	// outlives is `on_target_lost: continue`.
	outlives bool
	// lasts is how many ticks its action takes, or 0 with no action.
	lasts int
}

type bucketDef struct {
	ratedDef
	decisions []*decisionDef
}

type aiDef struct {
	buckets                       []*bucketDef
	allBuckets                    bool
	switchCooldown, every, frames int
}

type generator struct {
	*rand.Rand
	// wild adds what the reference does not know: chance, claims, movement, queries and the game's code.
	wild     bool
	paths    []string
	targeted bool
}

func newGenerator(seed uint64, wild bool) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 1)), wild: wild}
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func ticks(n int) string { return fmt.Sprintf("%dms", 100*n) }

func (g *generator) targets(d *decisionDef, out fields) {
	relations := pick(g, []string{"hostile"}, []string{"friendly"}, []string{"neutral"},
		[]string{"hostile", "neutral"}, nil)
	within := pick(g, math.Inf(1), 5, 8)
	nearest := pick(g, 0, 0, 1, 3)
	marked := g.oneIn(4)
	sifted := g.oneIn(4)
	written := fields{}
	if relations != nil {
		written["relation"] = relations
	} else {
		relations = []string{"hostile", "friendly", "neutral"}
		within = 5
	}
	for name, value := range map[string]struct {
		given bool
		value any
	}{
		"within": {within < 100, within}, "nearest": {nearest > 0, nearest}, "tagged": {marked, "marked"},
		"where": {sifted, "it.a > b"},
	} {
		if value.given {
			written[name] = value.value
		}
	}
	if g.wild && g.oneIn(5) {
		written = pick(g, fields{"set": "rivals"}, fields{"query": "weakest"}, fields{"key": "aim"})
	}
	out["targets"] = written
	d.targets = func(w *referenceWorld, self *referenceEntity) []*referenceEntity {
		found := slices.DeleteFunc(w.near(self, within, relations...), func(e *referenceEntity) bool {
			return marked && !e.marked || sifted && e.keys["a"] <= self.keys["b"]
		})
		if nearest == 0 {
			return found
		}
		closest := slices.SortedStableFunc(slices.Values(found), func(x, y *referenceEntity) int {
			return int(truth(self.distance(x) > self.distance(y)) - truth(self.distance(x) < self.distance(y)))
		})
		return slices.DeleteFunc(found, func(e *referenceEntity) bool { return slices.Index(closest, e) >= nearest })
	}
}

func (g *generator) inertia(inherited inertiaDef, out fields) inertiaDef {
	if !g.oneIn(3) {
		return inherited
	}
	own := inertiaDef{pick(g, 0.25, 0.5, 1, -0.25, -0.5, -1), pick(g, 0, 0, 2, 4)}
	out["inertia"] = (fields{"bonus": own.bonus})
	if own.span > 0 {
		out["inertia"] = fields{"bonus": own.bonus, "for": ticks(own.span)}
	}
	return own
}

func (g *generator) decision(b *bucketDef, inertia inertiaDef) (*decisionDef, fields) {
	d := &decisionDef{bucket: b, retry: 10, lasts: pick(g, 0, 0, 1, 2, 4), fail: g.oneIn(3)}
	out := fields{}
	g.targeted = g.oneIn(2)
	if g.targeted {
		g.targets(d, out)
	}
	d.ratedDef = g.rated(b.scorer, 5, out)
	d.inertia = g.inertia(inertia, out)
	d.storesTarget = g.oneIn(3)
	if d.storesTarget {
		out["target_key"] = "aim"
	}
	if g.oneIn(4) {
		d.cooldown = 1 + g.IntN(5)
		out["cooldown"] = ticks(d.cooldown)
	}
	if g.oneIn(2) {
		d.retry = g.IntN(4)
		out["retry_after"] = ticks(d.retry)
	}
	var actions []fields
	if d.lasts > 0 {
		actions = append(actions, fields{"work": fields{"ticks": d.lasts, "fail": d.fail}})
		d.outlives = g.targeted && g.oneIn(3)
		if d.outlives {
			out["on_target_lost"] = "continue"
		}
		g.targeted = false
		if g.oneIn(4) {
			d.interruptible = pick(g, &term{"false", constant(0).value}, g.condition())
			out["interruptible"] = d.interruptible.text
		}
	}
	if g.wild && g.oneIn(3) {
		out["claim"] = pick(g, fields{"name": "spot"}, fields{"name": "spot", "max": 2},
			fields{"name": "turn", "on": "team", "max": 9, "linger": "200ms"})
		if g.oneIn(2) {
			out["claim"] = []any{out["claim"], pick(g, fields{"name": "token", "on": "team", "prefer": "waiting"},
				fields{"name": "prize", "max": 2, "steal": 0.1})}
		}
	}
	if g.wild && g.oneIn(4) {
		out["wind_down"] = fields{"work": fields{"ticks": 2, "fail": false}}
	}
	if g.wild {
		out["on_going"] = []fields{{"set": pick(g, fields{"position": "position + vec(random() - 0.5, a / 8 - 0.5)"},
			fields{"a": "min(a + 0.37, 9)"},
			fields{"target.b": "b * 0.9"}, fields{"fading": 8}, fields{"world.alarm": "random() < 0.7"})}}
	}
	g.targeted = false
	if actions != nil {
		out["actions"] = actions
	}
	return d, out
}

func (g *generator) selector() any {
	return pick[any](g, "highest", "highest", "worst", fields{"top": 2}, fields{"top": 3, "weighted": true},
		fields{"deviation": 0.3, "weighted": true})
}

// project gives a random AI, and its text.
func (g *generator) project() (*aiDef, string) {
	ai := &aiDef{
		allBuckets: g.oneIn(2), switchCooldown: pick(g, 0, 0, 0, 3), every: pick(g, 0, 0, 0, 3),
		frames: pick(g, 1, 1, 1, 2),
	}
	out := fields{}
	scorer := g.scorer("average", out)
	inertia := g.inertia(inertiaDef{}, out)
	sizes := make([]int, 1+g.IntN(3))
	for i := range sizes {
		sizes[i] = 1 + g.IntN(5)
		for j := range sizes[i] {
			g.paths = append(g.paths, fmt.Sprintf("b%d/d%d", i, j))
		}
	}
	var buckets []fields
	for i, size := range sizes {
		written := fields{"name": fmt.Sprint("b", i)}
		b := &bucketDef{ratedDef: g.rated(scorer, 2, written)}
		var decisions []fields
		for j := range size {
			d, decision := g.decision(b, inertia)
			if j > 0 && g.oneIn(8) {
				// A twin ties with its original whatever the state.
				d = new(*b.decisions[j-1])
				decision = fields{}
				for name, value := range decisions[j-1] {
					decision[name] = value
				}
			}
			d.path = fmt.Sprintf("b%d/d%d", i, j)
			decision["name"] = fmt.Sprint("d", j)
			b.decisions = append(b.decisions, d)
			decisions = append(decisions, decision)
		}
		written["decisions"] = decisions
		ai.buckets = append(ai.buckets, b)
		buckets = append(buckets, written)
	}
	out["buckets"] = buckets
	out["switch_cooldown"] = ticks(ai.switchCooldown)
	out["think"] = fields{"every": ticks(ai.every), "frames": ai.frames, "stagger": g.wild && g.oneIn(2)}
	if ai.allBuckets {
		out["evaluate"] = "all_buckets"
	}
	project := fields{"uai": 1, "globals": fields{"alarm": true}, "ais": fields{"agent": out}}
	keys := fields{"a": 0, "b": 0, "c": 0, "s": 1, "t": 2, "aim": fields{"type": "entity"}}
	project["keys"] = keys
	if g.wild {
		out["decision_selector"] = g.selector()
		if !ai.allBuckets {
			out["bucket_selector"] = g.selector()
		}
		keys["fading"] = fields{"type": "float", "default": 8, "min": 0, "rate": -2}
		keys["dice"] = 0
		out["services"] = []fields{{"every": "300ms", "do": fields{"set": fields{"dice": "random() * 8"}}}}
		// `claims("spot", …)` needs a decision that makes the claim.
		project["ais"].(fields)["other"] = fields{"decisions": []fields{{"name": "take",
			"targets": fields{"within": 3}, "claim": fields{"name": "spot"}}}}
		project["queries"] = fields{"weakest": fields{
			"generate": fields{"entities": fields{"within": 5}},
			"tests":    []fields{{"input": "target.a", "range": []int{10, 0}}},
		}}
	}
	text, err := json.Marshal(project)
	if err != nil {
		panic(err)
	}
	return ai, string(text)
}
