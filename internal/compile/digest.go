package compile

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/pkg/model"
)

// digests hashes definitions by what they say, whatever their place, comments and layout. It reflects,
// so that a new field of the model counts with no more work, and skips what is absent, so that a new
// field leaves the hashes in snapshots as they were.
type digests map[*model.Node]uint64

func (d digests) project(p *model.Project) uint64 {
	meant := *p
	meant.Files = nil
	meant.Scenario = nil
	meant.Scenarios = nil
	meant.Tests = nil
	meant.Experiments = nil
	meant.Warnings = nil
	meant.Variants = nil
	meant.Internal = nil
	return d.of(reflect.ValueOf(&meant))
}

func (d digests) node(n *model.Node) uint64 {
	sum, known := d[n]
	if !known {
		sum = d.fields(reflect.ValueOf(n).Elem())
		d[n] = sum
	}
	return sum
}

// of gives 0 for what is absent.
func (d digests) of(v reflect.Value) uint64 {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return 0
		}
		return mix.In(1, d.of(v.Elem()))
	case reflect.Slice:
		var sum uint64
		for i := range v.Len() {
			sum = mix.In(sum, d.of(v.Index(i)))
		}
		return sum
	case reflect.Struct:
		return d.structure(v)
	}
	switch {
	case v.IsZero():
		return 0
	case v.Kind() == reflect.String:
		return mix.Text(0, v.String())
	case v.CanFloat():
		return mix.Float(0, v.Float())
	case v.CanUint():
		return mix.In(0, v.Uint())
	case v.CanInt():
		return mix.In(0, uint64(v.Int()))
	default:
		return 1
	}
}

func (d digests) structure(v reflect.Value) uint64 {
	switch def := v.Addr().Interface().(type) {
	case *model.Pos:
		return 0
	case *model.Name:
		return d.of(v.Field(0))
	case *model.Node:
		return d.node(def)
	case *model.Value:
		if def.Kind == model.Scalar {
			return scalarDigest(def.Text)
		}
	}
	return d.fields(v)
}

func (d digests) fields(v reflect.Value) uint64 {
	var sum uint64
	for i := range v.NumField() {
		if field := v.Field(i); !field.IsZero() {
			if name := v.Type().Field(i).Name; name != "Description" && name != "Marks" {
				if part := d.of(field); part != 0 {
					sum += mix.Text(part, name)
				}
			}
		}
	}
	return sum
}

func scalarDigest(text string) uint64 {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return mix.Float(0, n)
	}
	return mix.Text(0, strings.Join(strings.Fields(text), ""))
}
