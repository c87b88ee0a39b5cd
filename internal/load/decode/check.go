package decode

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// Checker checks values against the schema. Use one for a whole project, on one goroutine.
type Checker struct {
	// Postpones, which may be nil, names the fields of a tree node that Check leaves for CheckPostponed.
	Postpones func(field string) bool

	problems *diag.List
	// found holds mistakes until it is clear that no misspelled field above them is the cause.
	found []model.Diagnostic
	// enclosing holds the mappings around the value being checked, outermost first.
	enclosing []enclosing
	// edited is nil except during CheckEdited.
	edited     map[*Node]bool
	saidGaveUp bool
}

type enclosing struct {
	node *Node
	rule *rule
}

// subject is what messages call the value being checked.
type subject struct {
	// key is the nearest field above it.
	key    model.Name
	isItem bool
	// title and example come from the first rule on the way that has them.
	title   string
	example any
	// definition is the name of the last of the schema's "$defs" on the way.
	definition string
}

// NewChecker makes a Checker that reports to problems.
func NewChecker(problems *diag.List) *Checker {
	return &Checker{problems: problems}
}

// Check gives n as the schema allows it. A mistake is reported and then mended if the intention is
// plain, and otherwise leaves an Invalid node or a Damaged mapping. Fields starting `x-` are gone.
func (c *Checker) Check(n *Node, against Definition, key model.Name) *Node {
	return c.checkAndReport(n, rules()[against], key)
}

// CheckPostponed checks the value of a tree node's field: as the arguments of the game's node, or as the schema has it.
func (c *Checker) CheckPostponed(field Field, asArguments bool) *Node {
	if asArguments {
		return c.Check(field.Value, Arguments, field.Key)
	}
	return c.checkAndReport(field.Value, rules()[TreeNode].fields[field.Key.Text], field.Key)
}

func (c *Checker) checkAndReport(n *Node, r *rule, key model.Name) *Node {
	checked := c.check(n, r, subject{key: key})
	c.problems.Add(c.found...)
	c.found = c.found[:0]
	if c.GaveUp() && !c.saidGaveUp {
		c.saidGaveUp = true
		c.problems.Errorf(diag.At(n.Pos), "limit", "fix these first, and check again",
			"checking stopped at the limit of %d mistakes", maxErrors)
	}
	return checked
}

// GaveUp reports whether there were too many mistakes to go on checking.
func (c *Checker) GaveUp() bool { return c.problems.Burden()+len(c.found) > maxErrors }

func (c *Checker) check(n *Node, r *rule, about subject) *Node {
	if c.edited != nil && n.Kind != Scalar && !c.edited[n] {
		return n
	}
	if n.slip != nil && !c.GaveUp() {
		c.found = append(c.found, *n.slip)
	}
	if n.slip != nil || n.Kind == Invalid || c.GaveUp() {
		return invalid(n.Pos)
	}
	if n.braced && r.types&typeString != 0 && !strings.Contains(n.Fields[0].Key.Text, ":") &&
		!r.hasField(n.Fields[0].Key.Text) {
		asText, _ := r.resolve(n, typeString, about)
		return c.reject(n, bracedText(n, about, asText.isText))
	}
	n, jsonType := readAs(n, r.types)
	r, about = r.resolve(n, jsonType, about)
	if n.Kind == Scalar && !n.Quoted && r.types&typeNumber != 0 && !r.isText &&
		strings.Contains(n.Text, ",") && decimalCommaNumber.MatchString(n.Text) {
		return c.reject(n, decimalComma(n.Span(), n.Text))
	}
	failed := r.level.failures(n, jsonType)
	switch {
	case n.Kind == Mapping && len(failed) == 0 && r.open:
		// The schema leaves these fields open, for a later Check against what they turn out to be.
	case n.Kind == Mapping && !slices.Contains(failed, "type") && !slices.Contains(failed, "maxProperties"):
		return c.mapping(n, r, about, failed)
	case slices.Contains(failed, "enum") && n.Kind == Scalar:
		return c.unknownWord(n, r, about)
	case len(failed) > 0:
		return c.reject(n, wrongValue(n, r, about, failed[0]))
	case n.Kind == List && r.items != nil:
		return c.list(n, r, about)
	}
	return n
}

func (c *Checker) reject(n *Node, problem model.Diagnostic) *Node {
	c.found = append(c.found, problem)
	return invalid(n.Pos)
}

// readAs gives the JSON type that a value has in a place that takes these types. YAML's own
// guesses play no part: `no` is text where a name is wanted, and 040 is forty.
func readAs(n *Node, wanted typeSet) (*Node, typeSet) {
	isEmpty := len(n.Items) == 0 && len(n.Fields) == 0
	switch n.Kind {
	case Null:
		if wanted&typeNull == 0 && wanted&typeString != 0 && n.Text != "" {
			return &Node{Kind: Scalar, Pos: n.Pos, Text: n.Text, Size: 1}, typeString
		}
		return n, typeNull
	case List, Mapping:
		own, other := typeList, typeMapping
		if n.Kind == Mapping {
			own, other = other, own
		}
		if isEmpty && wanted&own == 0 && wanted&other != 0 && wanted&typeNull != 0 {
			return &Node{Kind: Null, Pos: n.Pos, Size: 1}, typeNull
		}
		return n, own
	}
	if wanted&typeString == 0 {
		if _, ok := Bool(n.Text); ok && wanted&typeBool != 0 {
			return n, typeBool
		}
		if _, ok := Number(n.Text); ok {
			return n, typeNumber
		}
	}
	return n, typeString
}

// resolve follows references and alternatives to the rule that judges n itself.
func (r *rule) resolve(n *Node, jsonType typeSet, about subject) (*rule, subject) {
	for {
		if about.title == "" {
			about.title = r.title
		}
		if about.example == nil {
			about.example = r.example
		}
		if r.definition != "" {
			about.definition = r.definition
		}
		switch {
		case r.ref != nil:
			r = r.ref
		case len(r.choices) > 0:
			// With no choice of the right type, the first refuses it.
			r = r.choices[max(0,
				slices.IndexFunc(r.choices, func(choice *rule) bool { return choice.types&jsonType != 0 }))]
		case r.condition == nil:
			return r, about
		case r.condition.holds(n, jsonType):
			r = r.then
		default:
			r = r.otherwise
		}
	}
}

// hasField reports whether text starts with the name of a field that the rule knows.
func (r *rule) hasField(text string) bool {
	r, _ = r.resolve(&Node{Kind: Mapping}, typeMapping, subject{})
	word, _, more := strings.Cut(text, " ")
	return more && r.fields[word] != nil
}

func (c *Checker) list(n *Node, r *rule, about subject) *Node {
	checked := n
	for i, item := range n.Items {
		if result := c.check(item, r.items, subject{key: about.key, isItem: true}); result != item {
			if checked == n {
				checked = n.emptied(List)
				checked.Items = slices.Clone(n.Items)
			}
			checked.Items[i] = result
			checked.Damaged = checked.Damaged || result.Damaged
		}
	}
	return checked
}

func (c *Checker) unknownWord(n *Node, r *rule, about subject) *Node {
	words := r.level.enum
	c.found = append(c.found, wrongWord(n, about, words))
	meant, isTypo := diag.Closest(n.Text, words)
	if !isTypo {
		return invalid(n.Pos)
	}
	mended := *n
	mended.Text = meant
	return &mended
}
