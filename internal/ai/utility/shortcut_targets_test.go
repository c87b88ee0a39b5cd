package utility_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// The projects here have many targets, and expressions of any shape.

// formula gives a number that is mostly from 0 to 8. who is the name of a candidate.
func (g *generator) formula(who string, depth int) string {
	if depth == 0 && who != "it" && g.oneIn(8) {
		return strings.ReplaceAll(pick(g, "sum(hostile(5), it.a / (2 + distance(it, @)))", "distance(@, friendly(7))",
			"count(friendly(4), it.b > @.a)", "least(hostile(4), abs(it.a - @.b))", "sum(friendly(3), it.aim.a * @.c)",
			"greatest(hostile(5), it.aim.b + @.a / 8)", "sum(hostile(3), count(friendly(3), it.a > @.a + s))"), "@",
			who)
	}
	if depth == 0 {
		return strings.ReplaceAll(pick(g, "@.a", "@.a", "@.b", "@.c", "@.s", "@.fading", "@.bound", "@.aim.a", "a", "b",
			"s", "fading", "bound", "2", "0.5", "distance(self, @)", "distance(@, self) / 3", "distance(@, aim)",
			"scored()", "half(b)", "random() * 8", "count(hostile(4))", "floor(@.a)"), "@", who)
	}
	x, y := g.formula(who, depth-1), g.formula(who, g.IntN(depth))
	if g.oneIn(6) {
		return fmt.Sprintf("(%s ? %s : %s)", g.test(who, depth-1), x, y)
	}
	return fmt.Sprintf(pick(g, "(%s + %s) / 2", "(%s * %s / 4)", "abs(4 + %s - %s)", "(%s / (%s))", "min(%s, %s)",
		"max(%s, %s)", "(%s %% (%s))", "clamp(%s, 1, 1 + %s)", "lerp(%s, %s, 0.25)", "bend(%s / 8) * %s",
		"sqrt(%s * %s)", "abs(-(%s) + %s)", "half(%s + %s)"), x, y)
}

func (g *generator) test(who string, depth int) string {
	switch n := g.IntN(6); {
	case depth > 0 && n < 3:
		return fmt.Sprintf(pick(g, "(%s and %s)", "(%s or %s)", "(not (%s) or %s)"), g.test(who, depth-1),
			g.test(who, depth-1))
	case n == 3:
		return strings.ReplaceAll(pick(g, "@.aim == nil", "@.aim != nil", "@.aim != self", "@.aim.aim != aim",
			"@ != aim", "@.team == team", "@.aim.team != team", "world.alarm", `has_tag(@, "marked")`), "@", who)
	case n == 4 && who != "it":
		counted := fmt.Sprintf("count(%s, %s)", pick(g, `tagged("marked")`, "hostile()", "friendly(6)"),
			pick(g, g.test("it", 1), "it.a > "+who+".b + 5", "it.a > 7.5 and it.b > a"))
		return fmt.Sprintf(pick(g, "%s > 0", "%s >= 3", "%s != 1", "2 < %s", "%s == 0"), counted)
	}
	return fmt.Sprint(g.formula(who, depth), pick(g, " > 2", " >= 1", " < 6", " <= 7", " != 3", " > b"))
}

// reasons gives the considerations of a decision or a query whose candidates are entities.
func (g *generator) reasons(inQuery bool) []fields {
	listed := []fields{}
	for range 1 + g.IntN(4) {
		who := pick(g, "target", "target", "self")
		c := fields{}
		switch n := g.IntN(12); {
		case n < 2:
			c["when"] = g.test(who, 1)
		case n == 2:
			c["when"] = g.test(who, 0)
			c["modifier"] = pick(g, "1.5", "0", g.formula(who, 0))
		case n == 3 && g.oneIn(2):
			c["set"] = fields{"s": g.formula(who, 1)}
		default:
			g.scored(&considerationDef{}, c)
			c["input"] = pick(g, g.formula(who, g.IntN(3)), g.formula(who, g.IntN(3)), "distance(self, target)")
			if inQuery && g.oneIn(4) {
				c = fields{"input": c["input"], "range": "auto"}
			}
		}
		if g.oneIn(8) {
			c["cost"] = "high"
		}
		if !inQuery && g.oneIn(6) {
			c["latch"] = true
		}
		listed = append(listed, c)
	}
	return listed
}

func (g *generator) crowdedDecision(name string) fields {
	targets := pick(g, fields{"tagged": "marked"}, fields{"relation": "hostile"}, fields{"within": 12},
		fields{"relation": []string{"self", "friendly"}, "within": "4 + b"}, fields{"query": "others"},
		fields{"query": "spots"})
	d := fields{"name": name, "targets": targets, "considerations": g.reasons(false)}
	switch targets["query"] {
	case "spots":
		d["considerations"] = []fields{
			{"input": "target_score"}, {"when": g.test("self", 0)},
			{"input": g.formula("self", 1), "range": []int{-1, 8}, "latch": g.oneIn(2)},
		}
	case nil:
		if g.oneIn(2) {
			targets["where"] = g.test("it", 2)
		}
		d["weight"] = pick(g, "1", "1", "2", g.formula("self", 0), g.formula("target", 0))
		d["target_key"] = "aim"
		if g.oneIn(8) {
			d["over"] = []fields{{"as": "ally", "relation": "friendly", "nearest": 2}}
			targets["where"] = "it.a > ally.b"
		}
	}
	if targets["query"] == "spots" && g.oneIn(3) {
		delete(d, "targets")
		d["considerations"] = []fields{
			{"set": fields{"aim": fields{"query": "others"}}}, {"input": "aim.a", "range": []int{-1, 8}},
			{"input": g.formula("self", 1), "range": []int{0, 8}},
		}
	}
	if targets["within"] == 12 && g.oneIn(2) {
		targets["within"] = 4
		delete(d, "target_key")
		d["considerations"] = []fields{
			{"set": fields{"aim": fields{"query": "paired", "with": fields{"foe": "target"}}}},
			{"input": "aim.b + target.a / 8", "range": []int{-1, 10}},
		}
	}
	if g.oneIn(3) {
		d["claim"] = fields{"name": name}
	}
	g.scorer("", d)
	g.inertia(inertiaDef{}, d)
	d["actions"] = []fields{{"work": fields{"ticks": 1 + g.IntN(6), "fail": g.oneIn(4)}}}
	d["on_going"] = []fields{{"set": pick(g, fields{"position": "position + vec(random() - 0.5, a / 8 - 0.5)"},
		fields{"a": "min(a + 0.37, 9)"}, fields{"fading": 8})}}
	return d
}

func (g *generator) crowdedProject() string {
	g.paths = []string{"d0"}
	var decisions []fields
	for i := range 4 {
		decisions = append(decisions, g.crowdedDecision(fmt.Sprint("d", i)))
	}
	others := fields{"generate": fields{"entities": fields{"within": 11}}, "tests": g.reasons(true)}
	g.scorer("", others)
	paired := fields{
		"params": fields{"foe": fields{"type": "entity"}}, "generate": fields{"entities": fields{"within": 6}},
		"tests": append(g.reasons(true), fields{"when": "distance(target, foe) < 6"},
			fields{"input": "abs(target.a - foe.a)", "range": []int{10, 0}, "cost": pick(g, "low", "high")}),
	}
	g.scorer("", paired)
	ai := fields{"decisions": decisions, "inertia": fields{"bonus": 0.25}, "scorer": "product"}
	ai["decision_selector"] = pick[any](g, "highest", "highest", "highest", g.selector())
	ai["switch_cooldown"] = ticks(pick(g, 0, 0, 0, 2))
	text, err := json.Marshal(fields{
		"uai": 1, "globals": fields{"alarm": true}, "curves": fields{"bend": fields{"type": "logistic"}},
		"keys": fields{
			"a": 0, "b": 0, "c": 0, "s": 1, "t": 2, "aim": fields{"type": "entity"}, "bound": 0,
			"fading": fields{"type": "float", "default": 8, "min": 0, "rate": -2},
		},
		"ais": fields{"agent": ai, "other": fields{"decisions": []fields{{"name": "idle"}}}},
		"queries": fields{"others": others, "paired": paired, "spots": fields{
			"generate": fields{"grid": fields{"half_size": 4, "spacing": 1}},
			"tests": []fields{
				{"when": "distance(target, self) > a / 4"},
				{"input": "distance(target, nearest(hostile())) + b", "range": pick[any](g, []int{0, 16}, "auto")},
			},
		}},
	})
	if err != nil {
		panic(err)
	}
	return string(text)
}

// A candidate that is never rated cannot warn, so warnings may come later than on the plain path, or never.
func withoutWarnings(lines []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "NaN") })
}

func newGameWithABoundKey() *game {
	game := newGame()
	runtime.BindKey(game.reg, "bound", func(v runtime.View, e runtime.Entity) float64 {
		return 8 - game.numbers["c"].Get(v, e)
	}, nil)
	return game
}

func TestShortcutsChangeNoChoiceAmongManyTargets(t *testing.T) {
	game := newGameWithABoundKey()
	events := 0
	for seed := range seeds(16) {
		text := newGenerator(seed, true).crowdedProject()
		graph := compiled(t, text, game.reg)
		want := withoutWarnings(playWild(t, game, graph, seed, false, uaitest.NoShortcuts()))
		got := withoutWarnings(playWild(t, game, graph, seed, seed%4 == 0, runtime.WithWorkers(1+int(seed%2))))
		for i := range max(len(got), len(want)) {
			if i >= min(len(got), len(want)) || got[i] != want[i] {
				t.Fatalf("seed %d: event %d differs:\n got %q\nwant %q\nin %s", seed, i, got[i:min(i+3, len(got))],
					want[i:min(i+3, len(want))], text)
			}
		}
		events += len(want)
	}
	if events < 100*int(seeds(16)) {
		t.Errorf("only %d events were compared", events)
	}
}

func TestWorkOutOfOrderWarnsOnlyOfWhatThePlainOrderMeets(t *testing.T) {
	for name, c := range map[string]struct {
		decision string
		warnings int
	}{
		"a part that all targets share": {"targets: {within: 9}, considerations: [{input: target.a + 0 / a}]", 1},
		"one target's own":              {"targets: {within: 9}, considerations: [{input: 0 / target.a}]", 1},
		"a filter":                      {"targets: {where: 0 / it.a < 1, within: 9}", 1},
		"a shared count": {
			"targets: {within: 9}, considerations: [{when: 'count(neutral(), 0 / it.a < 1) > 50'}]", 1,
		},
		"a term of a sum":   {"considerations: [{input: 'sum(neutral(), 0 / it.a)'}]", 1},
		"no target to rate": {"targets: {tagged: rare}, considerations: [{input: 0 / a}]", 0},
		"behind a test": {
			"targets: {within: 9}, considerations: [{when: target.a > 0}, {input: target.a + 0 / a}]", 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			text := "keys: {a: 0}\nais: {agent: {decisions: [{name: d, " + c.decision + "}]}}"
			world := runtime.NewWorld(uaitest.Graph(t, text, runtime.NewRegistry()))
			uaitest.Spawn(t, world, "agent")
			for range 70 {
				world.Add()
			}
			log := uaitest.Listen(world, runtime.EventWarning)
			uaitest.Run(world, 1)
			if got := log.Take(); len(got) != c.warnings {
				t.Errorf("got %q, want %d warnings", got, c.warnings)
			}
		})
	}
}
