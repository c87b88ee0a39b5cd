package rename

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

const everyName = "testdata/every_name.yaml"

// notNames are the fields whose model.Name is one of uai's own words, or other text.
var notNames = []string{
	"AI.Evaluate", "Claim.Prefer", "Composite.Until", "Consideration.Cost", "Decision.OnTargetLost",
	"HostFunction.Cost", "Key.Patterns", "Map.Legend", "Scenario.Up", "Table.File", "Targets.Relations",
	"Transition.On", "Transition.Result",
}

// bodies are the types that reflection cannot find behind model.Body.
var bodies = []any{
	model.Composite{}, model.Decorator{}, model.Leaf{}, model.Set{}, model.Subtree{}, model.UtilitySelector{},
	model.ForEach{}, model.If{}, model.Emit{}, model.Call{}, model.ClaimNode{}, model.States{}, model.QueryCall{},
	model.Spawn{},
}

// holdsNames reports whether a field is a name, or a list of names or of values by name.
func holdsNames(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t == reflect.TypeFor[model.Name]() || t == reflect.TypeFor[model.Field]()
}

func namingFields(t reflect.Type, seen map[reflect.Type]bool) (fields []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || seen[t] {
		return nil
	}
	seen[t] = true
	for field := range t.Fields() {
		if holdsNames(field.Type) {
			fields = append(fields, t.Name()+"."+field.Name)
		} else {
			fields = append(fields, namingFields(field.Type, seen)...)
		}
	}
	return fields
}

// eachName visits the names under a value, each with the field that holds it.
func eachName(v reflect.Value, holder string, visit func(holder string, name model.Name)) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		eachName(v.Elem(), holder, visit)
	case reflect.Slice:
		for i := range v.Len() {
			eachName(v.Index(i), holder, visit)
		}
	case reflect.Struct:
		switch part := v.Interface().(type) {
		case model.Name:
			visit(holder, part)
		case model.Field:
			visit(holder, part.Name)
		default:
			for field, value := range v.Fields() {
				if field.Name != "Internal" {
					eachName(value, v.Type().Name()+"."+field.Name, visit)
				}
			}
		}
	}
}

func TestBodiesAreAllListed(t *testing.T) {
	paths, _ := filepath.Glob("../../../pkg/model/*.go")
	count := 0
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		count += strings.Count(string(text), ") body()")
	}
	if count != len(bodies) {
		t.Errorf("the model has %d bodies, and %d are listed", count, len(bodies))
	}
}

func TestEveryFieldThatHoldsANameIsInTheSymbolTable(t *testing.T) {
	p, _, err := project.Load(everyName, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	table := Open(p).Table
	known := map[string]bool{}
	eachName(reflect.ValueOf(p), "", func(holder string, name model.Name) {
		// An address has its names somewhere inside.
		for range name.Text {
			known[holder] = known[holder] || len(table.At(name.Pos)) > 0
			name.Pos.Column++
		}
	})
	seen := map[reflect.Type]bool{}
	for _, root := range append(bodies, model.Project{}) {
		for _, field := range namingFields(reflect.TypeOf(root), seen) {
			if !known[field] && !slices.Contains(notNames, field) {
				t.Errorf("%s is not in the symbol table: write it in %s, and give it a case in symbols/references.go",
					field, everyName)
			}
		}
	}
}
