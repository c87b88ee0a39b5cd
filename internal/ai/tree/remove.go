package tree

import "github.com/uai-runtime/uai/pkg/model"

// removeKind removes an entity. It fails if that is gone already.
func removeKind() Kind {
	return Kind{Takes: OneValue, Arg: Argument{Type: model.TypeEntity}, StandInOnly: true, Build: buildRemove}
}

func buildRemove(_ *Layout, n *Node) {
	entity := n.Arg
	n.Tick = func(r *Run, _ bool) Status {
		e := entity.Ent(&r.Frame)
		if !r.Alive(e) {
			r.BecauseNil(n, entity)
			return Failure
		}
		r.Engine.Remove(e)
		r.Engine.ApplyChanges()
		return Success
	}
}
