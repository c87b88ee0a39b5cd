package terasology

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/pkg/model"
)

// parallel converts a node that ticks its children in order, fails as soon as one does, and succeeds at
// the end of a tick in which any did.
//
// uai's `until: first` would end at a success, before the later children had their tick. So an earlier
// child only notes its success in a key, and a last child ends the parallel if that key is set.
func (c *converter) parallel(nodeType model.Name, body *value, depth int) *yaml.Node {
	c.parallelsAbove++
	// A child may be put in a sequence, one level further down.
	children := c.children(nodeType, body, depth+1).Content
	c.parallelsAbove--
	if len(children) == 0 {
		return str("running")
	}
	earlier := children[:len(children)-1]
	if !slices.ContainsFunc(earlier, maySucceed) {
		return parallelUntil("first", children)
	}
	key := c.successKey()
	setKey := func(to string) *yaml.Node { return oneLine(pair("set", pair(key, plain(to)))) }
	for i, child := range earlier {
		if maySucceed(child) {
			earlier[i] = pair("sequence", list(child, setKey("true"), str("running")))
			c.current.size += 3
		}
	}
	reset := pair("loop", setKey("false"))
	finish := oneLine(decorator("until", "when", str(key), str("running")))
	c.current.size += 4
	return parallelUntil("first", slices.Concat([]*yaml.Node{reset}, children, []*yaml.Node{finish}))
}

func parallelUntil(until string, children []*yaml.Node) *yaml.Node {
	return pair("parallel", put(pair("until", str(until)), "children", list(children...)))
}

// maySucceed is false only where a glance shows that the node cannot.
func maySucceed(node *yaml.Node) bool {
	isLoop := node.Kind == yaml.MappingNode && node.Content[0].Value == "loop"
	return !isLoop && node.Value != "running"
}

// successKey names the key of the parallel being converted. Its value matters only during that
// parallel's own tick, so those of a tree share one unless they are inside each other.
func (c *converter) successKey() string {
	t := c.current
	if t.successKeys[c.parallelsAbove] == "" {
		name := c.keyNames.claim(t.name + "_succeeded")
		t.successKeys[c.parallelsAbove] = name
		put(c.keys, name, plain("false"))
	}
	return t.successKeys[c.parallelsAbove]
}
