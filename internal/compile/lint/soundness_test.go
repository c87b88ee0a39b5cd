package lint_test

import (
	"fmt"
	"io"
	"log/slog"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/compile/lint"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

type generator struct{ *rand.Rand }

func (g generator) pick(from ...string) string { return from[g.IntN(len(from))] }

// sometimes gives a field one time in n.
func (g generator) sometimes(n int, field string, values ...string) string {
	if g.IntN(n) > 0 {
		return ""
	}
	return field + ": " + g.pick(values...) + ", "
}

func (g generator) list(most int, item func() string) string {
	items := make([]string, g.IntN(most+1))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (g generator) number(depth int) string {
	if depth == 0 || g.IntN(3) > 0 {
		return g.pick("a", "a", "b", "n", "free", "world.g", "0.5", "1", "2", "a", "b", "n", "0.5", "1", "note",
			"other.a", "risky()", "random()")
	}
	x, y := g.number(depth-1), g.number(depth-1)
	return g.pick("("+x+g.pick(" + ", " - ", " * ", " / ")+y+")", g.pick("min(", "max(")+x+", "+y+")",
		g.pick("abs(", "sqrt(", "floor(", "-(")+x+")",
		"clamp("+x+", a, "+y+")", "("+g.condition(depth-1)+" ? "+x+" : "+y+")")
}

func (g generator) condition(depth int) string {
	if depth == 0 || g.IntN(2) > 0 {
		return g.pick("flag", "flag", "not flag", "a > 0.5", "a <= 0.5", "0.5 > a", "n == 2", "other != nil",
			"random() < 0.5", "note > 0.5")
	}
	return "(" + g.pick(g.number(depth)+g.pick(" < ", " >= ", " == ", " != ")+g.number(depth-1),
		"not ("+g.condition(0)+")", g.number(1)+" == nil",
		g.condition(depth-1)+g.pick(" and ", " or ")+g.condition(depth-1)) + ")"
}

func quoted(text string) string { return `"` + text + `"` }

// amount is a number that the compiler cannot refuse for being below 0.
func (g generator) amount() string { return quoted(g.number(1) + " + 0 * a") }

func (g generator) consideration() string {
	latch := g.sometimes(4, "latch", "true")
	switch g.IntN(8) {
	case 0, 1:
		return "{" + latch + "when: " + quoted(g.condition(2)) + "}"
	case 2:
		return "{" + latch + g.sometimes(1, "when", quoted(g.condition(1)),
			"flag") + "modifier: " + quoted(g.number(1)) + "}"
	case 3:
		return "{set: {note: " + quoted(g.number(1)) + "}}"
	}
	return "{" + latch + g.sometimes(3, "range", "[2, 0]", "[0, 4]", "[a, b]", "[0, free]") + g.sometimes(6,
		"invert", "true") +
		g.sometimes(8, "below", "0", "1") + g.sometimes(8, "above", "0", "0.5") +
		g.sometimes(1, "curve", "linear", "logistic", "normal", "{slope: 0.5, y_shift: 0.5}",
			"{slope: 0.25, y_shift: 0.75}", "{slope: 0.25}") +
		"input: " + quoted(g.number(2)) + "}"
}

func (g generator) node(depth int) string {
	if depth == 0 {
		return g.pick("success", "failure", "running", "work", "work", "{log: hi}", "{wait: 200ms}",
			"{wait: "+g.amount()+"}",
			"{condition: "+quoted(g.condition(1))+"}", "{set: {spare: "+quoted(g.number(1))+"}}")
	}
	child := func() string { return "\n " + g.node(g.IntN(depth)) }
	switch g.IntN(9) {
	case 0:
		return "{" + g.pick("invert", "succeed", "fail", "loop") + ": " + child() + "}"
	case 1:
		return "{" + g.pick("guard", "until") + ": {when: " + quoted(g.condition(2)) + ", do: " + child() + "}}"
	case 2:
		return "{" + g.pick("repeat: {times", "retry: {times", "timeout: {after",
			"cooldown: {for") + ": " + g.pick("0", "1", "2", "n", "a", "other.n") + ", do: " + child() + "}}"
	case 3:
		return "{parallel: {until: " + g.pick("all", "any", "first") + ", children: " + g.list(3, child) + "}}"
	case 4:
		option := func() string {
			return "{utility: " + g.amount() + ", considerations: " + g.list(1,
				g.consideration) + ", do: " + child() + "}"
		}
		return "{utility_selector: {hysteresis: 1, order: " + g.pick("priority",
			"proportional") + ", children: " + g.list(3, option) + "}}"
	default:
		return "{" + g.pick("", "", "priority_", "random_") + g.pick("sequence", "selector") + ": " + g.list(3,
			child) + "}"
	}
}

func (g generator) rated() string {
	return g.sometimes(2, "weight", "0.5", "2", "3", g.amount()) +
		g.sometimes(3, "scorer", "min", "max", "product", "geometric_mean", "compensated", "double") +
		"considerations: " + g.list(2*g.IntN(2), g.consideration)
}

func (g generator) utilityAI() string {
	selectors := []string{"{top: 1}", "{top: 2}", "{deviation: 0.5}", "{top: 2, deviation: 1, weighted: true}", "worst"}
	text := g.sometimes(2, "evaluate", "all_buckets") + g.sometimes(4, "bucket_selector",
		selectors...) + g.sometimes(4, "decision_selector", selectors...) +
		g.sometimes(3, "inertia", "{bonus: 2}", "{bonus: -0.5}", "{bonus: free, for: 1s}") + g.sometimes(5,
		"switch_cooldown", "300ms") + "buckets: ["
	for b := range 1 + g.IntN(3) {
		text += fmt.Sprintf("\n {name: b%d, %s, decisions: [", b, g.rated())
		for d := range 1 + g.IntN(4) {
			text += fmt.Sprintf("\n {name: d%d, %s%s%s%s%s%s%s},", d, g.sometimes(8, "cooldown", "300ms", "a"),
				g.sometimes(6, "retry_after", "0", "a"),
				g.sometimes(8, "targets", "neutral", "{key: other}"), g.sometimes(8, "claim", "{name: c, on: team}"),
				g.sometimes(8, "inertia", "{bonus: -0.75}", "{bonus: 5}"),
				g.sometimes(3, "actions", "["+g.node(g.IntN(2))+"]"), g.rated())
		}
		text += "]},"
	}
	return text + "]"
}

const randomKeys = `
keys:
  a: {type: float, min: 0, max: 1}
  b: {type: float, min: 0.5, max: 2}
  n: {type: int, min: 1, max: 3}
  free: 0
  note: 0
  spare: 0
  flag: false
  other: {type: entity}
globals: {g: {type: float, min: -1, max: 1}}
`

// arena is a game that is as unkind as a game can be: its code fails, panics, and picks the worst.
type arena struct {
	generator
	reg     *runtime.Registry
	numbers []runtime.Key[float64]
	flag    runtime.Key[bool]
	other   runtime.Key[runtime.Entity]
	global  runtime.Global[float64]
	mood    int
}

func newArena(seed uint64) *arena {
	reg := runtime.NewRegistry()
	a := &arena{generator: generator{rand.New(rand.NewPCG(seed, 7))}, reg: reg, flag: runtime.AddKey[bool](reg, "flag"),
		other: runtime.AddKey[runtime.Entity](reg, "other"), global: runtime.AddGlobal[float64](reg, "g")}
	for _, name := range []string{"a", "b", "n", "free"} {
		a.numbers = append(a.numbers, runtime.AddKey[float64](reg, name))
	}
	type none = struct{}
	runtime.AddFunction(reg, "risky", runtime.Function[none, float64]{Call: func(runtime.View, none) float64 {
		return []float64{0, 5, math.NaN()}[a.mood]
	}})
	runtime.AddAction(reg, "work",
		runtime.Action[none, none]{Update: func(*runtime.Context, none, *none) runtime.Status {
			return runtime.Status(1 + a.IntN(3))
		}})
	runtime.AddScorer(reg, "double",
		runtime.Scorer[none]{Combine: func(_ runtime.View, _ none, scores []float64) float64 {
			return scores[0] * float64(a.mood)
		}})
	runtime.AddSelector(reg, "worst",
		runtime.Selector[none]{Pick: func(_ runtime.View, _ none, request runtime.PickRequest) int {
			return len(request.Options) - 1
		}})
	return a
}

func (a *arena) value() float64 {
	return []float64{0, 0.5, 1, 2, 3, -1, math.Inf(1), a.Float64(), a.Float64(), 4 * a.Float64()}[a.IntN(10)]
}

func (a *arena) play(t *testing.T, world *runtime.World) {
	agents := []runtime.Entity{uaitest.Spawn(t, world, "x"), uaitest.Spawn(t, world, "x"), {}}
	for range 60 {
		a.mood = a.IntN(4)
		a.global.Set(world, a.value())
		for _, agent := range agents[:2] {
			for _, key := range a.numbers {
				key.Set(world, agent, a.value())
			}
			a.flag.Set(world, agent, a.IntN(2) == 0)
			a.other.Set(world, agent, agents[a.IntN(3)])
		}
		uaitest.Run(world, 1)
	}
}

func quietWorld(graph *runtime.Graph) *runtime.World {
	return runtime.NewWorld(graph, runtime.WithLogger(slog.New(slog.NewTextHandler(io.Discard, nil))))
}

func projects() uint64 {
	if testing.Short() {
		return 60
	}
	return 250
}

var condemned = regexp.MustCompile(`"(.*?)" can never win`)

func TestWhatCanNeverWinNeverDoes(t *testing.T) {
	reported := uint64(0)
	for seed := range projects() {
		a := newArena(seed)
		text := "ais: {x: {" + a.utilityAI() + "}}" + randomKeys
		graph := uaitest.Graph(t, text, a.reg)
		losers := map[string]string{}
		for _, warning := range graph.Warnings() {
			if warning.Code == lint.NeverWins {
				losers[condemned.FindStringSubmatch(warning.Message)[1]] = warning.Message
				reported++
			}
		}
		world := quietWorld(graph)
		world.Subscribe(func(e runtime.Event) {
			bucket, _, _ := strings.Cut(e.Decision, "/")
			if claim := losers[e.Decision] + losers[bucket]; claim != "" {
				t.Fatalf("seed %d: %s won on tick %d, though %s\n%s", seed, e.Decision, e.Tick, claim, text)
			}
		}, runtime.EventStart)
		a.play(t, world)
	}
	if reported < projects()/2 {
		t.Errorf("only %d were reported", reported)
	}
}

func TestWhatCannotBeReachedNeverIs(t *testing.T) {
	reported := uint64(0)
	for seed := range projects() {
		a := newArena(seed)
		text := "ais: {x: {services: [{do: " + a.node(2) + "}],\n tree: " + a.node(4) + "}}" + randomKeys
		graph := uaitest.Graph(t, text, a.reg)
		world := quietWorld(graph)
		visited := map[model.Pos]bool{}
		cover := tree.NewTrace()
		uaitest.Core(world).AddObserver(engine.TraceAll{Into: cover})
		cover.Brief = true
		a.play(t, world)
		for n := range cover.Visits {
			visited[n.Pos] = true
		}
		for _, w := range graph.Warnings() {
			if w.Code != lint.Unreachable {
				continue
			}
			reported++
			if visited[model.Pos{File: w.File, Line: w.Line, Column: w.Column}] {
				t.Fatalf("seed %d: it ran, though %v\n%s", seed, w, text)
			}
		}
	}
	if reported < projects()/10 {
		t.Errorf("only %d were reported", reported)
	}
}
