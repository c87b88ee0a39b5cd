package diag

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/pkg/model"
)

func line(n int) model.Pos { return model.Pos{File: "a.yaml", Line: n, Column: 1} }

func TestFinishSortsDropsRepeatsAndAddsSource(t *testing.T) {
	var list List
	for range 2 {
		list.Errorf(Of(model.Name{Text: "体力", Pos: line(2)}), "code", "hint", "unknown %q", "体力")
	}
	list.Warnf(At(line(9)), "code", "", "past the end")
	list.Warnf(Over(model.Value{Pos: line(1)}), "code", "", "empty")
	want := model.Diagnostics{
		{Severity: model.SeverityWarning, Code: "code", File: "a.yaml", Line: 1, Column: 1, Length: 1,
			Message: "empty", Source: "first"},
		{Severity: model.SeverityError, Code: "code", File: "a.yaml", Line: 2, Column: 1, Length: 2,
			Message: `unknown "体力"`, Hint: "hint", Source: "体力"},
		{Severity: model.SeverityWarning, Code: "code", File: "a.yaml", Line: 9, Column: 1, Length: 1,
			Message: "past the end"},
	}
	if diff := cmp.Diff(want, list.Finish([]model.File{{Path: "a.yaml", Text: "first\n体力\n"}})); diff != "" {
		t.Error(diff)
	}
	if list.Errors() != 2 {
		t.Errorf("counted %d errors, want 2", list.Errors())
	}
}

func TestAFloodOfWarningsCannotHideAnError(t *testing.T) {
	var list List
	for n := range 2 * maxKept {
		list.Warnf(At(line(n+1)), "code", "", "odd")
	}
	list.Errorf(At(line(1)), "code", "", "wrong")
	if got := list.Finish(nil); len(got) > maxKept+1 || !got.HasErrors() {
		t.Errorf("kept %d, errors among them: %t", len(got), got.HasErrors())
	}
}
