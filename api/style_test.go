package api

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	maxColumns = 120
	tabColumns = 4
	// maxValues lets one statement swap two values, or name a pair.
	maxValues = 2
)

// styleFaults lists where a Go file departs from "one effect to a statement", or is too wide.
func styleFaults(t *testing.T, path, text string) []string {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	var faults []string
	report := func(line int, fault string) { faults = append(faults, fmt.Sprintf("%s:%d: %s", path, line, fault)) }
	line := func(pos token.Pos) int { return files.Position(pos).Line }
	// The lines of a raw string are data, which wrapping would change.
	data := map[int]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		if literal, ok := node.(*ast.BasicLit); ok {
			for at := line(literal.Pos()) + 1; at <= line(literal.End()); at++ {
				data[at] = true
			}
		}
		if fault := statementFault(node); fault != "" {
			report(line(node.Pos()), fault)
		}
		return true
	})
	for i, written := range strings.Split(text, "\n") {
		columns := utf8.RuneCountInString(written) + strings.Count(written, "\t")*(tabColumns-1)
		if columns > maxColumns && !data[i+1] {
			report(i+1, "the line is too long")
		}
	}
	return faults
}

func statementFault(node ast.Node) string {
	switch s := node.(type) {
	case *ast.AssignStmt:
		if len(s.Rhs) > maxValues {
			return "one statement assigns too many values"
		}
	case *ast.IfStmt:
		if s.Init != nil && !slices.ContainsFunc(declared(s.Init), func(name string) bool {
			return reads(s.Cond, name)
		}) {
			return "the initializer does not declare what is tested"
		}
	case *ast.SwitchStmt:
		if s.Init != nil && declared(s.Init) == nil {
			return "the initializer does not declare what is tested"
		}
	}
	return ""
}

func declared(init ast.Stmt) []string {
	assign, ok := init.(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE {
		return nil
	}
	var names []string
	for _, name := range assign.Lhs {
		names = append(names, name.(*ast.Ident).Name)
	}
	return names
}

func reads(e ast.Expr, name string) bool {
	for node := range ast.Preorder(e) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == name {
			return true
		}
	}
	return false
}

func TestStyle(t *testing.T) {
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules" || entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case filepath.Ext(path) != ".go":
			return nil
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		for _, fault := range styleFaults(t, path, string(text)) {
			t.Error(fault)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestStyleFindsEachFault(t *testing.T) {
	for statement, faults := range map[string]int{
		"if v, ok := m[k]; ok {}":                  0,
		"a, b = b, a":                              0,
		"a, b, c := three()":                       0,
		"_ = `\n" + strings.Repeat("x", 200) + "`": 0,
		"if w.Adopt(); w.Ready {}":                 1,
		"if n = 1; n > 0 {}":                       1,
		"if n := 1; ready {}":                      1,
		"switch n++; n {}":                         1,
		"a, b, c = 1, 2, 3":                        1,
		"_ = " + strings.Repeat("x", maxColumns-3): 1,
	} {
		if got := styleFaults(t, "f.go", "package p\nfunc f() {\n"+statement+"\n}"); len(got) != faults {
			t.Errorf("%s: got %q, want %d faults", statement, got, faults)
		}
	}
}
