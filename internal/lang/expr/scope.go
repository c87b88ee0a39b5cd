package expr

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Scope is the names that a place can see besides the keys, and that place's identity.
type Scope struct {
	// Place comes from the path of names that leads here. It seeds random().
	Place uint64
	// AI is the innermost AI around the place, whose decisions the history functions name.
	AI *model.AI
	// Ending is the innermost on_end around the place, or nil.
	Ending *Ending

	names *binding
	// candidates are the registers that tell one candidate from another.
	candidates *binding
	// inherited holds the names, besides the target's, that Inner keeps.
	inherited []string
	// calledAt is nil unless this is inside a formula. It is then the outermost call.
	calledAt *diag.Span
}

type binding struct {
	name  string
	value *Expr
	outer *binding
	// declared is its name in a file, or nil.
	declared *model.Name
}

// Under gives the scope of a place inside this one.
func (s Scope) Under(label string) Scope {
	s.Place = mix.Text(s.Place, label)
	return s
}

// With gives the scope with one more name. A parameter's argument is evaluated at each read.
func (s Scope) With(name string, value *Expr) Scope {
	s.names = &binding{name: name, value: value, outer: s.names}
	return s
}

// WithCandidate is With for a register whose value must change what random() gives.
func (s Scope) WithCandidate(name string, register *Expr) Scope {
	if register.Op == OpRegister {
		s.candidates = &binding{name: name, value: register, outer: s.candidates}
	}
	return s.With(name, register)
}

// Inherited gives the scope with its latest name kept by Inner.
func (s Scope) Inherited() Scope {
	if !slices.Contains(s.inherited, s.names.name) {
		s.inherited = append(slices.Clip(s.inherited), s.names.name)
	}
	return s
}

// Inner gives the scope that a subtree, a query or a stand-in starts from: no names but the target's, and
// those chosen with it.
func (s Scope) Inner() Scope {
	inner := s
	inner.names = nil
	for _, name := range slices.Concat(s.inherited, []string{"target", "target_score"}) {
		if b := s.binding(name); b != nil {
			inner = inner.With(name, b.value).DeclaredBy(b.declared)
		}
	}
	return inner
}

// Find gives what a name stands for, or nil.
func (s Scope) Find(name string) *Expr {
	if b := s.binding(name); b != nil {
		return b.value
	}
	return nil
}

func (s Scope) binding(name string) *binding {
	for b := s.names; b != nil; b = b.outer {
		if b.name == name {
			return b
		}
	}
	return nil
}

// Register makes a fresh variable. No two scopes share one, so nesting never overwrites it.
func (c *Checker) Register(t store.Type) *Expr {
	if t.Kind == Invalid {
		return Bad()
	}
	c.Size.Registers++
	return ReadRegister(c.Size.Registers-1, t)
}

// ReadRegister reads a register as a type. That of a query's item also holds its score, as a number.
func ReadRegister(reg int, t store.Type) *Expr {
	e := New(OpRegister, t)
	e.hash = mix.In(e.hash, uint64(reg))
	e.Reg = reg
	e.outermost = reg
	switch t.Class() {
	case store.Ent:
		e.Ent = func(f *frame.Frame) store.Entity { return f.Regs[reg].Ent }
	case store.Vec:
		e.Vec = func(f *frame.Frame) geom.Vec { return f.Regs[reg].Vec }
	default:
		e.WithValue(func(f *frame.Frame) store.Value { return f.Regs[reg] })
	}
	return e
}

// Draw gives the random bits of a new place in the scope, for the candidate being scored.
func (c *Checker) Draw(s Scope) func(*frame.Frame) uint64 {
	c.draws[s.Place]++
	place := mix.In(s.Place, c.draws[s.Place])
	candidates := s.candidates
	return func(f *frame.Frame) uint64 {
		h := f.Draw(place)
		for b := candidates; b != nil; b = b.outer {
			h = f.MixValue(h, b.value.Type.Class(), &f.Regs[b.value.Reg])
		}
		return h
	}
}

// DrawApart numbers the draws of what check compiles as if there were no others.
func (c *Checker) DrawApart(check func()) {
	defer func(outer map[uint64]uint64) { c.draws = outer }(c.draws)
	c.draws = map[uint64]uint64{}
	check()
}

// Candidates lists the registers that tell one candidate from another here, innermost first.
func (s Scope) Candidates() []*Expr {
	var registers []*Expr
	for b := s.candidates; b != nil; b = b.outer {
		registers = append(registers, b.value)
	}
	return registers
}

// Variable gives e in a form for code that does not know expressions. A nil e gives nil.
func (e *Expr) Variable() *frame.Variable {
	if e == nil {
		return nil
	}
	return &frame.Variable{Type: e.Type, Value: e.Value}
}
