package terasology

import (
	"maps"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// action is one of the game's actions or decorators, known only by its uses.
type action struct {
	calls []call
	// decorates is true if any call has a child.
	decorates bool
}

// call is one use of an action. Its node is filled in once all uses have shown the parameters' types.
type call struct {
	tree     *tree
	nodeType model.Name
	fields   []field
	child    *yaml.Node
	node     *yaml.Node
}

func (a *args) call() *yaml.Node {
	child := a.child(1)
	used := a.actions[a.nodeType.Text]
	if used == nil {
		used = &action{}
		a.actions[a.nodeType.Text] = used
	}
	node := &yaml.Node{}
	used.calls = append(used.calls, call{a.current, a.nodeType, a.fields, child, node})
	used.decorates = used.decorates || child != nil
	return node
}

// host declares all that the trees use of the game's, and fills in the calls.
func (c *converter) host() *yaml.Node {
	actions := mapping()
	decorators := mapping()
	functions := mapping()
	names := newNamespace(nodeWords)
	for _, written := range slices.Sorted(maps.Keys(c.actions)) {
		used := c.actions[written]
		name := names.claim(written)
		section := actions
		if name != written {
			first := used.calls[0]
			c.current = first.tree
			c.warn(diag.Of(first.nodeType), renamed, "register it under the new name",
				"uai cannot call an action %q, so it is %q here", written, name)
		}
		if used.decorates {
			section = decorators
		}
		put(section, name, c.declare(name, used))
	}
	for _, f := range slices.Sorted(maps.Keys(c.functions)) {
		put(functions, string(f), f.declaration())
	}
	host := mapping()
	putSection(host, "actions", actions)
	putSection(host, "decorators", decorators)
	putSection(host, "functions", functions)
	return host
}

func (c *converter) declare(name string, used *action) *yaml.Node {
	params := c.inferParams(used.calls)
	for _, use := range used.calls {
		c.current = use.tree
		body := mapping()
		for _, f := range use.fields {
			p := params[f.name.Text]
			put(body, p.name, p.shape.write(f.value))
		}
		switch {
		case use.child != nil:
			*use.node = *pair(name, put(body, "do", use.child))
		case used.decorates:
			c.warnChildless(use.nodeType)
			*use.node = *pair(name, put(body, "do", str("success")))
		case len(use.fields) > 0:
			*use.node = *pair(name, oneLine(body))
		default:
			*use.node = *str(name)
		}
	}
	declared := mapping()
	for _, written := range slices.Sorted(maps.Keys(params)) {
		put(declared, params[written].name, params[written].declaration())
	}
	declaration := mapping()
	putSection(declaration, "params", declared)
	return declaration
}
