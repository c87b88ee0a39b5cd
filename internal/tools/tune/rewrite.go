package tune

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// target is where a number is written: at span, or else it would be in a slot at site.
type target struct {
	span span
	site *site
	slot slot
}

// writing is the text to put at a target.
type writing struct {
	target
	text string
}

// decimal gives a number as it is written in a file.
func decimal(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }

// writings gives those that give knobs new values.
func (c *Catalog) writings(values map[int]float64) (all []writing) {
	for _, at := range slices.Sorted(maps.Keys(values)) {
		all = append(all, writing{c.Knobs[at].target, decimal(values[at])})
	}
	return all
}

// splices gives the changes that make some writings, in order.
func (all sources) splices(writings []writing) (round []splice.Edit) {
	missing := map[site][]decode.Field{}
	for _, w := range writings {
		if w.site == nil {
			round = append(round, splice.Edit{File: w.span.file, From: w.span.from, To: w.span.to, Text: w.text})
		} else {
			missing[*w.site] = w.slot.fill(missing[*w.site], scalarOf(w.text))
		}
	}
	// A mapping may end where one around it does, and its fields must then come first.
	for _, at := range slices.SortedFunc(maps.Keys(missing), func(a, b site) int {
		return cmp.Or(cmp.Compare(a.pos.File, b.pos.File), comparePlaces(b.pos, a.pos))
	}) {
		file := all.laidOut(at.pos.File)
		part := file.values[at.pos]
		if at.wrapAs == "" {
			round = append(round, file.addFields(part, shapeOf(part), missing[at]...)...)
		} else {
			long := mappingOf(at.wrapAs, all.of(at.pos).starts[at.pos])
			round = append(round, file.lengthen(part, long, shapeOf(part), missing[at]...)...)
		}
	}
	slices.SortStableFunc(round, func(a, b splice.Edit) int { return cmp.Compare(a.From, b.From) })
	return round
}

// fill puts a value in its slot, among the fields that one site is to gain.
func (s slot) fill(fields []decode.Field, value *decode.Node) []decode.Field {
	if s.part == "" {
		return append(fields, fieldOf(s.field, value))
	}
	at := slices.IndexFunc(fields, func(f decode.Field) bool { return f.Key.Text == s.field })
	if at < 0 {
		whole := mappingOf("type", scalarOf("linear"))
		if s.field == "range" {
			whole = listOf(scalarOf("0"), scalarOf("1"))
		}
		at = len(fields)
		fields = append(fields, fieldOf(s.field, whole))
	}
	whole := fields[at].Value
	if s.field == "range" {
		whole.Items[s.part[0]-'0'] = value
	} else {
		whole.Fields = append(whole.Fields, fieldOf(s.part, value))
	}
	return fields
}

// reload loads a project again from other text, with the same variants and changes.
func reload(p *model.Project, files []model.File) (*model.Project, *project.Source, error) {
	source, err := project.Reopen(files, edits.Of(p).Choice)
	if err != nil {
		return nil, nil, err
	}
	loaded, err := source.Build(edits.Of(p).Choice)
	return loaded, source, err
}
