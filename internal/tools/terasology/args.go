package terasology

import (
	"math"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxSeconds is about thirty years, and fits a duration.
const maxSeconds = 1e9

// args are a node's parameters. Each is taken out as it is converted, so that the rest can be reported.
type args struct {
	*converter
	nodeType model.Name
	depth    int
	fields   []field
}

func (c *converter) argsOf(nodeType model.Name, body *value, depth int) *args {
	a := &args{converter: c, nodeType: nodeType, depth: depth}
	if body == nil || body.isNull() {
		return a
	}
	if body.kind != object {
		c.warn(diag.At(body.pos), notConverted, "write { name: value }",
			"%q takes named parameters, so this is left out", nodeType.Text)
		return a
	}
	index := map[string]int{}
	for _, f := range body.fields {
		if i, again := index[f.name.Text]; again {
			c.warn(diag.Of(a.fields[i].name), notConverted, "remove one of the two",
				"%q is given again on line %d, which wins", f.name.Text, f.name.Pos.Line)
			a.fields[i] = f
			continue
		}
		index[f.name.Text] = len(a.fields)
		a.fields = append(a.fields, f)
	}
	// As in Terasology, null is the same as leaving a parameter out.
	a.fields = slices.DeleteFunc(a.fields, func(f field) bool { return f.value.isNull() })
	return a
}

// take gives a parameter, or nil.
func (a *args) take(name string) *value {
	i := slices.IndexFunc(a.fields, func(f field) bool { return f.name.Text == name })
	if i < 0 {
		return nil
	}
	taken := a.fields[i].value
	a.fields = slices.Delete(a.fields, i, i+1)
	return taken
}

func (a *args) reportRest() {
	for _, f := range a.fields {
		a.warn(diag.Of(f.name), notConverted, "Terasology ignores it too; check its spelling",
			"%q has no parameter %q, so it is left out", a.nodeType.Text, f.name.Text)
	}
}

// child converts a decorator's child, which is so many levels below it in the result. It may give nil.
func (a *args) child(levels int) *yaml.Node {
	if child := a.take("child"); child != nil {
		return a.node(child, a.depth+levels)
	}
	return nil
}

func (a *args) requiredChild() *yaml.Node {
	if child := a.child(1); child != nil {
		return child
	}
	a.warnChildless(a.nodeType)
	return str("success")
}

func (c *converter) warnChildless(nodeType model.Name) {
	c.warn(diag.Of(nodeType), guessed, "add child: NODE", "%q has no child, so it gets one that succeeds",
		nodeType.Text)
}

// text gives a parameter that must be text, or nil.
func (a *args) text(name string) *value {
	v := a.take(name)
	if v != nil && !v.isText() {
		a.warn(diag.At(v.pos), notConverted, "", "%q must be text, so this is left out", name)
		return nil
	}
	return v
}

// number gives a parameter that must be a number up to most. Like Java's fields, it defaults to 0.
func (a *args) number(name string, most float64) float64 {
	v := a.take(name)
	if v == nil {
		a.warn(diag.Of(a.nodeType), guessed, "", "%q has no %q, so 0 is used", a.nodeType.Text, name)
		return 0
	}
	n, ok := parseNumber(v.text)
	switch {
	case !ok:
		a.warn(diag.Of(v.name()), notConverted, "write a number such as 3 or 0.5",
			"%q must be a number, so 0 is used", name)
		return 0
	case n > most:
		a.warn(diag.Of(v.name()), changed, "", "%q is too large, so %s is used", name, formatNumber(most))
	}
	return min(max(n, 0), most)
}

// count gives a parameter that must be a whole number.
func (a *args) count(name string) float64 {
	n := a.number(name, math.MaxInt32)
	if n != math.Trunc(n) {
		a.warn(diag.Of(a.nodeType), notConverted, "", "%q must be a whole number, so %.0f is used", name, math.Trunc(n))
	}
	return math.Trunc(n)
}

// duration gives the parameter `time`.
func (a *args) duration() *yaml.Node {
	nanoseconds := math.Round(a.number("time", maxSeconds) * 1e9)
	if nanoseconds > 0 && nanoseconds < 1e9 {
		return plain(strconv.FormatFloat(nanoseconds/1e6, 'f', -1, 64) + "ms")
	}
	return plain(strconv.FormatFloat(nanoseconds/1e9, 'f', -1, 64) + "s")
}
