package walk_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// bodies lists what reflection cannot find from a project.
var bodies = []model.Body{
	&model.Composite{}, &model.Decorator{}, &model.Leaf{}, &model.Set{}, &model.Subtree{}, &model.UtilitySelector{},
	&model.ForEach{}, &model.ClaimNode{}, &model.Emit{}, &model.Call{}, &model.QueryCall{}, &model.Spawn{},
	&model.If{}, &model.States{},
}

// notParts are the model's structs that say where a definition is, or what is wrong with it.
var notParts = []string{"Pos", "Mark", "File", "Diagnostic"}

func isPart(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !slices.Contains(notParts, t.Name())
}

// fill gives a field a value, and gives the parts that it then holds.
func fill(field reflect.Value) (parts []walk.Part) {
	switch t := field.Type(); {
	case t == reflect.TypeFor[any]():
		// The loader's own record of edits is no definition.
		return nil
	case t.Kind() == reflect.Interface:
		field.Set(reflect.ValueOf(&model.Leaf{}))
		return []walk.Part{field.Interface()}
	case t.Kind() == reflect.Pointer:
		field.Set(reflect.New(t.Elem()))
		return fill(field.Elem())
	case t.Kind() == reflect.Slice:
		field.Set(reflect.MakeSlice(t, 2, 2))
		return append(fill(field.Index(0)), fill(field.Index(1))...)
	case t.Kind() == reflect.Map || t.Kind() == reflect.Array:
		panic("teach this test to fill " + t.String())
	case !isPart(t):
		return nil
	}
	switch part := field.Addr().Interface().(type) {
	case *model.Name:
		part.Text = "given"
	case *model.Value:
		part.Kind = model.Scalar
	}
	return []walk.Part{field.Addr().Interface()}
}

func TestChildrenMissesNoField(t *testing.T) {
	waiting := []reflect.Type{reflect.TypeFor[model.Project]()}
	for _, body := range bodies {
		waiting = append(waiting, reflect.TypeOf(body).Elem())
	}
	checked := map[string]bool{}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		kind := waiting[0]
		if checked[kind.Name()] {
			continue
		}
		checked[kind.Name()] = true
		owner := reflect.New(kind)
		fields := map[walk.Part]string{}
		for i := range kind.NumField() {
			for _, part := range fill(owner.Elem().Field(i)) {
				fields[part] = kind.Field(i).Name
				waiting = append(waiting, reflect.TypeOf(part).Elem())
			}
		}
		visits := map[walk.Part]int{}
		walk.Children(owner.Interface(), func(_ string, child walk.Part) { visits[child]++ })
		for part, field := range fields {
			if visits[part] != 1 {
				t.Errorf("%s.%s is visited %d times", kind.Name(), field, visits[part])
			}
		}
		params := owner.Elem().FieldByName("Params")
		declares := params.IsValid() && params.Type() == reflect.TypeFor[[]model.Key]() && kind.Name() != "Use"
		if declares && walk.Params(owner.Interface()) == nil {
			t.Errorf("Params misses those of %s", kind.Name())
		}
		if len(visits) > len(fields) {
			t.Errorf("%s has %d parts, and %d are visited", kind.Name(), len(fields), len(visits))
		}
	}
	for _, name := range modelStructs(t) {
		if !checked[name] && !slices.Contains(notParts, name) {
			t.Errorf("model.%s is not reached: if it is a node's body, add it to `bodies`", name)
		}
	}
}

func modelStructs(t *testing.T) (names []string) {
	t.Helper()
	paths, err := filepath.Glob("../../../pkg/model/*.go")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %d files: %v", len(paths), err)
	}
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if spec, ok := n.(*ast.TypeSpec); ok && spec.Name.IsExported() {
				if _, isStruct := spec.Type.(*ast.StructType); isStruct {
					names = append(names, spec.Name.Name)
				}
			}
			return true
		})
	}
	return names
}

func TestAllSkipsWhatIsAbsentOrDeclined(t *testing.T) {
	leaf := func(name string) model.Node { return model.Node{Type: model.Name{Text: name}} }
	skipped := model.Node{Disabled: true, Body: &model.Decorator{Do: leaf("hidden")}}
	decision := &model.Decision{
		Actions: []model.Node{leaf("act"), skipped}, OnStart: []model.Node{leaf("start")},
		OnEnd: []model.Node{leaf("end")},
	}
	var got []string
	walk.All(decision, func(part walk.Part) bool {
		switch part := part.(type) {
		case *model.Name:
			got = append(got, part.Text)
		case *model.Value:
			t.Error("an absent value was visited")
		case *model.Node:
			return !part.Disabled
		}
		return true
	})
	if want := []string{"start", "act", "end"}; !slices.Equal(got, want) {
		t.Errorf("visited %q, want %q", got, want)
	}
}
