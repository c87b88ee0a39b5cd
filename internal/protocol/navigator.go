package protocol

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// navigator asks the game about its ground.
type navigator struct {
	*host
	project, pathCosts, lineOfSight int
}

func newNavigator(h *host) *navigator {
	declare := func(name string, params ...string) int {
		d := declaration{role: wire.RoleNavigator, name: name}
		for _, param := range params {
			d.params = append(d.params, model.Key{Name: model.Name{Text: param}})
		}
		return h.declare(d)
	}
	return &navigator{
		host:        h,
		project:     declare("project", "point", "up", "down", "filter"),
		pathCosts:   declare("path_costs", "from", "to", "exists_only", "filter"),
		lineOfSight: declare("line_of_sight", "from", "to"),
	}
}

func (n *navigator) query(index int, agent runtime.Entity, returns valueType, args ...any) runtime.Value {
	n.begin(index, agent)
	n.question.Values(args)
	return n.answer(returns)
}

func (n *navigator) Project(r runtime.ProjectRequest) (runtime.Vector, bool) {
	ground := n.query(n.project, r.Agent, valueType{kind: model.TypeVector},
		wire.Vector(r.Point), r.Up, r.Down, filterValue(r.Filter)).Vector
	return ground, !ground.IsNil()
}

func (n *navigator) PathCosts(r runtime.PathRequest) {
	to := make([]any, len(r.To))
	for i, point := range r.To {
		to[i] = wire.Vector(point)
	}
	costs := n.query(n.pathCosts, r.Agent, valueType{model.TypeList, model.TypeFloat},
		wire.Vector(r.From), to, r.ExistsOnly, filterValue(r.Filter)).List
	if len(costs) != len(r.To) {
		panic(fmt.Errorf("it gave %d costs for %d points", len(costs), len(r.To)))
	}
	for i := range costs {
		r.Costs[i] = costs[i].Number
		if math.IsNaN(r.Costs[i]) {
			r.Costs[i] = math.Inf(1)
		}
	}
}

func (n *navigator) LineOfSight(r runtime.SightRequest) bool {
	return n.query(n.lineOfSight, r.Agent, valueType{kind: model.TypeBool},
		wire.Vector(r.From), wire.Vector(r.To)).Number > 0
}

// filterValue gives a filter as its name, its areas and their costs. An area that it excludes costs infinity.
func filterValue(filter *runtime.NavigationFilter) any {
	if filter == nil {
		return nil
	}
	byArea := map[string]float64{}
	maps.Copy(byArea, filter.Costs)
	for _, area := range filter.Exclude {
		byArea[area] = math.Inf(1)
	}
	var areas, costs []any
	for _, area := range slices.Sorted(maps.Keys(byArea)) {
		areas = append(areas, area)
		costs = append(costs, byArea[area])
	}
	return []any{filter.Name, areas, costs}
}
