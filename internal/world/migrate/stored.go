package migrate

import (
	"slices"

	"github.com/uai-runtime/uai/internal/ai/tree"
)

// Node gives the node that a shape was made of, or nil for one read from a snapshot.
func (s *Shape) Node() *tree.Node { return s.node }

// Walk visits s and every shape under it.
func (s *Shape) Walk(visit func(*Shape)) {
	visit(s)
	for _, group := range s.groups() {
		for _, child := range group {
			child.Walk(visit)
		}
	}
}

func (s *Shape) groups() [4][]*Shape { return [...][]*Shape{s.Services, s.Hooks, s.Children, s.OnEnd} }

// EachRunning visits a running shape and those that are running under it, outermost first.
func (s *Shape) EachRunning(cells []uint64, visit func(*Shape)) {
	visit(s)
	s.running(cells, func(i int) { s.Children[i].EachRunning(cells, visit) })
}

// FitsIn reports whether a shape read from a snapshot, which may be nil, could be the layout of a
// block of so many cells. Carrying such a block then stays inside it, and takes time in proportion to it.
func (s *Shape) FitsIn(cells int) bool {
	timers := 0
	if !s.inRange(cells) {
		return false
	}
	s.Walk(func(under *Shape) { timers += len(under.Timers) })
	return s.busiest()+timers <= cells
}

func (s *Shape) inRange(cells int) bool {
	outside := func(f tree.Field) bool { return f.At < 0 || int(f.At) >= cells }
	if s == nil || s.Cell < 0 || int(s.Cell) >= cells || s.states() > 1 || slices.ContainsFunc(s.Own, outside) ||
		slices.ContainsFunc(s.Edge, outside) ||
		slices.ContainsFunc(s.Timers, func(f tree.Field) bool { return f.At >= 0 || int(f.At) < -cells }) {
		return false
	}
	for _, group := range s.groups() {
		if slices.ContainsFunc(group, func(child *Shape) bool { return !child.inRange(cells) }) {
			return false
		}
	}
	return true
}

// busiest gives the most cells that a node and those under it use at once.
func (s *Shape) busiest() int {
	own := 1 + len(s.Own)
	under := 0
	for _, service := range s.Services {
		own += 1 + len(service.Own)
	}
	for _, child := range s.Children {
		own += len(child.Edge)
		if s.Exclusive {
			under = max(under, child.busiest())
		} else {
			under += child.busiest()
		}
	}
	return own + under
}

// states counts the cells that hold a state of the game's.
func (s *Shape) states() (count int) {
	for _, field := range s.Own {
		if field.Role == tree.State {
			count++
		}
	}
	return count
}
