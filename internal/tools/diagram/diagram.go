// Package diagram draws a project's AIs, trees and queries as Mermaid or DOT. It imports only model,
// diag and printable.
package diagram

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// Pattern is a regular expression for the diagrams of every release. People write Mermaid and DOT too, so each line
// must be of a form that this package gives it.
const Pattern = `\A(` + mermaidPattern + `|` + dotPattern + `)\s*\z`

// Diagram is boxes, and the arrows between them.
type Diagram struct {
	boxes  []box
	arrows []arrow
	// machines holds the boxes of each state machine, which are framed together.
	machines [][]int
}

// role decides how a box looks.
type role string

const (
	// roleDefinition is an AI, a named tree or a query.
	roleDefinition role = "definition"
	roleBucket     role = "bucket"
	roleDecision   role = "decision"
	roleState      role = "state"
	roleScoring    role = "scoring"
	roleBranch     role = "branch"
	roleLeaf       role = "leaf"
	roleDisabled   role = "disabled"
)

const transitionColor = "#b5551d"

type look struct {
	role         role
	fill, stroke string
}

func looks() []look {
	return []look{
		{roleDefinition, "#d7e3fa", "#33528f"},
		{roleBucket, "#e6dcf5", "#6a4a9c"},
		{roleDecision, "#d9f0d9", "#3b7a3b"},
		{roleState, "#ffe3d1", transitionColor},
		{roleScoring, "#fff6d6", "#a08420"},
		{roleBranch, "#eceff1", "#546e7a"},
		{roleLeaf, "#ffffff", "#546e7a"},
		{roleDisabled, "#f5f5f5", "#bdbdbd"},
	}
}

type box struct {
	role  role
	lines []string
}

type arrow struct {
	from, to int
	label    string
	kind     arrowKind
}

type arrowKind uint8

const (
	holds arrowKind = iota
	// uses goes to a definition, which is drawn once however many places use it.
	uses
	// leads is a machine's transition.
	leads
)

// Of draws one AI and all that it uses, or with no name every AI, tree and query of a valid project.
func Of(project *model.Project, ai string) (*Diagram, error) {
	b := &builder{project: project, drawn: map[string]int{}}
	var names []string
	for i := range project.AIs {
		names = append(names, project.AIs[i].Name.Text)
		if ai == "" || ai == names[i] {
			b.ai(names[i])
		}
	}
	if ai != "" && !slices.Contains(names, ai) {
		return nil, fmt.Errorf("there is no AI %q: %s", ai,
			diag.Suggest(ai, names, "the AIs are "+strings.Join(names, ", ")))
	}
	if ai == "" {
		for i := range project.Trees {
			b.tree(project.Trees[i].Name.Text)
		}
		for i := range project.Queries {
			b.query(project.Queries[i].Name.Text)
		}
	}
	for i := 0; i < len(b.waiting); i++ {
		b.waiting[i]()
	}
	return &b.Diagram, nil
}
