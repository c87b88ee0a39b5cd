// Package fields lets a shortcut list the fields of a struct that it supports, so that a value which uses
// any other, such as one added later, takes the plain path. It imports nothing of uai's.
package fields

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// List is some of the exported fields of a struct.
type List[T any] struct {
	// unlisted holds the index of each of the others.
	unlisted [][]int
}

// Of lists fields by name. "Outer.Inner" lists only that part of a struct inside T. It panics at a name
// that T lacks, so a list belongs in a package's variable, where every test checks it.
func Of[T any](names ...string) List[T] {
	return List[T]{unlisted(reflect.TypeFor[T](), names)}
}

func unlisted(t reflect.Type, names []string) (indexes [][]int) {
	inner := map[string][]string{}
	for _, name := range names {
		outer, rest, dotted := strings.Cut(name, ".")
		if _, found := t.FieldByName(outer); !found {
			panic(fmt.Sprintf("%s has no field %s", t, outer))
		}
		if dotted {
			inner[outer] = append(inner[outer], rest)
		}
	}
	for field := range t.Fields() {
		switch {
		case !field.IsExported() || slices.Contains(names, field.Name):
		case inner[field.Name] == nil:
			indexes = append(indexes, field.Index)
		default:
			for _, index := range unlisted(field.Type, inner[field.Name]) {
				indexes = append(indexes, slices.Concat(field.Index, index))
			}
		}
	}
	return indexes
}

// Covers reports whether all of a value's exported fields that are not listed are zero.
func (l List[T]) Covers(value *T) bool {
	whole := reflect.ValueOf(value).Elem()
	return !slices.ContainsFunc(l.unlisted, func(index []int) bool { return !whole.FieldByIndex(index).IsZero() })
}
