package worksheet

import (
	"errors"
	"maps"
	"slices"
	"sort"

	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/pkg/model"
)

// Edits is what a sheet changes, by the numbers' indexes.
type Edits struct {
	Values map[int]float64
	Cells  map[int]sheet.Cell
}

// maxBlamed bounds the search, since each step of it compiles the project.
const maxBlamed = 5

// Blame gives the first few edits that bring about some of the mistakes, alone or together. try gives the error of the
// project with some values.
func (e Edits) Blame(mistakes model.Diagnostics, try func(values map[int]float64) error) (blamed []int) {
	isAmongMistakes := func(d model.Diagnostic) bool {
		return d.Severity == model.SeverityError && slices.ContainsFunc(mistakes, func(other model.Diagnostic) bool {
			return other.Message == d.Message
		})
	}
	fails := func(some []int) bool {
		values := map[int]float64{}
		for _, at := range some {
			values[at] = e.Values[at]
		}
		found, _ := errors.AsType[model.Diagnostics](try(values))
		return slices.ContainsFunc(found, isAmongMistakes)
	}
	left := slices.Sorted(maps.Keys(e.Values))
	for len(blamed) < maxBlamed && fails(left) && !fails(nil) {
		// The shortest run that fails ends in an edit to blame. It may need others from before it.
		var together []int
		for before := left; len(before) > 0 && !fails(together); {
			last := sort.Search(len(before)-1, func(i int) bool { return fails(slices.Concat(together, before[:i+1])) })
			together = append(together, before[last])
			before = before[:last]
		}
		slices.Sort(together)
		blamed = append(blamed, together...)
		left = slices.DeleteFunc(left, func(at int) bool { return slices.Contains(together, at) })
	}
	return blamed
}
