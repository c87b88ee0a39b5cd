package expr

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Assignment writes one key.
type Assignment struct {
	// Into is an OpKey.
	Into  *Expr
	Value *Expr
	// Index is nil unless Value is for one item of a list.
	Index *Expr
}

// HasOwner reports whether the entity whose key it writes is there.
func (one *Assignment) HasOwner(f *frame.Frame) bool {
	return len(one.Into.Args) == 0 || f.Has(one.Into.Args[0].Ent(f))
}

// Fits reports whether its key can hold a value, which it cannot if that is nil and it cannot be unset.
func (one *Assignment) Fits(f *frame.Frame, v store.Value) bool {
	k := one.Into.Key
	if one.Index != nil {
		return k.Type.Item().Nullable() || !f.IsNil(k.Type.Item().Class(), &v)
	}
	return k.Type.Nullable() && !k.Builtin || !f.IsNil(k.Column.Class, &v)
}

// Assignments evaluates all its values, then writes them all.
type Assignments struct {
	List []Assignment
	// OnFailure, if not nil, hears of the write that made Apply fail, unless the game's code panicked.
	OnFailure func(f *frame.Frame, failed *Assignment)
	// simple is true if own and global are the same writes, as tables.
	simple      bool
	own, global increments
	// direct is true if all are numbers or vectors that go straight into cells, or to the game.
	direct bool
	// bound is nil unless all are increments, and some are of bound keys.
	bound *frame.Changes
}

// NewAssignments prepares a list of writes.
func NewAssignments(list []Assignment) *Assignments {
	a := &Assignments{List: list, bound: tabulateBound(list)}
	a.simple = a.tabulate()
	a.direct = len(list) <= maxDirect && !slices.ContainsFunc(list, func(one Assignment) bool {
		return !one.isDirect()
	})
	return a
}

// Apply does the writes. If one has no owner, no such item, no room, or a nil that its key cannot hold, it does none
// and gives that one.
func (a *Assignments) Apply(f *frame.Frame) (failed *Assignment) {
	if !a.simple || f.NoShortcuts || f.Rows.HadNaN && a.own.anyNil(f.Row) ||
		f.Globals.HadNaN && a.global.anyNil(f.Globals.Nums) {
		return a.applyAny(f)
	}
	if a.own.bits != 0 {
		a.own.apply(f.Row)
		f.Rows.Written[int(f.Self.Slot)*f.Rows.Width.Words] |= a.own.bits
	}
	if a.global.bits != 0 {
		a.global.apply(f.Globals.Nums)
		f.Globals.Written[0] |= a.global.bits
	}
	return nil
}

// applyAny is Apply for writes that are not all increments of cells.
func (a *Assignments) applyAny(f *frame.Frame) (failed *Assignment) {
	if a.bound != nil && a.bound.Apply(f) {
		return nil
	}
	faults := f.Faults
	if a.direct && !f.NoShortcuts {
		failed = a.applyDirect(f)
	} else {
		failed = a.evaluate(f)
	}
	if failed != nil && a.OnFailure != nil && f.Faults == faults {
		a.OnFailure(f, failed)
	}
	return failed
}

func (a *Assignments) evaluate(f *frame.Frame) (failed *Assignment) {
	mark := len(f.Values)
	faults := f.Faults
	for i := range a.List {
		v, place, ok := a.List[i].stage(f)
		f.Values = append(f.Values, v, place)
		if !ok || f.Faults != faults {
			for j := range i + 1 {
				f.Spares.Give(f.Values[mark+2*j].Obj)
			}
			f.Values = f.Values[:mark]
			return &a.List[i]
		}
	}
	for i := range a.List {
		a.List[i].write(f, f.Values[mark+2*i], f.Values[mark+2*i+1])
	}
	f.Values = f.Values[:mark]
	return nil
}

// stage gives the value to write, its owner and index, and whether it can be written.
func (one *Assignment) stage(f *frame.Frame) (v, place store.Value, ok bool) {
	k := one.Into.Key
	place.Ent = f.Self
	if len(one.Into.Args) > 0 {
		place.Ent = one.Into.Args[0].Ent(f)
	}
	if one.Value.view == nil {
		v = one.Value.Value(f)
	} else {
		mark := len(f.Values)
		if items, isSet := one.Value.view(f); isSet {
			v.Obj = f.Draft(k, items)
		}
		f.Values = f.Values[:mark]
	}
	if !k.Global && !f.Has(place.Ent) {
		return v, place, false
	}
	if one.Index == nil {
		return v, place, one.Fits(f, v) && one.hasRoom(f, place, &v)
	}
	place.Num = one.Index.Num(f)
	return v, place, one.hasItem(f, place.Num) && one.Fits(f, v) && one.hasRoom(f, place, &v)
}

// hasRoom counts a refusal as a fault, since it has had its warning.
func (one *Assignment) hasRoom(f *frame.Frame, place store.Value, v *store.Value) (ok bool) {
	k := one.Into.Key
	switch {
	case one.Index != nil:
		ok = f.CanGrow(k, one.itemGrowth(f, place, v))
	case one.Value.IsConst():
		// The program holds it already.
		ok = true
	default:
		ok = f.HasRoom(k, place.Ent, v)
	}
	if !ok {
		f.Faults++
	}
	return ok
}

func (one *Assignment) itemGrowth(f *frame.Frame, place store.Value, v *store.Value) int64 {
	list := f.Peek(one.Into.Key, place.Ent)
	items := store.Items(list)
	if int(place.Num) >= len(items) {
		return 0
	}
	return store.CopyGrowth(list) + int64(len(v.Str)-len(items[int(place.Num)].Str))
}

func (one *Assignment) hasItem(f *frame.Frame, index float64) bool {
	n, _ := one.Into.length(f)
	return index >= 0 && index < float64(n)
}

// Lack says why a write that has an owner failed.
func (one *Assignment) Lack(f *frame.Frame) string {
	if one.Index != nil && !one.hasItem(f, one.Index.Num(f)) {
		return "`" + one.Into.Text + "` has no item " + frame.ShowNumber(one.Index.Num(f))
	}
	if one.Fits(f, one.Value.Value(f)) {
		return "the world has no room for `" + one.Value.Text + "`"
	}
	return "`" + one.Value.Text + "` is nil"
}

func (one *Assignment) write(f *frame.Frame, v, place store.Value) {
	switch k := one.Into.Key; {
	case one.Index != nil:
		// An earlier write of the same `set` may have made the list shorter.
		if items := store.Items(f.Peek(k, place.Ent)); int(place.Num) < len(items) {
			list := f.Draft(k, items)
			list.Set(int(place.Num), v)
			f.WriteList(k, place.Ent, list)
		}
	case k.Type.Kind == model.TypeList:
		f.WriteList(k, place.Ent, v.Obj)
	default:
		f.Write(k, place.Ent, v)
	}
}

// maxDirect is how many values applyDirect stages on the goroutine's stack.
const maxDirect = 4

func (one *Assignment) isDirect() bool {
	k := one.Into.Key
	return k != nil && (k.Direct() || k.Number != nil || k.Point != nil) && !k.Aged && !k.Replayed &&
		k.Column.Class <= store.Vec && one.Value.Cost == 0
}

// applyDirect is evaluate without the cost of values of any class.
func (a *Assignments) applyDirect(f *frame.Frame) (failed *Assignment) {
	var owners [maxDirect]store.Entity
	var values [maxDirect]geom.Vec
	faults := f.Faults
	for i := range a.List {
		one := &a.List[i]
		k := one.Into.Key
		owners[i] = f.Self
		if len(one.Into.Args) > 0 {
			owners[i] = one.Into.Args[0].Ent(f)
		}
		if k.Column.Class == store.Num {
			values[i].X = one.Value.Num(f)
		} else {
			values[i] = one.Value.Vec(f)
		}
		if values[i].IsNil() && (k.Column.Class == store.Num || k.Builtin) || !k.Global && !f.Has(owners[i]) ||
			f.Faults != faults {
			return one
		}
	}
	for i := range a.List {
		k := a.List[i].Into.Key
		if k.Get != nil {
			writeBound(f, k, owners[i], values[i])
			continue
		}
		if k.Column.Class == store.Vec {
			f.PutPoint(k, owners[i], values[i])
			continue
		}
		table, row := f.Cells(k, owners[i])
		table.MarkWritten(row, k.Bit, true)
		table.Nums[int(row)*table.Width.Nums+k.Column.At] = k.Fit(values[i].X)
	}
	return nil
}

func writeBound(f *frame.Frame, k *frame.Key, owner store.Entity, v geom.Vec) {
	if k.Number != nil {
		f.WriteNumber(k, owner, v.X)
	} else {
		f.Write(k, owner, store.Value{Vec: v})
	}
}
