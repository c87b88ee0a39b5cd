package tune_test

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// bench is a project on disk that is being tuned.
type bench struct {
	*testing.T
	path    string
	tuner   *tune.Tuner
	view    *tune.View
	loads   int
	offered []*compile.Program
}

func open(t *testing.T, name, text string) *bench {
	t.Helper()
	b := &bench{T: t, path: filepath.Join(t.TempDir(), name)}
	b.write(text)
	return b.start()
}

func (b *bench) start() *bench {
	b.Helper()
	b.tuner = tune.New(func(p *compile.Program) { b.offered = append(b.offered, p) })
	b.reload()
	return b
}

func (b *bench) reload() {
	b.Helper()
	game, err := sandbox.Load(b.path, sandbox.Options{})
	b.must(err)
	b.loads++
	b.view = b.tuner.Follow(game.Program, b.loads)
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) write(text string) { b.must(os.WriteFile(b.path, []byte(text), 0o644)) }

func (b *bench) read() string {
	data, err := os.ReadFile(b.path)
	b.must(err)
	return string(data)
}

// knob finds the first knob of a label in the group of a name, as in "eat slope".
func (b *bench) knob(groupAndLabel string) int {
	b.Helper()
	name, label, _ := strings.Cut(groupAndLabel, " ")
	at := slices.IndexFunc(b.view.Knobs, func(k tune.Knob) bool {
		return k.Label == label && slices.ContainsFunc(k.Users, func(user string) bool {
			return slices.Contains(strings.Fields(user), name)
		})
	})
	if at < 0 {
		b.Fatalf("there is no %s among %+v", groupAndLabel, b.view.Knobs)
	}
	return at
}

type changes = map[string]float64

func (b *bench) try(values changes) error {
	b.Helper()
	byIndex := map[int]float64{}
	for name, value := range values {
		byIndex[b.knob(name)] = value
	}
	view, err := b.tuner.Set(b.view.Base, byIndex)
	if err == nil {
		b.view = view
	}
	return err
}

func (b *bench) save() error {
	view, err := b.tuner.Save(b.view.Revision)
	if err == nil {
		b.view = view
	}
	return err
}

func refuses(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

// decisions is a project with these lines under its one AI's `decisions`.
func decisions(lines string) string {
	return "uai: 1\nkeys: {hunger: 0.5, most: 2}\nais:\n  cat:\n    decisions:\n" + lines
}

const eat = "    - name: eat\n      weight: 2 # greedy\n      considerations:\n" +
	"      - {input: hunger, range: [0, 10], curve: {type: logistic, slope: 1}}\n"

func TestCurvesAreSampledByTheirFormulas(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat))
	b.must(b.try(changes{"eat slope": 0.5, "eat exponent": 2, "eat y_shift": 0.25}))
	for i, got := range b.view.Shapes[0].Samples {
		if want := 0.5/(1+math.Exp(-20*(float64(i)/100-0.5))) + 0.25; math.Abs(got-want) > 0.00051 {
			t.Errorf("sample %d is %v, want %v", i, got, want)
		}
	}
	if saved := b.view.Shapes[0].Saved; len(saved) != 101 || saved[50] != 0.5 || saved[100] != 0.993 {
		t.Errorf("the saved curve is %v", saved)
	}
	if len(b.offered) != 1 || b.read() != decisions(eat) {
		t.Errorf("offered %d programs, and the file is:\n%s", len(b.offered), b.read())
	}
}

func TestSharedValuesNameTheirUsers(t *testing.T) {
	b := open(t, "ai.yaml", decisions(`
    - {name: eat, weight: &w 2, considerations: [{input: hunger, curve: steep}, peckish], actions: [{wait: *w}]}
    - {name: beg, weight: 3, considerations: [{input: most, curve: steep}, peckish]}
    - {name: nap, weight: steep(0.5)}
curves: {steep: {type: step, at: 0.4}}
considerations: {peckish: {input: hunger, curve: {slope: 2}}}
`))
	for knob, want := range map[string][]string{
		"eat at":     {"cat: eat (hunger)", "cat: beg (most)", "expressions that call steep()"},
		"eat slope":  {"cat: eat (peckish)", "cat: beg (peckish)"},
		"beg weight": {"cat: beg"},
	} {
		if k := b.view.Knobs[b.knob(knob)]; !slices.Equal(k.Users, want) || k.Uses != len(want) || k.Aliased {
			t.Errorf("%s: got %+v, want the users %q", knob, k, want)
		}
	}
	if !b.view.Knobs[b.knob("eat weight")].Aliased {
		t.Error("a weight that an alias repeats is not marked")
	}
}

func TestWhatCannotBeRewrittenIsReadOnly(t *testing.T) {
	b := open(t, "ai.yaml", decisions(`
    - {name: eat, weight: most * 2, considerations: [{input: hunger, range: [0, most], curve: {slope: 1/3}}]}
    - {name: beg, weight: "\x32"}
    - &plain {name: nap}
    - {<<: *plain, name: purr}
    - name: hunt
      considerations:
      - input: hunger +
          most
`))
	for _, knob := range []string{"eat weight", "eat range to", "eat slope", "beg weight", "nap weight"} {
		refuses(t, b.try(changes{knob: 0.75}), "read-only")
	}
	b.must(b.try(changes{"eat range from": 0.25, "purr weight": 4, "hunt slope": 2}))
}

func TestInvalidValuesChangeNothing(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat))
	refuses(t, b.try(changes{"eat range to": 0, "eat slope": 3}), "both ends of the range")
	refuses(t, b.try(changes{"eat weight": -1}), "-1")
	refuses(t, b.try(changes{"eat weight": 1e300}), "too large")
	for _, knob := range []int{-1, len(b.view.Knobs)} {
		_, err := b.tuner.Set(b.view.Base, map[int]float64{knob: 1})
		refuses(t, err, "no value")
	}
	b.must(b.save())
	if len(b.offered) > 0 || b.read() != decisions(eat) {
		t.Errorf("offered %d programs, and the file is:\n%s", len(b.offered), b.read())
	}
}

func TestKnobsGoByIndexOnlyInTheSameText(t *testing.T) {
	b := open(t, "ai.yaml", decisions(eat))
	first := b.view
	b.must(b.try(changes{"eat weight": 5}))
	b.reload()
	if b.view.Knobs[b.knob("eat weight")].Value != 5 || len(b.offered) != 2 || b.view.Base != first.Base ||
		b.offered[0].TunedFrom == b.offered[1].TunedFrom {
		t.Errorf("after a reload of the same text, the knobs are %+v", b.view.Knobs)
	}
	b.write(decisions(eat) + "# edited\n")
	b.reload()
	if _, err := b.tuner.Set(first.Base, map[int]float64{0: 1}); !errors.Is(err, tune.ErrStale) {
		t.Errorf("a change to the old definitions gave %v", err)
	}
	if late := b.tuner.Follow(b.offered[0].TunedFrom, 1); late != b.view {
		t.Error("late news of an old program replaced the view")
	}
}

func TestAProjectFromMemoryIsTunedButNotSaved(t *testing.T) {
	b := &bench{T: t}
	b.tuner = tune.New(func(p *compile.Program) { b.offered = append(b.offered, p) })
	// A file of the same name and text is still not the project's.
	t.Chdir(t.TempDir())
	b.path = "test.yaml"
	b.write(decisions(eat))
	b.view = b.tuner.Follow((*compile.Graph)(uaitest.Graph(t, decisions(eat), nil)).Program(), 1)
	b.must(b.try(changes{"eat weight": 5}))
	if got := b.offered[0].Default.Brain.Buckets[0].Decisions[0].Weight.Num(nil); got != 5 {
		t.Errorf("the weight is %v", got)
	}
	refuses(t, b.save(), "not loaded from files")
	if b.read() != decisions(eat) {
		t.Error("a file was written")
	}
}

func TestEveryValueOfTheExamplesCanBeTunedAndSaved(t *testing.T) {
	roots, _ := project.Roots("../../../defs")
	if len(roots) == 0 {
		t.Fatal("there are no examples")
	}
	for _, root := range roots {
		t.Run(filepath.Base(root), func(t *testing.T) {
			dir := t.TempDir()
			inside, _ := filepath.Rel("../../../defs", root)
			b := &bench{T: t, path: filepath.Join(dir, inside)}
			b.must(os.CopyFS(dir, os.DirFS("../../../defs")))
			want := map[int]float64{}
			for i, k := range b.start().view.Knobs {
				if k.ReadOnly == "" && strings.Contains(k.Address, " at ") {
					t.Errorf("%s has no address", k.Address)
				}
				if k.ReadOnly == "" {
					want[i] = float64(k.Value) + 0.001953125
				} else if k.Text == "" {
					t.Errorf("%s at line %d is read-only: %s", k.Label, k.Line, k.ReadOnly)
				}
			}
			var err error
			b.view, err = b.tuner.Set(b.view.Base, want)
			b.must(err)
			b.must(b.save())
			got := map[int]float64{}
			for i, k := range b.start().view.Knobs {
				if k.ReadOnly == "" {
					got[i] = float64(k.Saved)
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
