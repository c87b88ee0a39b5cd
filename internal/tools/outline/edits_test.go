package outline_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/outline"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// anyEdit gives one that the page could make.
func anyEdit(p *outline.Project, random *rand.Rand) tune.Edit {
	var definitions []string
	for _, s := range p.Sections() {
		if s.Name == "ais" || s.Name == "trees" || random.IntN(12) == 0 {
			definitions = append(definitions, s.Definitions...)
		}
	}
	rows := p.Page(definitions[random.IntN(len(definitions))]).Rows
	row, other := rows[random.IntN(len(rows))], rows[random.IntN(len(rows))]
	edits := []tune.Edit{
		{Op: tune.Remove}, {Op: tune.Duplicate}, {Op: tune.Wrap, Value: json.RawMessage(`{"sequence": []}`)},
		{Op: tune.Wrap, Value: json.RawMessage(`{"timeout": {"after": "9s", "do": "running"}}`)},
		{Op: tune.Move, To: row.In}, {Op: tune.Move, To: other.In, Before: other.Address},
		{Op: tune.Set, Address: ".enabled", Value: json.RawMessage(`false`)},
		{Op: tune.Set, Address: ".description", Value: json.RawMessage(`"a: [b, #c]\n"`)},
	}
	e := edits[random.IntN(len(edits))]
	e.Address = row.Address + e.Address
	e.In = []string{tune.WhereWritten, rows[0].Address}[random.IntN(2)]
	return e
}

// TestAnyEditsOfTheExamplesOutlastASaveElsewhere compares work that is done again with the same work done once.
func TestAnyEditsOfTheExamplesOutlastASaveElsewhere(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../defs")); err != nil {
		t.Fatal(err)
	}
	roots, _ := project.Roots(dir)
	random := rand.New(rand.NewPCG(3, 4))
	made := 0
	for _, root := range roots {
		tuner := tunerOf(t, root)
		for range 6 {
			e := anyEdit(open(t, tuner), random)
			result, err := tuner.Edit(e)
			if err != nil {
				continue
			}
			made++
			// What it made is where it says.
			if page := open(t, tuner).Page(result.Address); e.Op == tune.Wrap && !slices.ContainsFunc(page.Rows,
				func(r outline.Row) bool {
					return r.Address == page.Selected && strings.Contains(string(e.Value), r.Type)
				}) {
				t.Errorf("%s: %s made %s", root, e, page.Selected)
			}
		}
		want := "# elsewhere\n" + tuner.View().Program.Project.Files[0].Text
		text, _ := os.ReadFile(root)
		_ = os.WriteFile(root, append([]byte("# elsewhere\n"), text...), 0o644)
		game, err := sandbox.Load(root, sandbox.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if view := tuner.Follow(game.Program, 2); view.Program.Project.Files[0].Text != want || view.Misfits != nil {
			t.Errorf("%s: %v did not fit, of\n%s", filepath.Base(root), view.Misfits, tuner.Patch())
		}
	}
	if made < len(roots) {
		t.Errorf("only %d edits were made", made)
	}
}
