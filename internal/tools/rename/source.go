package rename

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// sources holds a project's files by path.
type sources map[string]*source

type source struct {
	model.File
	isSheet, isJSON bool
	lineStarts      []int
	// scalars are in the order written. A table's file has one for each line.
	scalars []scalar
}

// scalar is a value or a field's name.
type scalar struct {
	model.Value
	// quote is the character that it starts with, if it is in quotes or in a block.
	quote byte
	isKey bool
	// field is the one that it is the value or an item of.
	field string
}

func newSources(files []model.File) sources {
	all := sources{}
	for i, file := range files {
		s := &source{
			File: file, isSheet: i > 0 && !project.HasDefinitionExtension(file.Path),
			isJSON: strings.HasSuffix(strings.ToLower(file.Path), ".json"), lineStarts: []int{0},
		}
		for line := range strings.Lines(file.Text) {
			if s.isSheet {
				start := model.Pos{File: file.Path, Line: len(s.lineStarts), Column: 1}
				s.scalars = append(s.scalars, scalar{Value: model.Value{Pos: start, Text: line}})
			}
			s.lineStarts = append(s.lineStarts, s.lineStarts[len(s.lineStarts)-1]+len(line))
		}
		if !s.isSheet {
			s.parse()
		}
		all[file.Path] = s
	}
	return all
}

func (s *source) parse() {
	found := map[model.Pos]scalar{}
	seen := map[*decode.Node]bool{}
	var visit func(n *decode.Node, field string)
	visit = func(n *decode.Node, field string) {
		if seen[n] {
			return
		}
		seen[n] = true
		if n.Is(decode.Scalar) && n.Text != "" {
			found[n.Pos] = scalar{
				Value: model.Value{Pos: n.Pos, Text: n.Text, Marks: n.Marks, Quoted: n.Quoted}, field: field,
			}
		}
		for _, item := range n.Items {
			visit(item, field)
		}
		for _, f := range n.Fields {
			key := s.keyScalar(f.Key)
			if _, isAlias := found[key.Pos]; !isAlias {
				found[key.Pos] = key
			}
			visit(f.Value, f.Key.Text)
		}
	}
	_, documents, _ := decode.File(s.Path, []byte(s.Text), &diag.List{})
	for _, document := range documents {
		visit(document, "")
	}
	for _, pos := range slices.SortedFunc(maps.Keys(found), comparePlaces) {
		next := found[pos]
		if rest := s.Text[s.offset(pos):]; next.Quoted && rest != "" && strings.Contains(`"'|>`, rest[:1]) {
			next.quote = rest[0]
		}
		s.scalars = append(s.scalars, next)
	}
}

func (s *source) keyScalar(name model.Name) scalar {
	key := scalar{Value: model.Value{Pos: name.Pos, Text: name.Text}, isKey: true}
	if before := s.Text[:s.offset(name.Pos)]; strings.HasSuffix(before, `"`) || strings.HasSuffix(before, `'`) {
		key.Quoted = true
		key.Marks = []model.Mark{{Line: name.Pos.Line, Column: name.Pos.Column}}
		key.Pos.Column--
	}
	return key
}

func (s *source) offset(pos model.Pos) int {
	start := s.lineStarts[min(max(pos.Line, 1), len(s.lineStarts))-1]
	return start + splice.Offset(s.Text[start:], model.Pos{Line: 1, Column: pos.Column})
}

// scalarAt gives the scalar that a character is in, or nil.
func (s *source) scalarAt(pos model.Pos) *scalar {
	at, starts := slices.BinarySearchFunc(s.scalars, pos, func(c scalar, pos model.Pos) int {
		return comparePlaces(c.Pos, pos)
	})
	switch {
	case starts:
		return &s.scalars[at]
	case at > 0:
		return &s.scalars[at-1]
	}
	return nil
}

// proseFields hold no name, whatever their words.
var proseFields = []string{"description", "include", "file", "name"}

// leftovers gives the places that have a symbol's name as a word which the table does not know.
func (all sources) leftovers(table *symbols.Table, s *symbols.Symbol, withKeys bool) (found []model.Pos) {
	for _, file := range all {
		for _, c := range file.scalars {
			if c.isKey && !withKeys || slices.Contains(proseFields, c.field) && c.Text != s.Name.Text {
				continue
			}
			for at := range symbols.Occurrences(c.Text, s) {
				if pos := c.PosAt(utf8.RuneCountInString(c.Text[:at])); len(table.At(pos)) == 0 {
					found = append(found, pos)
				}
			}
		}
	}
	slices.SortFunc(found, comparePlaces)
	return found
}

func compareEdits(a, b splice.Edit) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.From, b.From))
}
