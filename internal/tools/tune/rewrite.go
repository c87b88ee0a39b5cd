package tune

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// piece puts text in the place of a span.
type piece struct {
	span
	text string
	// closes is true for the end of a mapping made of a bare name. It goes before any other text at its place.
	closes bool
}

func (s piece) rank() int {
	if s.closes {
		return 2 * s.from
	}
	return 2*s.from + 1
}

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

// splices gives the changes that give knobs new values.
func (c *Catalog) splices(values map[int]float64) []splice.Edit {
	var writings []writing
	for _, at := range slices.Sorted(maps.Keys(values)) {
		writings = append(writings, writing{c.Knobs[at].target, decimal(values[at])})
	}
	return splicesOf(writings)
}

// splicesOf gives the changes, in order.
func splicesOf(writings []writing) []splice.Edit {
	var all []piece
	missing := map[site]*fieldList{}
	for _, w := range writings {
		if w.site == nil {
			all = append(all, piece{span: w.span, text: w.text})
			continue
		}
		if missing[*w.site] == nil {
			missing[*w.site] = &fieldList{json: w.site.json}
		}
		missing[*w.site].add(w.slot, w.text)
	}
	for at, fields := range missing {
		added := piece{
			span: span{at.file, at.to, at.to}, text: at.separator + strings.Join(fields.texts(), at.separator),
		}
		if at.first {
			added.text = strings.TrimPrefix(added.text, at.separator) + at.closing
		}
		if at.wrapAs != "" {
			all = append(all, piece{span: span{at.file, at.from, at.from}, text: "{" + fields.word(at.wrapAs) + ": "})
			added.text = added.text + "}"
			added.closes = true
		}
		all = append(all, added)
	}
	slices.SortFunc(all, func(a, b piece) int { return cmp.Compare(a.rank(), b.rank()) })
	changes := make([]splice.Edit, len(all))
	for i, s := range all {
		changes[i] = splice.Edit{File: s.file, From: s.from, To: s.to, Text: s.text}
	}
	return changes
}

// fieldList is the fields to add at one site.
type fieldList struct {
	json  bool
	plain []string
	// ends is a range's, and params a linear curve's.
	ends, params []string
}

func (l *fieldList) word(text string) string {
	if l.json {
		return strconv.Quote(text)
	}
	return text
}

func (l *fieldList) pair(name, value string) string { return l.word(name) + ": " + value }

func (l *fieldList) add(s slot, value string) {
	switch {
	case s.part == "":
		l.plain = append(l.plain, l.pair(s.field, value))
	case s.field == "range":
		if l.ends == nil {
			l.ends = []string{"0", "1"}
		}
		l.ends[s.part[0]-'0'] = value
	default:
		l.params = append(l.params, l.pair(s.part, value))
	}
}

func (l *fieldList) texts() []string {
	texts := l.plain
	if l.ends != nil {
		texts = append(texts, l.pair("range", "["+strings.Join(l.ends, ", ")+"]"))
	}
	if l.params != nil {
		fields := l.pair("type", l.word("linear")) + ", " + strings.Join(l.params, ", ")
		texts = append(texts, l.pair("curve", "{"+fields+"}"))
	}
	return texts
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
