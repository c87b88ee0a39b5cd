package rename

import (
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// drawSeededBy gives the place of a random draw that some names may seed, or the zero Pos. It errs toward giving one.
func (n *Names) drawSeededBy(group []*symbols.Symbol) model.Pos {
	for _, p := range slices.AppendSeq([]*model.Project{n.Project}, edits.Others(n.Project)) {
		for _, s := range group {
			for _, part := range seededBy(s, p) {
				if at := firstDraw(part); at.Line > 0 {
					return at
				}
			}
		}
	}
	return model.Pos{}
}

// seededBy gives the parts of a project whose path of names may have a symbol's.
func seededBy(s *symbols.Symbol, p *model.Project) (parts []walk.Part) {
	switch s.Kind {
	case symbols.AI, symbols.Bucket, symbols.Decision, symbols.Consideration, symbols.Tree, symbols.Node, symbols.State,
		symbols.Query, symbols.Variable:
		// A path goes on through trees, queries and formulas, and a node's name decides its place in a shuffle.
		return []walk.Part{p}
	case symbols.Entity, symbols.Prefab:
		walk.All(p, func(part walk.Part) bool {
			switch part.(type) {
			case *model.Spawn, *model.Prefab:
				parts = append(parts, part)
			}
			return true
		})
		return parts
	case symbols.Test:
		return []walk.Part{s.Def}
	case symbols.Key, symbols.Global, symbols.Param, symbols.Measure:
		// These are in the path only of a value that they are given.
		walk.All(p, func(part walk.Part) bool {
			if f, ok := part.(*model.Field); ok && strings.HasSuffix("."+f.Name.Text, "."+s.Name.Text) {
				parts = append(parts, f)
			}
			return true
		})
		return append(parts, s.Def)
	}
	return nil
}

var randomCall = regexp.MustCompile(`\brandom\s*\(`)

func firstDraw(within walk.Part) (at model.Pos) {
	walk.All(within, func(part walk.Part) bool {
		if at.Line == 0 {
			at = drawAt(part)
		}
		return at.Line == 0
	})
	return at
}

// drawAt gives the place of a part if it draws at random, or else the zero Pos.
func drawAt(part walk.Part) model.Pos {
	switch def := part.(type) {
	case *model.Value:
		if randomCall.MatchString(def.Text) {
			return def.Pos
		}
	case *model.Selector:
		if def.Type.Text != "highest" {
			return def.Pos
		}
	case *model.Pick:
		if def.Mode != "best" {
			return def.Pos
		}
	case *model.Node:
		body, _ := def.Body.(*model.UtilitySelector)
		if strings.HasPrefix(def.Type.Text, "random_") || body != nil && body.Proportional {
			return def.Type.Pos
		}
	}
	return model.Pos{}
}
