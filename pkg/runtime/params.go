package runtime

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// params fills a struct of parameters. It reflects over the type once, when registered.
type params[P any] struct {
	list []compile.Param
	// fields and kinds go with list: each one's index in the struct, and the type that its Go type stands for.
	fields [][]int
	kinds  []store.Type
	slot   int
	// byIndex, if not nil, gives the arguments in place of a struct.
	byIndex func(f *frame.Frame, args []store.Value) P
}

func newParams[P any](reg *Registry, owner string) *params[P] {
	p := &params[P]{slot: reg.takeSlot()}
	t := reflect.TypeFor[P]()
	if t.Kind() != reflect.Struct {
		reg.mistake("the parameters of %q must be a struct, not %s", owner, t)
		return p
	}
	for _, field := range parameterFields(t) {
		param := paramOf(field)
		switch problem, item := syntax.CheckName(param.Name), cmp.Or(param.Type.Of, param.Type.Kind); {
		case param.Type.Values != nil && item != model.TypeEnum:
			reg.mistake("the parameter %q of %q has an `enum` tag, but is not a string", param.Name, owner)
		case param.Type.Table != "" && item != model.TypeRow:
			reg.mistake("the parameter %q of %q has a `table` tag, but is not a plain string", param.Name, owner)
		case param.Type.Tagged != "" && item != model.TypeEntity:
			reg.mistake("the parameter %q of %q has a `tagged` tag, but is not an Entity", param.Name, owner)
		case problem != "" || param.Name == "do":
			reg.mistake("%q cannot have a parameter named %q: rename it with a `uai` tag", owner, param.Name)
		case slices.ContainsFunc(p.list, func(other compile.Param) bool { return other.Name == param.Name }):
			reg.mistake("%q has two parameters named %q", owner, param.Name)
		}
		p.list = append(p.list, param)
		p.fields = append(p.fields, field.Index)
		p.kinds = append(p.kinds, typeOf(field.Type))
	}
	return p
}

// parameterFields gives a struct's exported fields, with those of an embedded struct in its place.
func parameterFields(t reflect.Type) (fields []reflect.StructField) {
	for field := range t.Fields() {
		switch name := field.Tag.Get("uai"); {
		case name == "-":
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct &&
			typeOf(field.Type).Kind == model.TypeObject:
			for _, inner := range parameterFields(field.Type) {
				inner.Index = slices.Concat(field.Index, inner.Index)
				fields = append(fields, inner)
			}
		case field.IsExported():
			fields = append(fields, field)
		}
	}
	return fields
}

func paramOf(field reflect.StructField) compile.Param {
	param := compile.Param{
		Name: field.Tag.Get("uai"), Description: field.Tag.Get("description"), Type: typeOf(field.Type),
	}
	if param.Name == "" {
		param.Name = snakeCase(field.Name)
	}
	param.Type.Tagged = field.Tag.Get("tagged")
	if values := field.Tag.Get("enum"); values != "" {
		for value := range strings.SplitSeq(values, ",") {
			param.Type.Values = append(param.Type.Values, strings.TrimSpace(value))
		}
		narrowText(&param.Type, model.TypeEnum)
	}
	param.Type.Table = field.Tag.Get("table")
	if param.Type.Table != "" {
		narrowText(&param.Type, model.TypeRow)
	}
	if text, given := field.Tag.Lookup("default"); given && text == "nil" && param.Type.Nullable() {
		param.Default = model.Value{Kind: model.Null}
	} else if given {
		param.Default = model.Value{Kind: model.Scalar, Text: text}
	}
	return param
}

// narrowText makes a string, or a list's strings, names of a kind.
func narrowText(t *store.Type, to model.Type) {
	for _, kind := range []*model.Type{&t.Kind, &t.Of} {
		if *kind == model.TypeString {
			*kind = to
		}
	}
}

// snakeCase gives "aim_at" for AimAt, and "max_hp" for MaxHP.
func snakeCase(name string) string {
	var out []rune
	letters := []rune(name)
	for i, r := range letters {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord && letters[i-1] != '_' {
			out = append(out, '_')
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

func (p *params[P]) signature(name, description string) compile.Signature {
	return compile.Signature{Name: name, Description: description, Params: p.list}
}

// fill gives the struct for some arguments. An object of the wrong Go type is a fault of the game's.
func (p *params[P]) fill(f *frame.Frame, args []store.Value) P {
	if p.byIndex != nil {
		return p.byIndex(f, args)
	}
	s := frame.Local[scratch[P]](f, p.slot)
	if s.fields == nil {
		s.fields = make([]reflect.Value, len(p.fields))
		for i, index := range p.fields {
			s.fields[i] = reflect.ValueOf(&s.value).Elem().FieldByIndex(index)
		}
	}
	for i, field := range s.fields {
		if !load(field, &p.kinds[i], &args[i]) {
			panic(fmt.Sprintf("its parameter %q takes a %s, but was given a %T", p.list[i].Name, field.Type(),
				args[i].Obj))
		}
	}
	return s.value
}

// canBeShared reports whether one struct can serve many calls, since it points to nothing that a call could change.
func (p *params[P]) canBeShared() bool {
	return p.byIndex == nil && !slices.ContainsFunc(p.kinds, func(t store.Type) bool { return t.Class() == store.Obj })
}

// fresh is fill with no frame, for compiling.
func (p *params[P]) fresh(args []store.Value) P { return p.fill(&frame.Frame{}, args) }
