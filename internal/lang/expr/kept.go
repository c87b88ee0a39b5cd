package expr

import (
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Kept is some values that can be shown without their world. Writing a number out is slow, and so is put off.
type Kept struct {
	Numbers []float64
	// Texts holds as a log shows them the values that are neither numbers nor vectors.
	Texts []string
}

// Clear empties it, and keeps its room.
func (k *Kept) Clear() { k.Numbers, k.Texts = k.Numbers[:0], k.Texts[:0] }

// Add keeps one more value.
func (k *Kept) Add(f *frame.Frame, t *store.Type, v *store.Value) {
	switch t.Class() {
	case store.Num:
		k.Numbers = append(k.Numbers, v.Num)
	case store.Vec:
		k.Numbers = append(k.Numbers, v.Vec.X, v.Vec.Y, v.Vec.Z)
	default:
		k.Texts = append(k.Texts, f.Show(*t, *v))
	}
}

// Take removes the first value. exact is set for a number or a vector, and show is then what words it.
func (k *Kept) Take(
	t store.Type, show func(*frame.Frame, store.Type, store.Value) string,
) (exact store.Value, shown string) {
	switch t.Class() {
	case store.Num:
		exact.Num = k.Numbers[0]
		k.Numbers = k.Numbers[1:]
	case store.Vec:
		exact.Vec = geom.Vec{X: k.Numbers[0], Y: k.Numbers[1], Z: k.Numbers[2]}
		k.Numbers = k.Numbers[3:]
	default:
		shown = k.Texts[0]
		k.Texts = k.Texts[1:]
		return exact, shown
	}
	return exact, show(&noWorld, t, exact)
}

// noWorld is enough to show a number or a vector.
var noWorld frame.Frame
