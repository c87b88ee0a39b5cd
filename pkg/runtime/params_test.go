package runtime_test

import (
	"errors"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

type route struct{ steps int }

type pace struct {
	Speed float32 `default:"1.5" description:"In \"tiles\" a second."`
}

type everyParam struct {
	pace
	Quiet   bool             `default:"true"`
	MaxHP   int8             `default:"3"`
	Say     string           `default:"no"`
	Code    string           `default:"040"`
	Stance  string           `default:"crouch" enum:"stand, crouch, lie down"`
	Delay   time.Duration    `default:"250ms" uai:"after"`
	Tint    color.NRGBA      `default:"#ff000080"`
	AimAt   runtime.Vector   `default:"[1, 2]"`
	Door    runtime.Entity   `default:"nil" tagged:"door"`
	Stops   []runtime.Vector `default:"nil"`
	Counts  []int            `default:"[1, 2]"`
	Route   *route           `default:"nil"`
	Skipped int              `uai:"-"`
	private int
}

func TestParametersOfEveryType(t *testing.T) {
	reg := runtime.NewRegistry()
	got := []everyParam{}
	runtime.AddAction(reg, "act",
		runtime.Action[everyParam, none]{Start: func(_ *runtime.Context, p everyParam, _ *none) runtime.Status {
			p.Stops, p.Counts = append([]runtime.Vector(nil), p.Stops...), slices.Clone(p.Counts)
			got = append(got, p)
			return runtime.Success
		}})
	planned := &route{4}
	runtime.AddFunction(reg, "plan",
		runtime.Function[none, *route]{Call: func(runtime.View, none) *route { return planned }})
	world := runtime.NewWorld(uaitest.Graph(t, `
ais:
  a:
    decisions:
      - name: d
        targets: {tagged: door}
        actions:
          - act:
              {speed: 2 * tick, quiet: tick > 1, max_hp: 999, say: "I am {name}", code: x, stance: stand, after: 1.5, tint: "#000001",
               aim_at: target, door: target, stops: [[1, 1], [2, 2]], counts: [7], route: plan()}
          - act
`, reg))
	door := world.Add(runtime.Tagged("door"), runtime.At(runtime.Vector{Y: 9}))
	spawnNamed(t, world, "ann")
	world.Tick(uaitest.Step)
	want := []everyParam{
		{pace{2}, false, 127, "I am ann", "x", "stand", 1500 * time.Millisecond, color.NRGBA{B: 1, A: 255},
			runtime.Vector{Y: 9}, door,
			[]runtime.Vector{{X: 1, Y: 1}, {X: 2, Y: 2}}, []int{7}, planned, 0, 0},
		{pace{1.5}, true, 3, "no", "040", "crouch", 250 * time.Millisecond, color.NRGBA{R: 255, A: 128},
			runtime.Vector{X: 1, Y: 2}, runtime.Entity{},
			nil, []int{1, 2}, nil, 0, 0},
	}
	if !reflect.DeepEqual(got, want) || got[0].private != 0 {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
	expectMistake(t, oneDecision("actions: [{act: {stance: fly}}]"), reg, `"fly"`)
	expectMistake(t, oneDecision("actions: [{act: {skipped: 1}}]"), reg, `no parameter "skipped"`)
}

func TestSetupSeesEachUseOnceAndMayRefuseIt(t *testing.T) {
	type params struct{ Clip, Take string }
	reg := runtime.NewRegistry()
	uses := []string{}
	runtime.AddAction(reg, "play", runtime.Action[params, none]{Setup: func(u runtime.Use[params]) error {
		uses = append(uses, fmt.Sprint(u.Params, u.IsConstant("clip"), u.IsConstant("take")))
		switch u.Params.Clip {
		case "missing":
			return errors.New("there is no such clip")
		case "cursed":
			panic("boom")
		}
		return nil
	}})
	// A setter makes the compiler go over the project twice.
	uaitest.Graph(t,
		"keys: {s: 0}\n"+
			oneDecision(
				`considerations: [{set: {s: 1}}], actions: [{play: {clip: wave, take: "{s}"}}, {play: {clip: bow, `+
					`take: b}}]`), reg)
	if want := []string{"{wave } true false", "{bow b} true true"}; !slices.Equal(uses, want) {
		t.Errorf("the uses are %q, want %q", uses, want)
	}
	expectMistake(t, oneDecision("actions: [\n  {play: {clip: missing, take: a}}]"), reg,
		"test.yaml:2:4: error: the game refuses this play: there is no such clip")
	expectMistake(t, oneDecision("actions: [{play: {clip: cursed, take: a}}]"), reg, "it panicked: boom")
}

func TestTheGamesScoringCodeGetsItsParametersAndTheCandidate(t *testing.T) {
	type by struct{ By float64 }
	reg := runtime.NewRegistry()
	seen := []string{}
	runtime.AddFunction(reg, "look", runtime.Function[none, float64]{Call: func(v runtime.View, _ none) float64 {
		scored, _ := v.Scoring()
		seen = append(seen, fmt.Sprint(scored.Bucket, "|", scored.Decision, "|", v.Name(scored.Target.Entity)))
		return 1
	}})
	runtime.AddCurve(reg, "divide", runtime.Curve[by]{Make: func(p by) (func(float64) float64, error) {
		if p.By == 0 {
			return nil, errors.New("by must not be 0")
		}
		return func(x float64) float64 { return x / p.By }, nil
	}})
	runtime.AddScorer(reg, "lead",
		runtime.Scorer[by]{Combine: func(_ runtime.View, p by, scores []float64) float64 { return scores[0] * p.By }})
	runtime.AddSelector(reg, "nth",
		runtime.Selector[struct{ N int }]{Pick: func(_ runtime.View, p struct{ N int }, r runtime.PickRequest) int {
			seen = append(seen, fmt.Sprint(r.Options))
			return p.N
		}})
	world := runtime.NewWorld(uaitest.Graph(t, `
ais:
  a:
    scorer: {type: lead, by: 8}
    decision_selector: {type: nth, n: 1}
    buckets:
      - name: b
        considerations: [{when: look() > 0}]
        decisions:
          - {name: plain}
          - {name: d, targets: neutral, considerations: [{input: look(), curve: {type: divide, by: 4}}, {input: 0.75}]}
          - {name: vetoed, considerations: [{input: 1}, {input: tick - 1}]}
`, reg))
	e := uaitest.Spawn(t, world, "")
	world.Add(runtime.Named("x"))
	world.Tick(uaitest.Step)
	choice, _ := world.Choice(e)
	if want := []string{"b||", "b|b/d|x", "[{b/d 2 false} {b/plain 1 false}]"}; !slices.Equal(seen, want) ||
		choice.Bucket != "b" || choice.Decision != "b/plain" {
		t.Errorf("it saw %q and chose %+v; want %q and b/plain", seen, choice, want)
	}
	expectMistake(t, oneDecision("considerations: [{input: 1, curve: {type: divide, by: 0}}]"), reg, "by must not be 0")
	expectMistake(t, oneDecision("scorer: {type: lead, by: tick}"), reg, "[not-constant]")
}

func TestAScorerAboveOneIsNeverPruned(t *testing.T) {
	reg := runtime.NewRegistry()
	runtime.AddScorer(reg, "ten",
		runtime.Scorer[none]{Combine: func(runtime.View, none, []float64) float64 { return 10 }})
	world := runtime.NewWorld(uaitest.Graph(t,
		"ais: {a: {decisions: [{name: d, weight: 5}, {name: e, scorer: ten, considerations: [{input: 1}]}]}}", reg))
	e := uaitest.Spawn(t, world, "")
	world.Tick(uaitest.Step)
	if choice, _ := world.Choice(e); choice.Decision != "e" || choice.Utility != 10 {
		t.Errorf("it chose %+v", choice)
	}
}

func addActionOf[P any](name string) func(*runtime.Registry) {
	return func(reg *runtime.Registry) { runtime.AddAction(reg, name, runtime.Action[P, none]{}) }
}

func TestMistakesInTheRegistryAreReportedByCompile(t *testing.T) {
	one := runtime.Function[none, int]{Call: func(runtime.View, none) int { return 1 }}
	for want, fill := range map[string]func(*runtime.Registry){
		"with no name":                 addActionOf[none](""),
		`"wait" is built in`:           addActionOf[none]("wait"),
		"must be a struct, not int":    addActionOf[int]("act"),
		`a parameter named "do"`:       addActionOf[struct{ Do int }]("act"),
		`two parameters named "max_x"`: addActionOf[struct{ MaxX, Max_X int }]("act"),
		"is not a string": addActionOf[struct {
			N int `enum:"a,b"`
		}]("act"),
		"is not an Entity": addActionOf[struct {
			N int `tagged:"door"`
		}]("act"),
		`"act" is registered twice`: func(reg *runtime.Registry) {
			addActionOf[none]("act")(reg)
			runtime.AddDecorator(reg, "act", runtime.Decorator[none, none]{})
		},
		`"distance" is built in`:   func(reg *runtime.Registry) { runtime.AddFunction(reg, "distance", one) },
		"no expression could call": func(reg *runtime.Registry) { runtime.AddFunction(reg, "can-see", one) },
		"has no Call": func(reg *runtime.Registry) {
			runtime.AddFunction(reg, "f", runtime.Function[none, int]{})
		},
		"has no Append": func(reg *runtime.Registry) {
			runtime.AddSet(reg, "s", runtime.Set[none, runtime.Entity]{})
		},
		"has no Make": func(reg *runtime.Registry) {
			runtime.AddCurve(reg, "c", runtime.Curve[none]{})
		},
		"has no Combine": func(reg *runtime.Registry) {
			runtime.AddScorer(reg, "s", runtime.Scorer[none]{})
		},
		"has no Pick": func(reg *runtime.Registry) {
			runtime.AddSelector(reg, "s", runtime.Selector[none]{})
		},
		`"k" is bound with no getter`: func(reg *runtime.Registry) { runtime.BindField[pawn, int](reg, "k", nil) },
		"is bound twice": func(reg *runtime.Registry) {
			for range 2 {
				runtime.BindField(reg, "team", func(p *pawn) *string { return &p.team })
			}
		},
	} {
		reg := runtime.NewRegistry()
		fill(reg)
		expectMistake(t, "keys: {k: 0}", reg, want)
	}
}
