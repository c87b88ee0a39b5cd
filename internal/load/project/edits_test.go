package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

const squad = `uai: 1
keys: {health: 100, range: 10, speed: {type: int, default: 2}}
curves: {rifle: {type: logistic, slope: 3}}
decisions:
  attack:
    weight: 1.5
    claim: {name: token, max: 2}
    considerations:
      - {name: near, input: range, range: [10, 0], curve: logistic}
      - {input: health, curve: rifle}
    actions: [{sequence: [{name: aim, wait: 1s}, {name: aim, log: bang}]}]
  snipe: {weight: 3}
ais:
  grunt:
    default: true
    data: {range: 12, health: 50}
    buckets:
      - {name: fight, decisions: [attack, {name: advance}]}
`

func sourceOf(t *testing.T, text string) *Source {
	t.Helper()
	source, _, err := Open("main.yaml", Options{FS: texts{"main.yaml": text}.fs()})
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func built(t *testing.T, text string, choice edits.Choice) *model.Project {
	t.Helper()
	p, err := sourceOf(t, text).Build(choice)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func chosen(variants ...string) edits.Choice { return edits.Choice{Variants: variants} }

// plainAI gives an AI with no trace of what was copied.
func plainAI(p *model.Project, name string) model.AI {
	ai := p.AIs[slices.IndexFunc(p.AIs, func(ai model.AI) bool { return ai.Name.Text == name })]
	ai.Use = model.Name{}
	walk.All(&ai, func(part walk.Part) bool {
		switch def := part.(type) {
		case *model.Decision:
			def.Uses = nil
		case *model.Bucket:
			def.Uses = nil
		}
		return true
	})
	return ai
}

func TestAnArchetypeIsWhatCopyingByHandGives(t *testing.T) {
	edited := load(t, squad+`
  sniper:
    use: grunt
    data: {range: 25}
    change:
      fight/attack: {weight: 2, claim: null}
      fight/attack/near: {range: [25, 10], curve.slope: 0.5}
      fight/attack.considerations[1]: {curve.x_shift: 0.1}
      fight/attack/aim[1].log: pew
      fight/advance: {enabled: false}
      fight/snipe.weight: 4
    add:
      fight: [snipe]
      .services: [{do: {log: hm}}]
  ghost:
    use: sniper
    add: {fight/attack.on_start: [{log: boo}], "fight/attack.actions[0]": [success]}
    change: {fight/attack/near: {"range[1]": 5}, .: {data.health: null}, fight/advance: null}
`)
	byHand := load(t, `uai: 1
ais:
  ghost:
    data: {range: 25}
    services: [{do: {log: hm}}]
    buckets:
      - name: fight
        decisions:
          - name: attack
            weight: 2
            considerations:
              - {name: near, input: range, range: [25, 5], curve: {type: logistic, slope: 0.5}}
              - {input: health, curve: {type: logistic, slope: 3, x_shift: 0.1}}
            actions: [{sequence: [{name: aim, wait: 1s}, {name: aim, log: pew}, success]}]
            on_start: [{log: boo}]
          - {name: snipe, weight: 4}
`)
	checkMeaning(t, plainAI(byHand, "ghost"), plainAI(edited, "ghost"))
	checkMeaning(t, plainAI(load(t, squad), "grunt"), plainAI(edited, "grunt"))
}

func TestABodyBesideUseReplacesAnyOther(t *testing.T) {
	turret := plainAI(load(t, squad+"  turret: {use: grunt, tree: running}\n"), "turret")
	if turret.Tree == nil || turret.Buckets != nil || turret.Default || len(turret.Data) != 2 {
		t.Errorf("got %+v", turret)
	}
}

func TestEditsBesideABucketsOrADecisionsUseKeepItsParameters(t *testing.T) {
	p := load(t, `uai: 1
decisions:
  eat: {params: {level: 1}, cooldown: 1s, considerations: [{name: low, input: level}]}
  feast: {use: eat, with: {level: 2}, change: {low: {invert: true}, .cooldown: null}, add: {.: [{when: "true"}]}}
buckets: {needs: {decisions: [feast]}}
ais: {a: {buckets: [{use: needs, add: {.: [{use: eat, change: {low.below: 3}}]}, change: {eat/low.above: 1}}]}}
`)
	feast, eat := p.AIs[0].Buckets[0].Decisions[0], p.AIs[0].Buckets[0].Decisions[1]
	if len(feast.Uses) != 2 || len(feast.Uses[1].Params) != 1 || feast.Cooldown.Given() ||
		len(feast.Considerations) != 2 || !feast.Considerations[0].Invert {
		t.Errorf("feast is %+v", feast)
	}
	if low := eat.Considerations[0]; low.Invert || low.Below.Value != 3 || low.Above.Value != 1 ||
		!eat.Cooldown.Given() {
		t.Errorf("eat is %+v", eat)
	}
}

const varied = squad + `  sniper: {use: grunt, change: {fight/attack/near: {invert: true}}}
  heavy: {use: grunt, change: {fight/attack.weight: 9}}
variants:
  hard:
    description: More shots.
    add: {ais/grunt/fight: [snipe]}
    change: {ais/grunt/fight/attack: {claim.max: 3}, ais/grunt/fight/attack/near.below: 1}
  nightmare: {use: hard, change: {keys/health: {default: 200}, decisions/attack: {claim.max: 7, weight: 6}}}
  late: {change: {decisions/attack/near.above: 4, keys/health: 7}}
  b_mod: {always: true, change: {decisions/snipe.weight: 20}}
  a_mod: {always: true, change: {decisions/snipe.weight: 10, keys/health.default: 1}}
tests: [{name: t, variant: hard, steps: [{expect: {decision: snipe}}]}]
`

func TestVariantsApplyInOrderAsIfTheFilesSaidSo(t *testing.T) {
	for _, c := range []struct {
		choice edits.Choice
		want   map[string]string
	}{
		{chosen(), map[string]string{"decisions/snipe.weight": "20", "keys/health.default": "1"}},
		{chosen("hard"), map[string]string{
			"ais/sniper/fight/attack.claim.max": "3", "ais/sniper/fight/snipe.weight": "20",
			"decisions/attack.claim.max": "2",
		}},
		{chosen("nightmare", "hard"), map[string]string{
			"keys/health.default": "200", "ais/grunt/fight/attack.claim.max": "3",
			"ais/sniper/fight/attack.weight": "6",
			"ais/heavy/fight/attack.weight":  "9", "ais/grunt/fight/snipe.weight": "20",
		}},
		{chosen("nightmare", "late"), map[string]string{
			"keys/health.default": "7", "ais/sniper/fight/attack/near.above": "4",
			"ais/sniper/fight/attack/near.below": "1", "ais/sniper/fight/attack/near.invert": "true",
		}},
		{
			edits.Choice{Variants: []string{"late"}, Changes: []string{
				"keys/health=8", "ais/sniper.use=heavy", "ais/grunt/fight/attack/near.range=[3, 4]",
				"curves/rifle={slope: 5}", "ais/grunt/fight/advance.weight=max(1, 2)",
			}},
			map[string]string{
				"keys/health.default": "8", "ais/sniper/fight/attack.weight": "9",
				"ais/heavy/fight/attack/near.range[1]":           "4",
				"decisions/attack.considerations[1].curve.slope": "5", "ais/heavy/fight/advance.weight": "max(1, 2)",
			},
		},
	} {
		built(t, varied, c.choice)
		editor, _ := sourceOf(t, varied).Addresses(c.choice)
		for text, want := range c.want {
			a, _ := address.Parse(model.Name{Text: text})
			if p, err := editor.Find(a); err != nil || p.Value.Name().Text != want {
				t.Errorf("with %v, %s is %+v, %v; want %s", c.choice, text, p, err, want)
			}
		}
	}
}

func TestValuesAreWhereTheyAreWritten(t *testing.T) {
	lineOf := func(text string) int { return 1 + strings.Count(varied[:strings.Index(varied, text)], "\n") }
	attack := plainAI(built(t, varied, chosen("hard")), "heavy").Buckets[0].Decisions[0]
	got := []int{attack.Weight.Pos.Line, attack.Claim.Max.Pos.Line, attack.Claim.Name.Pos.Line,
		attack.Considerations[0].Pos.Line, attack.Considerations[1].Pos.Line}
	want := []int{lineOf("weight: 9"), lineOf("max: 3"), lineOf("token"), lineOf("below"), lineOf("curve: rifle")}
	if !slices.Equal(got, want) {
		t.Errorf("got lines %v, want %v", got, want)
	}
}

func TestRebuildingReadsNoFileAndLeavesTheProjectAlone(t *testing.T) {
	texts{"main.yaml": "uai: 1\ninclude: [lib/*.yaml]\n", "lib/keys.yaml": "keys: {health: 1}"}.write(t)
	p, _, _ := Load("main.yaml", Options{})
	writeFile(t, "lib/keys.yaml", "[")
	writeFile(t, "lib/more.yaml", "keys: {other: 1}")
	changed, err := Rebuild(p, edits.Choice{Changes: []string{"keys/health=2"}})
	if err != nil || len(changed.Keys) != 1 || changed.Keys[0].Default.Text != "2" || p.Keys[0].Default.Text != "1" {
		t.Errorf("got %+v, %v", changed, err)
	}
}

func TestPatternsAndCompletion(t *testing.T) {
	editor, _ := sourceOf(t, squad).Addresses(edits.Choice{})
	for pattern, want := range map[string]string{
		"ais/**.weight": "ais/grunt/fight.weight ais/grunt/fight/attack.weight " +
			"ais/grunt/fight/advance.weight",
		"keys/*.default":             "keys/health.default keys/range.default keys/speed.default",
		"decisions/**/near.range[*]": "decisions/attack/near.range[0] decisions/attack/near.range[1]",
		"decisions/attack/a*":        "decisions/attack/aim[0] decisions/attack/aim[1]",
		"**/rif*.slope":              "curves/rifle.slope",
	} {
		var got []string
		fits := address.Pattern(pattern)
		for a := range editor.Under(address.Address{}) {
			if fits.MatchString(a.String()) {
				got = append(got, a.String())
			}
		}
		if diff := cmp.Diff(strings.Fields(want), got); diff != "" {
			t.Errorf("%s: %s", pattern, diff)
		}
	}
	fight, _ := address.Parse(model.Name{Text: "ais/grunt/fight"})
	next, err := editor.Next(fight)
	if all := fmt.Sprint(next); err != nil ||
		!strings.HasPrefix(all, "[ais/grunt/fight/attack ais/grunt/fight/advance ") ||
		!strings.Contains(all, "fight.weight") {
		t.Error(all, err)
	}
}

// This holds addresses to every section and node that the format has.
func TestEveryValueHasAnAddressThatFindsAndChangesIt(t *testing.T) {
	source := sourceOf(t, everything(t))
	editor, _ := source.Addresses(edits.Choice{})
	reached := map[model.Pos]bool{}
	count := 0
	for a, listed := range editor.Under(address.Address{}) {
		if !listed.Value.Is(decode.Scalar) {
			continue
		}
		reached[listed.Value.Pos] = true
		parsed, _ := address.Parse(model.Name{Text: a.String()})
		if found, err := editor.Find(parsed); err != nil || found.Value.Pos != listed.Value.Pos {
			t.Fatalf("%s finds %+v, %v", a, found, err)
		}
		// No edit may crash the loader, whatever else it does.
		count++
		if count%3 == 0 && len(a.Fields) > 0 {
			_, _ = source.Build(edits.Choice{Changes: []string{a.String() + "=null"}})
			same := fmt.Sprintf("%s=%q", a, listed.Value.Text)
			if _, err := source.Build(edits.Choice{Changes: []string{same}}); err != nil {
				t.Errorf("%s: %v", same, err)
			}
		}
	}
	walk.All(load(t, everything(t)), func(part walk.Part) bool {
		if v, ok := part.(*model.Value); ok && v.Kind == model.Scalar && !reached[v.Pos] {
			t.Errorf("no address reaches %q at %v", v.Text, v.Pos)
		}
		return true
	})
}

func TestBlowUpsAreRefused(t *testing.T) {
	var copies, chain, edited strings.Builder
	many := strings.Repeat("success, ", 20_000)
	for i := range 1000 {
		fmt.Fprintf(&copies, "  c%d: {use: a}\n", i)
		fmt.Fprintf(&chain, "  c%04d: {use: c%04d}\n", i, i+1)
		fmt.Fprintf(&edited, "      x.set.k%d: 1\n", i)
	}
	for i, ais := range []string{
		"  a: {tree: {sequence: [" + many + "]}}\n" + copies.String(),
		chain.String() + "  c1000: {tree: success}\n",
		"  a: {tree: {sequence: [{name: x, set: {}}, " + many + "]}}\n  b:\n    use: a\n    change:\n" +
			edited.String(),
	} {
		if testing.Short() && i == 2 {
			continue
		}
		_, _, err := Load("main.yaml", Options{FS: texts{"main.yaml": "uai: 1\nais:\n" + ais}.fs()})
		var found model.Diagnostics
		if !errors.As(err, &found) || !slices.ContainsFunc(found, func(d model.Diagnostic) bool {
			return d.Code == "limit"
		}) {
			t.Errorf("got %.300v", err)
		}
	}
}

func TestALongChainOfVariantsIsRefused(t *testing.T) {
	text := squad + "variants:\n  v0: {}\n"
	for i := range decode.MaxNesting {
		text += fmt.Sprintf("  v%d: {use: v%d}\n", i+1, i)
	}
	if _, err := sourceOf(t, text).Build(edits.Choice{}); err == nil || !strings.Contains(err.Error(), "limit of 200") {
		t.Errorf("got %v", err)
	}
}
