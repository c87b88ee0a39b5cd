package console_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/explain"
)

type writes struct {
	strings.Builder
	longest int
}

func (w *writes) Write(data []byte) (int, error) {
	w.longest = max(w.longest, len(data))
	return w.Builder.Write(data)
}

func TestLongJSONIsJSONInSmallPieces(t *testing.T) {
	rating := explain.Rating{Score: explain.Number(math.NaN()), Considerations: []explain.Consideration{
		{Name: "a < b \u009b", Input: new(explain.Number(0)), Range: []explain.Number{0, 1}},
	}}
	item := explain.Item{Target: explain.Target{Point: &[3]explain.Number{1, 2}}, Rating: rating}
	value := &explain.Explanation{
		Think: explain.Think{Buckets: []explain.Bucket{{Candidates: []explain.Candidate{{With: `{"items":[1]}`}}}}},
		Tree:  &explain.Node{Rating: &rating, Children: []explain.Node{}, Place: explain.Place{Line: 3}},
		Queries: []explain.Query{
			{Items: slices.Repeat([]explain.Item{item}, 500), Others: []explain.Query{{Items: []explain.Item{item}}}},
		},
	}
	var whole, pieces writes
	if console.New(&whole).JSON(value) != nil || console.New(&pieces).LongJSON(value) != nil {
		t.Fatal("it could not be encoded")
	}
	if pieces.String() != whole.String() || pieces.longest > whole.Len()/10 {
		t.Errorf("in pieces of up to %d bytes, got\n%.3000s\nwant\n%.3000s", pieces.longest, &pieces, &whole)
	}
}
