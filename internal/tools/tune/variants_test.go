package tune_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

const archetypes = `uai: 1
keys: {health: 50}
ais:
  grunt:
    decisions:
      - {name: eat, weight: 2, considerations: [{name: low, input: health, range: [100, 0], curve: logistic}]}
      - {name: rest}
  sniper:
    use: grunt
    change:
      eat/low: {range: [80, 0], curve.slope: 3}
      rest.cooldown: 1s
variants:
  hard: {change: {ais/grunt/eat.weight: 4}}
`

func (b *bench) choose(choice edits.Choice) {
	b.Helper()
	game, err := sandbox.Load(b.path, sandbox.Options{Choice: choice})
	b.must(err)
	b.loads++
	b.view = b.tuner.Follow(game.Program, b.loads)
}

func TestEachValueIsSavedWhereTheOneInForceIsWritten(t *testing.T) {
	b := open(t, "ai.yaml", archetypes)
	b.choose(edits.Choice{Variants: []string{"hard"}})
	b.must(b.try(changes{"eat weight": 5, "sniper: range from": 70, "sniper: slope": 6, "rest weight": 0.5}))
	b.must(b.save())
	want := strings.NewReplacer("weight: 4", "weight: 5", "[80,", "[70,", "slope: 3", "slope: 6",
		"{name: rest}", "{name: rest, weight: 0.5}").Replace(archetypes)
	if got := b.read(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTuningThatAChangeHidesIsListedAndAChangeIsReadOnly(t *testing.T) {
	b := open(t, "ai.yaml", archetypes)
	b.must(b.try(changes{"eat weight": 5}))
	b.choose(edits.Choice{Changes: []string{"ais/grunt/eat.weight=7"}})
	if !slices.ContainsFunc(b.view.Dropped, func(k tune.Knob) bool { return k.Value == 5 }) {
		t.Errorf("dropped %+v", b.view.Dropped)
	}
	refuses(t, b.try(changes{"eat weight": 8}), "command line")
	b.must(b.try(changes{"rest weight": 3}))
	if got := b.view.Knobs[b.knob("eat weight")].Value; got != 7 {
		t.Errorf("tuning lost the change: the weight is %v", got)
	}
}
