package assist

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/model"
)

// The compiler's record of uses is the reference, so a new place for a name fails here until it is completed.
func TestEachNameThatAProjectUsesIsOfferedAtItsPlace(t *testing.T) {
	roots, _ := filepath.Glob("../../../defs/*.yaml")
	for _, root := range roots {
		p, _, err := project.Load(root, project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var table *symbols.Table
		if _, err := sandbox.Compile(p,
			sandbox.Options{Symbols: func(all *symbols.Table) { table = all }}); err != nil {
			t.Fatal(err)
		}
		source, _ := project.SourceOf(p)
		n := New(p, source)
		for _, use := range table.Uses() {
			file := p.Files[slices.IndexFunc(p.Files, func(f model.File) bool { return f.Path == use.Name.Pos.File })]
			// Tags and entities may be named in plain text, where nothing is offered.
			if use.Kind == symbols.Tag || use.Kind == symbols.Entity || !project.IsDefinitionFile(file.Path) {
				continue
			}
			start := splice.Offset(file.Text, use.Name.Pos)
			found := n.Complete(file.Text, start+len(use.Name.Text))
			typed := file.Text[found.Start : start+len(use.Name.Text)]
			if !slices.ContainsFunc(labels(found), func(label string) bool { return strings.HasPrefix(label, typed) }) {
				t.Errorf("%s: the %s %q is not offered", use.Name.Pos, use.Kind, typed)
			}
		}
	}
	if len(roots) == 0 {
		t.Error("found no projects")
	}
}
