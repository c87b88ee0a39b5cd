package compile_test

import (
	"fmt"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
)

func decisions(count int) string {
	return "keys: {health: 100, ammo: 30, seen: 0}\nais:\n  soldier:\n    decisions:\n" + lines(count,
		`      - name: d$i
        targets: {relation: hostile, within: 50}
        considerations:
          - when: ammo > $i
          - {input: "distance(self, target)", range: [0, 1$i], curve: logistic}
          - {input: health - $i, range: [100, 0]}
        actions: [{wait: 1s}, {set: {seen: seen + $i}}]`)
}

func BenchmarkLoadAndCompile(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprintf("decisions=%d", count), func(b *testing.B) {
			text := decisions(count)
			for b.Loop() {
				uaitest.Graph(b, text, nil)
			}
		})
	}
}

// BenchmarkGrowth shows that ten times as much of any one thing takes about ten times as long.
func BenchmarkGrowth(b *testing.B) {
	const agent = "ais:\n  a:\n    decisions:\n"
	for name, project := range map[string]func(n int) string{
		"keys": func(n int) string {
			return "keys:\n" + lines(n, "  k$i: 0") + "ais:\n  a:\n    tree:\n      set:\n" + lines(n,
				"        k$i: k$i + 1")
		},
		"siblings": func(n int) string {
			return "ais:\n  a:\n    tree:\n      sequence:\n" + lines(n, "        - wait: 1")
		},
		"trees": func(n int) string {
			return "trees:\n" + lines(n,
				"  t$i: {params: {p: {type: tree, values: [t00001], default: t00001}}, root: {wait: 1}}")
		},
		"AIs": func(n int) string {
			return "ais:\n" + lines(n, "  a$i: {tree: {condition: since('d') > 1}, playable: false}")
		},
		"buckets": func(n int) string {
			return "ais:\n  a:\n    buckets:\n" + lines(n, "      - {name: b$i, decisions: [{name: d}]}")
		},
		"history": func(n int) string {
			return agent + lines(n, "      - {name: d$i, cooldown: 1, weight: since('d$i'), claim: {name: c$i}}")
		},
		"setters": func(n int) string {
			return "keys:\n" + lines(n, "  k$i: 0") + agent + "      - name: d\n        considerations:\n" + lines(n,
				"          - {set: {k$i: 1}, input: k$i, latch: true}")
		},
		"queries": func(n int) string {
			return "queries:\n" + lines(n, "  q$i: {generate: {ring: {radius: 1}}}") + agent + lines(n,
				"      - {name: d$i, targets: {query: q$i}}")
		},
		"actions": func(n int) string {
			return "host:\n  actions:\n" + lines(n, "    a$i: {sandbox: {wait: 1}}") + agent + lines(n,
				"      - {name: d$i, actions: [a$i]}")
		},
	} {
		for _, n := range []int{2000, 20_000} {
			b.Run(fmt.Sprintf("%s=%d", name, n), func(b *testing.B) {
				text := project(n)
				for b.Loop() {
					if _, mistakes := build(b, text); mistakes != nil {
						b.Fatalf("%.500v", mistakes.Error())
					}
				}
			})
		}
	}
}
