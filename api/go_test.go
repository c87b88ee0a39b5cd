package api

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/promise"
)

func TestTheGoAPIStaysCompatible(t *testing.T) {
	exports := map[string]string{}
	var public []string
	for _, p := range list(t, "-export", "-deps", "./pkg/...", "./schema") {
		exports[p.ImportPath] = p.Export
		if strings.HasPrefix(p.ImportPath, module+"pkg/") || p.name() == "schema" {
			public = append(public, p.ImportPath)
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	var features []string
	for _, path := range public {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, feature := range describe(object) {
					features = append(features, pkg.Name()+": "+feature)
				}
			}
		}
	}
	for _, feature := range features {
		if strings.Contains(feature, "/internal/") {
			t.Errorf("an internal type shows through: %s", feature)
		}
	}
	promise.Keep(t, "go.txt", features)
}

// describe gives a line for each thing about an exported name that a program could depend on.
func describe(object types.Object) []string {
	show := func(t types.Type) string {
		return types.TypeString(t, func(p *types.Package) string {
			if p == object.Pkg() {
				return ""
			}
			return strings.TrimPrefix(p.Path(), module+"pkg/")
		})
	}
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", object.Name(), show(object.Type()), object.Val())}
	case *types.Func:
		return []string{"func " + object.Name() + signature(object.Signature(), show)}
	case *types.TypeName:
		return describeType(object.Type().(*types.Named), show)
	default:
		return []string{"var " + object.Name() + " " + show(object.Type())}
	}
}

func describeType(named *types.Named, show func(types.Type) string) (lines []string) {
	name := named.Obj().Name()
	switch inner := named.Underlying().(type) {
	case *types.Struct:
		lines = append(lines, "type "+show(named)+" struct")
		for i := range inner.NumFields() {
			if field := inner.Field(i); field.Exported() {
				kind := map[bool]string{false: "field", true: "embedded"}[field.Embedded()]
				lines = append(lines,
					strings.TrimSpace(fmt.Sprintf("%s %s.%s %s %s", kind, name, field.Name(), show(field.Type()),
						inner.Tag(i))))
			}
		}
	case *types.Interface:
		// All on one line, since one more method breaks whoever implements it.
		var methods []string
		for method := range inner.Methods() {
			if !method.Exported() {
				return []string{"type " + name + " sealed interface"}
			}
			methods = append(methods, method.Name()+signature(method.Signature(), show))
		}
		return []string{"type " + name + " interface { " + strings.Join(methods, "; ") + " }"}
	default:
		lines = append(lines, "type "+show(named)+" "+show(inner))
	}
	if name == "Entity" && types.Comparable(named) {
		lines = append(lines, "comparable "+name)
	}
	onValue := types.NewMethodSet(named)
	for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if method := selection.Obj().(*types.Func); method.Exported() {
			receiver := map[bool]string{
				false: name, true: "*" + name,
			}[onValue.Lookup(method.Pkg(), method.Name()) == nil]
			lines = append(lines, "method ("+receiver+") "+method.Name()+signature(method.Signature(), show))
		}
	}
	return lines
}

// signature leaves out the parameters' names, which may change.
func signature(s *types.Signature, show func(types.Type) string) string {
	typesOf := func(tuple *types.Tuple) (shown []string) {
		for v := range tuple.Variables() {
			shown = append(shown, show(v.Type()))
		}
		return shown
	}
	var generic []string
	for p := range s.TypeParams().TypeParams() {
		generic = append(generic, p.Obj().Name()+" "+show(p.Constraint()))
	}
	params := typesOf(s.Params())
	if s.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	text := "(" + strings.Join(params, ", ") + ")"
	if generic != nil {
		text = "[" + strings.Join(generic, ", ") + "]" + text
	}
	if s.Results().Len() > 0 {
		text += " (" + strings.Join(typesOf(s.Results()), ", ") + ")"
	}
	return text
}
