package maketest

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// digits is how many a number is written with, which is enough for a test that a person can read.
	digits = 7
	// mostCells is the largest map that is written.
	mostCells = 256 * 256
)

// fields is a mapping that keeps its order.
type fields []field

type field struct {
	name  string
	value any
}

// MarshalJSON implements json.Marshaler.
func (all fields) MarshalJSON() ([]byte, error) {
	parts := make([]string, len(all))
	for i, f := range all {
		data, err := json.Marshal(map[string]any{f.name: f.value})
		if err != nil {
			return nil, err
		}
		parts[i] = string(data[1 : len(data)-1])
	}
	return []byte("{" + strings.Join(parts, ",") + "}"), nil
}

// take removes a field, and gives its value or nil.
func (all *fields) take(name string) (value any) {
	if at := slices.IndexFunc(*all, func(f field) bool { return f.name == name }); at >= 0 {
		value = (*all)[at].value
		*all = slices.Delete(*all, at, at+1)
	}
	return value
}

// naming gives, by the label that a history has for it, an entity's name in a test.
type naming map[string]string

func labelOf(b history.Body) string {
	if b.Name != "" {
		return b.Name
	}
	return "#" + strconv.FormatUint(b.Serial, 10)
}

func nameAll(bodies []history.Body) naming {
	names := naming{}
	for _, b := range bodies {
		names[labelOf(b)] = b.Name
		if b.Name == "" {
			names[labelOf(b)] = "entity_" + strconv.FormatUint(b.Serial, 10)
		}
	}
	return names
}

// sameChoice reports whether a test's think, which may be nil, chose as the recorded one did.
func (names naming) sameChoice(played, then *explain.Think) bool {
	if played == nil {
		return false
	}
	a, b := played.Chosen, then.Chosen
	if a == nil || b == nil {
		return a == b
	}
	return a.Decision == b.Decision && (a.Target.Name == b.Target.Name || a.Target.Name == names[b.Target.Name])
}

func isWritable(k *frame.Key, keys *frame.Keys) bool {
	return k != keys.Name && k != keys.Prefab && k.Type.Kind != model.TypeObject && k.Type.Of != model.TypeObject
}

// itemsIn gives those of a list whose items have no commas.
func itemsIn(v history.Value) []string {
	if len(v.Shown) <= len("[]") {
		return nil
	}
	return strings.Split(v.Shown[1:len(v.Shown)-1], ", ")
}

// entitiesIn gives the labels of those that a value names.
func entitiesIn(v history.Value) []string {
	switch model.TypeEntity {
	case v.Key.Type.Kind:
		return []string{v.Shown}
	case v.Key.Type.Of:
		return itemsIn(v)
	}
	return nil
}

func (names naming) isDefault(v history.Value, defaults *store.Table) bool {
	if k := v.Key; k.Type.Kind == model.TypeEntity || k.Type.Of == model.TypeEntity {
		return !slices.ContainsFunc(entitiesIn(v), func(label string) bool { return names[label] != "" })
	}
	return v.Shown == new(frame.Frame).Show(v.Key.Type, defaults.Get(0, v.Key.Column))
}

// write gives a value as a file has it. An entity that is not in the test is left out.
func (names naming) write(v history.Value) any {
	switch t := v.Key.Type; {
	case t.Kind == model.TypeEntity && names[v.Shown] != "":
		return names[v.Shown]
	case t.Kind == model.TypeEntity:
		return "nil"
	case t.Of == model.TypeEntity:
		items := []string{}
		for _, label := range itemsIn(v) {
			if names[label] != "" {
				items = append(items, names[label])
			}
		}
		return items
	case t.Kind == model.TypeList && t.Item().Class() == store.Str:
		return append([]string{}, itemsIn(v)...)
	case v.Shown == "nil":
		return v.Shown
	case t.Boolean():
		return v.Exact.Num > 0
	case t.Numeric():
		return number(v.Exact.Num)
	case t.Kind == model.TypeVector && v.Exact.Vec.Z == 0:
		return []any{number(v.Exact.Vec.X), number(v.Exact.Vec.Y)}
	case t.Kind == model.TypeVector:
		return []any{number(v.Exact.Vec.X), number(v.Exact.Vec.Y), number(v.Exact.Vec.Z)}
	}
	return v.Shown
}

func number(v float64) any {
	switch {
	case math.IsInf(v, 0):
		return frame.ShowNumber(v)
	case v == math.Trunc(v):
		return v + 0
	}
	return frame.Round(v, digits)
}

type ground struct {
	Legend map[string]string `json:"legend,omitempty"`
	Rows   string            `json:"rows"`
}

// draw gives a grid as a scenario's map, or nil if there is none or it is too large.
func draw(grid *gridnav.Grid) *ground {
	if grid == nil {
		return nil
	}
	width, height := grid.Size()
	if width*height > mostCells {
		return nil
	}
	g := &ground{Legend: map[string]string{}}
	signs := map[string]rune{gridnav.Open: '.', gridnav.Wall: '#'}
	var rows strings.Builder
	for y := range height {
		for x := range width {
			area := grid.At(x, y)
			if signs[area] == 0 {
				signs[area] = 'a' + rune(len(signs)-2)
			}
			if area != gridnav.Open {
				g.Legend[string(signs[area])] = area
			}
			rows.WriteRune(signs[area])
		}
		rows.WriteByte('\n')
	}
	g.Rows = rows.String()
	return g
}
