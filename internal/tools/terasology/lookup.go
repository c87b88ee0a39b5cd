package terasology

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// lookup is a use of another tree. Its node is `failure` until it is linked.
type lookup struct {
	// target is "Module:name", or just a name.
	target model.Name
	depth  int
	node   *yaml.Node
}

// lookup converts a use of another tree. One that names no tree becomes the leaf ifUnnamed.
func (a *args) lookup(ifUnnamed string) *yaml.Node {
	target := a.text("tree")
	if target == nil || target.text == "" {
		a.warn(diag.Of(a.nodeType), notConverted, `add tree: "Module:name"`,
			"this lookup names no tree, so it becomes %s", ifUnnamed)
		return str(ifUnnamed)
	}
	node := str("failure")
	a.current.lookups = append(a.current.lookups, lookup{target.name(), a.depth, node})
	return node
}

type linkState uint8

const (
	unlinked linkState = iota
	linking
	linked
)

// linker points lookups at their trees, leaving out those that would make the project invalid.
type linker struct {
	*converter
	// These are keyed in lower case, since Terasology ignores case in assets' names. byName has each
	// tree under "name" and under "module:name".
	byName       map[string][]*tree
	placeholders map[string]*tree
	// path holds the trees that are being linked, outermost first.
	path     []*tree
	expanded int
}

func (c *converter) link() {
	l := linker{converter: c, byName: map[string][]*tree{}, placeholders: map[string]*tree{}}
	for _, t := range c.trees {
		name := strings.ToLower(t.source.assetName())
		l.byName[name] = append(l.byName[name], t)
		if module := t.source.module(); module != "" {
			full := strings.ToLower(module) + ":" + name
			l.byName[full] = append(l.byName[full], t)
		}
	}
	for _, t := range c.trees {
		l.linkTree(t)
	}
}

func (l *linker) linkTree(t *tree) {
	if t.state != unlinked {
		return
	}
	t.state = linking
	l.path = append(l.path, t)
	for _, use := range t.lookups {
		l.current = t
		target := l.find(use.target)
		l.linkTree(target)
		l.current = t
		if l.allows(use, target) {
			*use.node = *pair("tree", str(target.name))
			t.size += target.size
			t.height = max(t.height, use.depth+1+target.height)
			l.expanded += target.size
		}
	}
	t.state = linked
	l.path = l.path[:len(l.path)-1]
}

func (l *linker) allows(use lookup, target *tree) bool {
	at := diag.Of(use.target)
	switch {
	case target.state == linking:
		l.warn(at, notConverted, "a tree cannot hold itself; repeat with loop instead",
			"this lookup closes a cycle (%s), so it becomes failure", l.cycleTo(target))
	case use.depth+1+target.height > maxHeight:
		l.warn(at, notConverted, "", "this lookup makes the tree more than %d nodes deep, so it becomes failure",
			maxHeight)
	case l.expanded+target.size > maxExpanded:
		l.warn(at, notConverted, importFewer, "lookups add up to more than %d nodes, so this one becomes failure",
			maxExpanded)
	default:
		return true
	}
	return false
}

func (l *linker) cycleTo(target *tree) string {
	const maxShown = 20
	var names []string
	for i, t := range l.path[slices.Index(l.path, target):] {
		if i == maxShown {
			names = append(names, "…")
			break
		}
		names = append(names, t.name)
	}
	return strings.Join(append(names, target.name), " → ")
}

// find gives the tree that a lookup names, or else a placeholder for it.
func (l *linker) find(target model.Name) *tree {
	module, name, qualified := strings.Cut(target.Text, ":")
	if !qualified {
		module = l.current.source.module()
		name = target.Text
	}
	candidates := l.byName[strings.ToLower(module+":"+name)]
	inModule := len(candidates) > 0
	if !inModule {
		candidates = l.byName[strings.ToLower(name)]
	}
	if len(candidates) == 0 {
		return l.placeholder(target, name)
	}
	found := candidates[0]
	inAnotherModule := qualified && !inModule && found.source.module() != ""
	if len(candidates) > 1 || inAnotherModule {
		l.warn(diag.Of(target), guessed, "a module's files are those under the assets folder in a folder of its name",
			"%q is taken to be %s", target.Text, found.source.Path)
	}
	return found
}

func (l *linker) placeholder(target model.Name, name string) *tree {
	key := strings.ToLower(target.Text)
	t := l.placeholders[key]
	if t == nil {
		t = &tree{name: l.treeNames.claim(name), root: str("failure"), size: 1, height: 1, state: linked,
			notes: []string{"TODO: " + target.Text + " was not among the imported files."}}
		l.placeholders[key] = t
		l.missing = append(l.missing, t)
	}
	l.warn(diag.Of(target), "missing-tree", "import its file with this one, or fill in the tree "+t.name,
		"%q is not among these files, so a tree that fails stands in for it", target.Text)
	return t
}
