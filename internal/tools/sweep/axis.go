package sweep

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxValues bounds an axis, so that a map has about a million cells at most.
const maxValues = 1001

// Axis is a key and the values that it takes.
type Axis struct {
	// Key is as the user named it.
	Key    string
	cell   frame.Cell
	values []store.Value
	// ranged is true if the values are samples of a range, not a list.
	ranged bool
}

// ParseAxis reads KEY=FROM:TO, KEY=FROM:TO:STEP, KEY=A,B,C or KEY alone, where KEY is the agent's,
// ENTITY.KEY or world.KEY. A range with no step gets at most so many samples.
func ParseAxis(w *engine.World, agent store.Entity, text string, samples int) (*Axis, error) {
	name, values, given := strings.Cut(text, "=")
	axis := &Axis{Key: strings.TrimSpace(name)}
	if err := axis.find(w, agent); err != nil {
		return nil, err
	}
	var err error
	switch k := axis.cell.Key; {
	case strings.Contains(values, ":") && k.Type.Numeric():
		err = axis.parseRange(strings.Split(values, ":"), samples)
	case given:
		err = axis.parseList(strings.FieldsFunc(values, func(r rune) bool { return r == ',' || r == ':' }))
	case !k.Type.Numeric():
		err = axis.parseList(axis.names())
	case math.IsInf(k.Max-k.Min, 0):
		err = fmt.Errorf("say which values to try, as in %s=0:100", axis.Key)
	default:
		err = axis.sample(k.Fit(k.Min), k.Fit(k.Max), 0, samples)
	}
	return axis, err
}

func (a *Axis) find(w *engine.World, agent store.Entity) error {
	section := &w.Keys.Entity
	name := a.Key
	a.cell.Entity = agent
	if dot := strings.LastIndex(name, "."); dot >= 0 {
		owner := name[:dot]
		name = name[dot+1:]
		switch owner {
		case "world":
			section = &w.Keys.Globals
			a.cell.Entity = store.Entity{}
		case "self":
		default:
			a.cell.Entity = w.Named(owner)
			if owner == "" || a.cell.Entity.Slot == 0 {
				var known []string
				for _, e := range w.All() {
					known = append(known, w.Name(e.Slot))
				}
				return fmt.Errorf("no entity is named %q (%s)", owner,
					diag.Suggest(owner, known, "name one of the scenario's"))
			}
		}
	}
	a.cell.Key = section.Find(name)
	switch {
	case a.cell.Key == nil && w.Keys.Globals.Find(name) != nil:
		return fmt.Errorf("%q is a global: write world.%[1]s", name)
	case a.cell.Key == nil:
		return fmt.Errorf("unknown key %q (%s)", name, diag.Suggest(name, section.Names(), "write it as health=0:100"))
	case a.cell.Key.Scratch:
		return fmt.Errorf("a setter overwrites %q on every think; vary what that setter reads", name)
	case !whatif.Variable(a.cell.Key):
		return fmt.Errorf("%q is %s; only a number, a bool, an enum or a row can be varied", name,
			expr.Describe(a.cell.Key.Type))
	}
	return nil
}

// names gives the values of a bool, an enum or a row.
func (a *Axis) names() []string {
	if a.cell.Key.Type.Boolean() {
		return []string{"false", "true"}
	}
	return a.cell.Key.Type.Values
}

func (a *Axis) parseList(words []string) error {
	if len(words) == 0 || len(words) > maxValues {
		return fmt.Errorf("give from 1 to %d values, or a range such as 0:100", maxValues)
	}
	for _, word := range words {
		word = strings.TrimSpace(word)
		if a.cell.Key.Type.Numeric() {
			v, err := a.value(word)
			if err != nil {
				return err
			}
			a.values = append(a.values, store.Value{Num: v})
		} else if at := slices.Index(a.names(), word); at >= 0 {
			a.values = append(a.values, store.Value{Num: float64(at), Str: word})
		} else {
			return fmt.Errorf("%s cannot be %q; its values are %s", a.Key, word, strings.Join(a.names(), ", "))
		}
	}
	return nil
}

func (a *Axis) number(word string) (float64, error) {
	word = strings.TrimSpace(word)
	kind := a.cell.Key.Type.Kind
	if d, err := time.ParseDuration(word); err == nil && kind == model.TypeDuration {
		return d.Seconds(), nil
	}
	v, err := strconv.ParseFloat(word, 64)
	switch {
	case err != nil || !(math.Abs(v) < 1e100):
		return 0, fmt.Errorf("%q is not a number; write a range as 0:100", word)
	case kind == model.TypeInt && v != math.Trunc(v):
		return 0, fmt.Errorf("%s is an int, so %s will not do", a.Key, word)
	}
	return v, nil
}

func (a *Axis) value(word string) (float64, error) {
	v, err := a.number(word)
	if k := a.cell.Key; err == nil && k.Fit(v) != v {
		return 0, fmt.Errorf("%s cannot be %s: it is from %s to %s", a.Key, frame.ShowNumber(v),
			frame.ShowNumber(k.Min), frame.ShowNumber(k.Max))
	}
	return v, err
}

func (a *Axis) parseRange(parts []string, samples int) error {
	if len(parts) > 3 {
		return errors.New("write a range as FROM:TO or FROM:TO:STEP")
	}
	from, errFrom := a.value(parts[0])
	to, errTo := a.value(parts[1])
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	if from == to {
		return errors.New("both ends of the range are the same")
	}
	if len(parts) == 2 {
		return a.sample(from, to, 0, samples)
	}
	step, err := a.number(parts[2])
	if err == nil && step <= 0 {
		err = errors.New("the step must be above 0")
	}
	if err != nil {
		return err
	}
	return a.sample(from, to, step, samples)
}

// sample takes both ends, and values between them at a step, or with 0 at one of its choosing.
func (a *Axis) sample(from, to, step float64, samples int) error {
	width := math.Abs(to - from)
	if step == 0 {
		step = width / float64(samples-1)
		if a.cell.Key.Type.Kind == model.TypeInt {
			step = math.Ceil(step)
		}
	}
	const slack = 1e-9
	if width/step > maxValues-1+slack {
		return fmt.Errorf("that step gives more than %d values", maxValues)
	}
	// Rounding makes the third step of 0.1 the 0.3 that a condition would name.
	decimals := max(9-int(math.Floor(math.Log10(step))), 0)
	for i := 0.0; i < width/step-slack; i++ {
		v, _ := strconv.ParseFloat(strconv.FormatFloat(from+math.Copysign(i*step, to-from), 'f', decimals, 64), 64)
		a.values = append(a.values, store.Value{Num: v + 0})
	}
	a.values = append(a.values, store.Value{Num: to})
	a.ranged = true
	return nil
}

func (a *Axis) label(i int) string {
	if a.cell.Key.Type.Numeric() {
		return frame.ShowNumber(a.values[i].Num)
	}
	return a.values[i].Str
}

// ticks gives the indexes of at most so many evenly spaced values, for labels.
func (a *Axis) ticks(most int) (at []int) {
	last := len(a.values) - 1
	every := max(int(math.Ceil(float64(last)/float64(max(most-1, 1)))), 1)
	// A spacing that lands on the last value gives rounder labels.
	for even := every; even <= 2*every; even++ {
		if last%even == 0 {
			every = even
			break
		}
	}
	for i := 0; i <= last; i += every {
		at = append(at, i)
	}
	return at
}

// MarshalJSON implements json.Marshaler.
func (a *Axis) MarshalJSON() ([]byte, error) {
	values := make([]any, len(a.values))
	for i, v := range a.values {
		switch t := a.cell.Key.Type; {
		case t.Numeric():
			values[i] = v.Num
		case t.Boolean():
			values[i] = v.Num > 0
		default:
			values[i] = v.Str
		}
	}
	return json.Marshal(map[string]any{"key": a.Key, "values": values})
}
