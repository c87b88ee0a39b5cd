package terasology

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// node converts a node that has depth others above it.
func (c *converter) node(v *value, depth int) *yaml.Node {
	c.current.size++
	c.current.height = max(c.current.height, depth+1)
	switch {
	case depth > maxDepth:
		c.warn(diag.At(v.pos), notConverted, splitTree, "this node is more than %d deep, so it becomes failure",
			maxDepth)
		return str("failure")
	case v.isText() && v.text != "":
		return c.typedNode(v.name(), nil, depth)
	case v.kind != object || len(v.fields) == 0:
		c.warn(diag.At(v.pos), notConverted, "write a name, or { name: … }",
			"this is not a node, so it becomes failure")
		return str("failure")
	case v.get("nodeType") != nil:
		return c.olderNode(v, depth)
	}
	first := v.fields[0]
	for _, f := range v.fields[1:] {
		if f.name.Text == first.name.Text {
			c.warn(diag.Of(first.name), notConverted, "give each node braces of its own",
				"%q is given again on line %d, which wins", f.name.Text, f.name.Pos.Line)
			first = f
			continue
		}
		c.warn(diag.Of(f.name), notConverted, "Terasology ignores it too; give each node braces of its own",
			"this node is already a %q, so %q is left out", first.name.Text, f.name.Text)
	}
	return c.typedNode(first.name, first.value, depth)
}

func (c *converter) typedNode(nodeType model.Name, body *value, depth int) *yaml.Node {
	switch nodeType.Text {
	case "sequence", "selector":
		return pair(nodeType.Text, c.children(nodeType, body, depth))
	case "dynamic":
		return pair("priority_selector", c.children(nodeType, body, depth))
	case "parallel":
		return c.parallel(nodeType, body, depth)
	case "action", "decorator":
		c.warn(diag.Of(nodeType), notConverted, "put the name of an action or a decorator here",
			"%q is only the editor's blank node, so it becomes failure", nodeType.Text)
		return str("failure")
	}
	a := c.argsOf(nodeType, body, depth)
	node := a.builtIn()
	if node == nil {
		c.warnIfMisspelled(nodeType, body)
		return a.call()
	}
	a.reportRest()
	return node
}

var (
	composites = []string{"sequence", "selector", "dynamic", "parallel"}
	builtIns   = slices.Concat(composites,
		strings.Fields("success failure running invert loop counter sleep timeout timer log lookup condition guard"))
)

// warnIfMisspelled looks at a name that is about to be taken for one of the game's actions.
func (c *converter) warnIfMisspelled(nodeType model.Name, body *value) {
	meant := strings.ToLower(nodeType.Text)
	isSlip := slices.Contains(builtIns, meant)
	if !isSlip && body != nil {
		// By itself a near miss proves little: jog is no slip for log.
		meant, isSlip = diag.Closest(nodeType.Text, takingTheSame(body))
	}
	if isSlip {
		c.warn(diag.Of(nodeType), guessed, `did you mean "`+meant+`"?`,
			"%q is not a built-in node, so it is taken to be one of the game's", nodeType.Text)
	}
}

// takingTheSame lists the built-in nodes that could have this body.
func takingTheSame(body *value) []string {
	switch {
	case body.kind == array:
		return composites
	case body.get("componentPresent") != nil || body.get("componentAbsent") != nil:
		return []string{"guard", "condition"}
	case body.get("tree") != nil:
		return []string{"lookup"}
	case body.get("time") != nil:
		return []string{"sleep", "timeout", "timer"}
	case body.get("child") != nil:
		return []string{"invert", "loop", "counter"}
	}
	return nil
}

func (c *converter) children(nodeType model.Name, body *value, depth int) *yaml.Node {
	children := list()
	if body == nil {
		return children
	}
	if body.kind != array {
		c.warn(diag.At(body.pos), notConverted, "Terasology ignores it too; put [ and ] around it",
			"%q takes a list of nodes, so this is left out", nodeType.Text)
	}
	for _, item := range body.items {
		children.Content = append(children.Content, c.node(item, depth+1))
	}
	return children
}

// builtIn converts a decorator or a leaf that uai has too, or gives nil.
func (a *args) builtIn() *yaml.Node {
	switch a.nodeType.Text {
	case "success":
		return a.result("succeed")
	case "failure":
		return a.result("fail")
	case "running":
		return str("running")
	case "invert", "loop":
		return pair(a.nodeType.Text, a.requiredChild())
	case "counter":
		// The child always runs once before the count is looked at.
		times := max(1, a.count("count"))
		return decorator("repeat", "times", plain(formatNumber(times)), a.requiredChild())
	case "sleep":
		return pair("wait", a.duration())
	case "timeout", "timer":
		// The second is an earlier name of the first.
		return a.timeout()
	case "log":
		if message := a.text("message"); message != nil {
			return pair("log", template(message.text))
		}
		return pair("log", template(""))
	case "lookup":
		return a.lookup("failure")
	case "condition":
		return pair("condition", a.condition())
	case "guard":
		return decorator("guard", "when", a.condition(), a.requiredChild())
	}
	return nil
}

func (a *args) timeout() *yaml.Node {
	child := a.child(1)
	after := a.duration()
	switch {
	case child == nil:
		return pair("wait", after)
	case after.Value == "0s":
		// The child still gets one tick, which uai's timeout would not give it.
		a.current.size++
		return parallelUntil("first", []*yaml.Node{child, str("failure")})
	}
	return decorator("timeout", "after", after, child)
}

func decorator(name, parameter string, argument, child *yaml.Node) *yaml.Node {
	return pair(name, put(pair(parameter, argument), "do", child))
}

// result converts `success` or `failure`. Given a child, its author meant the decorator that forces it.
func (a *args) result(forcing string) *yaml.Node {
	child := a.child(1)
	if child == nil {
		return str(a.nodeType.Text)
	}
	a.warn(diag.Of(a.nodeType), changed, "to keep Terasology's behavior, write just "+a.nodeType.Text,
		"Terasology never runs the child of %q; here it runs, under %q", a.nodeType.Text, forcing)
	return pair(forcing, child)
}
