package terasology

import (
	"math"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// This file converts the form that Terasology 1 used, whose nodes have rules of their own:
//
//	{model: {nodeType: "engine:SequenceNode", nodeId: 0, node: {children: […]}}}

// rootNode converts a whole file, in either form.
func (c *converter) rootNode(file *value) *yaml.Node {
	root := file.get("model")
	// Anything else under that name is the parameters of an action called "model".
	if root == nil || len(root.fields) > 0 && root.get("nodeType") == nil {
		return c.node(file, 0)
	}
	if root.get("nodeType") == nil {
		return c.untyped(root)
	}
	a := c.argsOf(model.Name{Text: "model", Pos: file.pos}, file, 0)
	a.take("model")
	a.take("renderer") // It holds only where the editor drew each node.
	a.reportRest()
	return c.node(root, 0)
}

func (c *converter) untyped(v *value) *yaml.Node {
	c.warn(diag.At(v.pos), notConverted, `write { nodeType: "Module:NameNode", node: { … } }`,
		"this node of Terasology's older form has no nodeType, so it becomes failure")
	return str("failure")
}

// olderNode converts a node that has a `nodeType`.
func (c *converter) olderNode(v *value, depth int) *yaml.Node {
	nodeType := v.get("nodeType")
	if !nodeType.isText() || nodeType.text == "" {
		return c.untyped(v)
	}
	outer := c.argsOf(nodeType.name(), v, depth)
	outer.take("nodeType")
	outer.take("nodeId")
	a := c.argsOf(nodeType.name(), outer.take("node"), depth)
	outer.reportRest()

	// The earliest files name a class by its Java package, and later ones by its module.
	cut := strings.LastIndexAny(nodeType.text, ":.") + 1
	class := nodeType.text[cut:]
	switch strings.ToLower(nodeType.text[:cut]) {
	case "", "engine:", "org.terasology.logic.behavior.tree.":
		if node := a.olderBuiltIn(strings.ToLower(class)); node != nil {
			a.reportRest()
			return node
		}
	}
	if a.take("children") != nil {
		c.warn(diag.Of(a.nodeType), notConverted, "rebuild it from uai's composites",
			"%q is a composite of the game's own, so it becomes failure", nodeType.text)
		return str("failure")
	}
	a.nodeType.Text = c.classes.actionName(nodeType.text, class)
	return a.call()
}

// olderBuiltIn converts one of the engine's own classes, or gives nil.
func (a *args) olderBuiltIn(class string) *yaml.Node {
	switch class {
	case "sequencenode", "selectornode":
		children := a.olderChildren()
		if len(children) == 0 {
			return str("running")
		}
		return pair(strings.TrimSuffix(class, "node"), list(children...))
	case "parallelnode":
		return a.olderParallel(requireAll)
	case "monitornode":
		return a.olderParallel(requireOne)
	case "inverternode":
		return pair("invert", a.olderChild())
	case "wrappernode":
		return pair("succeed", a.olderChild())
	case "repeatnode":
		// It ends only when its child fails, which `loop` would ignore.
		return decorator("repeat", "times", plain(formatNumber(math.MaxInt32)), a.olderChild())
	case "counternode":
		limit := a.count("limit")
		if limit == 0 {
			a.take("child")
			return str("success")
		}
		return decorator("repeat", "times", plain(formatNumber(limit)), a.olderChild())
	case "timernode":
		child := a.child(2)
		a.current.size += 2
		if child == nil {
			return pair("fail", pair("wait", a.duration()))
		}
		// After its child fails, it still waits for the time to pass.
		return decorator("timeout", "after", a.duration(), pair("selector", list(child, str("running"))))
	case "lookupnode":
		return a.lookup("success")
	}
	return nil
}

// olderChild converts a decorator's child. Without one, the decorator waits for ever.
func (a *args) olderChild() *yaml.Node {
	if child := a.child(1); child != nil {
		return child
	}
	return str("running")
}

func (a *args) olderChildren() []*yaml.Node {
	return a.children(a.nodeType, a.take("children"), a.depth).Content
}

// policy says how many of a parallel's children must have a result for it to have that result too.
type policy string

const (
	requireOne policy = "RequireOne"
	requireAll policy = "RequireAll"
)

func (a *args) olderParallel(usualSuccess policy) *yaml.Node {
	success := a.policy("successPolicy", usualSuccess)
	failure := a.policy("failurePolicy", requireOne)
	children := a.olderChildren()
	// The engine puts each child at the front of its queue, so the last is ticked first.
	slices.Reverse(children)
	switch {
	case len(children) == 0:
		return str("running")
	case success == requireOne && failure == requireOne:
		return parallelUntil("first", children)
	case success == requireOne:
		return parallelUntil("any", children)
	case failure == requireAll && len(children) > 1:
		a.warn(diag.Of(a.nodeType), changed, "Terasology waits for ever if some children succeed and others fail",
			"uai has no parallel that needs all children for both results, so this one fails when any child does")
	}
	return parallelUntil("all", children)
}

func (a *args) policy(name string, usual policy) policy {
	v := a.text(name)
	if v == nil {
		return usual
	}
	given := policy(v.text)
	if given != requireOne && given != requireAll {
		a.warn(diag.Of(v.name()), notConverted, "write RequireOne or RequireAll",
			"%q is not a policy, so %s is used", v.text, usual)
		return usual
	}
	return given
}

// classNames gives each of the game's node classes one name. Both maps are keyed in lower case, since
// Terasology ignores case in a nodeType.
type classNames struct {
	byNodeType map[string]string
	taken      map[string]bool
}

// actionName gives the class's own name, or the whole nodeType if another module's class has that name.
func (n classNames) actionName(nodeType, class string) string {
	key := strings.ToLower(nodeType)
	if n.byNodeType[key] == "" {
		n.byNodeType[key] = class
		if class == "" || n.taken[strings.ToLower(class)] {
			n.byNodeType[key] = nodeType
		}
		n.taken[strings.ToLower(class)] = true
	}
	return n.byNodeType[key]
}
