// Package migrate carries agents' state from one graph to another by name, for reloads and snapshots.
// It imports tree and its dependencies.
package migrate

import "github.com/uai-runtime/uai/internal/ai/tree"

// Shape is all that must be known of a node to find its state again: who it is, and where its cells are.
type Shape struct {
	Type      string       `json:"type"`
	Variant   string       `json:"variant,omitempty"`
	Name      string       `json:"name,omitempty"`
	Content   uint64       `json:"content,omitempty,string"`
	Cell      int32        `json:"cell"`
	Exclusive bool         `json:"exclusive,omitempty"`
	Own       []tree.Field `json:"own,omitempty"`
	Edge      []tree.Field `json:"edge,omitempty"`
	Timers    []tree.Field `json:"timers,omitempty"`
	// Scratch names the keys that it resets when it ends.
	Scratch  []string `json:"scratch,omitempty"`
	Children []*Shape `json:"children,omitempty"`
	Services []*Shape `json:"services,omitempty"`
	Hooks    []*Shape `json:"asides,omitempty"`
	OnEnd    []*Shape `json:"on_end,omitempty"`
	// WindDown is the place of its wind-down among the root's children, or 0 if it has none.
	WindDown int `json:"wind_down,omitempty"`

	// node is nil for a shape read from a snapshot.
	node *tree.Node
}

// ShapeOf describes a node and all under it.
func ShapeOf(n *tree.Node) *Shape {
	s := &Shape{
		Type: n.Type, Variant: n.Variant, Name: n.Name, Content: n.Content, Cell: n.Cell, Exclusive: n.Exclusive,
		Own: n.Own, Edge: n.Edge, Timers: n.Timers, node: n,
		Children: shapesOf(n.Children), Services: shapesOf(n.Services), Hooks: shapesOf(n.Hooks),
		OnEnd: shapesOf(n.OnEnd),
	}
	if n.WindDown != nil {
		s.WindDown = n.WindDown.Index
	}
	for _, reset := range n.Scratch {
		s.Scratch = append(s.Scratch, reset.Key.Name)
	}
	return s
}

func shapesOf(nodes []*tree.Node) []*Shape {
	var shapes []*Shape
	for _, n := range nodes {
		shapes = append(shapes, ShapeOf(n))
	}
	return shapes
}

// running calls visit for each child of a running node that is running.
func (s *Shape) running(cells []uint64, visit func(index int)) {
	from := 0
	to := len(s.Children)
	if s.Exclusive {
		at := tree.Cursor(cells, s.Cell)
		from = max(at, 0)
		to = min(at+1, to)
	}
	for i := from; i < to; i++ {
		if tree.IsRunning(cells, s.Children[i].Cell) {
			visit(i)
		}
	}
}
