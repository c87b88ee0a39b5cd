// Package store is the data map: entity ids, their keys' cells, their teams and tags, and the
// neighbor index over them. It imports only model, geom and spatial.
package store

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/pkg/model"
)

// NoText is nil as a string.
const NoText = "\x00nil"

// Value holds one value of any type, in the field for the type's Class.
type Value struct {
	Num float64
	Vec geom.Vec
	Ent Entity
	Str string
	// Obj is the game's own value, or a *List.
	Obj any
}

// Nil gives the value that is nil in every class.
func Nil() Value { return Value{Num: math.NaN(), Vec: geom.Nil(), Str: NoText} }

// Bool gives a bool as the number that stands for it.
func Bool(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Class is how a type is stored.
type Class uint8

// The classes.
const (
	Num Class = iota
	Vec
	Ent
	Str
	Obj
)

// Type is the type of a key, a parameter or an expression.
type Type struct {
	Kind model.Type `json:"kind"`
	// Of is the kind of a list's or a set's members.
	Of model.Type `json:"of,omitempty"`
	// Values are the names that an enum, a query, a tree or a row may have.
	Values []string `json:"values,omitempty"`
	// Tagged narrows an entity.
	Tagged string `json:"tagged,omitempty"`
	// Table is the one that a row belongs to.
	Table string `json:"table,omitempty"`
}

// ListOf gives the type of a list of some items, which need have no tag.
func ListOf(item Type) Type {
	return Type{Kind: model.TypeList, Of: item.Kind, Values: item.Values, Table: item.Table}
}

// Of gives the plain type of a kind.
func Of(kind model.Type) Type { return Type{Kind: kind} }

// Class gives how the type is stored.
func (t Type) Class() Class {
	switch t.Kind {
	case model.TypeVector:
		return Vec
	case model.TypeEntity:
		return Ent
	case model.TypeString, model.TypeEnum, model.TypeQuery, model.TypeTree, model.TypeRow:
		return Str
	case model.TypeObject, model.TypeList:
		return Obj
	default:
		return Num
	}
}

// Item gives the type of a list's or a set's members.
func (t Type) Item() Type {
	return Type{Kind: t.Of, Values: t.Values, Tagged: t.Tagged, Table: t.Table}
}

// Numeric reports whether arithmetic works on the type.
func (t Type) Numeric() bool {
	return t.Kind == model.TypeFloat || t.Kind == model.TypeInt || t.Kind == model.TypeDuration
}

// Boolean reports whether the type is true or false.
func (t Type) Boolean() bool { return t.Kind == model.TypeBool || t.Kind == model.TypeTrigger }

// Named reports whether the type's values are names from a fixed list.
func (t Type) Named() bool { return t.Class() == Str && t.Kind != model.TypeString }

// Nullable reports whether a key of this type can be unset.
func (t Type) Nullable() bool {
	switch t.Kind {
	case model.TypeVector, model.TypeEntity, model.TypeQuery, model.TypeTree, model.TypeObject, model.TypeList,
		model.TypeRow:
		return true
	default:
		return false
	}
}

// Zero gives the value of a key that has no default.
func (t Type) Zero() Value {
	switch {
	case t.Nullable():
		return Nil()
	case t.Kind == model.TypeEnum && len(t.Values) > 0:
		return Value{Str: t.Values[0]}
	default:
		return Value{}
	}
}

// Same reports whether two values of a class are equal. Objects never are.
func Same(class Class, a, b *Value) bool {
	switch class {
	case Num:
		return a.Num == b.Num
	case Vec:
		return a.Vec == b.Vec
	case Ent:
		return a.Ent == b.Ent
	case Str:
		return a.Str == b.Str
	default:
		return false
	}
}
