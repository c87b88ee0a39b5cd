package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/pkg/explain"
)

// shownItems is how many of a query's items are listed, unless all are asked for.
const shownItems = 30

// queryTest is one test, over all of a query's items.
type queryTest struct {
	name    string
	at      explain.Place
	dropped int
}

// Query lists a query's items, the best first, with each test's result.
func (x Explainer) Query(q *explain.Query, how string) {
	ranked := slices.Clone(q.Items)
	slices.SortStableFunc(ranked, func(a, b explain.Item) int { return cmp.Compare(b.Utility, a.Utility) })
	passed := 0
	result := console.Yellow.Of("none passed")
	for _, item := range ranked {
		if item.Utility > 0 {
			passed++
			result = console.Green.F("%s passed", console.Whole(passed))
		}
	}
	if at := slices.IndexFunc(ranked, func(item explain.Item) bool { return item.Picked }); at >= 0 {
		result.Text += ", picked " + ranked[at].Target.String()
	}
	x.Console.Line(console.Normal.F("Tick %d: the query ", q.Tick), console.Bold.Of(q.Name),
		console.Normal.F(", %s, made %s; ", how, console.Count(len(ranked), "item")), result)
	if len(ranked) == 0 {
		return
	}
	tests := queryTests(q)
	legend := console.Table{Indent: "  "}
	for i, test := range tests {
		legend.Row(console.Bold.F("test %d", i+1), console.Normal.Of(console.Clip(test.name, 2*widestLabel)),
			console.Normal.F("drops %s", console.Whole(test.dropped)), source(test.at))
	}
	x.Console.Line()
	legend.Print(x.Console)
	x.Console.Line()
	x.items(ranked, tests, passed)
}

// queryTests gives the tests in the order evaluated. Each item has the first few of them.
func queryTests(q *explain.Query) (tests []queryTest) {
	for _, item := range q.Items {
		for i, c := range item.Considerations {
			if i == len(tests) {
				tests = append(tests, queryTest{name: c.Name, at: c.Place})
			}
			if c.Vetoed {
				tests[i].dropped++
			}
		}
	}
	return tests
}

func (x Explainer) items(ranked []explain.Item, tests []queryTest, passed int) {
	table := console.Table{Indent: "  "}
	head := []console.Text{console.Dim.Of("  item"), console.Dim.Of("score"), {}}
	for i := range tests {
		head = append(head, console.Dim.Of("test "+strconv.Itoa(i+1)))
	}
	table.Row(append(head, console.Text{})...)
	// A long list keeps room for some of the items that were dropped.
	best := max(shownItems*2/3, shownItems-(len(ranked)-passed))
	shown := 0
	hidden := 0
	reason := ""
	for i := range ranked {
		if item := &ranked[i]; x.All || item.Picked || shown < shownItems && (i < best || i >= passed) {
			row := itemRow(item, ranked[0].Utility, len(tests))
			if item.Reason != reason {
				row[len(row)-1] = console.Dim.Of(console.Clip(item.Reason, 2*widestLabel))
			}
			table.Row(row...)
			shown++
			reason = item.Reason
		} else {
			hidden++
		}
	}
	if hidden > 0 {
		table.Row(console.Dim.F("  … and %s more (--all shows them)", console.Whole(hidden)))
	}
	table.Print(x.Console)
}

// itemRow has a cell for every test, and one more that is empty.
func itemRow(item *explain.Item, top explain.Number, tests int) []console.Text {
	row := make([]console.Text, 3, tests+4)
	row[0] = console.Normal.Of("  " + item.Target.String())
	row[1] = console.Green.Of(console.Bar(float64(item.Utility/top), barCells))
	row[2] = console.Bold.Of(number(item.Utility))
	if item.Picked {
		row[0] = console.Green.Of("▶ " + item.Target.String())
	}
	if !(item.Utility > 0) {
		row[1] = console.Red.Of("dropped")
		row[2] = console.Text{}
	}
	for _, c := range item.Considerations {
		switch verdict, score, _ := consideration(&c); {
		case c.Vetoed:
			row = append(row, console.Red.Of("fails"))
		case c.Kind == explain.Scored && c.Input != nil:
			row = append(row, console.Normal.F("%s (%s)", score.Text, number(*c.Input)))
		case score.Text != "":
			row = append(row, verdict.Style.Of(verdict.Text+" "+score.Text))
		default:
			row = append(row, verdict)
		}
	}
	return row[:cap(row)]
}

// RunFor words the candidate that a think ran a query for, as in "attack → scout". It is empty for a node's run.
func RunFor(q *explain.Query, agent string) string {
	if q.For == nil {
		return ""
	}
	return q.For.Decision + aim(q.For.Target, q.For.With, agent)
}

// OtherRuns names the other candidates that a query ran for.
func (x Explainer) OtherRuns(q *explain.Query, agent string) {
	var names []string
	for i := range q.Others {
		if name := RunFor(&q.Others[i], agent); name != "" {
			names = append(names, name)
		}
	}
	if len(names) > 0 {
		x.Console.Line()
		x.Console.Line(console.Dim.F("It also ran for %s: `--for` shows one of those.",
			console.Clip(strings.Join(names, ", "), 3*widestLabel)))
	}
}
