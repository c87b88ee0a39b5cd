package compile

import (
	"cmp"
	"runtime"
	"strconv"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/pkg/model"
)

// labeler tells siblings apart: the second `wait` is "wait#2".
type labeler map[string]int

func (l labeler) next(base string) string {
	l[base]++
	if l[base] > 1 {
		return base + "#" + strconv.Itoa(l[base])
	}
	return base
}

// place is where a node stands.
type place struct {
	scope  expr.Scope
	parent *tree.Node
	// inStandIn is true under an action's `sandbox`, where the sandbox's own nodes exist.
	inStandIn bool
	// depth counts the nodes above it, through subtrees and nested AIs.
	depth int
}

// maxWasmDepth keeps within JavaScript's stack, which is small and cannot be recovered from once it overflows.
const maxWasmDepth = 250

// start makes a node at a place, and gives the place of its children.
func (c *compiler) start(info tree.Info, at place) (*tree.Node, place) {
	c.built++
	at.depth++
	if runtime.GOARCH == "wasm" && at.depth%16 == 0 {
		// Yielding empties JavaScript's stack.
		runtime.Gosched()
	}
	at.scope = at.scope.Under(info.Label)
	info.Parent = at.parent
	at.parent = c.root.layout.Node(info)
	return at.parent, at
}

// nodes builds siblings. Those that are not enabled are checked, and left out.
func (c *compiler) nodes(defs []model.Node, group string, at place) []*tree.Node {
	var built []*tree.Node
	labels := labeler{}
	for i := range defs {
		if n := c.node(&defs[i], labels, group, at); n != nil {
			built = append(built, n)
		}
	}
	return built
}

// only builds the one node that something must have. If it is not enabled, `success` takes its place.
func (c *compiler) only(def *model.Node, at place) *tree.Node { return c.onlyAs("", def, at) }

// onlyAs is only, for a node whose label starts with a group.
func (c *compiler) onlyAs(group string, def *model.Node, at place) *tree.Node {
	if n := c.node(def, labeler{}, group, at); n != nil {
		return n
	}
	success := &model.Node{Type: model.Name{Text: "success", Pos: def.Type.Pos}}
	n, at := c.start(tree.Info{Type: success.Type.Text, Label: group + success.Type.Text, Pos: def.Type.Pos}, at)
	c.builtin(n, success, at)
	return n
}

func (c *compiler) node(def *model.Node, labels labeler, group string, at place) *tree.Node {
	if def.Disabled {
		c.absent(func() { c.enabledNode(def, "", at) })
		return nil
	}
	return c.enabledNode(def, labels.next(group+cmp.Or(def.Name.Text, def.Type.Text)), at)
}

// absent checks something that is not enabled, so that it leaves no trace in the AI being built.
func (c *compiler) absent(check func()) {
	root := c.root
	navigates := c.Navigates
	disabled := c.disabled
	c.disabled = true
	if root != nil {
		c.root = &AI{Def: root.Def, Blank: root.Blank}
	}
	check()
	c.root = root
	c.Navigates = navigates
	c.disabled = disabled
}

func (c *compiler) enabledNode(def *model.Node, label string, at place) *tree.Node {
	defer c.setActing(true)()
	if runtime.GOARCH == "wasm" && at.depth >= maxWasmDepth {
		c.reported.Errorf(diag.Of(def.Type), "limit", "use fewer subtrees inside one another",
			"with its subtrees spelled out, this tree is deeper than WebAssembly's limit of %d", maxWasmDepth)
		def = &model.Node{Type: model.Name{Text: "success", Pos: def.Type.Pos}}
	}
	n, at := c.start(tree.Info{
		Type: def.Type.Text, Name: def.Name.Text, Label: label, Content: c.digests.node(def), Pos: def.Type.Pos,
	}, at)
	n.Services = c.services(def.Services, at)
	if call, isCall := def.Body.(*model.Call); isCall {
		c.call(n, def.Type, call, at)
	} else {
		c.builtin(n, def, at)
	}
	c.ending(n, def.OnEnd, def.WindDown, at)
	return n
}

func (c *compiler) services(defs []model.Service, at place) []*tree.Node {
	var built []*tree.Node
	labels := labeler{}
	for i := range defs {
		def := &defs[i]
		info := tree.Info{
			Type: tree.ServiceType, Name: def.Do.Name.Text, Content: c.digests.node(&def.Do), Pos: def.Pos,
			Text: def.Every.Text,
		}
		info.Label = labels.next("service " + cmp.Or(def.Do.Name.Text, def.Do.Type.Text))
		n, inside := c.start(info, at)
		n.Children = []*tree.Node{c.only(&def.Do, inside)}
		c.root.layout.Service(n, c.seconds(def.Every, inside.scope))
		built = append(built, n)
	}
	return built
}
