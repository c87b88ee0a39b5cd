package compile

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// maxNodes bounds a project once its subtrees, nested AIs, queries and stand-ins are expanded.
	maxNodes = 2_000_000
	// maxChain bounds how many curves, functions, scorers or selectors may stand in for one another.
	maxChain = 200
)

// expansion keeps the copying of named definitions finite. Each goes by a label, such as "tree patrol".
type expansion struct {
	// inside lists the definitions being expanded, outermost first, and expanding holds the same.
	inside    []string
	expanding map[string]bool
	// built counts what has been expanded. Once stopped, nothing more is.
	built   int
	stopped bool
	// outlines and nested say what a definition would expand to.
	outlines map[string]*outline
	nested   map[*model.AI][]*model.AI
}

func (c *compiler) cycle(name model.Name, what string) {
	label := what + " " + name.Text
	path := append(slices.Clone(c.inside[max(slices.Index(c.inside, label), 0):]), label)
	hint := "remove one of these steps"
	if what == "tree" || what == "AI" {
		hint += "; to do something again, use `loop` or `repeat`"
	}
	c.Diags.Errorf(diag.Of(name), "cycle", hint, "the %s %q contains itself: %s", what, name.Text,
		strings.Join(abridged(path), " → "))
	c.stopped = true
}

// abridged leaves out the middle of a long cycle.
func abridged(path []string) []string {
	if longest := 12; len(path) > longest {
		return slices.Replace(path, longest/2, len(path)-longest/2, "…")
	}
	return path
}

func (c *compiler) tooLarge(pos model.Pos) {
	c.reported.Errorf(diag.At(pos), "limit",
		"each use of a tree, an AI, a query or a stand-in is a copy of it: use fewer, or nest them less",
		"the project has more than the limit of 2,000,000 nodes once all that it reuses is spelled out")
	panic(limitReached{})
}

// chainFits reports whether one more curve, function, scorer or selector may be built inside the last.
func (c *compiler) chainFits(what string, pos model.Pos) bool {
	if len(c.inside) >= maxChain && !slices.ContainsFunc(c.inside[len(c.inside)-maxChain:], func(label string) bool {
		return !strings.HasPrefix(label, what)
	}) {
		c.Diags.Errorf(diag.At(pos), "limit", "use the last of the chain directly",
			"this chain of %ss is longer than the limit of 200", what)
		c.stopped = true
	}
	return !c.stopped
}

// expand builds a named definition at one more place, unless that would never end.
func (c *compiler) expand(kind symbols.Kind, name model.Name, build func()) {
	what := string(kind)
	label := what + " " + name.Text
	if !c.stopped {
		c.symbols.SetBuilt(kind, name.Text, true)
	}
	chains := kind == symbols.Curve || kind == symbols.Scorer || kind == symbols.Selector
	switch {
	case c.stopped:
	case c.expanding[label]:
		c.cycle(name, what)
	case chains && !c.chainFits(what, name.Pos):
	case c.built > maxNodes && c.reported.AfterError != nil:
		c.tooLarge(name.Pos)
	default:
		c.inside = append(c.inside, label)
		c.expanding[label] = true
		build()
		c.inside = c.inside[:len(c.inside)-1]
		c.expanding[label] = false
	}
}
