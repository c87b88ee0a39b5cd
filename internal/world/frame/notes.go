package frame

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// maxOthers bounds the runs that actions add to a think's.
const maxOthers = 64

// Ran keeps a query's run. One that led to a choice on the same tick stays in front of it.
func (n *Notes) Ran(run explain.Query) {
	if first := n.Queries[run.Name]; first.Chosen && first.Tick == run.Tick {
		first.Others = append(slices.Clip(first.Others[:min(len(first.Others), maxOthers)]), run)
		run = first
	}
	n.Queries[run.Name] = run
}

// ShowBriefly is Show with fractions to four digits.
func (f *Frame) ShowBriefly(t store.Type, v store.Value) string {
	brief := func(n float64) float64 {
		if n > -1000 && n < 1000 {
			return Round(n, 4)
		}
		return n
	}
	if t.Numeric() {
		v.Num = brief(v.Num)
	}
	v.Vec = geom.Vec{X: brief(v.Vec.X), Y: brief(v.Vec.Y), Z: brief(v.Vec.Z)}
	return f.Show(t, v)
}
