package runtime_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// badX is where the agent stands for whom the game's code panics.
const badX = 0.123

func explodeAt(x float64) {
	if x == badX {
		panic("boom")
	}
}

func explode(v runtime.View) { explodeAt(v.Position(v.Self()).X) }

type explosiveGround struct{}

func (explosiveGround) Project(r runtime.ProjectRequest) (runtime.Vector, bool) { return r.Point, true }
func (explosiveGround) PathCosts(r runtime.PathRequest) {
	explodeAt(r.From.X)
	clear(r.Costs)
}
func (explosiveGround) LineOfSight(r runtime.SightRequest) bool {
	explodeAt(r.From.X)
	return true
}

func explosiveRegistry() *runtime.Registry {
	reg := runtime.NewRegistry()
	step := func(c *runtime.Context, _ none, _ *none) runtime.Status {
		explode(c.View)
		return runtime.Running
	}
	runs := func(*runtime.Context, none, *none) runtime.Status { return runtime.Running }
	runtime.AddAction(reg, "in_start", runtime.Action[none, none]{Start: step})
	runtime.AddAction(reg, "in_update", runtime.Action[none, none]{Start: runs, Update: step})
	runtime.AddAction(reg, "in_end",
		runtime.Action[none, none]{End: func(c *runtime.Context, _ *none, _ runtime.Outcome) { explode(c.View) }})
	runtime.AddAction(reg, "takes", runtime.Action[struct{ N float64 }, none]{})
	runtime.AddDecorator(reg, "around",
		runtime.Decorator[none, none]{Tick: func(
			c *runtime.Context, _ none, _ *none, child runtime.Child,
		) runtime.Status {
			child.Tick()
			return step(c, none{}, nil)
		}})
	runtime.AddFunction(reg, "zero", runtime.Function[none, float64]{Call: func(v runtime.View, _ none) float64 {
		explode(v)
		return 0
	}})
	runtime.AddSet(reg, "spots",
		runtime.Set[none, runtime.Vector]{Append: func(
			v runtime.View, _ none, members []runtime.Vector,
		) []runtime.Vector {
			explode(v)
			return append(members, runtime.Vector{})
		}})
	runtime.AddCurve(reg, "half", runtime.Curve[none]{Make: func(none) (func(float64) float64, error) {
		return func(x float64) float64 {
			explodeAt(x)
			return 0.5
		}, nil
	}})
	runtime.AddScorer(reg, "one", runtime.Scorer[none]{Combine: func(v runtime.View, _ none, _ []float64) float64 {
		explode(v)
		return 1
	}})
	runtime.AddSelector(reg, "first",
		runtime.Selector[none]{Pick: func(v runtime.View, _ none, _ runtime.PickRequest) int {
			explode(v)
			return 0
		}})
	runtime.BindKey(reg, "flag", func(v runtime.View, e runtime.Entity) bool {
		explodeAt(v.Position(e).X)
		return false
	}, func(v runtime.View, _ runtime.Entity, _ bool) { explode(v) })
	runtime.UseNavigator(reg, explosiveGround{})
	return reg
}

func TestAPanicHarmsOneAgentAndIsReportedOnce(t *testing.T) {
	const vetoed, fails, unharmed = "", "start end:failure", "start"
	relation := runtime.WithRelation(func(v runtime.View, _, _ runtime.Entity) runtime.Relation {
		explode(v)
		return runtime.Hostile
	})
	neighbors := runtime.WithNeighbors(
		func(v runtime.View, _ runtime.Vector, _ float64, found []runtime.Entity) []runtime.Entity {
			explode(v)
			all, _ := runtime.Data[*[]runtime.Entity](v)
			return append(found, *all...)
		})
	for name, c := range map[string]struct {
		decision, ai string
		option       runtime.Option
		want         string
		line         int
	}{
		"Start":       {decision: "actions: [in_start]", want: fails, line: 5},
		"Update":      {decision: "actions: [in_update]", want: fails, line: 5},
		"End":         {decision: "on_start: [in_end]", want: unharmed, line: 5},
		"a decorator": {decision: "actions: [{around: {do: running}}]", want: fails, line: 5},
		"a function in an input": {decision: "considerations: [{input: zero(), invert: true}]", want: vetoed,
			line: 5},
		"a function under not": {decision: "considerations: [{when: not (zero() > 0)}]", want: vetoed, line: 5},
		"a function in a modifier": {decision: "considerations: [{modifier: 2, when: zero() > 0}]", want: vetoed,
			line: 5},
		"a function in a setter": {decision: "considerations: [{set: {s: zero()}}]", want: vetoed, line: 5},
		"a function in a weight": {decision: "weight: zero() + 1", want: vetoed, line: 5},
		"a function in a param":  {decision: "actions: [{takes: {n: zero()}}, running]", want: fails, line: 5},
		"a set as targets":       {decision: "targets: {set: spots}", want: vetoed, line: 5},
		"a set in a condition":   {decision: "considerations: [{when: count(spots()) < 5}]", want: vetoed, line: 5},
		"a curve": {decision: "considerations: [{input: position.x, curve: half, invert: true}]",
			want: vetoed, line: 5},
		"a curve in a named one": {decision: "considerations: [{input: position.x, curve: named, invert: true}]",
			want: vetoed, line: 2},
		"a curve that is called": {decision: "considerations: [{input: named(position.x), invert: true}]",
			want: vetoed, line: 2},
		"a scorer":   {decision: "scorer: one, considerations: [{input: 0.5}]", want: vetoed, line: 5},
		"a selector": {ai: "decision_selector: first,", want: vetoed, line: 4},
		"a getter":   {decision: "considerations: [{when: not flag}]", want: vetoed, line: 1},
		"a setter":   {decision: "on_start: [{set: {flag: true}}]", want: unharmed, line: 1},
		"a path": {decision: `considerations: [{when: "path_exists(self, vec(9, 9))"}]`,
			want: vetoed, line: 5},
		"a line of sight": {decision: `considerations: [{when: "line_of_sight(self, vec(9, 9))"}]`,
			want: vetoed, line: 5},
		"the relation": {decision: "targets: hostile", option: relation, want: vetoed},
		"the relation in a count": {decision: "considerations: [{when: count(friendly()) == 0}]", option: relation,
			want: vetoed},
		"the neighbor search": {decision: "targets: {within: 9}", option: neighbors, want: vetoed},
		"the search in a count": {decision: "considerations: [{when: count(hostile(9)) == 0}]", option: neighbors,
			want: vetoed},
	} {
		t.Run(name, func(t *testing.T) {
			graph := uaitest.Graph(t,
				"keys: {flag: false, s: 0}\ncurves: {named: {segments: [{curve: half}]}}\nais:\n  a: {"+c.ai+
					" decisions: [\n    {name: d, "+c.decision+"}]}", explosiveRegistry())
			for _, workers := range []int{1, 3} {
				var all []runtime.Entity
				world := runtime.NewWorld(graph, c.option, runtime.WithWorkers(workers), runtime.WithData(&all))
				for _, x := range []float64{1, badX, badX, 1} {
					all = append(all, uaitest.Spawn(t, world, "", runtime.At(runtime.Vector{X: x})))
				}
				got := map[runtime.Entity][]string{}
				warnings := []runtime.Event{}
				world.Subscribe(func(e runtime.Event) {
					got[e.Agent] = append(got[e.Agent], strings.TrimSuffix(e.Kind.String()+":"+e.Outcome.String(), ":"))
				}, runtime.EventStart, runtime.EventEnd)
				world.Subscribe(func(e runtime.Event) { warnings = append(warnings, e) }, runtime.EventWarning)
				uaitest.Run(world, 3)
				for i, want := range []string{unharmed, c.want, c.want, unharmed} {
					if strings.Join(got[all[i]], " ") != want {
						t.Errorf("agent %d has the events %q, want %q", i, got[all[i]], want)
					}
				}
				if len(warnings) != 1 {
					t.Fatalf("there are %d warnings: %v", len(warnings), warnings)
				}
				if w := warnings[0]; !strings.HasSuffix(w.Text, "panicked: boom") ||
					!strings.Contains(w.Stack, "explodeAt") || w.Pos.Line != c.line || w.Agent != all[1] {
					t.Errorf("the warning is %q at line %d, for %v, with the stack\n%s", w.Text, w.Pos.Line, w.Agent,
						w.Stack)
				}
			}
			world := runtime.NewWorld(graph, c.option, runtime.WithPanics(), runtime.WithData(&[]runtime.Entity{}))
			uaitest.Spawn(t, world, "", runtime.At(runtime.Vector{X: badX}))
			world.Add()
			defer func() {
				if cause := recover(); cause != "boom" {
					t.Errorf("WithPanics let through %v", cause)
				}
			}()
			uaitest.Run(world, 2)
		})
	}
}

func TestAPanicInASubscriberHarmsNobody(t *testing.T) {
	world := runtime.NewWorld(uaitest.Graph(t, oneDecision("on_going: [{log: on}]"), nil))
	world.Subscribe(func(runtime.Event) { world.Tick(uaitest.Step) })
	log := uaitest.Listen(world, runtime.EventStart, runtime.EventLog)
	warnings := uaitest.Listen(world, runtime.EventWarning)
	spawnNamed(t, world, "a", "b")
	uaitest.Run(world, 2)
	expectLog(t, log, "1 a start d; 1 b start d; 2 a log on; 2 b log on")
	if got := warnings.Take(); len(got) != 1 || !strings.Contains(got[0], "subscriber") ||
		!strings.Contains(got[0], "from inside a tick") {
		t.Errorf("the warnings are %q", got)
	}
}

func TestAPanicInAGetterThatTheGameCallsIsReportedByTheNextTick(t *testing.T) {
	reg := explosiveRegistry()
	flag := runtime.AddKey[bool](reg, "flag")
	world := runtime.NewWorld(uaitest.Graph(t, "keys: {flag: false}", reg))
	log := uaitest.Listen(world)
	if _, ok := flag.Lookup(world, world.Add(runtime.At(runtime.Vector{X: badX}))); ok {
		t.Error("the key has a value")
	}
	world.Tick(uaitest.Step)
	expectLog(t, log, `1 warning the game's getter for "flag" panicked: boom`)
}

func TestAnInvalidStatusFailsTheAction(t *testing.T) {
	for _, action := range []runtime.Action[none, none]{
		{Start: func(*runtime.Context, none, *none) runtime.Status { return 0 }},
		{Start: func(*runtime.Context, none, *none) runtime.Status { return runtime.Running }, Instant: true},
	} {
		reg := runtime.NewRegistry()
		ends := []runtime.Outcome{}
		action.End = func(_ *runtime.Context, _ *none, o runtime.Outcome) { ends = append(ends, o) }
		runtime.AddAction(reg, "act", action)
		world := runtime.NewWorld(uaitest.Graph(t, oneDecision("actions: [act]"), reg))
		log := uaitest.Listen(world, runtime.EventWarning)
		spawnNamed(t, world, "a")
		world.Tick(uaitest.Step)
		if got := log.Take(); len(got) != 1 || !slices.Equal(ends, []runtime.Outcome{runtime.Failed}) {
			t.Errorf("the warnings are %q, and the ends %v", got, ends)
		}
	}
}
