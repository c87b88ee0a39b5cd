package compile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// lines writes a line for each number from 1 on. It may use that number, $i, and those $before and $after it.
func lines(count int, format string) string {
	var text strings.Builder
	for i := 1; i <= count; i++ {
		line := format
		for mark, n := range map[string]int{"$i": i, "$before": i - 1, "$after": i + 1} {
			line = strings.ReplaceAll(line, mark, fmt.Sprintf("%05d", n))
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

type overLimit struct{ limit, text string }

func overLimits() map[string]overLimit {
	const nodes, grid = "2,000,000 nodes", "generate: {grid: {half_size: 1}}"
	return map[string]overLimit{
		"subtrees": {nodes,
			"trees:\n  t00000: success\n" + lines(60, "  t$i: {sequence: [{tree: t$before}, {tree: t$before}]}")},
		"AIs": {nodes,
			"ais:\n  a00000: {tree: success}\n" + lines(60,
				"  a$i: {tree: {sequence: [{ai: a$before}, {ai: a$before}]}}")},
		"stand-ins": {nodes,
			"host:\n  actions:\n    a00000: {}\n" + lines(60, "    a$i: {sandbox: {sequence: [a$before, a$before]}}")},
		"queries": {nodes, "keys: {p: {type: vector}, q: {type: vector}}\nqueries:\n  q00000: {" + grid + "}\n" +
			lines(60, "  q$i: {"+grid+", tests: [{set: {p: {query: q$before}, q: {query: q$before}}}]}")},
		"trees from keys": {nodes,
			"keys:\n" + lines(60, "  k$i: {type: tree, values: [t$before]}") + "trees:\n  t00000: success\n" +
				lines(60, "  t$i: {sequence: [{tree: {from_key: k$i}}, {tree: {from_key: k$i}}]}")},
		"trees from parameters": {nodes, "trees:\n  t00000: success\n" +
			lines(60,
				"  t$i: {params: {p: {type: tree, values: [t$before], default: t$before}}, root: {sequence: [{tree: "+
					"{from_key: p}}, {tree: {from_key: p}}]}}")},
		"long expressions": {nodes,
			"keys: {x: 0}\nais:\n  a00000: {tree: {condition: 'max(" + strings.Repeat("x,", 4000) + "x) > 0'}}\n" +
				lines(12, "  a$i: {tree: {sequence: [{ai: a$before}, {ai: a$before}]}}")},
		"chain of trees": {nodes, "trees:\n  t00000: success\n" + lines(8000, "  t$i: {tree: t$before}")},
		"chain of AIs": {nodes,
			"ais:\n  a08001: {tree: success}\n" + lines(8000, "  a$i: {tree: {ai: a$after}}")},
		"AIs by keys": {nodes,
			"keys:\n" + lines(8000, "  k$i: 0") + "ais:\n" + lines(8000, "  a$i: {data: {k00001: 1}}")},
		"chain of curves": {"limit of 200", "curves:\n  c05001: linear\n" + lines(5000, "  c$i: c$after")},
		"chain of functions": {"limit of 200",
			"host:\n  functions:\n    f05001: {returns: float, sandbox: 1}\n" + lines(5000,
				"    f$i: {returns: float, sandbox: f$after()}")},
		"doubled functions": {"100,000 parts",
			"host:\n  functions:\n    f00000: {returns: float, sandbox: random()}\n" +
				lines(60, "    f$i: {returns: float, sandbox: f$before() + f$before()}")},
		"doubled parameter": {"100,000 parts",
			"ais: {a: {tree: {tree: {name: t00060, with: {x: time}}}}}\ntrees:\n" +
				"  t00000: {params: {x: 0}, root: {wait: x}}\n" +
				lines(60, "  t$i: {params: {x: 0}, root: {tree: {name: t$before, with: {x: x + x}}}}")},
		"doubled text": {"100,000 parts",
			"ais: {a: {tree: {tree: t00060}}}\ntrees:\n  t00000: {params: {x: ab}, root: {log: '{x}'}}\n" +
				lines(60, "  t$i: {params: {x: ab}, root: {tree: {name: t$before, with: {x: '{x}{x}'}}}}")},
		"doubled parameter, used often": {"50,000,000 parts",
			"ais: {a: {tree: {tree: {name: t00014, with: {x: time}}}}}\ntrees:\n" +
				"  t00000: {params: {x: 0}, root: {sequence: [" + strings.Repeat("{wait: x}, ", 2000) + "]}}\n" +
				lines(14, "  t$i: {params: {x: 0}, root: {tree: {name: t$before, with: {x: x + x}}}}")},
		"parameters": {"200 parameters",
			"trees:\n  t:\n    root: success\n    params:\n" + lines(8000, "      p$i: 0")},
		"grid":            {"250,000", "queries: {q: {generate: {grid: {half_size: 1e12, spacing: 1e-12}}}}"},
		"rings":           {"250,000", "queries: {q: {generate: {ring: {radius: [1, 2], rings: 1e18, count: 1e18}}}}"},
		"cone":            {"250,000", "queries: {q: {generate: {cone: {radius: 1e9, angle: 0.000001}}}}"},
		"entities":        {"1,000,000", "scenario: {entities: [{count: 1e12}]}"},
		"entities in all": {"1,000,000", "scenario: {entities: [{count: 600000}, {count: 600000}]}"},
		"expression":      {"10,000", "trees: {t: {wait: " + strings.Repeat("1+", 5001) + "1}}"},
		"brackets": {"200",
			"trees: {t: {wait: " + strings.Repeat("(", 201) + "1" + strings.Repeat(")", 201) + "}}"},
		"mistakes": {"500 mistakes",
			"keys:\n" + lines(2000, "  key$i: 0") + "trees:\n" + lines(8000, "  t$i: {wait: kye$i}")},
	}
}

func checkRefusal(t testing.TB, c overLimit) {
	t.Helper()
	_, mistakes := build(t, c.text)
	if len(mistakes) == 0 || !strings.Contains(mistakes[0].Message, c.limit) ||
		len(mistakes) > 1 && !isWarning(mistakes[0]) {
		t.Errorf("got %.600v, want just the limit of %s", mistakes.Error(), c.limit)
	}
}

func BenchmarkRefusal(b *testing.B) {
	for name, c := range overLimits() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				checkRefusal(b, c)
			}
		})
	}
}

func TestNestedSearchesEndWithAWarning(t *testing.T) {
	nested := "random() < 2"
	for range 40 {
		nested = "count(neutral(), max(" + strings.Repeat("1, ", 20) + "it.x, " + strings.Repeat("time, ",
			20) + "1) > 0 and " + nested + ") >= 0"
	}
	const grid = "generate: {grid: {half_size: 20}}"
	for name, text := range map[string]string{
		"sets": "ais: {a: {tree: {condition: '" + nested + "'}}}",
		"queries": "keys: {p: {type: vector}, q: {type: vector}}\n" +
			"ais: {a: {tree: {query: {name: q00006, into: q}}}}\n" +
			"queries:\n" +
			"  q00000: {" + grid + ", tests: [{when: 'time < 0 and max(" + strings.Repeat("time, ",
			100) + "1) > 0'}]}\n" +
			lines(6, "  q$i: {"+grid+", tests: [{set: {p: {query: q$before}}}]}"),
	} {
		world := runtime.NewWorld(uaitest.Graph(t, text, nil))
		uaitest.Spawn(t, world, "a")
		for range 3 {
			world.Add()
		}
		log := uaitest.Listen(world, runtime.EventWarning)
		uaitest.Run(world, 1)
		if !slices.ContainsFunc(log.Take(), func(line string) bool {
			return strings.Contains(line, "50,000,000 steps")
		}) {
			t.Errorf("%s gave no warning", name)
		}
	}
}

func TestTextCannotGrowWithoutEnd(t *testing.T) {
	reg := runtime.NewRegistry()
	text := runtime.AddKey[string](reg, "text")
	world := runtime.NewWorld(uaitest.Graph(t,
		"keys: {text: яя}\nais: {a: {tree: {set: {text: 'a{text}{text + text}'}}}}", reg))
	agent := uaitest.Spawn(t, world, "a")
	uaitest.Run(world, 60)
	if got := text.Get(world, agent); len(got) < 65_535 || len(got) > 65_536 || strings.ToValidUTF8(got, "") != got {
		t.Errorf("got %d bytes, or half a letter", len(got))
	}
}
