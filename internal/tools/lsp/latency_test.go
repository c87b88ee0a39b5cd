package lsp

import (
	"fmt"
	"strings"
	"testing"
)

// thousandDecisions has them all in one included file, which is then parsed whole for each key.
// It has three variants.
func thousandDecisions(b *testing.B) *client {
	var text strings.Builder
	text.WriteString("ais:\n  soldier:\n    decisions:\n")
	for i := range 1000 {
		fmt.Fprintf(&text, `      - name: d%[1]d
        targets: {relation: hostile, within: 50}
        considerations:
          - when: ammo > %[1]d
          - {input: "distance(self, target)", range: [0, 1%[1]d], curve: logistic}
          - {input: health - %[1]d, range: [100, 0]}
        actions: [{wait: 1s}, {set: {seen: seen + %[1]d}}]
`, i)
	}
	c := connect(b, map[string]string{
		rootFile: `uai: 1
include: [lib/*.yaml]
keys: {health: 100, ammo: 30, seen: 0}
variants:
  easy: {change: {keys/health.default: 200}}
  hard: {change: {ais/soldier/d0.weight: 2}}
  worse: {use: hard, add: {ais/soldier: [{name: rage}]}}
`,
		guardFile: text.String(),
	})
	c.open(guardFile)
	c.diagnostics(guardFile)
	c.must("textDocument/hover", at(c.find(guardFile, "ammo")), nil)
	return c
}

// BenchmarkLatency times from a key to its answer at the client. The targets are 50 ms for completion and
// 300 ms for diagnostics.
func BenchmarkLatency(b *testing.B) {
	for name, answer := range map[string]func(*client){
		"completion": func(c *client) {
			var offered completionList
			c.must("textDocument/completion", at(c.find(guardFile, "«» > 999")), &offered)
			if len(offered.Items) == 0 {
				c.Fatal("nothing is offered")
			}
		},
		"hover":       func(c *client) { c.must("textDocument/hover", at(c.find(guardFile, "ammo")), nil) },
		"diagnostics": func(c *client) { c.diagnostics(guardFile) },
	} {
		b.Run(name, func(b *testing.B) {
			c := thousandDecisions(b)
			old, typed := "ammo > 999", "seen > 999"
			for b.Loop() {
				c.replace(guardFile, old, typed)
				answer(c)
				old, typed = typed, old
			}
		})
	}
}
