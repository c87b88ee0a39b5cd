package curve

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// The codes of this package's diagnostics.
const (
	codeBadCurve     = "bad-curve"
	codeUnknownField = "unknown-field"
	codeNoEffect     = "no-effect"
)

// maxMagnitude keeps the product of any two parameters finite.
const maxMagnitude = 1e100

// Env is what Build needs from the compiler.
type Env struct {
	Diags *diag.List
	// Number evaluates a constant, and reports its own error.
	Number func(model.Value) (float64, bool)
	// Other resolves a type that is not built in: a named curve or one of the game's. It reports its
	// own error, and then gives nil.
	Other func(*model.Curve) Curve
	// Hidden, which may be nil, reports whether a built-in type's name is one for Other to resolve.
	Hidden func(name string) bool
}

// Build checks def and makes its curve. For a nil def, and for one with errors, that is the plain
// linear curve, which gives later checks nothing more to complain of.
func Build(def *model.Curve, env Env) Curve {
	if def == nil {
		return identity()
	}
	b := builder{Env: env}
	return b.build(def)
}

// builder checks one curve. Each of a curve's segments has a builder of its own.
type builder struct {
	Env
	failed bool
}

func (b *builder) errorf(at diag.Span, hint, format string, args ...any) {
	b.failed = true
	b.Diags.Errorf(at, codeBadCurve, hint, format, args...)
}

func (b *builder) build(def *model.Curve) Curve {
	if c := b.shape(def); c != nil && !b.failed {
		return c
	}
	b.failed = true
	return identity()
}

func (b *builder) shape(def *model.Curve) Curve {
	switch {
	case len(def.Points) > 0 && len(def.Segments) > 0:
		b.errorf(diag.At(def.Pos), "keep one; a segment's own curve may have `points`",
			"a curve cannot have both `points` and `segments`")
		return nil
	case len(def.Points) > 0:
		b.standsAlone(def, "points")
		return b.points(def)
	case len(def.Segments) > 0:
		b.standsAlone(def, "segments")
		return b.segments(def)
	}
	f, builtIn := familyNamed(cmp.Or(def.Type.Text, "linear"))
	if !builtIn || b.Hidden != nil && b.Hidden(def.Type.Text) {
		return b.Other(def)
	}
	s := b.settings(def, f)
	hasValue := slices.ContainsFunc(def.Params, func(p model.Field) bool { return p.Name.Text == "value" })
	if f.name == "constant" && !b.failed && !hasValue {
		b.errorf(diag.Of(def.Type), "write {type: constant, value: 0.5}", "a constant curve needs a `value`")
	}
	return f.make(s)
}

// standsAlone checks what is written beside `points` or `segments`.
func (b *builder) standsAlone(def *model.Curve, form string) {
	if def.Type.Text != "" && def.Type.Text != form {
		b.errorf(diag.Of(def.Type), "remove `type` or `"+form+"`", "a curve with `%s` has no `type`", form)
		return
	}
	b.settings(def, family{name: form})
}

func (b *builder) settings(def *model.Curve, f family) settings {
	var s settings
	for _, p := range f.params {
		*s.field(p.Name) = p.Default
	}
	for _, given := range def.Params {
		name := given.Name.Text
		field := s.field(name)
		if field == nil {
			b.unknown(given.Name, f)
			continue
		}
		value, ok := b.Number(given.Value)
		switch {
		case !ok || !b.usable(value, diag.Over(given.Value), "`"+name+"`"):
			b.failed = true
		case f.uses(name):
			*field = value
		default:
			b.Diags.Warnf(diag.Of(given.Name), codeNoEffect, "remove it, or use a type that has it: "+typesUsing(name),
				"`%s` has no effect on a %s curve", name, f.name)
		}
	}
	return s
}

func (b *builder) unknown(name model.Name, f family) {
	var known []string
	for _, p := range f.params {
		known = append(known, p.Name)
	}
	b.failed = true
	b.Diags.Errorf(diag.Of(name), codeUnknownField, diag.Suggest(name.Text, known, "remove it"),
		"a %s curve has no field %q", f.name, name.Text)
}

func (f family) uses(name string) bool {
	return slices.ContainsFunc(f.params, func(p Param) bool { return p.Name == name })
}

func typesUsing(param string) string {
	var names []string
	for _, f := range families() {
		if f.uses(param) {
			names = append(names, f.name)
		}
	}
	return strings.Join(names, ", ")
}

func inRange(value float64) bool { return math.Abs(value) <= maxMagnitude }

func (b *builder) usable(value float64, at diag.Span, what string) bool {
	if !inRange(value) {
		b.errorf(at, "write an ordinary number, such as 0.5", "%s is %v, which a curve cannot use", what, value)
	}
	return inRange(value)
}
