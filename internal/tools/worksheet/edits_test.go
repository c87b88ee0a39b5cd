package worksheet

import (
	"slices"
	"testing"

	"github.com/uai-runtime/uai/pkg/model"
)

func TestBlameFindsEditsThatFailAloneOrTogether(t *testing.T) {
	mistake := func(message string) model.Diagnostic {
		return model.Diagnostic{Severity: model.SeverityError, Message: message}
	}
	// 7 is wrong alone, and 3 with 30. 10 is wrong only without 20, which the sheet has too.
	try := func(values map[int]float64) error {
		var found model.Diagnostics
		if values[7] > 0 {
			found = append(found, mistake("alone"))
		}
		if values[3] > 0 && values[30] > 0 {
			found = append(found, mistake("together"))
		}
		if values[10] > values[20] {
			found = append(found, mistake("only in part"))
		}
		return found
	}
	edits := Edits{Values: map[int]float64{}}
	for at := range 40 {
		edits.Values[at] = 1
	}
	got := edits.Blame(model.Diagnostics{mistake("alone"), mistake("together")}, try)
	if want := []int{7, 3, 30}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	always := model.Diagnostics{mistake("before any edit")}
	if got := edits.Blame(always, func(map[int]float64) error { return always }); got != nil {
		t.Errorf("a project that was invalid already blames %v", got)
	}
}
