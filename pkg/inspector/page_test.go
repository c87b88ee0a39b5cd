package inspector

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/uai-runtime/uai/internal/ai/curve"
)

// TestPage shares one browser, since starting it is the slow part.
func TestPage(t *testing.T) {
	browser := newBrowser(t)
	for _, c := range []struct {
		name, text string
		agents     []string
		writes     bool
		test       func(*tab)
	}{
		{"drag a curve and save it", "\uFEFF" + strings.ReplaceAll(cats, "\n", "\r\n"), []string{"tom", "kit"}, true,
			dragAndSave},
		{"tune a shared curve by keyboard", sharedCurve, []string{"tom"}, true, tuneByKeyboard},
		{"tune an archetype that chooses among rows", wizards, []string{"tom"}, true, tuneAnArchetype},
		{"handles agree with the curves", everyCurve(), []string{"tom"}, true, handlesAgree},
		{"break the file", cats, []string{"tom"}, true, breakTheFile},
		{"names are text", cats, []string{markup}, true, namesAreText},
		{"pause on a node and look back", cats, []string{"tom"}, true, pauseAndLookBack},
		{"look without writing", cats, []string{"tom"}, false, lookOnly},
		{"search a crowd", cats, crowd(1000), false, searchACrowd},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.test(start(t, c.text, c.agents, Option{func(in *Inspector) { in.writes = c.writes }}).open(browser))
		})
	}
}

func dragAndSave(p *tab) {
	original := p.read()
	p.sees("#subject", "tom")
	// The map spans 2 beyond each of the two agents, at its largest scale of 48 pixels a unit.
	x, y := p.point("#map", 0.5, 0.5)
	p.act(chromedp.MouseClickXY(x+2*48, y+16))
	p.sees("#subject", "kit")
	p.sees("#chosen", "nap")
	p.sees("[data-name=nap] .utility", "0.50")
	p.sees("[data-name=eat] .utility", "0.40")
	p.sees("[data-name=beg] .veto", "served")
	p.click("[data-name=eat] .summary")
	p.sees("[data-name=eat] .scored", "40 in 0 … 100")
	p.click("[data-name=eat] .plot")

	// The line from the origin through the top of the picture's middle has slope 2.
	right, top := p.point("[data-handle=slope] .grip", 0.5, 0.5)
	left, _ := p.point("[data-handle=shift] .grip", 0.5, 0.5)
	p.act(chromedp.MouseEvent(chromedp.MousePressed, right, top, chromedp.ButtonLeft))
	p.act(chromedp.MouseEvent(chromedp.MouseMoved, (left+right)/2, top-20, chromedp.ButtonLeft))
	p.act(chromedp.MouseEvent(chromedp.MouseReleased, (left+right)/2, top-20, chromedp.ButtonLeft))
	p.valueIs("[data-knob=slope] [type=text]", "2")
	p.sees("#chosen", "eat")
	p.sees(".reading", "40 → 0.80")
	p.sees("#entity-1 .doing", "eat")
	if p.read() != original {
		p.Error("dragging wrote the file")
	}
	p.click("#save")
	p.sees(".diff .good", "slope: 2}")
	p.click("#confirm")
	p.sees("#notices", "Saved 1 change to ai.yaml")
	if want := strings.Replace(original, "slope: 1.0}", "slope: 2}", 1); p.read() != want {
		p.Errorf("got\n%q\nwant\n%q", p.read(), want)
	}
	p.sees("#unsaved", "No unsaved changes")
}

const sharedCurve = `uai: 1
keys: {hunger: 0.5, most: 1}
curves:
  appetite: {points: [[0, 0], [0.5, 0.49], [1, 1]]}
ais:
  cat:
    decisions:
      - {name: nap, weight: most / 2, considerations: [{input: most, curve: appetite}]}
      - {name: eat, considerations: [{input: hunger, curve: appetite}]}
`

func tuneByKeyboard(p *tab) {
	p.sees("#chosen", "nap")
	p.press("#tab-why", "4")
	p.sees("[data-knob=weight]", "Read-only")
	p.sees(".sharing", "cat: eat (hunger)")
	for _, want := range []string{"0.5", "0.51"} {
		p.press("[data-handle='point 2']", kb.ArrowUp)
		p.valueIs("[data-knob='point 2 y'] [type=text]", want)
	}
	p.sees("#chosen", "eat")
	p.press("[data-knob='point 2 x'] [type=text]", "1"+kb.Enter)
	p.sees("#notices", "is not greater than")
	p.press("#save", kb.Enter)
	p.sees(".also", "ais/cat/nap")
	if p.read() != sharedCurve {
		p.Error("it saved before it said that the curve is shared")
	}
	p.press("#confirm", kb.Enter)
	p.sees("#notices", "Saved")
	if p.read() != strings.Replace(sharedCurve, "0.49", "0.51", 1) {
		p.Errorf("got\n%s", p.read())
	}
}

const wizards = `uai: 1
tables: {spells: {columns: {power: 0}, rows: {bolt: {power: 3}, nova: {power: 8}}}}
keys:
  known: {type: list, of: row, table: spells, default: [bolt]}
  favorite: {type: row, table: spells, default: bolt}
prefabs: {dummy: {tags: [straw]}}
ais:
  mage:
    decisions:
      - name: cast
        weight: 1.5
        over: [{as: spell, in: known}]
        considerations: [{name: strong, input: spell.power, range: [0, 10]}]
  wizard: {use: mage, default: true, data: {known: [bolt, nova]}, change: {cast: {weight: 2}}}
`

func tuneAnArchetype(p *tab) {
	p.sees("span:has(> #chosen)", "spell: nova")
	p.sees("[data-name=cast] .scored", "8 in 0 … 10")
	p.press("#tab-why", "4")
	p.press("[data-knob=weight] [type=text]", "3"+kb.Enter)
	p.sees("#unsaved", "1 ")
	p.click("#save")
	p.click("#confirm")
	p.sees("#notices", "Saved 1 change")
	if p.read() != strings.Replace(wizards, "weight: 2", "weight: 3", 1) {
		p.Errorf("got\n%s", p.read())
	}
	p.click("#tab-data")
	p.sees("#panel", "favorite")
	p.holds("!" + element("#panel") + ".textContent.includes('prefab')")
}

func everyCurve() string {
	text := cats + "curves:\n"
	for _, kind := range curve.Types() {
		if len(curve.Params(kind)) > 1 {
			text += fmt.Sprintf(
				"  plain_%[1]s: %[1]s\n  bent_%[1]s: {type: %[1]s, slope: 0.6, x_shift: 0.05, y_shift: 0.1}\n", kind)
		}
	}
	return text + "  falling: {type: polynomial, slope: -0.8, exponent: 3, y_shift: 1}\n  steep: {slope: 3}\n"
}

// handlesAgree checks the page's own formulas: each handle lies on the curve that the game drew, and there gives the
// values that it has.
func handlesAgree(p *tab) {
	p.sees("#chosen", "nap")
	p.holds(`Promise.all([import('./handles.js'), import('./knobs.js')]).then(([{handlesOf}, {tuning, knobValue}]) => {
		window.handles = tuning().shapes.filter((shape) => shape.name).flatMap((shape) => handlesOf(shape).map(({name, knobs, x, y, move}) => {
			const near = [Math.floor, Math.ceil].map((round) => shape.samples[round(x * 100)]);
			const onCurve = y > Math.min(...near) - 0.002 && y < Math.max(...near) + 0.002;
			const keeps = move(x, y).every((value, i) => Math.abs(value - knobValue(knobs[i])) < 0.01);
			return onCurve && keeps ? '' : name + ' of ' + shape.name;
		}));
	})`)
	// Each of the 16 curves has a shift and a slope, and 7 of them an exponent.
	results := await(p, "window.handles ?? []", func(results []string) bool { return len(results) > 0 })
	if wrong := strings.Join(results, ""); wrong != "" || len(results) != 2*16+7 {
		p.Errorf("of %d handles, these are wrong: %q", len(results), results)
	}
}

func breakTheFile(p *tab) {
	p.sees("#chosen", "nap")
	p.click("#tab-tune")
	p.press("[data-knob=weight] [type=text]", "0.1"+kb.Enter)
	p.sees("#chosen", "eat")
	broken := strings.Replace(cats, "input: hunger", "input: hungr", 1)
	p.write(broken)
	p.sees("#toolbar", "Reload refused")
	p.click("#save")
	p.click("#confirm")
	p.sees("#notices", "has changed since it was loaded")
	if p.read() != broken {
		p.Error("the file was overwritten")
	}
	p.visit(chromedp.Reload())
	p.click("#tab-problems")
	p.sees(".problem .where", "ai.yaml:12:20")
	p.sees(".problem pre", "- input: hungr")
	p.sees(".problem mark", "hungr")
	p.sees(".problem .hint", `did you mean "hunger"`)
	p.write(cats + "# mended\n")
	p.sees("#panel", "No problems")
}

const markup = `<img src=x onerror="document.title='ran'">`

func namesAreText(p *tab) {
	p.sees("#entity-1 .name", markup)
	p.click("#tab-data")
	p.valueIs("#key-name", markup)
	p.press("#key-hunger", "90"+kb.Enter)
	p.sees("#logs", "<b>"+markup+"</b> eats")
	for _, panel := range []string{"why", "tree", "tune"} {
		p.click("#tab-" + panel)
		p.sees("#panel ."+panel, markup)
		p.holds(`document.images.length === 1 && document.title === 'uai inspector'`)
	}
}

func pauseAndLookBack(p *tab) {
	p.sees("#chosen", "nap")
	p.click("[data-name=eat] .break")
	p.click("#tab-data")
	p.press("#key-hunger", "hunger + 50"+kb.Enter)
	p.sees("#status", "Paused: tom started eat")
	p.valueIs("#key-hunger", "90")
	p.click("#tab-tree")
	p.sees(".node.running[data-path$=wait] .order", "3")
	p.click("[data-path$=chew] .break")
	for range 5 {
		before := await(p, "Number("+element("#tick")+".textContent)", func(int) bool { return true })
		p.click("#step")
		p.sees("#tick", fmt.Sprint(before+1))
	}
	p.holds(element(".node.success[data-path$=wait]") + " && " + element(".node.running[data-path$=chew]"))
	p.sees("#status", "Paused: tom started chew")

	p.press("#scrub", strings.Repeat(",", 6)+"1")
	p.sees("#chosen", "nap")
	p.click("#now")
	p.sees("#chosen", "eat")

	p.run(chromedp.Navigate("about:blank"))
	p.until("the closed page lets the game go on", func() bool {
		p.outwaitReloads()
		return p.ticksPer(1) == 1
	})
}

func lookOnly(p *tab) {
	p.sees("#toolbar", "Read-only")
	p.sees("#chosen", "nap")
	p.click("#tab-tune")
	p.holds(element("#pause:disabled") + " && " + element("[data-knob=weight] input:disabled") + " && !" +
		element("#save"))

	p.intercept(hangUp)
	p.holds(`/Reconnecting|Disconnected/.test(` + element("#status") + ".textContent)")
	p.intercept(nil)
	p.sees("#status", "Live")
}

func crowd(size int) []string {
	names := make([]string, size)
	for i := range names {
		names[i] = fmt.Sprint("cat", i)
	}
	return names
}

func searchACrowd(p *tab) {
	p.sees("#agents h2", "1,000 entities")
	p.holds(`document.querySelectorAll('.entity').length < 40`)
	p.press("#search", "cat98")
	p.sees("#agents h2", "11 of 1,000")
	p.act(chromedp.KeyEvent(kb.Enter + kb.ArrowDown))
	p.sees("#subject", "cat980")
}
