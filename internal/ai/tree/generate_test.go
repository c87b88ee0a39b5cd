package tree_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// author writes a random project that uses every kind of node. Its agents run the AIs "first" and "second".
type author struct {
	*rand.Rand
	// social lets agents read and write what they share, and remove each other.
	social bool
	// trees and ais are finished before they are named, so they make no cycle.
	trees, ais []string
	ids        int
}

const randomKeys = `
keys:
  a: {type: int}
  b: {type: float, min: -2, max: 6}
  c: {type: float, default: 1}
  fade: {type: float, min: 0, max: 3, rate: -2}
  flag: false
  hit: {type: trigger}
  scratch: 0
  spot: {type: vector}
  foe: {type: entity}
  route: {type: list, of: float, default: [1, 2, 3]}
  habit: {type: tree, values: [t0, t1], default: t0}
globals:
  g: {type: int}
queries:
  near: {generate: {grid: {half_size: 1}}, tests: [{when: target.x < a}, {input: target.y, range: auto}]}
`

func randomProject(seed uint64, social bool) string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 1)), social: social}
	for range 2 {
		a.define(a.node(2, false))
	}
	first := "{tree: " + a.node(4, false) + a.services(1, false) + "}"
	if a.IntN(3) == 0 {
		first = a.brain(3, "")
	}
	second := a.brain(2, "data: {a: 2, c: 4}, ")
	var text strings.Builder
	text.WriteString(randomKeys + "trees:\n")
	for i, tree := range a.trees {
		fmt.Fprintf(&text, "  t%d: %s\n", i, tree)
	}
	fmt.Fprintf(&text, "ais:\n  first: %s\n  second: %s\n", first, second)
	for i, ai := range a.ais {
		fmt.Fprintf(&text, "  n%d: %s\n", i, ai)
	}
	return text.String()
}

func (a *author) one(choices ...string) string { return choices[a.IntN(len(choices))] }

// maybe gives some text one time in so many.
func (a *author) maybe(odds int, text func() string) string {
	if a.IntN(odds) > 0 {
		return ""
	}
	return text()
}

func (a *author) list(least, most int, item func() string) string {
	items := make([]string, least+a.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (a *author) id() int {
	a.ids++
	return a.ids
}

func (a *author) define(root string) int {
	a.trees = append(a.trees, "{params: {step: 1}, root: {sequence: [{set: {c: c - step}}, "+root+"]}}")
	return len(a.trees) - 1
}

func (a *author) condition() string {
	if a.social && a.IntN(6) == 0 {
		return a.one("world.g < 3", "world.g % 2 == 0")
	}
	n := a.IntN(5)
	return a.one(fmt.Sprintf("a %s %d", a.one("<", "<=", ">", ">=", "==", "!="), n), fmt.Sprintf("b > %d", n),
		fmt.Sprintf("%d >= c", n),
		"flag", "not flag", "hit", "fade > 1", "tick % 3 != 0", "tick % 7 < 5", "random() < 0.7", "a < 3 and b > 0",
		"a > b or flag", "spot.x < 1")
}

func (a *author) assignments() string {
	writes := []string{
		`a: "` + a.one("a + 1", "a - 2", "0", "min(a + 1, 4)", "max(a - 1, 0)", "clamp(a + 2, 1, 3)", "a + 0.5",
			"(a + 1) % 5", "b") + `"`,
		`b: "` + a.one("b + 1.5", "b - 0.75", "9", "max(min(b + 2, 3), 4)", "clamp(b - 1, -5, 2)", "a", "c",
			"route[a]") + `"`,
		`c: "` + a.one("c + 0.1", "c", "min(c, 2)", "1 + c", "2 - c", "b") + `"`,
		"flag: " + a.one("true", "false", "not flag"), "fade: " + a.one("fade + 1", "3"), "hit: true",
		"habit: " + a.one("t0", "t1"),
	}
	if a.social {
		writes = append(writes, `world.g: "`+a.one("world.g + 1", "0", "max(world.g - 1, 0)")+`"`)
	}
	a.Shuffle(len(writes), func(i, j int) { writes[i], writes[j] = writes[j], writes[i] })
	return "set: {" + strings.Join(writes[:1+a.IntN(2)], ", ") + "}"
}

func (a *author) leaf(flat bool) string {
	kinds := 14
	if flat {
		kinds = 6
	}
	switch a.IntN(kinds) {
	case 0:
		return a.one("success", "failure") + ": {}"
	case 1, 2:
		return "condition: " + a.condition()
	case 3, 4, 5:
		return a.assignments()
	case 6:
		return a.one("running: {}", "take_over: {}", "wait: 200ms", "wait: b / 10")
	case 7:
		return a.one(`log: "{a} {b} {c} {flag} {dt}"`,
			"query: {name: near, into: spot, pick: "+a.one("best", "any")+"}")
	case 8:
		return fmt.Sprintf("glance: {id: %d, ok: %s}", a.id(), a.one("true", "false"))
	case 9:
		if a.social {
			return fmt.Sprintf("meddle: {id: %d, how: %d, late: %s}", a.id(), a.IntN(meddlings), a.one("true", "false"))
		}
	}
	return fmt.Sprintf("work: {id: %d, ticks: %d, ok: %s}", a.id(), a.IntN(4), a.one("true", "true", "false"))
}

// node writes a node. A flat one finishes at once and keeps no state.
func (a *author) node(depth int, flat bool) string {
	flat = flat || a.IntN(8) == 0
	if flat {
		return "{" + a.body(depth, true) + "}"
	}
	body := a.perhapsClaiming(a.body(depth, false))
	id := a.id()
	if a.IntN(4) == 0 {
		return fmt.Sprintf("{%s, services: [{every: 1h, do: {enter: {id: %d}}}], on_end: [{leave: {id: %[2]d}}]}",
			body, id)
	}
	return "{" + body + a.services(depth, true) + a.hook("on_end", depth) + a.windDown(depth) + "}"
}

func (a *author) services(depth int, rare bool) string {
	odds := 2
	if rare {
		odds = 8
	}
	return a.maybe(odds, func() string {
		return ", services: [{" + a.one("", "every: 300ms, ") + "do: " + a.node(min(depth-1, 1), false) + "}]"
	})
}

func (a *author) hook(name string, depth int) string {
	return a.maybe(8, func() string {
		return ", " + name + ": " + a.list(1, 2, func() string { return a.node(min(depth-1, 1), false) })
	})
}

func (a *author) body(depth int, flat bool) string {
	if depth <= 0 || a.IntN(7) == 0 {
		return a.leaf(flat)
	}
	child := func() string { return a.node(depth-1, flat) }
	kinds := 19
	if flat {
		kinds = 7
	}
	if a.IntN(12) == 0 {
		return "if: {when: " + a.condition() + ", then: " + child() +
			a.maybe(2, func() string { return ", else: " + child() }) + "}"
	}
	if !flat && a.IntN(4) == 0 {
		return a.lasting(depth, child)
	}
	switch a.IntN(kinds) {
	case 0, 1:
		return a.one("sequence", "selector") + ": " + a.list(0, 4, child)
	case 2, 3, 4:
		return a.one("priority_sequence", "priority_selector") + ": " + a.list(1, 4, child)
	case 5:
		return a.one("invert", "succeed", "fail") + ": " + child()
	case 6:
		return "guard: {when: " + a.condition() + ", do: " + child() + "}"
	case 7:
		return a.one("random_sequence", "random_selector") + ": " + a.list(0, 3, child)
	case 8, 9:
		return "parallel: {until: " + a.one("all", "any", "first") + ", children: " + a.list(1, 3, child) + "}"
	case 10:
		return "loop: " + child()
	case 11, 12:
		return a.one("repeat: {times: 2", "retry: {times: a", "timeout: {after: 200ms", "cooldown: {for: 300ms",
			"until: {when: "+a.condition(),
			fmt.Sprintf("for_each: {in: route, as: item%d", a.id())) + ", do: " + child() + "}"
	case 13:
		return fmt.Sprintf("gate: {id: %d, how: %d, do: %s}", a.id(), a.IntN(gatings), child())
	case 14, 15:
		return "utility_selector: {order: " + a.one("priority", "proportional") + a.one("", ", hysteresis: 0.5",
			", reevaluate: false") +
			", children: " + a.list(1, 3, func() string { return "{" + a.rating() + ", do: " + child() + "}" }) + "}"
	case 16:
		return a.subtree(child)
	default:
		if a.IntN(4) > 0 || len(a.ais) == 0 {
			ai := a.brain(depth-1, "playable: false, ")
			a.ais = append(a.ais, ai)
		}
		return fmt.Sprintf("ai: n%d", len(a.ais)-1)
	}
}

// lasting writes a machine, a job, or another node that bears on what may be interrupted.
func (a *author) lasting(depth int, child func() string) string {
	switch a.IntN(6) {
	case 0:
		return "uninterruptible: " + child()
	case 1:
		return "resume: " + child()
	case 2:
		return "guard: {when: tick % 5 > 0, do: {resume: {within: 300ms, do: " + child() + "}}}"
	case 3:
		return fmt.Sprintf("for_each: {in: route, as: item%d, at_once: true, do: %s}", a.id(), a.node(0, false))
	}
	transitions := func() string {
		return a.list(0, 2, func() string {
			return "{" + a.one("to: p", "to: q", "to: p", "to: q", "result: success", "result: failure") +
				a.one(", on: end", ", after: 200ms", ", when: "+a.condition(), ", when: hit") +
				a.maybe(3, func() string { return ", via: " + a.node(depth-2, false) }) + "}"
		})
	}
	state := func(name string) string {
		return fmt.Sprintf("{name: %s, on_start: [{enter: {id: %d}}], on_end: [{leave: {id: %[2]d}}], do: %s, go: %s}",
			name, a.id(), child(), transitions())
	}
	other := "{name: q, do: " + child() + ", go: " + transitions() + a.services(depth, true) +
		a.hook("on_start", depth) + a.hook("on_end", depth) + "}"
	return "states: {go: " + transitions() + ", children: [" + state("p") + ", " + other + "]}"
}

func (a *author) subtree(child func() string) string {
	switch {
	case len(a.trees) < 2:
		return "loop: " + child()
	case a.IntN(3) == 0:
		return "tree: {from_key: habit}"
	case a.IntN(2) == 0:
		return fmt.Sprintf("tree: t%d", a.IntN(2))
	default:
		return fmt.Sprintf("tree: {name: t%d, with: {step: -a}}", a.define(child()))
	}
}

func (a *author) rating() string {
	if a.IntN(2) == 0 {
		return "utility: " + a.one("0.5", "a", "b", "tick % 4", "0")
	}
	return "considerations: " + a.considerations()
}

func (a *author) considerations() string {
	return a.list(1, 2, func() string {
		return a.one("{when: "+a.condition()+"}", "{input: b, range: [-3, 6]}", "{input: tick % 5, range: [-1, 5]}",
			"{when: "+a.condition()+", latch: true}", "{set: {scratch: a + 1}, input: scratch, range: [-4, 6]}")
	})
}

func (a *author) brain(depth int, fields string) string {
	decision := func() string {
		return fmt.Sprintf("{name: d%d, considerations: %s", a.id(), a.considerations()) +
			a.one("", "", ", targets: {tagged: post}, target_key: foe", ", targets: {query: near}") +
			a.one("", ", retry_after: 0", ", cooldown: 200ms", ", interruptible: "+a.condition()) +
			", actions: " + a.list(0, 2, func() string { return a.node(depth-1, false) }) +
			a.windDown(depth) + a.claims(!strings.HasPrefix(fields, "playable")) +
			a.services(depth, true) + a.hook("on_start", depth) + a.hook("on_going", depth) + a.hook("on_end",
			depth) + "}"
	}
	bucket := func() string {
		return fmt.Sprintf("{name: b%d, weight: %s, decisions: %s%s}", a.id(), a.one("1", "2", "tick % 3"),
			a.list(1, 2, decision), a.services(depth, true))
	}
	return "{" + fields + a.one("", "think: {every: 300ms}, ", "inertia: {bonus: 0.3}, ",
		"decision_selector: {top: 2}, ") +
		"buckets: " + a.list(1, 2, bucket) + a.services(depth, true) + "}"
}
