package engine

import (
	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/world/migrate"
	"github.com/uai-runtime/uai/internal/world/store"
)

// cellPlan says which of an AI's cells count when. They are those that saver.cells saves.
type cellPlan struct {
	ai        *compile.AI
	name      uint64
	stateless bool
	// root has the timers too, since they always count.
	root nodePlan
}

// nodePlan lists the cells that count while a node runs, by what they hold.
type nodePlan struct {
	cell                    int32
	exclusive               bool
	plain, entities, states []int32
	action                  tree.Action
	children                []nodePlan
}

func planCells(ai *compile.AI) *cellPlan {
	shape := migrate.ShapeOf(ai.Root)
	p := &cellPlan{ai: ai, name: mix.Text(0, ai.Name), stateless: isStateless(ai), root: planNode(shape)}
	shape.Walk(func(under *migrate.Shape) {
		for _, timer := range under.Timers {
			timer.At += int32(ai.Cells)
			p.root.add(timer)
		}
	})
	return p
}

func planNode(shape *migrate.Shape) nodePlan {
	p := nodePlan{cell: shape.Cell, exclusive: shape.Exclusive, action: shape.Node().Action}
	p.add(shape.Own...)
	for _, service := range shape.Services {
		p.add(service.Own...)
	}
	for _, child := range shape.Children {
		p.add(child.Edge...)
		p.children = append(p.children, planNode(child))
	}
	return p
}

func (p *nodePlan) add(fields ...tree.Field) {
	for _, field := range fields {
		switch field.Role {
		case tree.Entity:
			p.entities = append(p.entities, field.At)
		case tree.State:
			p.states = append(p.states, field.At)
		default:
			p.plain = append(p.plain, field.At)
		}
	}
}

func (p *nodePlan) digest(d mix.Digest, w *World, cells []uint64) mix.Digest {
	d = d.Word(cells[p.cell] | uint64(p.cell)<<32)
	for _, at := range p.plain {
		d = d.Word(cells[at])
	}
	for _, at := range p.entities {
		d = d.Word(w.Serial(store.FromBits(cells[at])))
	}
	for _, at := range p.states {
		if cells[at] != 0 {
			d = p.action.Digest(&w.outside.t.Run, cells[at], d.Word(1))
		}
	}
	children := p.children
	if p.exclusive {
		at := tree.Cursor(cells, p.cell)
		children = children[max(at, 0):min(at+1, len(children))]
	}
	for i := range children {
		if child := &children[i]; tree.IsRunning(cells, child.cell) {
			d = child.digest(d, w, cells)
		}
	}
	return d
}
