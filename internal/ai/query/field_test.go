package query_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/explain"
	"github.com/uai-runtime/uai/pkg/gridnav"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// common is what every project here declares.
const common = `
keys:
  n: 0
  scratch: 0
  spot: {type: vector}
  other: {type: vector}
  foe: {type: entity}
  plan: {type: query}
  route: {type: list, of: vector, default: [[9, 0], [1, 0], [4, 0]]}
navigation_filters:
  dry: {exclude: [water]}
  cautious: {costs: {water: 4}}
`

// pond has a closed room at x = 6, and a corridor along y = 0 with water at x = 2.
func pond(t *testing.T, options ...gridnav.Option) *gridnav.Grid {
	grid, err := gridnav.Parse([]string{"..~..#.", "######."}, map[rune]string{'#': gridnav.Wall, '~': "water"},
		options...)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

// counting is a navigator that counts what it is asked.
type counting struct {
	*gridnav.Grid
	requests, paths, sights int
}

func (c *counting) PathCosts(r runtime.PathRequest) {
	c.requests = c.requests + 1
	c.paths = c.paths + len(r.To)
	c.Grid.PathCosts(r)
}

func (c *counting) LineOfSight(r runtime.SightRequest) bool {
	c.sights++
	return c.Grid.LineOfSight(r)
}

// field is a world with one agent, ann, who runs the AI "main" at the origin.
type field struct {
	*runtime.World
	ann            runtime.Entity
	navigator      *counting
	log            *uaitest.Log
	position, spot runtime.Key[runtime.Vector]
	foe            runtime.Key[runtime.Entity]
	n              runtime.Key[float64]
	plan           runtime.Key[string]
}

type row struct{ Count int }

func (f *field) registry() *runtime.Registry {
	reg := runtime.NewRegistry()
	runtime.UseNavigator(reg, f.navigator)
	runtime.AddSet(reg, "posts",
		runtime.Set[row, runtime.Vector]{Append: func(
			_ runtime.View, p row, members []runtime.Vector,
		) []runtime.Vector {
			for x := range p.Count {
				members = append(members, runtime.Vector{X: float64(x)})
			}
			return members
		}})
	f.position = runtime.AddKey[runtime.Vector](reg, "position")
	f.spot = runtime.AddKey[runtime.Vector](reg, "spot")
	f.foe = runtime.AddKey[runtime.Entity](reg, "foe")
	f.n = runtime.AddKey[float64](reg, "n")
	f.plan = runtime.AddKey[string](reg, "plan")
	return reg
}

func newField(t *testing.T, project string, options ...runtime.Option) *field {
	t.Helper()
	f := &field{navigator: &counting{Grid: pond(t)}}
	f.World = runtime.NewWorld(uaitest.Graph(t, common+project, f.registry()), append(options, runtime.WithPanics())...)
	f.ann = uaitest.Spawn(t, f.World, "main", runtime.Named("ann"), runtime.OnTeam("blue"))
	f.log = uaitest.Listen(f.World, runtime.EventLog, runtime.EventWarning, runtime.EventStart)
	return f
}

// asking is a project whose agent runs a query, named q, into `spot` on every tick. more adds to the node.
func asking(query, more string) string {
	return "queries:\n  q: " + query + "\nais:\n  main: {tree: {selector: [{query: {name: q, into: spot" + more +
		"}}, {log: none}]}}\n"
}

func (f *field) add(name string, x, y float64, with ...runtime.Trait) runtime.Entity {
	return f.Add(append(with, runtime.Named(name), runtime.At(runtime.Vector{X: x, Y: y}))...)
}

// show writes a point as "x,y", or "x,y,z" if z is not 0.
func show(v runtime.Vector) string {
	if v.IsNil() {
		return "nil"
	}
	round := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 }
	return strings.TrimSuffix(fmt.Sprintf("%g,%g,%g", round(v.X), round(v.Y), round(v.Z)), ",0")
}

// pick plays a tick and shows `spot`.
func (f *field) pick() string {
	f.Tick(uaitest.Step)
	return show(f.spot.Get(f, f.ann))
}

// items plays a tick and gives the items of the first query by name.
func (f *field) items(t *testing.T) []explain.Item {
	t.Helper()
	defer f.Watch(f.ann)()
	f.Tick(uaitest.Step)
	out, _ := f.Explain(f.ann)
	if len(out.Queries) == 0 {
		t.Fatal("no query was recorded")
	}
	return out.Queries[0].Items
}

func each(items []explain.Item, text func(explain.Item) string) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return strings.Join(texts, " ")
}

func where(item explain.Item) string {
	if item.Target.Name != "" {
		return item.Target.Name
	}
	return show(runtime.Vector{X: item.Position[0], Y: item.Position[1], Z: item.Position[2]})
}

func same(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

// told gives the lines logged since it was last called.
func (f *field) told() string { return strings.Join(f.log.Take(), "; ") }

// move is where ann goes next, and the value of her key n, which the tests' queries forbid.
type move struct {
	why          string
	x, forbidden float64
	want         string
}

// follow makes each move, and then compares what result gives.
func (f *field) follow(t *testing.T, label string, moves []move, result func() string) {
	t.Helper()
	for _, m := range moves {
		f.position.Set(f, f.ann, runtime.Vector{X: m.x})
		f.n.Set(f, f.ann, m.forbidden)
		same(t, label+m.why, result(), m.want)
	}
}
