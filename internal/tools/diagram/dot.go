package diagram

import (
	"fmt"
	"strings"
)

const dotPattern = `digraph uai \{\n  rankdir=LR; ordering=out;.*\n(  (node|edge|n\d+|subgraph cluster_\d+) .*\n)*\}`

// DOT gives the diagram for Graphviz.
func (d *Diagram) DOT() string {
	var out strings.Builder
	out.WriteString("digraph uai {\n  rankdir=LR; ordering=out; nodesep=0.15; ranksep=0.4\n")
	out.WriteString("  node [fontname=Helvetica, fontsize=11, height=0.3]\n")
	out.WriteString("  edge [fontname=Helvetica, fontsize=9, color=\"#78909c\", arrowsize=0.6]\n")
	colors := map[role]look{}
	for _, l := range looks() {
		colors[l.role] = l
	}
	for i, b := range d.boxes {
		shape := "box"
		style := "filled"
		end := `\n`
		switch b.role {
		case roleScoring:
			shape = "note"
			end = `\l`
		case roleDefinition:
			style = "filled,bold"
		case roleState:
			style = "filled,rounded,bold"
		case roleDecision, roleLeaf:
			style = "filled,rounded"
		case roleDisabled:
			style = "filled,dashed"
		}
		fmt.Fprintf(&out, "  n%d [label=%s, shape=%s, style=%q, fillcolor=%q, color=%q]\n",
			i, dotLabel(b.wrapped(), end), shape, style, colors[b.role].fill, colors[b.role].stroke)
	}
	for i, members := range d.machines {
		fmt.Fprintf(&out, "  subgraph cluster_%d {style=rounded; color=%q", i, transitionColor)
		for _, member := range members {
			fmt.Fprintf(&out, "; n%d", member)
		}
		out.WriteString("}\n")
	}
	for _, a := range d.arrows {
		fmt.Fprintf(&out, "  n%d -> n%d", a.from, a.to)
		switch {
		case a.kind == uses:
			out.WriteString(" [style=dashed]")
		case a.kind == leads:
			fmt.Fprintf(&out, " [label=%s, color=%q, style=bold]", dotLabel(wrap(a.label), `\n`), transitionColor)
		case a.label != "":
			fmt.Fprintf(&out, " [label=%s]", dotLabel(wrap(a.label), `\n`))
		}
		out.WriteString("\n")
	}
	out.WriteString("}\n")
	return out.String()
}

// dotLabel quotes each line apart, since Graphviz limits the length of one string. It reads entities in them too.
func dotLabel(lines []string, end string) string {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = escape.Replace(line)
		if len(lines) > 1 {
			quoted[i] += end
		}
	}
	return `"` + strings.Join(quoted, `" + "`) + `"`
}
