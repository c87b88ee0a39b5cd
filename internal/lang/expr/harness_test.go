package expr_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/world/bridge"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// The AI only makes the world keep a neighbor index, and the age of one key.
const village = `
keys:
  health: 40
  ammo: {type: int, default: 7}
  zero: 0
  alert: true
  label: "Ana"
  stance: {type: enum, values: [stand, crouch, prone], default: crouch}
  tint: {type: color, default: "#ff8800"}
  delay: 1500ms
  home: [3, 4]
  nowhere: {type: vector}
  enemy: {type: entity}
  nobody: {type: entity}
  gone: {type: entity}
  thing: {type: object}
  hit: {type: trigger}
  route: {type: list, of: vector, default: [[0, 0], [8, 0]]}
  levels: {type: list, of: int, default: [2, 4, 6]}
  none: {type: list, of: string}
  crowd: {type: list, of: entity}
globals:
  alarm: false
  danger: 0.25
curves:
  half: {slope: 0.5}
host:
  functions:
    scaled:
      params: [{name: of, type: entity}, {name: by, type: float, default: 2}]
      returns: float
      sandbox: of.health * by
  sets:
    beds: {of: vector, sandbox: 'tagged("bed")'}
ais:
  idle: {tree: {condition: count(hostile(4)) > age(enemy) + age(home)}}
`

// stage is a world in which to evaluate expressions as one of its entities.
type stage struct {
	t       uaitest.Failer
	world   *engine.World
	public  *runtime.World
	extra   *compile.Extra
	self    store.Entity
	warning []string
}

func newStage(t uaitest.Failer, text string, options ...runtime.Option) *stage {
	t.Helper()
	project := uaitest.Project(t, text)
	program, err := compile.Compile(project, &compile.Registry{}, compile.Options{StandIns: true})
	if err != nil {
		t.Fatalf("%v", err)
	}
	s := &stage{
		t: t, public: runtime.NewWorld((*runtime.Graph)(program.Graph()), options...), extra: program.Extra(),
	}
	s.world = uaitest.Core(s.public)
	s.public.Subscribe(func(e runtime.Event) { s.warning = append(s.warning, e.Text) }, runtime.EventWarning)
	return s
}

// newVillage has ana of the reds at the origin, with bob as her enemy, at the end of the third tick.
func newVillage(t uaitest.Failer) *stage {
	t.Helper()
	s := newStage(t, village)
	s.self = s.add("ana", "red", geom.Vec{}, "guard", "tall")
	bob := s.add("bob", "blue", geom.Vec{X: 6, Y: 8}, "thief")
	s.write(bob, "health", store.Value{Num: 90})
	cat := s.add("cat", "blue", geom.Vec{X: -2})
	s.add("dan", "red", geom.Vec{Y: 3, Z: 4})
	s.add("bed", "", geom.Vec{X: 1}, "bed")
	ghost := s.add("ghost", "blue", geom.Vec{})
	s.write(s.self, "gone", store.Value{Ent: ghost})
	s.write(s.self, "crowd", store.Value{Obj: &store.List{Items: []store.Value{{Ent: bob}, {Ent: ghost}, {Ent: cat}}}})
	s.world.Remove(ghost)
	// This one takes the ghost's slot, and must not be taken for it.
	s.add("heir", "", geom.Vec{X: 100})
	uaitest.Run(s.public, 1)
	s.write(s.self, "enemy", store.Value{Ent: bob})
	uaitest.Run(s.public, 2)
	return s
}

func (s *stage) add(name, team string, at geom.Vec, tags ...string) store.Entity {
	e := s.public.Add(runtime.Named(name), runtime.OnTeam(team), runtime.At(runtime.Vector(at)),
		runtime.Tagged(tags...))
	return bridge.Entity(e).ID()
}

func (s *stage) write(e store.Entity, key string, v store.Value) {
	s.world.Outside().Write(s.world.Keys.Entity.Find(key), e, v)
}

func scalar(text string) model.Value {
	return model.Value{Kind: model.Scalar, Text: text, Pos: model.Pos{File: "typed", Line: 1, Column: 1}}
}

// compile checks an expression for a type, or with none as whatever it is.
func (s *stage) compile(text string, want store.Type) *expr.Expr {
	s.t.Helper()
	var e *expr.Expr
	if want.Kind == "" {
		e = s.extra.Any("test", scalar(text))
	} else {
		e = s.extra.Value("test", scalar(text), want)
	}
	if s.extra.Diags().Errors() > 0 {
		s.t.Fatalf("%s: %v", text, s.extra.Diags().Finish(nil))
	}
	return e
}

func (s *stage) as(do func(f *frame.Frame)) {
	s.world.As(s.self, s.extra.Size(), func(t *utility.Thinker) { do(&t.Frame) })
}

func (s *stage) value(e *expr.Expr) (v store.Value) {
	s.as(func(f *frame.Frame) { v = e.Value(f) })
	return v
}

// show gives an expression's value as a log would.
func (s *stage) show(text string, want store.Type) (shown string) {
	s.t.Helper()
	e := s.compile(text, want)
	s.as(func(f *frame.Frame) { shown = f.Show(e.Type, e.Value(f)) })
	return shown
}

// checkAll compares what each expression gives in the village, where none may warn.
func checkAll(t *testing.T, want store.Type, cases map[string]string) {
	t.Helper()
	s := newVillage(t)
	for text, expected := range cases {
		if got := s.show(text, want); got != expected {
			t.Errorf("%s = %s, want %s", text, got, expected)
		}
	}
	if len(s.warning) > 0 {
		t.Errorf("warned: %q", s.warning)
	}
}
