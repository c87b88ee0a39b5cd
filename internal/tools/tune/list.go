package tune

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// wordFields hold names or words, even where those look like a number.
var wordFields = []string{"name", "description", "use", "log", "tags", "values", "team", "ai", "legend"}

// lister walks a project's addresses, and gathers its numbers.
type lister struct {
	*Numbers
	editor *address.Editor
	sheets map[string]*tableSheet
	// entries holds the definitions of each file that has been asked about, in order.
	entries map[string][]definition
	// input is that of the consideration being walked.
	input *address.Place
	// ranks says how well each number's Address fits it.
	ranks []int
}

func list(p *model.Project, source *project.Source) (*Numbers, error) {
	editor, err := source.Addresses(edits.Of(p).Choice)
	if err != nil {
		return nil, err
	}
	l := &lister{
		Numbers: &Numbers{
			project: p, source: source, sources: newSources(p.Files), addresses: map[string]int{},
			keys: map[knobKey]int{},
		},
		editor: editor, entries: map[string][]definition{},
	}
	l.readSheets()
	sections, err := editor.Next(address.Address{})
	for _, section := range sections {
		if name := section.Path[0].Name; name == "tests" || name == "experiments" {
			continue
		}
		for a, place := range editor.Under(section) {
			l.visit(a, place)
		}
	}
	l.inVariants()
	l.sort()
	return l.Numbers, err
}

func (l *lister) visit(a address.Address, p *address.Place) {
	field := lastField(a)
	switch owner := p.Parent().Kind(); {
	case slices.ContainsFunc(a.Fields, func(s address.Step) bool { return decode.IsExtension(s.Name) }):
	case p.Value != nil && isRow(a):
		l.emptyCells(a, p)
	case p.Value != nil && p.Kind() == "curve":
		l.curveSettings(a, p)
	case p.Value != nil && owner == "consideration" && field == "input":
		l.input = p
	case p.Value != nil:
		l.written(a, p)
	case field == "weight" && (owner == "decision" || owner == "bucket"):
		l.leftOut(a, p, Number{Value: 1, Role: Weight}, slot{field: "weight"}, l.origin(p.Holder()), "use")
	case l.input == nil || l.input.Parent() != p.Parent():
	case field == "range":
		for end := range 2 {
			l.leftOut(a.Item(end), p, Number{Value: float64(end), Role: RangeEnd},
				slot{"range", strconv.Itoa(end)}, l.besideInput(), "")
		}
	case field == "curve":
		for _, setting := range curve.Params("linear") {
			l.leftOut(a.Dot(setting.Name), p, Number{Value: setting.Default, Role: CurveSetting},
				slot{"curve", setting.Name}, l.besideInput(), "")
		}
	}
}

// lastField gives the name of an address's last field, before any indexes.
func lastField(a address.Address) string {
	for _, step := range slices.Backward(a.Fields) {
		if step.Name != "" {
			return step.Name
		}
	}
	return ""
}

func (l *lister) origin(n *decode.Node) model.Pos { return cmp.Or(l.editor.Origins[n.Pos], n.Pos) }

// besideInput gives where a range or a curve that is left out belongs.
func (l *lister) besideInput() model.Pos {
	if own := l.input.Parent().Value; own.Is(decode.Mapping) && own.Get("use") == nil {
		return l.origin(own)
	}
	return l.sources.holderOf(model.Value{Pos: l.input.Value.Pos})
}

// curveSettings adds those that a curve of a built-in type leaves out. They belong to a named curve's definition.
func (l *lister) curveSettings(a address.Address, p *address.Place) {
	n := p.Value
	isNamed := func(name string) bool {
		return slices.ContainsFunc(l.project.Curves, func(c model.NamedCurve) bool { return c.Name.Text == name })
	}
	for steps := 0; isNamed(n.Name().Text) && steps < len(l.project.Curves); steps++ {
		named, err := l.editor.Find(address.Address{Path: pathOf("curves", n.Name().Text)})
		if err != nil {
			return
		}
		n = named.Value
	}
	if n.Get("points") != nil || n.Get("segments") != nil {
		return
	}
	for _, setting := range curve.Params(cmp.Or(n.Name().Text, n.Get("type").Name().Text, "linear")) {
		if n.Get(setting.Name) == nil {
			l.leftOut(a.Dot(setting.Name), p, Number{Value: setting.Default, Role: CurveSetting},
				slot{field: setting.Name}, l.origin(n), "type")
		}
	}
}

func (l *lister) leftOut(a address.Address, p *address.Place, n Number, s slot, home model.Pos, wrapAs string) {
	n.Default = true
	n.target = target{site: l.sources.siteAt(home, wrapAs), slot: s}
	if n.site == nil {
		n.ReadOnly = s.whyNot()
	} else if n.Role == Time {
		n.spell = timeSpelling("")
	}
	l.add(a, p, knobKey{home, s}, n)
}

func (l *lister) written(a address.Address, p *address.Place) {
	if n, ok := l.scalar(a, p.Value, roleOf(a, p)); ok {
		l.add(a, p, knobKey{pos: p.Value.Name().Pos}, n)
	}
}

// scalar reports false for a value that is no number.
func (l *lister) scalar(a address.Address, written *decode.Node, role Role) (Number, bool) {
	n := Number{Role: role}
	scalar := written.Name()
	value, isTime, ok := ReadNumber(scalar.Text)
	// In quotes, digits are more likely text, as a code is.
	if !ok || n.Role == Plain && !isTime && written.Quoted ||
		slices.Contains(wordFields, lastField(a)) && a.Path[0].Name != "tables" {
		return n, false
	}
	n.Value = value
	if isTime {
		n.Role = Time
		n.spell = timeSpelling(scalar.Text)
	}
	var found bool
	if sheet := l.sheets[scalar.Pos.File]; sheet != nil {
		found = sheet.locate(&n, scalar.Pos)
	} else {
		n.span, _, found = l.sources.scalarAt(scalar.Pos)
	}
	if !found {
		n.ReadOnly = l.sources.whyNotAt(scalar.Pos)
	}
	return n, true
}

// ReadNumber reads a finite number, or a time in seconds.
func ReadNumber(text string) (value float64, isTime, ok bool) {
	if decode.IsDuration(text) {
		span, _ := time.ParseDuration(text)
		return tidy(span.Seconds()), true, true
	}
	value, ok = decode.Number(text)
	return value, false, ok && !math.IsInf(value, 0)
}

// timeSpelling keeps a time in milliseconds if it was, and otherwise writes seconds.
func timeSpelling(old string) func(float64) string {
	return func(seconds float64) string {
		if strings.HasSuffix(old, "ms") {
			return decimal(tidy(seconds*1000)) + "ms"
		}
		return decimal(seconds) + "s"
	}
}

func roleOf(a address.Address, p *address.Place) Role {
	switch field, owner := lastField(a), p.Parent().Kind(); {
	case field == "weight" && (owner == "decision" || owner == "bucket"):
		return Weight
	case field == "modifier" && owner == "consideration":
		return Modifier
	case field == "range" && a.Fields[len(a.Fields)-1].Name == "" && p.Parent().Parent().Kind() == "consideration":
		return RangeEnd
	case owner == "curve" || field == "points":
		return CurveSetting
	}
	return Plain
}
