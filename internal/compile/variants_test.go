package compile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

func TestNamesInEditsAndUnchosenVariantsAreRecorded(t *testing.T) {
	checkMarks(t, `uai: 1
keys: {«+1»health: 100, «+2»range: 5}
decisions:
  «+3»attack: {weight: «2»range, considerations: [{name: «+4»near, input: «1»health}]}
  «+5»snipe: {}
ais:
  «+6»grunt:
    data: {«2»range: 6}
    buckets: [{name: «+7»fight, decisions: [«3»attack]}]
  «+8»sniper:
    use: «6»grunt
    change: {«7»fight/«3»attack/«4»near: {input: «2»range}, ".data.«2»range": 7}
variants:
  mod: {always: true, change: {decisions/«3»attack.weight: «1»health}}
  «+9»hard:
    add: {ais/«6»grunt/«7»fight: [«5»snipe, {name: «+10»lob, weight: «1»health}]}
    change: {ais/«8»sniper: {data.«1»health: 1}, keys/«2»range: 9}
  worse: {use: «9»hard, change: {'ais/"«8»sniper"/«7»fight/«10»lob.weight': «2»range}}
tests:
  - {name: t, variant: «9»hard, steps: [{expect: {decision: «7»fight/«10»lob, that: «1»health > 0}}]}
`, true)
}

func TestAMistakeSaysHowItWasReached(t *testing.T) {
	const base = `uai: 1
keys: {health: 100}
decisions:
  attack: {targets: hostile, weight: target.health}
ais:
  grunt: {decisions: [attack]}
`
	for more, want := range map[string]string{
		"  sniper: {use: grunt, change: {attack.targets: {key: " +
			"position}}}": `4 the AI "sniper", which uses "grunt")`,
		"  other: {decisions: [{use: attack, change: {.targets: {key: " +
			"position}}}]}": `4 a use of the decision "attack")`,
		"variants: {m: {always: true, change: {decisions/attack.targets: {key: position}}}}": `4 the variant "m")`,
		"variants: {a: {use: b}, b: {change: {decisions/attack.weight: helth}}}":             `7 the variant "b")`,
		"  sniper: {use: grunt, change: {attack.cooldown: 1s}}\n" +
			"variants: {v: {change: {ais/grunt/attack: null}}}": `7 ` +
			`the AI "sniper", which uses "grunt", and the variant "v")`,
		"  zed: {use: grunt, data: {helth: 1}}\n  abe: {use: zed}": `7 the AI "zed", which uses "grunt")`,

		"  broken: {data: {helth: 1}}\n  a: {use: broken}\nvariants: {m: {always: true}, v: {}}": "7 ",
	} {
		project, err := uaitest.Load(base + more + "\n")
		found, _ := sandbox.Diagnose(project, err, sandbox.Options{})
		var got []string
		for _, d := range found {
			_, note, _ := strings.Cut(d.Message, "(reached through ")
			if d.Severity == "error" {
				got = append(got, fmt.Sprint(d.Line, " ", note))
			}
		}
		if len(got) != 1 || got[0] != want {
			t.Errorf("%s\ngives %v, want %s", more, found, want)
		}
	}
}

func TestABasesMistakesAreNotBlamedOnItsManyArchetypes(t *testing.T) {
	var text strings.Builder
	text.WriteString("uai: 1\nais:\n")
	text.WriteString("  base: {decisions: [{name: a, weight: x, cooldown: y, retry_after: z}, nothing]}\n")
	for i := range 300 {
		fmt.Fprintf(&text, "  a%d: {use: base}\n", i)
	}
	project, err := uaitest.Load(text.String())
	found, _ := sandbox.Diagnose(project, err, sandbox.Options{})
	if len(found) != 4 || strings.Contains(found.Error(), "reached through") {
		t.Errorf("got %v", found)
	}
}

// BenchmarkValidateArchetypes checks 200 archetypes of a base of 20 decisions, under 5 variants.
func BenchmarkValidateArchetypes(b *testing.B) {
	var text strings.Builder
	text.WriteString("uai: 1\nkeys: {health: 100, range: 10}\nais:\n  base:\n    decisions:\n")
	for i := range 20 {
		fmt.Fprintf(&text, `      - name: d%d
        targets: {relation: hostile, within: range}
        considerations:
          - when: health > %[1]d
          - {name: near, input: "distance(self, target)", range: [10, 0], curve: logistic}
          - {input: target.health, range: [100, 0]}
        actions: [{sequence: [{wait: 1s}, {set: {health: health - 1}}]}]
`, i)
	}
	for i := range 200 {
		fmt.Fprintf(&text, "  a%d: {use: base, data: {range: %[1]d}, add: {.: [{name: own, weight: 0.1}]},\n"+
			"    change: {d%d: {weight: 1.1}, d%[2]d/near: {curve.slope: 0.5}}}\n", i, i%20)
	}
	text.WriteString("variants:\n")
	for i := range 5 {
		fmt.Fprintf(&text, "  v%d: {change: {ais/base/d%[1]d.cooldown: 1s, keys/health: 20%[1]d}}\n", i)
	}
	for b.Loop() {
		project, err := uaitest.Load(text.String())
		if found, err := sandbox.Diagnose(project, err, sandbox.Options{}); err != nil || found.HasErrors() {
			b.Fatal(found, err)
		}
	}
}
