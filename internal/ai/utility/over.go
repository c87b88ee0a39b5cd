package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// MaxOver is the most entries that `over` may have. Even at six values each, more could never all be tried.
const MaxOver = 8

// Over is what a decision chooses besides its target. A nil Over has no names.
type Over struct {
	Entries []*Entry
	// Target is the decision's own targets, which are chosen last. It is nil if the agent is its own target.
	Target *Entry
	Stages *score.Stages
	// TooMany is the warning for a think that passes maxCombinations.
	TooMany *frame.Site

	// levels is Entries and then Target.
	levels []*Entry
}

// Entry is one name, and where its values come from: List, or else its Targets.
type Entry struct {
	Name string
	Targets
	// List and Where may be nil. Where tests the value in Register.
	List, Where *expr.Expr
	// Reads is the earlier names on which its values depend.
	Reads score.Names
	// TooLong is the warning for text that does not fit its cells.
	TooLong *frame.Site

	kept keptValue
}

func (e *Entry) class() store.Class { return e.Register.Type.Class() }

// same takes a point that is followed for the same wherever it has moved.
func (e *Entry) same(a, b *store.Value) bool {
	return e.Follows != nil || store.Same(e.class(), a, b)
}

// All gives the entries.
func (o *Over) All() []*Entry {
	if o == nil {
		return nil
	}
	return o.Entries
}

// prepare gives each name its cells. A reload that changes the names or their types starts the decision afresh.
func (o *Over) prepare(l *tree.Layout, n *tree.Node) {
	for _, e := range o.Entries {
		e.kept = keepValue(l, n, e)
		n.Variant += " over " + e.Name + " " + string(e.Register.Type.Kind)
		o.levels = append(o.levels, e)
	}
	if o.Target != nil {
		o.levels = append(o.levels, o.Target)
	}
}

// load shows expressions the running values.
func (o *Over) load(r *tree.Run) {
	for _, e := range o.All() {
		e.kept.read(r, &r.Regs[e.Register.Reg])
	}
}

// aim shows expressions some values, which may be only the first few.
func (o *Over) aim(f *frame.Frame, with frame.With) {
	for i := range with {
		f.Regs[o.Entries[i].Register.Reg] = with[i].Value
	}
}

// store makes some values the running ones.
func (o *Over) store(r *tree.Run, with frame.With) {
	for i := range with {
		o.Entries[i].kept.write(r, &with[i].Value)
	}
}

// appendAimed appends the values that expressions see, of the first so many names.
func (o *Over) appendAimed(with frame.With, f *frame.Frame, count int) frame.With {
	for _, e := range o.Entries[:min(count, len(o.Entries))] {
		with = append(with, frame.Binding{Name: e.Name, Kind: e.Register.Type.Kind, Value: f.Regs[e.Register.Reg]})
	}
	return with
}

// Fits reports whether some values, which may be from another graph, are for these names.
func (o *Over) Fits(with frame.With) bool {
	entries := o.All()
	fits := len(with) == len(entries)
	for i := 0; fits && i < len(with); i++ {
		fits = with[i].Name == entries[i].Name && with[i].Kind == entries[i].Register.Type.Kind
	}
	return fits
}

// same compares two sets of values that fit.
func (o *Over) same(a, b frame.With) bool {
	for i, e := range o.All() {
		if !e.same(&a[i].Value, &b[i].Value) {
			return false
		}
	}
	return true
}

// runs reports whether some values are the running ones.
func (o *Over) runs(r *tree.Run, with frame.With) bool {
	for i, e := range o.All() {
		var running store.Value
		e.kept.read(r, &running)
		if !e.same(&running, &with[i].Value) {
			return false
		}
	}
	return true
}

// hash tells the values that expressions see from any others. It is 0 for no names.
func (o *Over) hash(f *frame.Frame) (hash uint64) {
	for _, e := range o.All() {
		if e.Follows == nil {
			hash = f.MixValue(mix.Text(hash, e.Name), e.class(), &f.Regs[e.Register.Reg])
		}
	}
	return hash
}

// follow moves the running points that follow a key.
func (o *Over) follow(r *tree.Run) {
	for _, e := range o.All() {
		v := &r.Regs[e.Register.Reg]
		if e.Follows == nil {
			e.kept.read(r, v)
		} else {
			v.Vec = e.Follows.Vec(&r.Frame)
			e.kept.write(r, v)
		}
	}
}

// lost reports whether a running value is gone, as an entity or a table's row can be. It loads the values.
func (o *Over) lost(r *tree.Run) bool {
	o.load(r)
	for _, e := range o.All() {
		if r.IsNil(e.class(), &r.Regs[e.Register.Reg]) || e.Follows != nil && e.Follows.Vec(&r.Frame).IsNil() {
			return true
		}
	}
	return false
}

// anyGone reports whether some of the values are entities that have been removed.
func anyGone(f *frame.Frame, with frame.With) bool {
	for i := range with {
		if e := with[i].Value.Ent; e.Slot != 0 && !f.Alive(e) {
			return true
		}
	}
	return false
}
