package inspector

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p *tab) step(ticks int) {
	p.Helper()
	p.catchUp()
	tick := await(p, "Number("+element("#tick")+".textContent)", func(int) bool { return true })
	for range ticks {
		p.must(p.post("pace", object{"step": true}, nil))
	}
	p.holds(fmt.Sprintf("%s.textContent === '%d'", element("#tick"), tick+ticks))
}

func (p *tab) selects(name string) {
	p.Helper()
	p.catchUp()
	p.holds(`[...document.querySelectorAll('.entity')].some((row) =>
		row.querySelector('.name').textContent === '` + name + `' && !row.click())`)
	p.sees("#subject", name)
}

func (p *tab) lacks(selector string) {
	p.Helper()
	p.holds("!" + element(selector))
}

func TestPanels(t *testing.T) {
	browser := newBrowser(t)
	for _, c := range []struct {
		name, text string
		unseen     int
		test       func(*tab)
	}{
		{"every factor is named", factors, 0, namesEveryFactor},
		{"a forecast is not what runs", factors, 3, labelsAForecast},
		{"the heat map follows the choice", archers, 0, followsTheChoice},
		{"machines are drawn", machines(), 0, drawsMachines},
		{"a kitchen is shown whole", kitchen, 0, showsAKitchen},
		{"keys and the keyboard", hunters, 0, takesKeys},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(openPaused(t, browser, c.text, c.unseen)) })
	}
}

func openPaused(t *testing.T, browser context.Context, text string, unseen int) *tab {
	var variants []string
	if strings.Contains(text, "variants:") {
		variants = []string{"hard"}
	}
	p := pausedSandbox(t, text, unseen, variants...).open(browser)
	p.holds(element("#subject"))
	return p
}

const factors = `uai: 1
keys: {hunger: 0.3}
ais:
  all:
    evaluate: all_buckets
    buckets:
      - name: one
        weight: 2
        considerations: [{input: 0.5}]
        decisions: [{name: act, considerations: [{input: 0.6}]}, {name: eat, considerations: [{input: hunger}]}]
  best:
    buckets:
      - {name: high, weight: 2, decisions: [{name: weak, weight: 0.1}]}
      - {name: low, decisions: [{name: strong}]}
  lots: {decision_selector: {top: 2, weighted: true}, decisions: [{name: first, weight: 3}, {name: second}]}
  slow:
    switch_cooldown: 1s
    decisions: [{name: early, weight: 0.5}, {name: late, considerations: [{when: tick > 1}]}]
  steady: {tree: {utility_selector: {hysteresis: 0.2, children: [{utility: 0.3, do: running}]}}}
  stuck:
    decisions:
      - {name: nap, weight: 0.5, interruptible: false, actions: [{wait: 9s}]}
      - {name: flee, considerations: [{when: tick > 1}]}
scenario:
  entities:
    - {name: all, ai: all}
    - {name: best, ai: best, position: [2, 0]}
    - {name: lots, ai: lots, position: [4, 0]}
    - {name: slow, ai: slow, position: [6, 0]}
    - {name: steady, ai: steady, position: [8, 0]}
    - {name: stuck, ai: stuck, position: [10, 0]}
`

func namesEveryFactor(p *tab) {
	p.selects("lots")
	p.step(1)
	p.sees("[data-name=first] .factors", "chance of 75%")
	p.selects("all")
	p.step(1)
	p.sees("[data-name='one/act'] .sum", "score 0.60 × weight 2 × bucket’s score 0.50 → 0.60")
	p.sees(".why-not", "one/eat would win if hunger > 0.6 (now 0.3)")
	p.step(1)
	p.press("#tab-why", ",")
	p.holds(`(import('./state.js').then(({ state }) => { window.shown = state.explained.tick; }), window.shown === 2)`)
	p.sees(".why-not", "one/eat would win if hunger > 0.6 (now 0.3)")
	p.press("#tab-why", "l")
	p.sees("#tick", "3")
	p.selects("best")
	p.step(1)
	p.sees(".lost [data-name=low] .factors", "It lost to high")
	p.selects("slow")
	p.step(1)
	p.sees(".verdict", "keeps what is running for 0.6s more")
	p.sees("[data-name=late] .factors", "switch_cooldown holds it off")
	p.selects("steady")
	p.step(1)
	p.sees(".factors", "hysteresis 0.2 it counts as 0.50")
}

func labelsAForecast(p *tab) {
	p.selects("stuck")
	p.sees("#chosen", "nap")
	p.sees("#forecast", "it would choose flee")
}

const archers = `uai: 1
keys: {tile: {type: vector}}
queries:
  beside:
    params: {foe: {type: entity}}
    generate: {grid: {around: foe, half_size: 1}}
    tests: [{when: target.y == 0}, {input: target.x - foe.position.x, range: [-2, 1]}]
ais:
  archer:
    decisions:
      - name: shoot
        targets: {tagged: foe}
        considerations:
          - set: {tile: {query: beside, with: {foe: target}}}
          - {name: close, input: tile.x, range: [30, 0]}
scenario:
  entities:
    - {name: archer, ai: archer}
    - {name: near, tags: [foe], position: [5, 0]}
    - {name: far, tags: [foe], position: [10, 0]}
`

func followsTheChoice(p *tab) {
	picks := func(x int) {
		p.Helper()
		p.holds(fmt.Sprintf(`(import('./panels/heat.js').then((heat) => { window.heat = heat.shownHeat(); }),
			window.heat?.cells[3 * window.heat.picked] === %d)`, x))
	}
	p.step(1)
	picks(6)
	p.sees("#query :checked", "shoot → near (chosen)")
	p.click(".chips [title=far]")
	picks(11)
	p.sees(".scored .given", "11")
	p.sees("[data-name=shoot] .summary", "near")
	p.step(1)
	picks(6)
	p.sees(".chips [aria-pressed=true]", "near")

	// While the world plays, the page stays on the think that was asked about.
	p.click("#pause")
	p.sees("#status", "Live")
	p.click(".chips [title=far]")
	p.ticksPer(5)
	picks(11)
}

// machines has a ring of a dozen states, each of which may also go back to the first. The second holds another machine.
func machines() string {
	text := "uai: 1\nkeys: {hurt: false}\nais:\n  boss:\n    tree:\n      states:\n" +
		"        go: [{to: s12, when: hurt}]\n        children:\n"
	for i := 1; i <= 12; i++ {
		do := "running"
		if i == 2 {
			do = "{states: [{name: aim, go: [{to: fire, after: 0.1s}]}, {name: fire, go: [{result: failure, when: " +
				"hurt}]}]}"
		}
		text += fmt.Sprintf(
			"          - {name: s%d, do: %s, go: [{to: s%d, after: 0.3s}, {to: s%d, when: tick == 999}]}\n",
			i, do, i%12+1, i*5%12+1)
	}
	return text
}

func drawsMachines(p *tab) {
	p.step(1)
	p.sees(".machine .present", "s1")
	p.lacks(".way.latest")
	p.step(4)
	p.sees(".machine .present", "s2")
	p.sees(".latest-way", "tick 4: s1 → s2, after 0.3s")
	p.sees(".machine + .machine header", "s2in fire")
	p.sees(".machine > ul", "waits for 0.2s more")
	p.holds(`document.querySelector('.machine').querySelectorAll('.way').length === 25`)
	p.holds(`[...document.querySelectorAll('.machine > svg')].every((svg) => {
		const [all, inner] = [svg.viewBox.baseVal, svg.getBBox()];
		return inner.x >= 0 && inner.x + inner.width <= all.width;
	})`)
	p.click("[data-state=s7]")
	p.sees(".machine > ul", "s8")
}

const kitchen = `uai: 1
tables: {dishes: {columns: {taste: 0}, rows: {soup: {taste: 3}, pie: {taste: 8}}}}
keys: {favorite: {type: row, table: dishes, default: pie}, afraid: false}
host:
  actions:
    go_to:
      params: {to: {type: vector}, speed: 0.01}
      sandbox: {walk: {to: to, speed: speed}}
ais:
  cook:
    decisions:
      - name: eat
        targets: {tagged: stove}
        claim: {name: burner, max: 2}
        actions: [{go_to: {to: "target.position + vec(9, 0)"}}]
        wind_down: {wait: 5s}
      - {name: retreat, weight: 0.5}
      - {name: hide, weight: 3, considerations: [{when: afraid}]}
  chef: {use: cook, change: {eat: {weight: 2}}, add: {.: [{name: taste, weight: 0.1}]}}
variants: {hard: {change: {tables/dishes.rows.pie.taste: 9}}}
scenario:
  entities:
    - {name: ann, ai: chef}
    - {name: bob, ai: cook}
    - {name: cat, ai: cook, position: [4, 0]}
    - {name: stove, tags: [stove]}
  script: [{tick: 4, entity: ann, set: {afraid: true}}]
`

func showsAKitchen(p *tab) {
	p.step(2)
	p.sees(".in-force", "hard")
	p.sees(".uses", "uses cook")
	p.sees("[data-name=eat] .origin", "From cook, changed by chef")
	p.click("[data-name=taste] .summary")
	p.sees("[data-name=taste] .origin", "Added by chef")
	p.sees(".in-hand", "Holds burner on stove")
	p.click("#tab-tree")
	p.sees(".stand-in code", "to: [9, 0]")
	p.sees(".stand-in code", "speed: 0.01")
	p.click("#tab-data")
	p.sees("#claims .own", "burnerstoveann, bob")
	p.sees(".field .grid", "pie9")
	p.click("[data-table=dishes] button")
	p.sees("[data-table=dishes]", "soup3")

	p.holds(`[...document.querySelectorAll('.legend button')].some((b) => b.textContent === 'eat2' && !b.click())`)
	p.sees("#agents h2", "2 of 4")

	p.holds(`(import('./panels/figures.js').then(({ spread, labelOf }) => {
		const figures = ['ann', 'bob', 'stove'].map((name, i) => ({ name, x: 50, y: 50, activity: i < 2 ? 0 : -2 }));
		const [stack] = spread(figures);
		window.seen = labelOf(stack) === 'stove, ann, bob' &&
			figures.every((a) => figures.every((b) => a === b || Math.hypot(a.x - b.x, a.y - b.y) > stack.radius));
	}), window.seen)`)

	p.click("#tab-why")
	p.step(3)
	p.sees(".in-hand", "Winding down")
}

func takesKeys(p *tab) {
	p.click("#tab-data")
	p.press("#key-health", "500"+kb.Enter)
	p.sees(".field .error", "at most 100. It is still 50.")
	p.press("#key-health", "health + 0"+kb.Enter)
	p.valueIs("#key-health", "50")
	p.lacks(".field .error")

	p.press("#speed", "n")
	p.sees("#tick", "1")
	p.press("#speed", "N")
	p.sees("#tick", "2")
	p.press("#search", "nobody"+kb.Escape)
	p.act(chromedp.KeyEvent("n"))
	p.sees("#tick", "3")
	p.valueIs("#search", "")
}
