package rename

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// checkSameMeaning compares the project with what a rename makes of it. So it needs to know no rule of scope.
func (n *Names) checkSameMeaning(after *Names, name string) error {
	if d := firstNew(n.found(), after.found(), model.SeverityError); d != nil {
		return fmt.Errorf("%q would cause a mistake at %s", name, oneLine(*d))
	}
	was, is := n.meanings(), after.meanings()
	for i := range max(len(was), len(is)) {
		if i < len(was) && i < len(is) && slices.Equal(was[i].ids, is[i].ids) {
			continue
		}
		if len(is) < len(was) {
			return fmt.Errorf("as %q it would not be understood at %s", name, lineOf(was[i].pos))
		}
		return fmt.Errorf("%q would clash at %s, where one name would hide the other", name, lineOf(is[i].pos))
	}
	if n.changesDefaultAI(after) && playsDefaultAI(n.Project) {
		return fmt.Errorf("the default AI is the first by name, and would be another: first give %q `default: true`",
			symbols.DefaultAI(n.Project))
	}
	return nil
}

func lineOf(pos model.Pos) string { return fmt.Sprintf("%s:%d", pos.File, pos.Line) }

// firstNew gives a diagnostic of a kind that there is more of than there was, or nil.
func firstNew(before, after model.Diagnostics, severity model.Severity) *model.Diagnostic {
	counts := map[[2]string]int{}
	for _, d := range before {
		counts[[2]string{d.File, d.Code}]++
	}
	for _, d := range after {
		counts[[2]string{d.File, d.Code}]--
		if d.Severity == severity && counts[[2]string{d.File, d.Code}] < 0 {
			return &d
		}
	}
	return nil
}

// meaning is a place that has a name, and what it stands for.
type meaning struct {
	pos model.Pos
	// ids tell each symbol by what no rename may change: its kind, whether it is the files' own, and the index of the
	// first place that has it.
	ids []string
}

// meanings gives each declaration and use, in the order of the files.
func (n *Names) meanings() []meaning {
	meant := map[model.Pos][]*symbols.Symbol{}
	for _, s := range n.Table.All() {
		if from, _ := n.Table.Span(s.Name); from.Line > 0 {
			meant[from] = append(meant[from], s)
		}
	}
	for _, use := range n.Table.Uses() {
		meant[use.Name.Pos] = append(meant[use.Name.Pos], use.Symbol)
	}
	// A rename may add to the values beside a pattern.
	for _, key := range keysWithPatterns(n.Project) {
		for _, value := range key.Values {
			delete(meant, value.Pos)
		}
	}
	var all []meaning
	ids := map[*symbols.Symbol]string{nil: "unknown"}
	for i, pos := range slices.SortedFunc(maps.Keys(meant), comparePlaces) {
		here := meaning{pos: pos}
		for _, s := range meant[pos] {
			if ids[s] == "" {
				ids[s] = fmt.Sprint(s.Kind, s.Fixed, i)
			}
			here.ids = append(here.ids, ids[s])
		}
		slices.Sort(here.ids)
		all = append(all, here)
	}
	return all
}

func comparePlaces(p, q model.Pos) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

func keysWithPatterns(p *model.Project) (keys []*model.Key) {
	walk.All(p, func(part walk.Part) bool {
		if key, ok := part.(*model.Key); ok && len(key.Patterns) > 0 {
			keys = append(keys, key)
		}
		return true
	})
	return keys
}

func (n *Names) changesDefaultAI(after *Names) bool {
	// A rename keeps the order in which the files have things.
	rank := func(p *model.Project) (earlier int) {
		name := symbols.DefaultAI(p)
		at := slices.IndexFunc(p.AIs, func(ai model.AI) bool { return ai.Name.Text == name })
		for _, ai := range p.AIs {
			if at >= 0 && comparePlaces(ai.Name.Pos, p.AIs[at].Name.Pos) < 0 {
				earlier++
			}
		}
		return earlier
	}
	return rank(n.Project) != rank(after.Project)
}

// playsDefaultAI reports whether some scenario has no entities, and so an agent that names no AI.
func playsDefaultAI(p *model.Project) bool {
	plays := p.Scenario == nil
	walk.All(p, func(part walk.Part) bool {
		if scenario, ok := part.(*model.Scenario); ok && len(scenario.Entities) == 0 {
			plays = true
		}
		return !plays
	})
	return plays
}
