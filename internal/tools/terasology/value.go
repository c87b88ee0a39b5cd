package terasology

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

type valueKind uint8

const (
	word valueKind = iota
	quoted
	array
	object
)

// value is a piece of lenient JSON.
type value struct {
	kind   valueKind
	pos    model.Pos
	text   string
	items  []*value
	fields []field
}

type field struct {
	name  model.Name
	value *value
}

func (v *value) isNull() bool { return v.kind == word && strings.EqualFold(v.text, "null") }

// isText reports whether v can be read as text, as any number or bare word can.
func (v *value) isText() bool { return v.kind == quoted || v.kind == word && !v.isNull() }

func (v *value) name() model.Name { return model.Name{Text: v.text, Pos: v.pos} }

// get gives an object's field, or nil. As in Terasology, the last of that name counts.
func (v *value) get(name string) *value {
	for _, f := range slices.Backward(v.fields) {
		if f.name.Text == name {
			return f.value
		}
	}
	return nil
}

func isBool(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// parseNumber reads a finite decimal number, with or without Java's suffix as in 0.5f.
func parseNumber(text string) (n float64, ok bool) {
	if last := len(text) - 1; last > 0 && strings.ContainsRune("fFdD", rune(text[last])) {
		text = text[:last]
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && strings.Trim(text, "0123456789+-.eE") == "" && !math.IsInf(n, 0)
}

// formatNumber spells n out unless that takes a great many zeros.
func formatNumber(n float64) string {
	if size := math.Abs(n); size != 0 && (size < 1e-6 || size >= 1e16) {
		return strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// writeJSON writes v as strict JSON.
func (v *value) writeJSON(out *strings.Builder) {
	n, isNumber := parseNumber(v.text)
	switch {
	case v.kind == array:
		out.WriteByte('[')
		for i, item := range v.items {
			if i > 0 {
				out.WriteByte(',')
			}
			item.writeJSON(out)
		}
		out.WriteByte(']')
	case v.kind == object:
		out.WriteByte('{')
		for i, f := range v.fields {
			if i > 0 {
				out.WriteByte(',')
			}
			out.WriteString(jsonString(f.name.Text) + ":")
			f.value.writeJSON(out)
		}
		out.WriteByte('}')
	case v.kind == word && isNumber:
		out.WriteString(formatNumber(n))
	case v.kind == word && (v.isNull() || isBool(v.text)):
		out.WriteString(strings.ToLower(v.text))
	default:
		out.WriteString(jsonString(v.text))
	}
}

func jsonString(text string) string {
	encoded, _ := json.Marshal(text) // A string always can be.
	return string(encoded)
}
