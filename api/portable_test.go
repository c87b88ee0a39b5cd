package api

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// exactInMath lists the functions of math whose results IEEE 754 or their own definitions fix to the bit.
var exactInMath = strings.Fields(`Abs Ceil Copysign Float32bits Float32frombits Float64bits Float64frombits Floor
	Frexp Ilogb Inf IsInf IsNaN Ldexp Max Min Mod Modf NaN Nextafter Nextafter32 Pow10 Remainder Round RoundToEven
	Signbit Sqrt Trunc`)

// This finds a product that is added where it is written. One that reaches a sum through a variable or an
// inlined function is found by .ci/processors, in the machine code.
func TestCodeThatAffectsPlayIsTheSameOnEveryProcessor(t *testing.T) {
	packages := list(t, "-export", "-deps", "./pkg/runtime", "./pkg/loader", "./pkg/gridnav",
		"./internal/tools/sandbox", "./internal/record/replay")
	files := token.NewFileSet()
	compiled := importerOf(files, packages)
	for _, p := range packages {
		if !strings.HasPrefix(p.ImportPath, module) {
			continue
		}
		var parsed []*ast.File
		for _, name := range p.GoFiles {
			parsed = append(parsed, parse(t, files, filepath.Join("..", p.name(), name), nil))
		}
		for _, fault := range unportable(t, p.name(), files, parsed, compiled) {
			t.Error(fault)
		}
	}
}

func TestUnportableCodeIsFound(t *testing.T) {
	files := token.NewFileSet()
	compiled := importerOf(files, list(t, "-export", "-deps", "math"))
	for code, want := range map[string]int{
		"a = a*b + c": 1, "a = c - (a * b)": 1, "a += b * c": 1, "a = -(a * b) + b*c": 2, "a = math.Sin(b)": 1,
		"a = float64(a*b) + c": 0, "a = a*b/c + 2*3": 0, "n = n*n + 1": 0, "a = math.Sqrt(b) * math.Pi": 0,
	} {
		source := `package p; import "math"; var _ = math.Pi; func f(a, b, c float64, n int) {` + code + "}"
		got := unportable(t, "p", files, []*ast.File{parse(t, files, "p.go", source)}, compiled)
		if len(got) != want {
			t.Errorf("%s: got %q, want %d faults", code, got, want)
		}
	}
}

func importerOf(files *token.FileSet, packages []listed) types.Importer {
	return importer.ForCompiler(files, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(packages[slices.IndexFunc(packages, func(p listed) bool { return p.ImportPath == path })].Export)
	})
}

func parse(t *testing.T, files *token.FileSet, path string, source any) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func unportable(t *testing.T, name string, files *token.FileSet, parsed []*ast.File, from types.Importer) []string {
	t.Helper()
	info := &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}
	if _, err := (&types.Config{Importer: from}).Check(name, files, parsed, info); err != nil {
		t.Fatal(err)
	}
	var faults []string
	for id, object := range info.Uses {
		if f, ok := object.(*types.Func); ok && f.Pkg() != nil && f.Pkg().Path() == "math" &&
			!slices.Contains(exactInMath, f.Name()) && name != "internal/base/portable" {
			faults = append(faults, fmt.Sprintf("%s: math.%s differs between processors; use internal/base/portable",
				files.Position(id.Pos()), f.Name()))
		}
	}
	for _, file := range parsed {
		for node := range ast.Preorder(file) {
			for _, term := range termsOf(node) {
				if product := productIn(term, info); product != nil {
					faults = append(faults, fmt.Sprintf("%s: some processors fuse this with its sum; write float64(%s)",
						files.Position(product.Pos()), types.ExprString(product)))
				}
			}
		}
	}
	slices.Sort(faults)
	return faults
}

// termsOf gives what a node adds or subtracts.
func termsOf(node ast.Node) []ast.Expr {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.ADD || n.Op == token.SUB {
			return []ast.Expr{n.X, n.Y}
		}
	case *ast.AssignStmt:
		if n.Tok == token.ADD_ASSIGN || n.Tok == token.SUB_ASSIGN {
			return n.Rhs
		}
	}
	return nil
}

// productIn gives the product of floats that a term is, or nil.
func productIn(term ast.Expr, info *types.Info) ast.Expr {
	switch e := ast.Unparen(term).(type) {
	case *ast.UnaryExpr:
		return productIn(e.X, info)
	case *ast.BinaryExpr:
		basic, ok := info.TypeOf(e).Underlying().(*types.Basic)
		if ok && e.Op == token.MUL && basic.Info()&types.IsFloat != 0 && info.Types[e].Value == nil {
			return e
		}
	}
	return nil
}
