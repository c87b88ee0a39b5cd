package project

import (
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

func claim(n *decode.Node) (model.Claim, bool) {
	return model.Claim{
		Pos: n.Pos, Name: n.Get("name").Name(), On: value(n.Get("on")), Max: value(n.Get("max")),
		Radius: value(n.Get("radius")), Linger: value(n.Get("linger")), Prefer: n.Get("prefer").Name(),
		Steal: value(n.Get("steal")),
	}, text(n.Get("name")) != "" && !n.Get("prefer").Broken() && !n.Get("steal").Broken()
}

// decisionClaims reads one claim, or a list of them.
func decisionClaims(n *decode.Node) (first *model.Claim, more []model.Claim) {
	written := []*decode.Node{n}
	if n.Is(decode.List) {
		written = n.Members()
	}
	all := eachValid(written, claim)
	if len(all) == 0 {
		return nil, nil
	}
	return &all[0], append(more, all[1:]...)
}

func (b *builder) claimNode(n *decode.Node) (model.Body, bool) {
	held, ok := claim(n)
	if !ok || n.Get("do") == nil || n.Get("on").Broken() {
		return nil, false
	}
	return &model.ClaimNode{Claim: held, Do: b.node(n.Get("do"))}, true
}
