// Package spatial finds the members of a group that are near a point. It imports only geom.
//
// Each group has a grid of its own, on the ground plane, whose cells wrap around into a table about
// as large as the group. Memory so depends on the number of members, never on where they go.
// A group whose searches suit the grid badly also gets a tree.
package spatial

import (
	"math"
	"slices"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// Index holds entities by slot. Any number of goroutines may search it while none changes it.
type Index struct {
	plane    geom.Plane
	perUnit  float64 // cells to one unit of distance
	entities []entity
	groups   []group
}

// entity is what the index knows of a slot. One that is in no group is absent.
type entity struct {
	at    geom.Vec
	reach float64
	cell  cell
	links []link
}

// link says where an entity stands in one of its groups.
type link struct{ group, member, entry int32 }

// cell is a square of the ground.
type cell struct{ east, north int64 }

const (
	// farthest bounds cell numbers, so that their differences cannot overflow.
	farthest = 1 << 60
	// nowhere is the cell number of a coordinate that is NaN.
	nowhere = math.MinInt64
)

// New makes an empty index. Searches are fastest with a radius near cellSize. A size that is not
// positive and finite is taken as 1.
func New(cellSize float64, plane geom.Plane) *Index {
	perUnit := 1 / cellSize
	if !(perUnit > 0) || math.IsInf(perUnit, 0) {
		perUnit = 1
	}
	return &Index{plane: plane, perUnit: perUnit}
}

// Put inserts the entity in slot, or replaces its position and groups. It does not keep groups.
func (x *Index) Put(slot int32, at geom.Vec, groups []int32) {
	x.PutWithReach(slot, at, math.Inf(1), groups)
}

// PutWithReach is Put for an entity that only listeners within a distance of it need find.
func (x *Index) PutWithReach(slot int32, at geom.Vec, reach float64, groups []int32) {
	x.entities = reaching(x.entities, slot)
	e := &x.entities[slot]
	if e.reach == reach && slices.EqualFunc(e.links, groups, func(l link, id int32) bool { return l.group == id }) {
		x.Move(slot, at)
		return
	}
	x.Remove(slot)
	e.at = at
	e.reach = reach
	e.cell = x.cellOf(at)
	e.links = slices.Grow(e.links, len(groups))
	for i, id := range groups {
		if slices.Contains(groups[:i], id) {
			continue
		}
		x.groups = reaching(x.groups, id)
		e.links = append(e.links, link{group: id})
		x.groups[id].join(x.entities, ref{slot, int32(len(e.links) - 1)})
	}
}

// Move changes an entity's position. It does nothing if the slot is absent.
func (x *Index) Move(slot int32, at geom.Vec) {
	if int(slot) >= len(x.entities) {
		return
	}
	e := &x.entities[slot]
	from := e.cell
	to := x.cellOf(at)
	e.at = at
	e.cell = to
	for i, l := range e.links {
		g := &x.groups[l.group]
		if from == to {
			g.pool.entries[l.entry].at = at
		} else {
			g.take(x.entities, from, l.entry)
			g.place(x.entities, ref{slot, int32(i)})
		}
		if g.tree.built.Load() {
			g.tree.move(l.member, at)
		}
	}
}

// Remove takes an entity out of all its groups. It does nothing if the slot is absent.
func (x *Index) Remove(slot int32) {
	if int(slot) >= len(x.entities) {
		return
	}
	e := &x.entities[slot]
	for _, l := range e.links {
		x.groups[l.group].leave(x.entities, e.cell, l)
	}
	e.links = e.links[:0]
}

// At gives where the entity in a slot is filed, or nil if it never was.
func (x *Index) At(slot int32) geom.Vec {
	if int(slot) >= len(x.entities) {
		return geom.Nil()
	}
	return x.entities[slot].at
}

// Size counts a group's members.
func (x *Index) Size(group int32) int {
	if uint(group) >= uint(len(x.groups)) {
		return 0
	}
	return len(x.groups[group].members)
}

// AppendMembers appends the slots of a group's members.
func (x *Index) AppendMembers(group int32, slots []int32) []int32 {
	if x.Size(group) == 0 {
		return slots
	}
	return append(slots, x.groups[group].slots...)
}

// IsInAny reports whether the entity in a slot is in any of some groups.
func (x *Index) IsInAny(groups []int32, slot int32) bool {
	isWanted := func(l link) bool { return slices.Contains(groups, l.group) }
	return int(slot) < len(x.entities) && slices.ContainsFunc(x.entities[slot].links, isWanted)
}

func (x *Index) cellOf(at geom.Vec) cell {
	east, north := x.plane.Flatten(at)
	return cell{x.cellNumber(east), x.cellNumber(north)}
}

// cellNumber never falls as the coordinate rises.
func (x *Index) cellNumber(coordinate float64) int64 {
	switch n := math.Floor(coordinate * x.perUnit); {
	case n > farthest:
		return farthest
	case n >= -farthest:
		return int64(n)
	case n < 0:
		return -farthest
	}
	return nowhere
}

// reaching lengthens list, if need be, so that it has that index.
func reaching[T any](list []T, index int32) []T {
	if missing := int(index) + 1 - len(list); missing > 0 {
		return append(list, make([]T, missing)...)
	}
	return list
}
