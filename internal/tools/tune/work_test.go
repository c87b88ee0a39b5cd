package tune_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/tools/tune"
)

func (b *bench) take(view *tune.View, err error) {
	b.Helper()
	b.must(err)
	b.view = view
}

func TestWorkIsDoneAgainOnTopOfASaveElsewhere(t *testing.T) {
	const nap = "    - {name: nap, weight: 3, actions: [{wait: 1s}, {log: z}]}\n"
	b := open(t, "ai.yaml", decisions(eat+nap+"    - {name: beg}\n"))
	b.must(b.try(changes{"eat weight": 5, "eat slope": 0.5, "beg weight": 7}))
	b.mustDo(`{'op':'set','address':'ais/cat/nap.actions[1].log','value':'zzz'}`,
		`{'op':'remove','address':'ais/cat/nap.actions[0]'}`,
		`{'op':'add','address':'ais/cat.decisions','value':{'name':'hunt'}}`)
	// An item comes before each that was edited by its index, and one of those is gone, as is a decision.
	elsewhere := "# mine\n" +
		decisions(strings.Replace(eat, "      - {input", "      - {input: most}\n      - {input", 1)+
			strings.Replace(nap, "{wait: 1s}", "running, success", 1))
	b.write(elsewhere)
	b.reload()
	var lost []string
	for _, m := range b.view.Misfits {
		lost = append(lost, m.Edit)
	}
	if diff := cmp.Diff([]string{"set ais/cat/beg.weight to 7", "remove ais/cat/nap.actions[0]"}, lost); diff != "" {
		t.Error(diff)
	}
	if played := b.offered[len(b.offered)-1].Default.Brain.Buckets[0].Decisions; len(played) != 3 ||
		played[0].Weight.Num(nil) != 5 {
		t.Errorf("the world was offered %d decisions", len(played))
	}
	b.saves(strings.NewReplacer("2 #", "5 #", "slope: 1", "slope: 0.5", "log: z", "log: zzz").Replace(elsewhere) +
		"    - name: hunt\n")
	b.reload()
	if patch := b.tuner.Patch(); !strings.Contains(patch, "# does not fit: set ais/cat/beg.weight to 7") {
		t.Errorf("the patch is %q", patch)
	}
	b.take(b.tuner.Dismiss(b.view.Misfits[0].ID))
	b.take(b.tuner.Dismiss(b.view.Misfits[0].ID))
	if b.tuner.Patch() != "" {
		t.Errorf("once all is dismissed, the patch is %q", b.tuner.Patch())
	}
}

func weighing(value float64, gesture string) tune.Turning {
	return tune.Turning{Addresses: map[string]float64{"ais/cat/eat.weight": value}, Gesture: gesture}
}

func TestAnHeirCanBeTunedAlone(t *testing.T) {
	b := open(t, "ai.yaml", archetypes)
	for _, value := range []float64{3, 7} {
		b.take(b.tuner.Turn(tune.Turning{
			Addresses: map[string]float64{"ais/sniper/eat.weight": value}, In: "ais/sniper",
		}))
	}
	b.saves(strings.Replace(archetypes, "cooldown: 1s\n", "cooldown: 1s\n      eat.weight: 7\n", 1))
}

func TestEverythingCanBeUndoneAndRedone(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat))
	text := func() string { return b.view.Program.Project.Files[0].Text }
	states := []string{text()}
	for _, act := range []func(){
		func() {
			for _, value := range []float64{3, 4, 5} {
				b.take(b.tuner.Turn(weighing(value, "drag")))
			}
		},
		func() { b.mustDo(`{'op':'duplicate','address':'ais/cat/eat'}`) },
		func() { b.take(b.tuner.Revert()) },
		func() {
			b.mustDo(`{'op':'set','address':'ais/cat/eat.cooldown','value':'1s'}`)
			b.must(b.save())
			b.reload()
		},
		func() { b.must(b.try(changes{"eat slope": 2})) },
	} {
		act()
		states = append(states, text())
	}
	b.take(b.tuner.Turn(weighing(9, "cancelled")))
	b.take(b.tuner.Undo("another"))
	b.take(b.tuner.Undo("cancelled"))
	for i, at := range []int{4, 3, 2, 1, 0, 0, 1, 2, 3, 4, 5, 5} {
		if i < 6 {
			b.take(b.tuner.Undo(""))
		} else {
			b.take(b.tuner.Redo())
		}
		if text() != states[at] || len(b.view.Misfits) > 0 {
			t.Fatalf("move %d gave %v and\n%s\nwant\n%s", i, b.view.Misfits, text(), states[at])
		}
	}
	for range 3 {
		b.take(b.tuner.Undo(""))
	}
	b.saves(states[2])
}

func TestTheWarningsThatWorkBringsAreListed(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat))
	b.mustDo(`{'op':'add','address':'ais/cat.decisions','value':{'name':'nap','weight':3}}`)
	if got := b.view.Warnings; len(got) != 1 || got[0].Code != "never-wins" {
		t.Errorf("got %v", got)
	}
	b.take(b.tuner.Undo(""))
	if got := b.view.Warnings; got != nil {
		t.Errorf("after undoing, got %v", got)
	}
}

func TestABrokenFileUnderAnIncludePatternStopsNothing(t *testing.T) {
	const root = "uai: 1\ninclude: [lib*.yaml]\nais: {cat: {decisions: [{name: eat, weight: 2}]}}\n"
	b := &bench{T: t, path: filepath.Join(t.TempDir(), "ai.yaml")}
	b.write(root)
	b.must(os.WriteFile(filepath.Join(filepath.Dir(b.path), "lib.yaml"), []byte("keys: {a: 1}\n"), 0o644))
	b.start()
	b.must(os.WriteFile(filepath.Join(filepath.Dir(b.path), "lib2.yaml"), []byte("keys: [\n"), 0o644))
	b.must(b.try(changes{"eat weight": 3}))
	b.take(b.tuner.Revert())
	b.must(b.try(changes{"eat weight": 4}))
	b.saves(strings.Replace(root, "2", "4", 1))
}

func TestThePreviewNamesAllElseThatChanges(t *testing.T) {
	b := open(t, "ai.yaml", `uai: 1
trees: {rest: {wait: 1s}}
decisions: {flee: {weight: 2}}
ais:
  sniper:
    decisions:
      - {name: shoot, considerations: [{name: far, input: time, range: [0, &reach 10]}]}
  veteran: {use: sniper}
  wolf:
    decisions:
      - {name: hunt, targets: {tagged: prey, within: *reach}}
      - {name: idle, actions: [{tree: rest}]}
      - flee
      - {name: howl}
variants: {hard: {change: {ais/wolf/howl.weight: *reach}}}
`)
	b.must(b.try(changes{"shoot range to": 12}))
	b.mustDo(`{'op':'set','address':'trees/rest.wait','value':'2s'}`,
		`{'op':'set','address':'decisions/flee.weight','value':3}`,
		`{'op':'add','address':'ais/sniper.decisions','value':{'name':'hide'}}`)
	preview, got := b.alsoChanges()
	if diff := cmp.Diff(map[string]string{
		"ais/veteran/hide": "is added", "ais/veteran/shoot/far": "range[1]: 10 → 12",
		"ais/wolf/hunt": "targets.within: 10 → 12", "ais/wolf/idle": "uses trees/rest",
		"ais/wolf/flee": "weight: 2 → 3",
		"variants/hard": `"ais/wolf/howl.weight": 10 → 12`,
	}, got); diff != "" {
		t.Error(diff)
	}
	if !strings.Contains(preview.Patch, "\n-trees: {rest: {wait: 1s}}\n") || preview.Patch != b.tuner.Patch() {
		t.Errorf("the patch is\n%s", preview.Patch)
	}
}

func TestUndoingPastASaveNamesOnlyWhatWasNotEdited(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat)+"  lion: {use: cat}\n")
	b.take(b.tuner.Turn(weighing(5, "")))
	b.mustDo(`{'op':'add','address':'ais/cat.decisions','value':{'name':'hunt'}}`)
	b.must(b.save())
	b.mustDo(`{'op':'set','address':'ais/cat/eat.cooldown','value':'1s'}`)
	b.must(b.save())
	type words = map[string]string
	undo := func() (*tune.View, error) { return b.tuner.Undo("") }
	moves := func(move func() (*tune.View, error), want words) {
		t.Helper()
		b.take(move())
		if _, got := b.alsoChanges(); !cmp.Equal(want, got) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	moves(undo, words{"ais/lion/eat": "cooldown is left out"})
	moves(undo, words{"ais/lion/eat": "cooldown is left out", "ais/lion/hunt": "is gone"})
	moves(undo, words{"ais/lion/eat": "cooldown is left out; weight: 5 → 2", "ais/lion/hunt": "is gone"})
	b.must(b.save())
	moves(b.tuner.Redo, words{"ais/lion/eat": "weight: 2 → 5"})
}

func (b *bench) alsoChanges() (tune.Preview, map[string]string) {
	preview, err := b.tuner.Preview()
	b.must(err)
	words := map[string]string{}
	for _, effect := range preview.Also {
		words[effect.Address] = strings.Join(effect.Changes, "; ")
	}
	return preview, words
}

func TestAnEditOfOneThingHidesNoOtherChangeToIt(t *testing.T) {
	const text = `uai: 1
trees:
  rest: {sequence: [{name: sit, wait: 1s}, {name: lie, wait: 2s}]}
  idle: {tree: rest}
ais:
  grunt:
    buckets:
      - name: fight
        scorer: product
        decisions: [{name: shoot, considerations: [{input: time}, {input: tick}]}, {name: duck}]
  sniper: {use: grunt}
  wolf:
    decisions:
      - {name: laze, actions: [{tree: idle}]}
      - {name: hunt, targets: {tagged: prey, within: &reach 10}}
      - {name: stalk, targets: {tagged: prey, within: *reach}, considerations: [{input: time}, {input: tick}]}
`
	const (
		ownWeight = `{'op':'set','address':'ais/sniper/fight.weight','value':2,'in':'ais/sniper'}`
		ownItem   = `{'op':'add','address':'ais/sniper/fight.decisions','value':{'name':'aim'},'in':'ais/sniper'}`
	)
	type words = map[string]string
	for _, c := range []struct {
		edits []string
		want  words
	}{
		{[]string{ownWeight, ownItem, `{'op':'rename','address':'ais/grunt/fight/shoot','name':'fire'}`},
			words{"ais/sniper/fight/shoot": "is gone", "ais/sniper/fight/fire": "is added"}},
		{[]string{ownWeight, `{'op':'set','address':'ais/grunt/fight.scorer','value':'min'}`},
			words{"ais/sniper/fight": "scorer.type: product → min"}},
		{[]string{`{'op':'set','address':'ais/wolf/stalk.targets.tagged','value':'deer'}`,
			`{'op':'set','address':'ais/wolf/hunt.targets.within','value':12}`},
			words{"ais/wolf/stalk": "targets.within: 10 → 12"}},
		{[]string{`{'op':'move','address':'ais/grunt/fight/shoot','to':'ais/grunt/fight.decisions'}`},
			words{"ais/sniper/fight": "has its parts in another order"}},
		{[]string{`{'op':'set','address':'ais/wolf/laze.weight','value':2}`,
			`{'op':'move','address':'trees/rest/sit','to':'trees/rest.sequence'}`},
			words{"trees/idle": "uses trees/rest", "ais/wolf/laze": "uses trees/idle"}},
		{[]string{`{'op':'duplicate','address':'ais/wolf.decisions[0]'}`, `{'op':'duplicate','address':'trees/rest'}`,
			`{'op':'remove','address':'ais/wolf/stalk.considerations[0]'}`,
			`{'op':'set','address':'ais/wolf/stalk.considerations[0].curve.slope','value':2}`,
			`{'op':'set','address':'ais/wolf/stalk.considerations[0].name','value':'late'}`,
			`{'op':'add','address':'tests','value':{'name':'t','steps':[{'run':1,'expect':{'decision':'laze'}}]}}`},
			words{}},
	} {
		b := open(t, "ai.yaml", text)
		b.mustDo(c.edits...)
		if len(c.want) == 0 {
			b.must(b.try(changes{"stalk range to": 4}))
		}
		if _, got := b.alsoChanges(); !cmp.Equal(c.want, got) {
			t.Errorf("after %s got %q, want %q", c.edits, got, c.want)
		}
	}
}
