package utility

import (
	"encoding/binary"
	"strconv"
	"unique"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/store"
)

// MaxText is the most bytes of free text that a name of `over` can hold, since cells hold no pointers.
const MaxText = 128

// keptValue is where an agent's cells hold the running value of one name.
type keptValue struct {
	class store.Class
	// at is the first of its count cells. score is 0 unless a query gives it one.
	at, count, score int32
	// names gives the values of a type that has a fixed list by their hashes, which outlive an edit of that list.
	// It is nil for free text, which is kept as its length and its bytes.
	names map[uint64]string
}

func keepValue(l *tree.Layout, n *tree.Node, e *Entry) keptValue {
	t := e.Register.Type
	kept := keptValue{class: t.Class()}
	role := tree.Raw
	more := 0
	switch {
	case kept.class == store.Ent:
		role = tree.Entity
	case kept.class == store.Vec:
		more = 2
	case t.Named():
		kept.names = make(map[uint64]string, len(t.Values))
		for _, name := range t.Values {
			kept.names[mix.Text(0, name)] = name
		}
	case kept.class == store.Str:
		more = MaxText / 8
	}
	kept.at = l.Own(n, "over:"+e.Name, role)
	kept.count = int32(1 + more)
	for i := range more {
		l.Own(n, "over:"+e.Name+":"+strconv.Itoa(i+1), tree.Raw)
	}
	if e.Query != nil {
		kept.score = l.Own(n, "over:"+e.Name+":score", tree.Raw)
	}
	return kept
}

func (k *keptValue) isFreeText() bool { return k.class == store.Str && k.names == nil }

func (k *keptValue) write(r *tree.Run, v *store.Value) {
	switch {
	case k.class == store.Num:
		r.SetFloat(k.at, v.Num)
	case k.class == store.Ent:
		r.Cells[k.at] = v.Ent.Bits()
	case k.class == store.Vec:
		r.SetFloat(k.at, v.Vec.X)
		r.SetFloat(k.at+1, v.Vec.Y)
		r.SetFloat(k.at+2, v.Vec.Z)
	case k.names != nil:
		r.Cells[k.at] = mix.Text(0, v.Str)
	default:
		var text [MaxText]byte
		r.Cells[k.at] = uint64(copy(text[:], v.Str))
		for i := range MaxText / 8 {
			r.Cells[int(k.at)+1+i] = binary.LittleEndian.Uint64(text[8*i:])
		}
	}
	if k.score != 0 {
		r.SetFloat(k.score, v.Num)
	}
}

func (k *keptValue) read(r *tree.Run, into *store.Value) {
	// The old text may be the same, and so save making it again.
	*into = store.Value{Str: into.Str}
	switch {
	case k.class == store.Num:
		into.Num = r.Float(k.at)
	case k.class == store.Ent:
		into.Ent = store.FromBits(r.Cells[k.at])
	case k.class == store.Vec:
		into.Vec = geom.Vec{X: r.Float(k.at), Y: r.Float(k.at + 1), Z: r.Float(k.at + 2)}
	case k.names != nil:
		name, known := k.names[r.Cells[k.at]]
		if !known {
			name = store.NoText
		}
		into.Str = name
	default:
		k.readText(r, into)
	}
	if k.score != 0 {
		into.Num = r.Float(k.score)
	}
}

// readText allocates only for text that nothing has asked for since the last collection.
func (k *keptValue) readText(r *tree.Run, into *store.Value) {
	var bytes [MaxText]byte
	for i := range MaxText / 8 {
		binary.LittleEndian.PutUint64(bytes[8*i:], r.Cells[int(k.at)+1+i])
	}
	if text := bytes[:min(r.Cells[k.at], MaxText)]; into.Str != string(text) {
		into.Str = unique.Make(string(text)).Value()
	}
}
