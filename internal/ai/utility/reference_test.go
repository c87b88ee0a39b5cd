package utility_test

import (
	"fmt"
	"math"
	"slices"
)

// The reference is the manual's formulas and rules with no shortcut: it rates every candidate in full.

type referenceWorld struct {
	ai       *aiDef
	entities []*referenceEntity
	tick     int
	alarm    bool
	events   []happening
	// unsure is set once rounding alone could decide a choice, after which nothing can be compared.
	unsure bool
}

type happening struct {
	line    string
	utility float64
}

type referenceEntity struct {
	name, team          string
	x, y                float64
	marked, agent, gone bool
	keys                map[string]float64
	aim                 *referenceEntity

	running            *option
	started, thoughtAt int
	due                bool
	ended              map[string]int
	failed             map[[2]string]int
	last               string
}

// option is a candidate, or with no decision a bucket.
type option struct {
	bucket                 *bucketDef
	decision               *decisionDef
	target                 *referenceEntity
	score, weight, utility float64
	running                bool
	writes                 map[string]float64
	results                map[*considerationDef]float64
	// recipe is the same for options whose utilities must be equal to the last bit.
	recipe string
}

type scope struct {
	world        *referenceWorld
	self, target *referenceEntity
	writes       map[string]float64
}

func (s *scope) read(key string) float64 {
	if v, written := s.writes[key]; written {
		return v
	}
	return s.self.keys[key]
}

func (s *scope) readTarget(key string) float64 { return s.target.keys[key] }

func (s *scope) since(path string) float64 {
	if at, ended := s.self.ended[path]; ended {
		return float64(s.world.tick-at) / 10
	}
	return math.Inf(1)
}

func (s *scope) runningFor(path string) float64 {
	if r := s.self.running; r != nil && r.decision.path == path {
		return float64(s.world.tick-s.self.started) / 10
	}
	return 0
}

func (e *referenceEntity) distance(to *referenceEntity) float64 {
	return math.Sqrt((e.x-to.x)*(e.x-to.x) + (e.y-to.y)*(e.y-to.y))
}

func (w *referenceWorld) near(self *referenceEntity, within float64, relations ...string) (found []*referenceEntity) {
	for _, e := range w.entities {
		relation := "hostile"
		if e.team == "" || self.team == "" {
			relation = "neutral"
		} else if e.team == self.team {
			relation = "friendly"
		}
		if e != self && !e.gone && self.distance(e) <= within && slices.Contains(relations, relation) {
			found = append(found, e)
		}
	}
	return found
}

func nearly(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(1, math.Abs(a)) }

func (c *considerationDef) score(s *scope) float64 {
	input := c.input.value(s)
	a := c.from.value(s)
	b := c.to.value(s)
	if c.below != nil && input < a && input < b {
		return *c.below
	}
	if c.above != nil && input > a && input > b {
		return *c.above
	}
	x := truth(input >= a)
	if a != b {
		x = min(max((input-a)/(b-a), 0), 1)
	}
	y := c.curve(x)
	if y != 0 && nearly(y, 0) && !c.invert || y != 1 && nearly(y, 1) && c.invert {
		s.world.unsure = true
	}
	y = min(max(y, 0), 1)
	if math.IsNaN(y) {
		y = 0
	}
	if c.invert {
		return 1 - y
	}
	return y
}

// result is a score, 1 or 0 for a boolean, or a modifier's weight, which is NaN if it does not apply.
func (c *considerationDef) result(s *scope) float64 {
	switch holds := c.when == nil || c.when.value(s) == 1; {
	case c.modifier != nil && holds:
		return c.modifier.value(s)
	case c.modifier != nil:
		return math.NaN()
	case holds && c.input != nil:
		return c.score(s)
	default:
		return truth(holds)
	}
}

func combine(scorer string, scores []float64) float64 {
	n := float64(len(scores))
	sum := 0.0
	product := 1.0
	compensated := 1.0
	if n == 0 {
		return 1
	}
	for _, s := range scores {
		sum += s
		product = product * s
		compensated = compensated * (s + (1-s)*(1-1/n)*s)
	}
	return map[string]float64{
		"average": sum / n, "min": slices.Min(scores), "max": slices.Max(scores),
		"product": product, "geometric_mean": math.Pow(product, 1/n), "compensated": compensated,
	}[scorer]
}

// rate gives o its score, and its weight given what multiplies the usual one.
func (r *ratedDef) rate(s *scope, o *option, inherited float64) {
	for _, setters := range []bool{true, false} {
		for _, c := range r.considerations {
			if (c.setter != nil) != setters {
				continue
			}
			if setters {
				s.writes[c.setter.key] = c.setter.value.value(s)
			}
			o.results[c] = c.result(s)
			if c.latch && o.running {
				o.results[c] = s.self.running.results[c]
			}
		}
	}
	var scores []float64
	vetoed := false
	o.weight = r.weight.value(s) * inherited
	for _, c := range r.considerations {
		switch result := o.results[c]; {
		case c.modifier != nil && !math.IsNaN(result):
			o.weight = result
		case c.modifier == nil && result == 0:
			vetoed = true
		case c.input != nil:
			scores = append(scores, result)
		}
	}
	o.score = combine(r.scorer, scores)
	if vetoed || o.weight <= 0 {
		o.score = 0
	}
	o.utility, o.recipe = o.score*o.weight, fmt.Sprint(r.scorer, scores, o.weight)
	if len(scores) > 2 {
		// Sums and products of three depend on the order, and so on the costs.
		o.recipe += fmt.Sprintf("%p", r.considerations[0])
	}
}

func (w *referenceWorld) boost(e *referenceEntity) float64 {
	if inertia := e.running.decision.inertia; inertia.span == 0 || w.tick-e.started < inertia.span {
		return 1 + inertia.bonus
	}
	return 1
}

func (w *referenceWorld) rateBucket(e *referenceEntity, b *bucketDef) *option {
	o := &option{
		bucket: b, running: e.running != nil && e.running.bucket == b, writes: map[string]float64{},
		results: map[*considerationDef]float64{},
	}
	b.rate(&scope{w, e, e, o.writes}, o, 1)
	if o.running && !w.ai.allBuckets {
		o.utility, o.recipe = o.utility*w.boost(e), fmt.Sprint(o.recipe, w.boost(e))
	}
	return o
}

func (w *referenceWorld) candidates(e *referenceEntity, b *option) (found []*option) {
	for _, d := range b.bucket.decisions {
		running := e.running != nil && e.running.decision == d
		targets := []*referenceEntity{e}
		if d.targets != nil {
			targets = d.targets(w, e)
		}
		if at, ended := e.ended[d.path]; ended && !running && w.tick-at < d.cooldown || b.utility <= 0 {
			continue
		}
		for _, target := range targets {
			if at, failed := e.failed[[2]string{d.path, target.name}]; failed && w.tick-at < d.retry {
				continue
			}
			o := &option{bucket: b.bucket, decision: d, target: target, running: running && e.running.target == target}
			o.writes = copied(b.writes)
			o.results = copied(b.results)
			d.rate(&scope{w, e, target, o.writes}, o, b.weight)
			if w.ai.allBuckets {
				o.utility = o.utility * b.score
				o.recipe += b.recipe
			}
			if o.running && w.boost(e) != 1 {
				o.utility = o.utility * w.boost(e)
				o.recipe = "boosted"
			}
			found = append(found, o)
		}
	}
	return found
}

func copied[K comparable](m map[K]float64) map[K]float64 {
	out := map[K]float64{}
	for key, value := range m {
		out[key] = value
	}
	return out
}

// best gives the highest above 0 of options that are as listed and, within a decision, as spawned.
func (w *referenceWorld) best(options []*option) (best *option) {
	for _, o := range options {
		if o.utility > 0 && (best == nil || o.utility > best.utility || o.utility == best.utility && o.running) {
			best = o
		}
	}
	for _, o := range options {
		if best != nil && o.utility > 0 && nearly(o.utility/best.utility, 1) && o.recipe != best.recipe {
			exact := o.utility == best.utility && math.Mod(o.score*64, 1) == 0 && math.Mod(o.utility*1024, 1) == 0
			w.unsure = w.unsure || !exact
		}
	}
	return best
}

func (w *referenceWorld) choose(e *referenceEntity) *option {
	var buckets, all []*option
	for _, b := range w.ai.buckets {
		buckets = append(buckets, w.rateBucket(e, b))
		all = append(all, w.candidates(e, buckets[len(buckets)-1])...)
	}
	for _, o := range all {
		if o.running && o.utility > 0 && w.tick-e.started < w.ai.switchCooldown {
			return o
		}
	}
	if w.ai.allBuckets {
		return w.best(all)
	}
	for b := w.best(buckets); b != nil; b = w.best(buckets) {
		if chosen := w.best(w.candidates(e, b)); chosen != nil {
			return chosen
		}
		b.utility = 0
	}
	return nil
}

func (w *referenceWorld) thinks(e *referenceEntity) bool {
	if r := e.running; r != nil && r.decision.outlives && r.target.gone {
		return false
	}
	if r := e.running; r != nil && r.decision.interruptible != nil &&
		r.decision.interruptible.value(&scope{world: w, self: e}) == 0 {
		return false
	}
	return e.due || w.tick-e.thoughtAt >= max(w.ai.every, w.ai.frames)
}

func (w *referenceWorld) end(e *referenceEntity, outcome string, retargets bool) {
	r := e.running
	e.running = nil
	if !retargets {
		e.ended[r.decision.path] = w.tick
		e.last = r.decision.path
	}
	if outcome == "failure" {
		e.failed[[2]string{r.decision.path, r.target.name}] = w.tick
	}
	for key := range r.writes {
		e.keys[key] = map[string]float64{"s": 1, "t": 2}[key]
	}
	if r.decision.storesTarget {
		e.aim = nil
	}
	w.events = append(w.events,
		happening{line: fmt.Sprintf("%d %s end %s %s", w.tick, e.name, r.decision.path, outcome)})
}

func (w *referenceWorld) follow(e *referenceEntity, chosen *option) {
	e.due = false
	e.thoughtAt = w.tick
	if e.running != nil && (chosen == nil || !chosen.running) {
		w.end(e, "aborted", chosen != nil && chosen.decision == e.running.decision)
	}
	if chosen == nil {
		return
	}
	e.running = chosen
	if !chosen.running {
		line := fmt.Sprintf("%d %s start %s", w.tick, e.name, chosen.decision.path)
		if chosen.target != e {
			line += " " + chosen.target.name
		}
		e.started = w.tick
		w.events = append(w.events, happening{line, chosen.utility})
	}
	for key, value := range chosen.writes {
		e.keys[key] = value
	}
	if chosen.decision.storesTarget {
		e.aim = chosen.target
	}
}

func (w *referenceWorld) step() {
	w.tick++
	choices := map[*referenceEntity]*option{}
	for _, e := range w.entities {
		if e.agent && w.thinks(e) {
			choices[e] = w.choose(e)
		}
	}
	for _, e := range w.entities {
		if chosen, thought := choices[e]; thought {
			w.follow(e, chosen)
		}
		switch r := e.running; {
		case r == nil:
		case r.target.gone && !r.decision.outlives:
			e.due = true
			w.end(e, "aborted", false)
		case w.tick-e.started+1 == r.decision.lasts && r.decision.fail:
			e.due = true
			w.end(e, "failure", false)
		case w.tick-e.started+1 == r.decision.lasts:
			e.due = e.due || r.decision.lasts > 1
			w.end(e, "success", false)
		}
	}
}
