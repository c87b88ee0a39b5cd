package expr_test

import (
	"testing"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// FuzzExpression checks that any text is either refused at a place inside it, or gives a value of its type.
func FuzzExpression(f *testing.F) {
	wanted := []store.Type{
		{}, store.Of(model.TypeBool), store.Of(model.TypeInt), store.Of(model.TypeString),
		store.Of(model.TypeVector), store.Of(model.TypeColor),
		{Kind: model.TypeEntity, Tagged: "thief"}, {Kind: model.TypeEnum, Values: []string{"stand", "lie low"}},
		{Kind: model.TypeList, Of: model.TypeEntity}, store.Of(model.TypeObject),
	}
	for _, seed := range []string{
		"health / 100 + -ammo % 3 ** 2", "not alert or stance in [stand, prone] and delay <= 2s",
		"alert ? enemy : nil", "[self, nil][0].x",
		`count(tagged("bed", 5), distance(it, hostile()) < 3)`, "sum(crowd, it.levels[1])",
		"nearest(alert ? beds() : beds()).y", "{label} {route[0]} {hostile()}",
		"lerp(home, enemy, half(random())) * 2", "scaled(gone, age(enemy.home))", `tint == "#ff8800"`,
		"thing != nil", `len(tags) > claims("a", self)`,
		"facing_dot(self, vec(1, 2, 3))", `"a" + label in none`, "[][0]", "[nil]", "alert ? [] : route",
		"alert ? nil : nil", "enemy in neutral()", "clamp(1, min(2, 3), max(4, 5))",
	} {
		for want := range uint8(len(wanted)) {
			f.Add(seed, want)
		}
	}
	s := newVillage(f)
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		s.extra = s.world.Program.Extra()
		s.warning = nil
		clear(s.world.Warned)
		var e *expr.Expr
		want := wanted[int(which)%len(wanted)]
		if want.Kind == "" {
			e = s.extra.Any("fuzz", scalar(text))
		} else {
			e = s.extra.Value("fuzz", scalar(text), want)
		}
		if mistakes := s.extra.Diags(); mistakes.Errors() > 0 {
			checkPlaces(t, text, mistakes)
			return
		}
		if e.IsBad() || want.Kind != "" && e.Type.Class() != want.Class() {
			t.Fatalf("got the type %v for %v, and no mistake", e.Type, want)
		}
		s.as(func(f *frame.Frame) {
			if e.Type.Kind == expr.SetKind {
				e.Items(f)
				f.Items = f.Items[:0]
				return
			}
			first := f.Show(e.Type, e.Value(f))
			e.Detail(f)
			if first != f.Show(e.Type, e.Value(f)) || len(f.Items)+len(f.Values) > 0 {
				t.Errorf("evaluating it changed its value, %s, or left something on a stack", first)
			}
		})
	})
}

func checkPlaces(t *testing.T, text string, mistakes *diag.List) {
	t.Helper()
	for _, d := range mistakes.Finish(nil) {
		if d.Hint == "" || d.File == "typed" && (d.Column < 1 || d.Column > len([]rune(text))+1) {
			t.Errorf("no hint, or no place: %v", d)
		}
	}
}
