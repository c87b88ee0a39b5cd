package inspector

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

func TestADecisionIsTracedThroughAChainOfArchetypes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ai.yaml")
	const text = `uai: 1
ais:
  grunt:
    default: true
    buckets:
      - name: fight
        decisions: [{name: shoot, considerations: [{name: near, input: 0.5}]}, {name: duck, weight: 0.2}]
  sniper: {use: grunt, add: {fight: [{name: aim}]}, change: {fight/shoot/near: {input: 0.9}}}
  elite: {use: sniper, change: {fight/shoot: {weight: 2}}}
variants:
  mod: {always: true, change: {ais/grunt/fight/duck: {weight: 0.3}}}
  hard: {change: {ais/grunt/fight/duck: {weight: 0.4}}}
`
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	play := startFile(t, path, sandbox.Options{})
	facts := factsOf(play.Core.Program)
	want := archetype{"elite", []string{"sniper", "grunt"}, []origin{
		{"fight/aim", "sniper", nil}, {"fight/duck", "grunt", nil},
		{"fight/shoot", "grunt", []string{"sniper", "elite"}},
	}}
	if diff := cmp.Diff(want, facts.Archetypes[0]) + cmp.Diff([]string{"mod"}, facts.Variants); diff != "" {
		t.Error(diff)
	}
}
