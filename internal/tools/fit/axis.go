package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	// widestRatio is how many times larger or smaller a number may get, where only its ratios matter.
	widestRatio = 1e4
	// widestShift is how far any other number may go, in its units.
	widestShift = 10
	// nearZero stands for 0 where there is none, as on a scale of ratios.
	nearZero = 0.01
)

// axis is a number that may change. The search sees it on a scale where 1 is a large move for any number.
type axis struct {
	// number is its index among the project's.
	number            int
	origin, low, high float64
	// unit is what 1 on the scale stands for. It is 0 on a scale of ratios, whose 1 is a factor of e.
	unit  float64
	whole bool
}

// point has a value for each axis.
type point []float64

func (a *axis) clamp(value float64) float64 {
	if a.whole {
		return max(math.Ceil(a.low), min(math.Round(value), math.Floor(a.high)))
	}
	return max(a.low, min(value, a.high))
}

func (a *axis) toScale(value float64) float64 {
	if a.unit != 0 {
		return value / a.unit
	}
	if value <= 0 {
		value = max(a.low, min(nearZero, a.high))
	}
	return math.Log(value)
}

func (a *axis) fromScale(z float64) float64 {
	value := z * a.unit
	if a.unit == 0 {
		value = math.Exp(z)
	}
	// More digits than a time keeps would not read back the same.
	value = math.Round(value*1e9) / 1e9
	return a.clamp(significant(value, 9))
}

// moved gives the value at some distance from another, on the scale.
func (a *axis) moved(value, by float64) float64 {
	to := a.fromScale(a.toScale(value) + by)
	if a.whole && to == value {
		return a.clamp(value + math.Copysign(1, by))
	}
	return to
}

func significant(value float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return rounded
}

// freeAxes gives the axes that patterns name. Of two patterns that name one number, the later gives its limits.
func freeAxes(numbers *tune.Numbers, patterns []string) ([]axis, error) {
	var axes []axis
	for i, n := range numbers.All {
		if len(patterns) == 0 && n.Role == tune.Weight && n.ReadOnly == "" {
			axes = append(axes, newAxis(numbers, i))
		}
	}
	for _, text := range patterns {
		named, err := axesOf(numbers, text)
		if err != nil {
			return nil, fmt.Errorf("--free %s: %w", text, err)
		}
		axes = slices.DeleteFunc(axes, func(a axis) bool {
			return slices.ContainsFunc(named, func(b axis) bool { return a.number == b.number })
		})
		axes = append(axes, named...)
	}
	slices.SortFunc(axes, func(a, b axis) int { return a.number - b.number })
	return withoutHidden(numbers, axes), nil
}

// withoutHidden drops the weight that a definition leaves out if a use of it is free too, since that would hide it.
func withoutHidden(numbers *tune.Numbers, axes []axis) []axis {
	leftOut := func(a axis) (name string, isDefinition bool) {
		n := &numbers.All[a.number]
		parsed, _ := address.Parse(model.Name{Text: n.Address})
		if n.Role != tune.Weight || !n.Default {
			return "", false
		}
		return parsed.Path[len(parsed.Path)-1].Name, len(parsed.Path) == 2 && len(parsed.Fields) == 1
	}
	used := map[string]bool{}
	for _, a := range axes {
		name, isDefinition := leftOut(a)
		used[name] = used[name] || !isDefinition
	}
	return slices.DeleteFunc(axes, func(a axis) bool {
		name, isDefinition := leftOut(a)
		return isDefinition && used[name]
	})
}

func axesOf(numbers *tune.Numbers, text string) (axes []axis, err error) {
	pattern, limits, isLimited := address.Cut(text)
	matches, err := numbers.Match(strings.TrimSpace(pattern))
	if err != nil {
		return nil, err
	}
	for _, at := range matches {
		a := newAxis(numbers, at)
		if isLimited {
			err = a.limit(limits, numbers.All[at].Role)
		}
		if numbers.All[at].ReadOnly == "" {
			axes = append(axes, a)
		}
	}
	first := &numbers.All[matches[0]]
	if len(axes) == 0 {
		return nil, fmt.Errorf("%s is read-only: %s", first.Address, first.ReadOnly)
	}
	return axes, err
}

// newAxis gives a number the limits that it has by default. Only a range's end and a curve's setting change sign.
func newAxis(numbers *tune.Numbers, at int) axis {
	n := &numbers.All[at]
	a := axis{number: at, origin: n.Value, unit: max(math.Abs(n.Value), 1)}
	switch {
	case n.Role == tune.Weight || n.Role == tune.Modifier ||
		n.Value > 0 && (n.Role == tune.Plain || n.Role == tune.Time):
		a.unit = 0
		a.low = significant(max(n.Value, nearZero)/widestRatio, 1)
		a.high = significant(max(n.Value, 1)*widestRatio, 1)
		return a
	case n.Role == tune.RangeEnd:
		a.unit = spanOf(numbers, n)
	}
	a.low, a.high = n.Value-widestShift*a.unit, n.Value+widestShift*a.unit
	if n.Value == 0 && (n.Role == tune.Plain || n.Role == tune.Time) {
		a.low = 0
	}
	return a
}

// spanOf gives the length of the range that a number is an end of.
func spanOf(numbers *tune.Numbers, end *tune.Number) float64 {
	whole := end.Address[:strings.LastIndex(end.Address, "[")]
	for _, index := range []string{"[0]", "[1]"} {
		if at, err := numbers.Find(whole + index); err == nil && numbers.All[at].Value != end.Value {
			return math.Abs(numbers.All[at].Value - end.Value)
		}
	}
	return max(math.Abs(end.Value), 1)
}

func (a *axis) limit(text string, role tune.Role) error {
	lowText, highText, _ := strings.Cut(text, ":")
	low, _, lowOK := tune.ReadNumber(strings.TrimSpace(lowText))
	high, _, highOK := tune.ReadNumber(strings.TrimSpace(highText))
	if !lowOK || !highOK || low > high {
		return errors.New("write its limits as =LOW:HIGH, such as =0.5:3 or =200ms:1s")
	}
	switch {
	case role == tune.Weight && low == 0 && high > 0:
		// A weight keeps its scale of ratios, on which 0 is out of reach.
		low = min(a.low, high/widestRatio)
	case a.unit == 0 && low <= 0:
		a.unit = max(high-low, nearZero) / 2
	case a.unit != 0:
		// The search's longest moves must reach both limits.
		a.unit = max(a.unit, (high-a.origin)/widestShift, (a.origin-low)/widestShift)
	}
	a.low, a.high = low, high
	return nil
}

// findWholeNumbers marks the axes on which a fraction is a mistake, such as a count, or is cut off, as an int's is.
func (s *searcher) findWholeNumbers(p *model.Project) {
	for i := range s.axes {
		a := &s.axes[i]
		if s.numbers.All[a.number].Role != tune.Plain || a.origin != math.Trunc(a.origin) || s.isOver() {
			continue
		}
		fails := func(value float64) bool {
			_, _, err := s.load(s.origin().with(i, value))
			return err != nil
		}
		a.whole = isOfIntKey(p, &s.numbers.All[a.number]) || fails(a.origin+0.5) && fails(a.origin-0.5)
	}
}

// isOfIntKey reports whether a number is the default of a key that holds an int, or a value that is given to one.
func isOfIntKey(p *model.Project, n *tune.Number) bool {
	// The text is an Address's own.
	a, _ := address.Parse(model.Name{Text: n.Address})
	steps := slices.Concat(a.Path, a.Fields)
	name := steps[len(steps)-1].Name
	if name == "default" {
		name = steps[len(steps)-2].Name
	}
	return slices.ContainsFunc(slices.Concat(p.Keys, p.Globals), func(k model.Key) bool {
		return k.Type == model.TypeInt && (k.Name.Text == name || "world."+k.Name.Text == name)
	})
}

func (p point) with(at int, value float64) point {
	p = slices.Clone(p)
	p[at] = value
	return p
}
