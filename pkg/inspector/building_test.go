package inspector

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestBuilding(t *testing.T) {
	browser := newBrowser(t)
	t.Run("a guard from the starter", func(t *testing.T) { buildAGuard(startStarter(t).open(browser)) })
	for _, c := range []struct {
		name, text string
		test       func(*tab)
	}{
		{"a reload during a drag", cats, reloadDuringADrag},
		{"undo, and save what is being typed", cats, undoAndSave},
		{"the base or only this one", heirs, editAnHeir},
		{"rearrange a tree", patrol, rearrange},
		{"nested segments", nestedCurve, tuneNestedSegments},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(start(t, c.text, []string{"tom"}, WithWrites()).open(browser)) })
	}
}

// startStarter plays what `uai init` writes, as `uai run` does.
func startStarter(t *testing.T) *game {
	text, err := os.ReadFile("../../internal/cli/starter/ai.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return inSandbox(t, string(text))
}

// answer fills in the open dialog's fields, given as names and texts, and confirms it.
func (p *tab) answer(pairs ...string) {
	p.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		p.press(fmt.Sprintf("dialog[open] [data-field=%s] :is(input, select)", pairs[0]), pairs[1])
	}
	p.press("#confirm", kb.Enter)
	p.holds("!" + element("dialog[open]"))
}

func (p *tab) add(slot, choice string) {
	p.Helper()
	p.click("[data-add=" + slot + "]")
	if choice != "" {
		p.click("dialog[open] [data-choice='" + choice + "']")
	}
}

func (p *tab) choose(address string) {
	p.Helper()
	p.click("[data-address='" + address + "']")
	p.sees("#address", address)
}

func (p *tab) control(key string) {
	p.Helper()
	p.act(chromedp.KeyEvent(key, chromedp.KeyModifiers(kb.ModifierCtrl)))
}

func (p *tab) saves(want string) {
	p.Helper()
	p.control("s")
	p.click("dialog[open] #confirm")
	p.sees("#notices", "Saved")
	if got := p.read(); got != want {
		p.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func buildAGuard(p *tab) {
	starter := p.read()
	p.click("#tab-build")
	p.click("#add-key")
	p.answer("name", "alarm", "default", "0", "max", "10")
	p.sees("#address", "keys/alarm")
	p.pick("#definition", "ais/cat")
	p.sees("#address", "ais/cat")
	p.add("decisions", "")
	p.answer("name", "guard", "weight", "2")
	p.add("considerations", "score an input")
	p.press("dialog [data-field=input] input", "ala")
	p.sees("#suggestions", "alarm")
	p.act(chromedp.KeyEvent(kb.Tab))
	p.answer("name", "alarmed", "range", "[0, 10]")

	p.press("[data-field=input] input", "alarn"+kb.Enter)
	p.sees("[data-field=input] .mistake", `did you mean "alarm"`)
	p.act(chromedp.KeyEvent(kb.Escape))
	p.valueIs("[data-field=input] input", "alarm")

	p.choose("ais/cat/guard")
	p.click("[data-add=actions]")
	p.sees(".palette", "sequence")
	p.click("[data-choice=sequence]")
	p.add("node", "move_to")
	p.answer("to", "[5, 5]")
	p.add("after", "wait")
	p.answer("wait", "2s")
	p.add("after", "log")
	p.answer("log", "Halt: who goes there?")
	p.click("#move-up")
	p.sees("#address", "sequence[1]")

	p.click("#tab-data")
	p.press("#key-alarm", "10"+kb.Enter)
	p.sees("#logs", "Halt: who goes there?")
	p.saves(strings.NewReplacer("rate: 8}\n", "rate: 8}\n  alarm: {default: 0, max: 10}\n", "- running\n", `- running

      - name: guard
        weight: 2
        considerations:
          - {name: alarmed, input: alarm, range: [0, 10]}
        actions:
          - sequence:
              - move_to: {to: [5, 5]}
              - log: "Halt: who goes there?"
              - wait: 2s
`).Replace(starter))
}

func reloadDuringADrag(p *tab) {
	p.sees("#chosen", "nap")
	p.click("#tab-tune")
	p.press("[data-knob=weight] [type=text]", "0.7"+kb.Enter)
	p.pick("#group", "eat")
	p.press("[data-knob='range to'] [type=text]", "90"+kb.Enter)
	p.sees("#unsaved", "2 changes")
	right, top := p.point("[data-handle=slope] .grip", 0.5, 0.5)
	left, _ := p.point("[data-handle=shift] .grip", 0.5, 0.5)
	p.act(chromedp.MouseEvent(chromedp.MousePressed, right, top, chromedp.ButtonLeft))
	p.act(chromedp.MouseEvent(chromedp.MouseMoved, left+(right-left)*0.8, top-10, chromedp.ButtonLeft))
	p.valueIs("[data-knob=slope] [type=text]", "1.25")

	// Every knob gets another index, and the nap's is gone.
	elsewhere := strings.NewReplacer("      - name: eat", "      - {name: purr, weight: 0.01}\n      - name: eat",
		"name: nap", "name: doze").Replace(cats)
	p.write(elsewhere)
	p.sees(".misfits", "set ais/cat/nap.weight to 0.7")
	p.act(chromedp.MouseEvent(chromedp.MouseMoved, (left+right)/2, top-10, chromedp.ButtonLeft))
	p.act(chromedp.MouseEvent(chromedp.MouseReleased, (left+right)/2, top-10, chromedp.ButtonLeft))
	p.valueIs("[data-knob=slope] [type=text]", "2")
	p.sees("#chosen", "eat")

	p.visit(chromedp.Reload())
	p.sees(".misfits", "nap.weight")
	p.click(".misfits button")
	p.holds("!" + element(".misfits"))
	p.saves(strings.NewReplacer("slope: 1.0", "slope: 2", "100]", "90]").Replace(elsewhere))
}

func undoAndSave(p *tab) {
	const weight = "[data-knob=weight] [type=text]"
	p.sees("#chosen", "nap")
	p.click("#tab-tune")
	p.press(weight, "0.1"+kb.Enter)
	p.sees("#chosen", "eat")
	x, y := p.point("[data-knob=weight] [type=range]", 0.9, 0.5)
	p.act(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft))
	p.sees("#chosen", "nap")
	p.act(chromedp.KeyEvent(kb.Escape))
	p.act(chromedp.MouseEvent(chromedp.MouseMoved, x-10, y, chromedp.ButtonLeft))
	p.act(chromedp.MouseEvent(chromedp.MouseReleased, x-10, y, chromedp.ButtonLeft))
	p.sees("#chosen", "eat")
	p.valueIs(weight, "0.1")

	p.click("#revert")
	p.valueIs(weight, "0.5")
	p.control("z")
	p.valueIs(weight, "0.1")
	p.control("z")
	p.sees("#unsaved", "No unsaved changes")
	p.control("y")
	p.valueIs(weight, "0.1")

	p.press(weight, "0.25")
	p.saves(strings.Replace(cats, "weight: 0.5", "weight: 0.25", 1))
}

const heirs = `uai: 1
ais:
  grunt:
    decisions:
      - {name: "<img src=x>", weight: 2}
      - {name: nap}
  sniper:
    use: grunt
    default: true
`

func editAnHeir(p *tab) {
	p.click("#tab-tune")
	p.click("#heir button:last-child")
	p.press("[data-knob=weight] [type=text]", "4"+kb.Enter)
	p.sees("#unsaved", "1 change")
	p.click("#tab-build")
	p.sees(".outline", "<img src=x>")
	p.choose("ais/sniper/nap")
	p.press("[data-field=cooldown] input", "2s"+kb.Enter)
	p.sees("dialog[open]", "ais/grunt")
	p.click("#in-base")
	p.sees("[data-address='ais/sniper/nap']", "cooldown: 2s")
	p.click("[data-action=Disable]")
	p.click("dialog[open] #in-copy")
	p.holds(element(".thing.disabled") + " && document.images.length === 1")
	p.control("s")
	p.sees("dialog[open] .diff", "cooldown")
	p.act(chromedp.KeyEvent(kb.Escape))
	p.saves(strings.NewReplacer("{name: nap}", "{name: nap, cooldown: 2s}", "use: grunt\n",
		"use: grunt\n    change: {'\"<img src=x>\".weight': 4, nap.enabled: false}\n").Replace(heirs))
}

const nestedCurve = `uai: 1
keys: {hunger: 120}
ais:
  cat:
    decisions:
      - name: eat
        considerations:
          - input: hunger
            range: [0, 100]
            above: 0.3
            curve:
              segments:
                - {until: 0.5, curve: linear}
                - curve:
                    segments:
                      - {until: 0.5, curve: normal}
                      - curve: {points: [[0, 0], [0.333, 0.125], [1, 1]]}
`

func tuneNestedSegments(p *tab) {
	p.click("#tab-tune")
	p.click(".segments .chips button:last-child")
	p.click(".segments .chips + .chips button:last-child")
	p.press("[data-handle='point 2']", kb.ArrowUp)
	p.valueIs("[data-knob='point 2 y'] [type=text]", "0.135")
	p.press("[data-handle=above]", kb.ArrowDown)
	p.sees(".reading", "120 → 0.29")
	p.saves(strings.NewReplacer("0.125", "0.135", "above: 0.3", "above: 0.29").Replace(nestedCurve))
}

const patrol = `uai: 1
keys: {steps: 0}
ais:
  cat:
    tree:
      sequence:
        - wait: steps + 1 # a pause
        - name: inner
          selector:
            - running
`

func rearrange(p *tab) {
	p.click("#tab-build")
	p.choose("ais/cat.tree.sequence[0]")
	p.click("[data-action=Move]")
	p.click("dialog[open] [data-choice='ais/cat/inner.selector']")
	p.sees("#address", "ais/cat/inner.selector[1]")
	p.catchUp()
	// A drop on the top of a row puts it before that one.
	p.holds(`((from, to) => {
		const options = {bubbles: true, cancelable: true, clientY: to.getBoundingClientRect().top};
		from.dispatchEvent(new DragEvent('dragstart', options));
		return !to.dispatchEvent(new DragEvent('drop', options));
	})(` + element("#thing") + ", " + element("[data-address='ais/cat/inner.selector[0]']") + ")")
	p.sees("#address", "ais/cat/inner.selector[0]")
	p.click("[data-action=Wrap]")
	p.press("#palette-search", "repeat"+kb.Enter)
	p.answer("times", "2")
	p.add("after", "set")
	p.answer("key", "steps", "value", "steps + 1")
	p.choose("ais/cat/inner.selector[2]")
	p.press(".outline", kb.Delete)
	p.sees("#address", "ais/cat/inner")
	p.pick("#definition", "keys/steps")
	p.click("[data-action=Rename]")
	p.answer("name", "paces")
	p.sees("#address", "keys/paces")
	p.saves(`uai: 1
keys: {paces: 0}
ais:
  cat:
    tree:
      sequence:
        - name: inner
          selector:
            - repeat:
                times: 2
                do:
                  wait: paces + 1 # a pause
            - set: {paces: paces + 1}
`)
}
