package inspector

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/explain"
)

// market has claims, wind-downs, a query, a machine, turns, keys of each kind, and entities that come and go.
const market = `uai: 1
tables: {wares: {columns: {price: 0}, rows: {fig: {price: 1}, oil: {price: 4}}}}
keys:
  want: {default: 2, rate: 3, max: 9}
  spot: {type: vector}
  last: {type: entity}
  bag: {type: list, of: row, table: wares}
  seen: {type: list, of: entity}
  bell: {type: trigger}
  rest: 1s
globals: {sales: 0, crier: {type: entity}}
queries:
  corner: {generate: {ring: {radius: 2, count: 4}}, tests: [{when: target.y >= 0}, {input: target.x, range: [-9, 30]}]}
ais:
  buyer:
    think: {every: 200ms}
    decisions:
      - name: buy
        targets: {tagged: stall}
        claim: {name: counter}
        considerations: [{input: want, range: [0, 9]}]
        actions:
          - {wait: 300ms}
          - set: {want: 0, last: target, seen: "append(seen, target)", world.sales: world.sales + 1, bell: true}
          - log: "{name} buys at {target}"
        wind_down: {wait: 200ms}
      - name: browse
        weight: 0.45
        over: [{as: ware, in: wares}]
        considerations: [{set: {spot: {query: corner}}}, {input: ware.price, range: [0, 4]}]
        actions: [{set: {bag: "[ware]", position: spot}}, running]
  clerk:
    think: {auto: false}
    decisions: [{name: count, considerations: [{input: world.sales, range: [0, 4]}]}, {name: doze, weight: 0.3}]
  watchman:
    tree:
      states:
        - {name: walk, do: {set: {world.crier: self}}, go: [{to: shop, after: 300ms}]}
        - {name: shop, do: {ai: buyer}, go: [{to: walk, when: tick % 11 == 0}]}
scenario:
  entities:
    - {name: ann, ai: buyer}
    - {name: bob, ai: buyer, position: [3, 0]}
    - {name: cy, ai: clerk}
    - {name: dee, ai: watchman}
    - {name: stall, tags: [stall], position: [5, 5]}
  script:
    - {tick: 2, every: 9, turn: cy}
    - {tick: 14, remove: stall}
    - {tick: 15, spawn: {name: cart, tags: [stall]}}
    - {tick: 20, remove: bob}
    - {tick: 21, spawn: {name: eve, ai: buyer}}
`

// look gives a frame without waiting for a tick.
func (g *game) look(request frameRequest) (f *frameReply) {
	g.do(func() {
		s := g.in.probe.session
		request.Have.Session = s.id
		c, _ := s.capture(&request)
		// Playing again would hide what the history lacks.
		c.sandbox = false
		f = g.in.frameOf(c, &request)
	})
	return f
}

var fileField = regexp.MustCompile(`"file": .*`)

// picture gives what a frame shows of its moment, but for why not, which a pause looks into further.
func picture(f *frameReply) string {
	all := object{"tick": f.Tick, "roster": f.Roster.Value, "bodies": f.Bodies, "claims": f.Claims}
	for _, key := range f.Keys {
		all["key "+key.Name] = key.Value
	}
	if e := f.Watched.Explained; e != nil && !f.Watched.Gone {
		all["explained"], all["logs"] = e, f.Watched.Logs
		e.Serial, e.WhyNot = 0, nil
		eachNode(&e.Explanation, func(n *explain.Node) { n.WhyNot = nil })
		if e.ThoughtAt == 0 {
			// The present has a forecast in its place.
			e.Think = explain.Think{}
			e.Targets = nil
		}
	}
	text, _ := json.MarshalIndent(all, "", " ")
	return fileField.ReplaceAllString(string(text), "")
}

// The reference is a second game, in which a page watches each entity.
func TestThePastOfAnyEntityIsWhatAPageShowedLive(t *testing.T) {
	reloaded := strings.Replace(market, "weight: 0.45", "weight: 0.5", 1)
	before := func(g *game, tick int) {
		switch tick {
		case 30:
			g.must(g.world.SetAI(g.world.Find("ann"), "watchman"))
			g.must(g.world.SetAI(g.world.Find("dee"), "clerk"))
		case 38:
			g.world.Reload(newSandbox(t, reloaded, 0).world.Graph())
		case 48:
			g.must(g.world.SetAI(g.world.Find("ann"), "clerk"))
		}
	}
	const entities, ticks = 7, 56
	watched, unwatched := pausedSandbox(t, market, 0), pausedSandbox(t, market, 0)
	lookAtAll := func() (pictures []string) {
		for serial := uint64(1); serial <= entities; serial++ {
			pictures = append(pictures, picture(watched.look(frameRequest{Page: fmt.Sprint(serial), Agent: serial})))
		}
		return pictures
	}
	watched.frame(0)
	unwatched.frame(0)
	lookAtAll()
	live := map[int64][]string{}
	for tick := 1; tick <= ticks; tick++ {
		for _, g := range []*game{watched, unwatched} {
			g.do(func() {
				before(g, tick)
				g.in.probe.session.Paused = false
				g.world.Tick(uaitest.Step)
			})
		}
		live[unwatched.look(frameRequest{}).Present.Serial] = lookAtAll()
	}
	for at, pictures := range live {
		for i, want := range pictures {
			f := unwatched.look(frameRequest{Agent: uint64(i + 1), At: at})
			if got := picture(f); got != want {
				t.Fatalf("entity %d on tick %d: %s", i+1, f.Tick, cmp.Diff(want, got))
			}
		}
	}
}
