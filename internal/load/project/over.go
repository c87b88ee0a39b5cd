package project

import (
	"slices"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// over reads a decision's `over`. An entry with a mistake keeps only its name, since expressions read it.
func (b *builder) over(n *decode.Node) []model.Over {
	taken := nameSet{}
	b.hopeless = b.hopeless || n.Is(decode.Invalid)
	return eachValid(n.Members(), func(item *decode.Node) (model.Over, bool) {
		entry := model.Over{Pos: item.Pos, As: item.Get("as").Name()}
		if entry.As.Text == "" {
			b.hopeless = true
			return entry, false
		}
		if !item.Damaged {
			b.overSource(item, &entry)
		}
		return entry, b.unique(taken, entry.As, "name")
	})
}

func (b *builder) overSource(n *decode.Node, entry *model.Over) {
	ofTargets := []string{"relation", "tagged", "within", "nearest", "key", "set", "query", "with"}
	at := slices.IndexFunc(n.Entries(), func(field decode.Field) bool {
		return slices.Contains(ofTargets, field.Key.Text)
	})
	switch hasList := n.Get("in") != nil; {
	case hasList && at >= 0:
		field := n.Entries()[at].Key
		b.problems.Errorf(diag.Of(field), "conflict", "remove one of the two; to narrow `in`, use `where`",
			"an entry of over cannot have both %q and %q", "in", field.Text)
	case hasList:
		entry.In = value(n.Get("in"))
		entry.Where = value(n.Get("where"))
	case at >= 0 || n.Get("where") != nil:
		entry.Targets = b.targets(n)
	default:
		b.missing(n, diag.Of(entry.As), "add `in: LIST`, or a field of targets such as `relation` or `query`",
			"this does not say what to choose from")
	}
}
