package inspector

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestHistoryInThePage(t *testing.T) {
	browser := newBrowser(t)
	inGame := func(options ...Option) func(*testing.T) *game {
		return func(t *testing.T) *game { return start(t, moths, []string{"a", "b"}, options...) }
	}
	impatient := Option{func(in *Inspector) { in.probe.waits.frame = 200 * time.Millisecond }}
	inPlay := func(t *testing.T) *game { return pausedSandbox(t, gamblers, 0) }
	for _, c := range []struct {
		name  string
		serve func(*testing.T) *game
		test  func(*tab)
	}{
		{"look back, and reload", inGame(WithWrites()), lookBackAndReload},
		{"play on, and make a test", inPlay, playOnAndMakeATest},
		{"a read-only game that stops", inGame(impatient), readOnlyGameThatStops},
		{"a recording", showRecording, walkARecording},
	} {
		t.Run(c.name, func(t *testing.T) { c.test(c.serve(t).open(browser)) })
	}
}

// countMixtures has the page count the pictures in which the clock and the list disagree about a moth's tick.
const countMixtures = `(window.mixtures = 0, new MutationObserver(() => {
	const even = document.querySelector('#tick').textContent % 2 === 0;
	const texts = [...document.querySelectorAll('#entity-2 .doing, #chosen, .legend button')].map((e) => e.textContent);
	if (texts.some((text) => text.startsWith('up') !== even)) window.mixtures++;
}).observe(document.body, {subtree: true, characterData: true, childList: true}), true)`

func lookBackAndReload(p *tab) {
	p.click("#pause")
	p.sees("#status", "Paused")
	p.game.step(20)
	now := p.frame(0).Tick
	p.sees("#tick", fmt.Sprint(now))
	p.holds(countMixtures)
	// An odd tick, on which they go down.
	then := now - 9 - now%2
	p.press("#scrub", strings.Repeat(",", int(now-then)))
	p.click("#entity-2")
	p.click("#theme")
	showsThen := func() {
		p.sees("#subject", "b")
		p.holds(fmt.Sprintf("%s.textContent === '%d'", element("#tick"), then))
		p.sees("#past", "s ago")
		p.sees("#chosen", "down")
		p.sees("#logs li", fmt.Sprint("up on ", then-1))
	}
	showsThen()
	p.holds("window.mixtures === 0 && !" + element("#play-on"))
	p.click("[data-name=up] .break")
	theme := await(p, "document.documentElement.dataset.theme", func(string) bool { return true })

	p.visit(chromedp.Reload())
	showsThen()
	p.sees("#status", "Paused")
	p.holds(element("[data-name=up] .break[aria-pressed=true]") + " && document.documentElement.dataset.theme === '" +
		theme + "'")
	p.click("#tab-data")
	p.valueIs("#key-flights:disabled", fmt.Sprint(then/2))
	p.click("#entity-1")
	p.click("#pause")
	p.sees("#status", "Paused: b started up")
	p.holds("!" + element("#past"))
	p.click("#tab-why")
	p.holds(element("[data-name=up] .break[aria-pressed=false]"))
}

func playOnAndMakeATest(p *tab) {
	p.sees("#subject", "ann")
	p.game.step(30)
	p.sees("#tick", "30")
	p.press("#scrub", strings.Repeat(",", 13))
	p.sees("#tick", "17")
	p.click("#make-test")
	p.valueIs("#test-name", "ann chooses bet")
	p.click("#test-add")
	p.sees("#notices", "It repeats this moment")
	if p.read() != gamblers {
		p.Error("the test was saved unasked")
	}

	p.click("[data-name=bet] .summary")
	p.click("[data-name=bet] .plot")
	p.press("[data-knob=slope] [type=text]", "2"+kb.Enter)
	p.until("the world has the curve", func() bool { return p.at(1, 17).Past.Retuned })
	p.click("#tab-why")
	p.sees("#chosen", "fold")
	p.click("#play-on")
	p.sees("#chosen", "bet")
	p.holds(element("#tick") + ".textContent === '17' && !" + element("#past"))

	p.must(p.post("save", object{"revision": p.frame(1).Tuning.Revision}, nil))
	if result := p.lastTest(); result.Name != "ann chooses bet" || result.Failure != nil {
		p.Errorf("got %+v from\n%s", result, p.read())
	}
}

func readOnlyGameThatStops(p *tab) {
	p.holds("location.pathname.startsWith('/debug/uai/')")
	p.sees("#toolbar", "Read-only")
	p.holds(element("#scrub") + ".max > 5")
	p.press("#scrub", ",,,")
	p.click("#entity-2")
	p.sees("#past", "s ago")
	p.sees("#subject", "b")
	p.holds("!" + element("#make-test, #play-on, .break"))

	func() {
		goOn := make(chan struct{})
		defer close(goOn)
		p.between <- func() { <-goOn }
		p.sees("#status", "Waiting for the game to tick")
	}()
	p.click("#now")
	p.sees("#status", "Live")

	p.intercept(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	p.sees("#advice", "It may be suspended")
	p.intercept(hangUp)
	p.sees("#advice", "The game has ended")
	p.intercept(New(p.world).ServeHTTP)
	p.sees("#advice", "Open the one that the game printed")
	p.holds(`(e => e.scrollWidth <= e.clientWidth)(` + element("#advice") + ")")
	p.intercept(nil)
	p.sees("#status", "Live")
	p.holds("!" + element("#advice"))
}

func walkARecording(p *tab) {
	p.sees("#changes", "10 of 120 thinks would change")
	p.sees("#subject", "kit")
	p.sees("#tick", "36")
	p.sees("#compared", "nap (0.51)The files would choose eat (0.46)")
	p.sees("#entity-2", "changes")
	p.sees(".why-not", "A recording has too little")
	p.click("#change-chevron")
	p.sees("#subject", "tom")
	p.sees("#tick", "46")
	p.click("#pause")
	p.sees("#tick", "60")
	p.sees("#compared", "would choose the same")
	p.click("#tab-tree")
	p.sees("#panel", "A recording holds no trees")
	p.sees(".logs", "is not recorded")
}
