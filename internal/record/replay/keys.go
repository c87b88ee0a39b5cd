package replay

import (
	"math"

	"github.com/uai-runtime/uai/internal/record/recording"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// keys gives each of the program's keys the recorded one of its name.
type keys struct{ recorded map[*frame.Key]recordedKey }

type recordedKey struct {
	*recording.Key
	index int
}

func (r *Replay) matchKeys() {
	r.recorded = map[*frame.Key]recordedKey{}
	match := func(section *frame.Section, list []recording.Key) {
		for i := range list {
			if k := section.Find(list[i].Name); k != nil {
				r.recorded[k] = recordedKey{&list[i], i}
			}
		}
	}
	match(&r.program.Keys.Entity, r.defs.Keys)
	match(&r.program.Keys.Globals, r.defs.Globals)
	for _, k := range r.program.Keys.All() {
		k.Get = func(f *frame.Frame, e store.Entity) store.Value { return r.Key(f, k, e) }
	}
}

func (r *Replay) isBound(k *frame.Key) bool { return r.recorded[k].Key != nil && r.recorded[k].Bound }

func (r *Replay) lackKey(k *frame.Key) store.Value {
	r.lack("key", k.Label())
	return store.Nil()
}

// Key implements frame.Interceptor.
func (r *Replay) Key(f *frame.Frame, k *frame.Key, e store.Entity) store.Value {
	if k.Global {
		e = store.Entity{}
	}
	row := r.reader.Rows[e.Slot]
	if !r.isBound(k) || row.Emitted {
		return r.stored(k, e)
	}
	asked := r.AskKey(f, k, e)
	if _, answered := r.facts.Find(asked.Question); answered {
		return r.convert(k, r.answer(f, asked))
	}
	if _, fresh := r.facts.Find(r.Reset().Byte(recording.FactSeen).Entity(e).Bytes); fresh {
		return r.convert(k, row.Sample(r.recorded[k].index))
	}
	r.lack("bound", k.Label())
	return store.Nil()
}

// stored reads a key that the data map held. One that was never written has the default that it has now.
func (r *Replay) stored(k *frame.Key, e store.Entity) store.Value {
	was := r.recorded[k]
	row := r.reader.Rows[e.Slot]
	if was.Key == nil || k.Rate != 0 && !was.Fades {
		return r.lackKey(k)
	}
	cell := row.Cell(was.index)
	switch ai := r.program.AI(row.AI); {
	case !cell.Default:
		cell.Value = r.convert(k, cell.Value)
		if k.Type.Numeric() {
			cell.Value.Num = k.Fit(cell.Value.Num)
		}
	case k.Global:
		cell.Value = r.program.Globals.Get(0, k.Column)
	case ai != nil || row.AI == "":
		cell.Value = r.program.Defaults(ai, r.prefabOf(e)).Get(0, k.Column)
	default:
		r.lack("ai", row.AI)
		return store.Nil()
	}
	v := &cell.Value
	if k.Rate != 0 {
		v.Num = k.Drift(v.Num, cell.Since, r.world.Now)
	} else if k.Type.Kind == model.TypeTrigger {
		v.Num = min(v.Num, 1)
	}
	return cell.Value
}

// prefabOf gives the name of the prefab that an entity was made from, which may be empty.
func (r *Replay) prefabOf(e store.Entity) string {
	was := r.recorded[r.program.Keys.Prefab]
	if was.Key == nil {
		return ""
	}
	return r.reader.Rows[e.Slot].Cell(was.index).Value.Str
}

// convert gives a recorded value as a key of the present type holds it.
func (r *Replay) convert(k *frame.Key, v store.Value) store.Value {
	was := r.recorded[k].Type()
	if was.Kind == k.Type.Kind && was.Of == k.Type.Of {
		return v
	}
	if v, ok := migrate.Convert(v, was, k); ok {
		return v
	}
	return r.lackKey(k)
}

// Age implements frame.Interceptor.
func (r *Replay) Age(_ *frame.Frame, k *frame.Key, e store.Entity) float64 {
	if k.Global {
		e = store.Entity{}
	}
	if was := r.recorded[k]; was.Key != nil && !was.Bound {
		if cell := r.reader.Rows[e.Slot].Cell(was.index); !cell.Written {
			return math.Inf(1)
		} else if was.Aged {
			return (float64(r.world.Now) - cell.Stamp) / 1e9
		}
	}
	r.lack("age", k.Label())
	return math.NaN()
}
