package tune

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/curve"
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// sampleSteps is how many equal steps a curve is drawn in.
const sampleSteps = 100

// Shape is one curve.
type Shape struct {
	// Type is a built-in type, "points", "segments" or the name of one of the game's curves.
	Type string `json:"type"`
	// Name is its name under `curves`, if any.
	Name     string    `json:"name"`
	Params   []int     `json:"params"`
	Points   [][2]int  `json:"points"`
	Segments []Segment `json:"segments"`
	// Samples are its scores at even steps from 0 to 1, given by the code that agents run.
	Samples []float64 `json:"samples"`
	// Saved is Samples as the files have it, if that differs.
	Saved []float64 `json:"saved,omitempty"`
}

// Segment is one stretch of a curve. The last has no Until.
type Segment struct {
	Until int `json:"until"`
	Shape int `json:"shape"`
}

func (b *builder) findNamed(name string) *model.NamedCurve {
	at := slices.IndexFunc(b.project.Curves, func(c model.NamedCurve) bool { return c.Name.Text == name })
	if at < 0 {
		return nil
	}
	return &b.project.Curves[at]
}

func (b *builder) namedCurve(named *model.NamedCurve) {
	name := named.Name.Text
	shape := b.shape(&named.Curve)
	place := score.PlaceOf(named.Name.Pos)
	b.Shapes[shape].Name = cmp.Or(b.Shapes[shape].Name, name)
	group := Group{Kind: "curve", Name: name, Weight: None, Entries: []int{len(b.Entries)}, Place: place}
	b.Groups = append(b.Groups, group)
	b.Entries = append(b.Entries, Entry{
		Name: name, Modifier: None, Range: []int{}, Shape: shape, Below: None, Above: None, Place: place,
	})
	call := regexp.MustCompile(`(^|[^\pL\pN_.])` + regexp.QuoteMeta(name) + `\s*\(`)
	if slices.ContainsFunc(b.project.Files, func(f model.File) bool {
		return strings.Contains(f.Text, name) && call.MatchString(f.Text)
	}) {
		b.use("expressions that call "+name+"()", b.knobsOf(shape)...)
	}
}

func (b *builder) shape(def *model.Curve) int {
	if named := b.findNamed(def.Type.Text); named != nil {
		return b.shape(&named.Curve)
	}
	key := placesOf(def.Pos, def)
	if at, known := b.shapes[key]; known {
		return at
	}
	s := b.newShape(cmp.Or(def.Type.Text, "linear"), def)
	switch {
	case len(def.Points) > 0:
		s.Type = "points"
		for i, p := range def.Points {
			x := b.literal(fmt.Sprintf("point %d x", i+1), p.X)
			y := b.literal(fmt.Sprintf("point %d y", i+1), p.Y)
			s.Points = append(s.Points, [2]int{x, y})
		}
	case len(def.Segments) > 0:
		s.Type = "segments"
		for i := range def.Segments {
			part := Segment{Until: None, Shape: b.shape(&def.Segments[i].Curve)}
			if until := def.Segments[i].Until; until != nil && i < len(def.Segments)-1 {
				part.Until = b.literal(fmt.Sprint("until ", i+1), *until)
			}
			s.Segments = append(s.Segments, part)
		}
	default:
		s.Params = b.params(s.Type, def)
	}
	return b.addShape(key, s)
}

// params gives all of a built-in type's parameters, and those that are written for one of the game's.
func (b *builder) params(typeName string, def *model.Curve) []int {
	knobs := []int{}
	builtIn := curve.Params(typeName)
	if builtIn == nil || b.extra.Program().Hides(symbols.Curve, typeName) {
		builtIn = nil
		for _, field := range def.Params {
			knobs = append(knobs, b.written(field.Name.Text, field.Value))
		}
	}
	for _, p := range builtIn {
		if at := slices.IndexFunc(def.Params, func(f model.Field) bool { return f.Name.Text == p.Name }); at >= 0 {
			knobs = append(knobs, b.written(p.Name, def.Params[at].Value))
		} else {
			home := b.origin(def.Pos)
			knobs = append(knobs,
				b.leftOut(p.Name, p.Default, slot{field: p.Name}, home, b.sources.siteAt(home, "type")))
		}
	}
	return knobs
}

// defaultShape is the straight line of the consideration at home, which names no curve.
func (b *builder) defaultShape(home model.Pos) int {
	if at, known := b.shapes[home.String()]; known {
		return at
	}
	s := b.newShape("linear", nil)
	for _, p := range curve.Params("linear") {
		site := b.sources.siteAt(home, "")
		s.Params = append(s.Params, b.leftOut(p.Name, p.Default, slot{"curve", p.Name}, home, site))
	}
	return b.addShape(home.String(), s)
}

func (b *builder) newShape(typeName string, def *model.Curve) Shape {
	return Shape{Type: typeName, Params: []int{}, Points: [][2]int{}, Segments: []Segment{}, Samples: b.sample(def)}
}

func (b *builder) addShape(key string, s Shape) int {
	b.shapes[key] = len(b.Shapes)
	b.Shapes = append(b.Shapes, s)
	return len(b.Shapes) - 1
}

func (b *builder) sample(def *model.Curve) []float64 {
	samples := make([]float64, sampleSteps+1)
	built := b.extra.Curve(def)
	for i := range samples {
		samples[i] = math.Round(built.At(float64(i)/sampleSteps)*1000) / 1000
	}
	return samples
}

// knobsOf gives the knobs of a shape, which may be None, and of its segments.
func (c *Catalog) knobsOf(shape int) (knobs []int) {
	seen := map[int]bool{None: true}
	for waiting := []int{shape}; len(waiting) > 0; waiting = waiting[1:] {
		if seen[waiting[0]] {
			continue
		}
		s := &c.Shapes[waiting[0]]
		seen[waiting[0]] = true
		knobs = append(knobs, s.Params...)
		for _, p := range s.Points {
			knobs = append(knobs, p[0], p[1])
		}
		for _, part := range s.Segments {
			knobs, waiting = append(knobs, part.Until), append(waiting, part.Shape)
		}
	}
	return knobs
}
