package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/model"
)

func isRunning(n explain.Node) bool { return n.Status == "running" }

// runningPath gives the named nodes on the way to the first running leaf, and that leaf.
func runningPath(n *explain.Node) (path []string) {
	for {
		next := slices.IndexFunc(n.Children, isRunning)
		switch {
		case isVia(n):
			path = append(path, label(n))
		case n.Name != "":
			path = append(path, n.Name)
		case kindOf(n).Takes.NamesDefinition():
			path = append(path, n.Text)
		case next < 0 || !isStructure(n):
			return append(path, n.Type)
		}
		if next < 0 {
			return path
		}
		n = &n.Children[next]
	}
}

// kindOf gives what the table of nodes says of one. For the game's nodes, decisions and buckets it says nothing.
func kindOf(n *explain.Node) tree.Kind {
	if row := tree.TypeNamed(n.Type); row != nil && !n.Hides {
		return row.Kind
	}
	return tree.Kind{}
}

// isStructure tells the nodes that only steer from the game's actions, whose children are stand-ins.
func isStructure(n *explain.Node) bool {
	return kindOf(n).Takes.HoldsNodes() || n.Type == tree.BucketType
}

// isVia tells a machine's node for a `via` from a game's action of that name, which has no destination.
func isVia(n *explain.Node) bool { return n.Type == tree.ViaType && strings.HasPrefix(n.Text, "to ") }

// treePrinter prints one explanation's tree. The thinks of the AIs inside it come after.
type treePrinter struct {
	Explainer
	table  *console.Table
	tick   int64
	nested []*explain.Node
}

func (x Explainer) tree(e *explain.Explanation) {
	p := &treePrinter{Explainer: x, table: x.ratings(), tick: e.Tick}
	p.node(e.Tree, "", true, 0)
	p.table.Print(x.Console)
	for _, n := range p.nested {
		choice := console.Yellow.Of("chose nothing")
		if chosen := n.Think.Chosen; chosen != nil {
			choice = console.Green.F("chose %s%s, utility %s", chosen.Decision,
				aim(chosen.Target, chosen.With, e.Agent), number(chosen.Utility))
		}
		x.Console.Line()
		x.Console.Line(console.Normal.F("%sTick %d: the AI ", x.Indent, n.Think.ThoughtAt),
			console.Bold.Of(n.Text+" "), choice)
		x.Console.Line()
		x.think(n.Think, e.Agent)
		x.WhyNot(n.WhyNot)
	}
}

// node adds a node's rows. It matters if its result is part of how the tree came to be where it is.
func (p *treePrinter) node(n *explain.Node, indent string, matters bool, top explain.Number) {
	mark, status := p.status(n, matters)
	reason := console.Normal.Of(n.Reason)
	switch {
	case isRunning(*n) || n.Status == "":
	case n.Interrupted:
		reason = console.Dim.F("interrupted on tick %d", n.Tick)
	case !matters:
		reason = console.Dim.F("last time: %s, on tick %d", n.Status, n.Tick)
	case n.Tick != p.tick:
		reason.Text = strings.TrimSuffix(fmt.Sprintf("on tick %d: %s", n.Tick, n.Reason), ": ")
	}
	style := mark.Style
	if matters && !isRunning(*n) {
		style = console.Normal
	}
	row := style.Of(indent + mark.Text + " " + clipLabel(label(n), indent))
	p.table.Row(row, status, console.Text{}, reason, source(n.Place))
	if n.Rating != nil {
		ratingRows(p.table, console.Dim.Of(indent+"    utility"), indent+"      ", n.Rating, top, explain.Place{}, "")
	}
	if matters && n.Think != nil {
		p.nested = append(p.nested, n)
	}
	if matters || p.All || n.Interrupted {
		p.transitions(n, indent+"  ", matters)
		p.children(n, indent+"  ", matters)
	}
}

// transitions adds a row for each way out of a state, or out of any state of a machine.
func (p *treePrinter) transitions(n *explain.Node, indent string, matters bool) {
	for _, t := range n.Transitions {
		text := "to " + t.To
		if t.To == "" {
			text = "end in " + t.Result
		}
		if t.Text != "" {
			text += ", " + t.Text
		}
		style, status := console.Dim, "not tried"
		reason := ""
		if matters && t.Taken {
			style, status = console.Cyan, "taken"
		} else if matters && t.Checked {
			style, status = console.Normal, "not taken"
			reason = t.Reason
		}
		p.table.Row(style.Of(indent+"→ "+clipLabel(text, indent)), style.Of(status), console.Text{},
			console.Normal.Of(reason), source(t.Place))
	}
}

func clipLabel(text, indent string) string {
	return console.Clip(text, max(widestLabel+4-len(indent), widestLabel/2))
}

// label shows a node much as it is written.
func label(n *explain.Node) string {
	if isVia(n) {
		return "on the way " + n.Text
	}
	if n.StandIn && n.Values != "" {
		// Its arguments are written as the action's parameters, which says nothing.
		return label(&explain.Node{Type: n.Type, Hides: n.Hides, Name: n.Name, Text: n.Values})
	}
	text := n.Type
	isText := kindOf(n).Arg.Type == model.TypeString
	if key, _, isMapping := strings.Cut(n.Text, ": "); isMapping && !strings.Contains(key, " ") && !isText {
		text += ": {" + n.Text + "}"
	} else if kind := kindOf(n); kind.Takes == tree.NodeOrValueAndNode && n.Text != "" {
		text += " " + kind.Arg.Field + " " + n.Text
	} else if n.Text != "" {
		text += ": " + n.Text
	}
	if n.Name != "" {
		return n.Name + " (" + text + ")"
	}
	return text
}

func (p *treePrinter) children(n *explain.Node, indent string, matters bool) {
	var top explain.Number
	for _, child := range n.Children {
		top = max(top, cmp.Or(child.Rating, &explain.Rating{}).Utility)
	}
	running := slices.IndexFunc(n.Children, isRunning)
	hasDecisions := n.Type == tree.BucketType || n.Think != nil
	isMachine := kindOf(n).Takes == tree.StatesAndTransitions
	inOrder := !hasDecisions && !isMachine && kindOf(n).Takes != tree.TestAndBranches
	sideBySide := kindOf(n).SideBySide || n.Type == tree.DecisionType
	allSucceeded := kindOf(n).NeedsAll && n.Status == "success"
	for i := range n.Children {
		child := &n.Children[i]
		led := i < running && inOrder || sideBySide || allSucceeded
		counts := matters && child.Status != "" &&
			(isRunning(*child) || child.Tick == p.tick || child.Tick == n.Tick || led)
		switch {
		case (hasDecisions || isMachine && isVia(child)) && !counts && !p.All && !child.Interrupted:
		case child.Type == tree.BucketType && child.Name == "":
			p.children(child, indent, counts)
		default:
			p.node(child, indent, counts, top)
		}
	}
}

func (p *treePrinter) status(n *explain.Node, matters bool) (mark, status console.Text) {
	switch {
	case isRunning(*n):
		return console.Green.Of("▶"), console.Green.Of(n.Status)
	case n.Interrupted:
		return console.Yellow.Of("‖"), console.Yellow.Of("to resume")
	case !matters || n.Status == "":
		return console.Dim.Of("·"), console.Dim.Of("not tried")
	case n.Status == "success":
		return console.Cyan.Of("✓"), console.Cyan.Of(n.Status)
	case n.Status == "failure":
		return console.Red.Of("✗"), console.Red.Of(n.Status)
	}
	return console.Yellow.Of("✗"), console.Yellow.Of(n.Status)
}
