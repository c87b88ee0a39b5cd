package tree

import (
	"cmp"
	"slices"

	"github.com/uai-runtime/uai/internal/base/mix"
)

// ranked is a child and the key that orders it: highest first, ties as listed.
type ranked struct {
	child int
	key   float64
}

// sortFrom orders the entries of r.order from a mark on.
func (r *Run) sortFrom(mark int) {
	slices.SortFunc(r.order[mark:], func(a, b ranked) int {
		return cmp.Or(cmp.Compare(b.key, a.key), cmp.Compare(a.child, b.child))
	})
}

// lot gives a child its own random number from the seed that its parent drew on entry.
func lot(seed uint64, child *Node) float64 { return mix.Unit(mix.Text(seed, child.Label)) }

// InAnyOrder is the behavior of a composite that may try its children in any order, for as long as they give goOn.
func InAnyOrder(children []Behavior, goOn Status) (b Behavior) {
	stop := opposite(goOn)
	all := true
	for _, child := range children {
		b.AddIf(child.Can[stop], stop)
		b.AddIf(child.RunsOn(), Running)
		all = all && child.Can[goOn]
	}
	b.AddIf(all, goOn)
	return b
}
