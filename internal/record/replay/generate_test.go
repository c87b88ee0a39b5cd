package replay_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// sharedText is what every random project starts with. The real game of game_test.go agrees with its `host`.
const sharedText = `uai: 1
keys:
  health: 60
  energy: 0.5
  alert: {type: float, min: 0, max: 1, rate: -0.2}
  stance: {type: enum, values: [stand, crouch]}
  hit: {type: trigger}
  enemy: {type: entity}
  post: {type: vector}
  route: {type: list, of: vector, default: [[1, 1], [6, 2]]}
  seen_at: 0.0
  gap: 0.0
  spot: {type: vector}
  nerve: %s
globals: {alarm: false, wind: 0.3}
navigation_filters: {dry: {costs: {water: 3}}}
host:
  functions:
    threat: {params: [{name: of, type: entity}], returns: float, cost: high, sandbox: of.health / 100}
    reach: {returns: float, sandbox: 1 / (1 + gap)}
  sets:
    wounded: {of: entity, sandbox: hostile(6)}
queries:
  cover:
    generate: {pathing_grid: {half_size: 1, spacing: 1, filter: dry}}
    tests: [{when: "line_of_sight(self, target)"}, {input: "distance(target, vec(4, 4))", range: auto}, {input: random()}]
`

const scenarioText = `scenario:
  map:
    legend: {"#": wall, "~": water}
    rows: |
` + indentedMap + `
  entities:
    - {name: red, count: 3, ai: main, team: red, position: [index * 2, 1], data: {health: 20 + 70 * random()}}
    - {name: blue, count: 2, ai: main, team: blue, position: [index * 3, 4]}
    - {name: bot, ai: planner, team: blue, position: [6, 6]}
    - {name: bed, count: 2, tags: [bed], position: [1 + index * 5, 2]}
  script:
    - {tick: 4, set: {world.alarm: true}}
    - {tick: 6, entity: red0, set: {hit: true, post: [2, 2]}}
    - {tick: 9, remove: blue0}
    - {tick: 11, spawn: {name: late, ai: main, team: green, position: [3, 1]}}
    - {tick: 13, turn: red1}
    - {tick: 17, set: {world.alarm: false, world.wind: 0.9}}
`

const indentedMap = `      ........
      ........
      ....#...
      ..~~#...
      ........
      ........
      ........`

// generator writes a random project. With edit above 0, the knob of that number takes its other setting.
// Every knob changes only what thinks choose, and leaves the rest of the text as it was.
type generator struct {
	*rand.Rand
	knobs, edit int
	paths       []string
}

// project gives a seed's definitions, and how many knobs they have.
func project(seed uint64, edit int) (text string, knobs int) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), edit: edit}
	text = fmt.Sprintf(sharedText, g.knob("0.4", "0.9")) + "ais:\n" + g.ai("inner", false) + g.ai("main", true) +
		`  planner: {tree: {sequence: [{for_each: {in: route, as: point, do: {timeout: {after: 900ms, do: {ai: ` +
		`inner}}}}}, {ai: main}]}}` + "\n"
	return text, g.knobs
}

func (g *generator) knob(usual, edited string) string {
	g.knobs++
	if g.knobs == g.edit {
		return edited
	}
	return usual
}

func (g *generator) one(of ...string) string { return of[g.IntN(len(of))] }

func (g *generator) sometimes(percent int, text func() string) string {
	if g.IntN(100) < percent {
		return text()
	}
	return ""
}

func (g *generator) number(from, to float64) string {
	return fmt.Sprintf("%.2f", from+g.Float64()*(to-from))
}

func (g *generator) tunable(from, to float64) string {
	return g.knob(g.number(from, to), g.number(from, to))
}

func (g *generator) selector() string {
	return g.knob(g.one("highest", "highest", "{top: 2, weighted: true}", "{deviation: 0.3}"), "{top: 3}")
}

func (g *generator) ai(name string, nests bool) string {
	g.paths = []string{"b0", "b0/d0", "b0/d1", "b1/d0"}
	var buckets []string
	for i := range 2 {
		var decisions []string
		for j := range 2 + g.IntN(2) {
			decisions = append(decisions, g.decision(j, nests))
		}
		buckets = append(buckets, fmt.Sprintf("{name: b%d, weight: %s, considerations: [%s], decisions: [%s]}",
			i, g.tunable(0.5, 2), g.considerations(g.IntN(2), ""), strings.Join(decisions, ",\n      ")))
	}
	return fmt.Sprintf(
		"  %s: {evaluate: %s, scorer: %s, decision_selector: %s, inertia: {bonus: %s}, switch_cooldown: %s, %s\n"+
			"    buckets: [%s]}\n",
		name, g.knob(g.one("best_bucket", "all_buckets"), "all_buckets"),
		g.knob(g.one("average", "product", "min"), "max"), g.selector(),
		g.tunable(0, 0.3), g.knob(g.one("0", "0", "200ms"), "400ms"),
		g.sometimes(25, func() string { return "think: {every: 200ms}," }),
		strings.Join(buckets, ",\n    "))
}

func (g *generator) decision(index int, nests bool) string {
	target, targets := "entity", ""
	switch g.IntN(9) {
	case 0, 1:
		targets = "{relation: hostile, within: " + g.knob("6", "3") + "}, target_key: enemy"
	case 2:
		targets = "{tagged: bed}, claim: {name: bed" + g.one("", ", linger: 300ms") + "}"
	case 3:
		targets = g.one("{set: wounded}", "{tagged: noise, within: 5}", "{relation: [friendly, self], nearest: 2}")
	case 4:
		target = "point"
		targets = g.one("{query: cover}", "{key: route}, claim: {name: place, radius: 1}", "{key: post}")
	default:
		target, targets = "", "self"
	}
	actions := []string{
		"{wait: 300ms}", "{sequence: [{wait: 100ms}, failure]}", "running", "{set: {energy: random(), alert: 1}}",
		`{sequence: [{set: {position: "vec(floor(random() * 8), floor(random() * 2))"}}, {wait: 200ms}]}`,
		"{sequence: [{emit: {tag: noise, radius: 4, lasts: 300ms, data: {health: 90}}}, {wait: 200ms}]}",
		"{set: {health: 100 * random(), seen_at: time, stance: crouch}}",
	}
	if nests {
		actions = append(actions, "{ai: inner}", "{ai: inner}")
	}
	return fmt.Sprintf(
		"{name: d%d, targets: %s, weight: %s, cooldown: %s, retry_after: %s, considerations: [%s], actions: [%s]}",
		index, targets, g.tunable(0.5, 1.5), g.knob(g.one("0", "0", "300ms"), "500ms"),
		g.knob("300ms", g.one("100ms", "900ms")),
		g.considerations(1+g.IntN(3), target), g.one(actions...))
}

func (g *generator) considerations(count int, target string) string {
	inputs := []string{
		"energy", "health / 100", "alert", "world.wind", "nerve", "random()", "count(hostile(4)) / 3 + 0.1",
		"threat(self)",
		"min(age(seen_at), 1)", "sum(friendly(5), it.energy)", "enemy == nil ? 0.5 : enemy.health / 100",
		"min(since('" + g.one(g.paths...) + "'), 1)", "0.2 + running_for('" + g.one(g.paths...) + "')",
	}
	tests := []string{
		"world.alarm", "not hit", "stance == stand", "not last('" + g.one(g.paths...) + "')", "health > 30", "dt > 0",
	}
	switch target {
	case "entity":
		inputs = append(inputs, "threat(target)", "threat(target)", "target.energy", "distance(self, target) / 8",
			"path_cost(self, target) / 9")
		tests = append(tests, "line_of_sight(self, target)", "target.health > 25")
	case "point":
		inputs = append(inputs, "distance(self, target) / 8", "target.x / 8")
	}
	var list []string
	for i := range count {
		latch := g.sometimes(20, func() string { return ", latch: true" })
		switch g.IntN(9) {
		case 0, 1:
			list = append(list, fmt.Sprintf(`{name: c%d, when: "%s"%s}`, i, g.knob(g.one(tests...), "true"), latch))
		case 2:
			list = append(list, fmt.Sprintf(`{modifier: %s, when: "%s"}`, g.tunable(0.5, 3), g.one(tests...)))
		case 3:
			list = append(list,
				g.one(`{set: {gap: 3 * random()}, input: reach()}`, `{set: {spot: {query: cover}}, when: spot != nil}`))
		default:
			list = append(list, fmt.Sprintf(`{name: c%d, input: "%s", range: [-0.1, %s], curve: %s%s}`,
				i, g.one(inputs...), g.tunable(0.7, 1.5), g.knob("linear", "logistic"), latch))
		}
	}
	added := `{name: added, input: "` + g.one(inputs[:5]...) + `", invert: true}`
	return strings.Join(append(list, g.knob("{name: added, when: true}", added)), ", ")
}
