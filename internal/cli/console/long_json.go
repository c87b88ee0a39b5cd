package console

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
)

// manyItems is the length from which a list's items are taken to be small.
const manyItems = 100

// LongJSON prints what JSON would, a piece at a time, so that the text is never all in memory. The value's structs
// may embed others, and have no tag option but omitempty.
func (c *Console) LongJSON(value any) error {
	w := &pieces{out: bufio.NewWriter(c)}
	w.value(reflect.ValueOf(value), "")
	w.text("\n")
	return cmp.Or(w.err, w.out.Flush())
}

type pieces struct {
	out   *bufio.Writer
	piece bytes.Buffer
	err   error
}

// text leaves any error for Flush to give.
func (w *pieces) text(text string) { _, _ = w.out.WriteString(text) }

func (w *pieces) value(v reflect.Value, indent string) {
	_, hasOwnForm := v.Interface().(json.Marshaler)
	switch {
	case !hasOwnForm && v.Kind() == reflect.Struct:
		w.object(v, indent)
	case !hasOwnForm && v.Kind() == reflect.Pointer && !v.IsNil():
		w.value(v.Elem(), indent)
	case !hasOwnForm && v.Kind() == reflect.Slice && v.Len() > 0:
		w.list(v, indent)
	default:
		w.whole(v, indent)
	}
}

func (w *pieces) whole(v reflect.Value, indent string) {
	w.piece.Reset()
	encoder := json.NewEncoder(&w.piece)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, "  ")
	w.err = cmp.Or(w.err, encoder.Encode(v.Interface()))
	_, _ = w.out.Write(escapeUnsafe(bytes.TrimSuffix(w.piece.Bytes(), []byte("\n"))))
}

func (w *pieces) list(v reflect.Value, indent string) {
	inner := indent + "  "
	before := "[\n"
	for i := range v.Len() {
		w.text(before + inner)
		if v.Len() < manyItems {
			w.value(v.Index(i), inner)
		} else {
			w.whole(v.Index(i), inner)
		}
		before = ",\n"
	}
	w.text("\n" + indent + "]")
}

func (w *pieces) object(v reflect.Value, indent string) {
	inner := indent + "  "
	end := "}"
	before := "\n"
	w.text("{")
	for _, field := range reflect.VisibleFields(v.Type()) {
		name, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		value := v.FieldByIndex(field.Index)
		isEmpty := value.Kind() != reflect.Struct && value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
		if field.Anonymous || !field.IsExported() || option == "omitempty" && isEmpty {
			continue
		}
		w.text(before + inner + `"` + cmp.Or(name, field.Name) + `": `)
		w.value(value, inner)
		before = ",\n"
		end = "\n" + indent + "}"
	}
	w.text(end)
}
