package project

import (
	"reflect"

	"github.com/uai-runtime/uai/pkg/model"
)

// withNodes gives a project in which the nodes whose types stand at some positions are replaced. It copies only
// what leads to them, and leaves p as it is.
func withNodes(p *model.Project, nodes map[model.Pos]model.Node) *model.Project {
	if replaced := replaceIn(reflect.ValueOf(p), nodes); replaced.IsValid() {
		return replaced.Interface().(*model.Project)
	}
	return p
}

// replaceIn gives the zero Value if nothing in v is replaced.
func replaceIn(v reflect.Value, nodes map[model.Pos]model.Node) (replaced reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		return replaceIn(v.Elem(), nodes)
	case reflect.Pointer:
		if inner := replaceIn(v.Elem(), nodes); inner.IsValid() {
			replaced = copyOf(inner).Addr()
		}
	case reflect.Slice:
		for i := range v.Len() {
			if item := replaceIn(v.Index(i), nodes); item.IsValid() {
				if !replaced.IsValid() {
					replaced = reflect.AppendSlice(reflect.Zero(v.Type()), v)
				}
				replaced.Index(i).Set(item)
			}
		}
	case reflect.Struct:
		return replaceInStruct(v, nodes)
	}
	return replaced
}

func replaceInStruct(v reflect.Value, nodes map[model.Pos]model.Node) (replaced reflect.Value) {
	if v.Type() == reflect.TypeFor[model.Node]() {
		if node, found := nodes[v.Interface().(model.Node).Type.Pos]; found {
			return reflect.ValueOf(node)
		}
	}
	for i := range v.NumField() {
		if field := replaceIn(v.Field(i), nodes); field.IsValid() {
			if !replaced.IsValid() {
				replaced = copyOf(v)
			}
			replaced.Field(i).Set(field)
		}
	}
	return replaced
}

// copyOf gives a copy that can be changed.
func copyOf(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}
