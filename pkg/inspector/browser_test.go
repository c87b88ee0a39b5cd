package inspector

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

//go:embed testdata/harness.js
var harness string

// newBrowser starts a headless Chromium for the rest of a test.
func newBrowser(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	var program string
	for _, name := range []string{os.Getenv("UAI_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && program == "" {
			program = found
		}
	}
	const missing = "there is no Chromium on PATH: install it, or name one in UAI_BROWSER"
	if program == "" && os.Getenv("UAI_REQUIRE_BROWSER") == "1" {
		t.Fatal(missing)
	} else if program == "" {
		t.Skip(missing)
	}
	// These tests mostly wait: for a frame, for a panel to settle, or for a page to give up on its game.
	t.Parallel()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless,
		chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{
		"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
		"disable-sync", "disable-dev-shm-usage",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	browser, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	if err := chromedp.Do(browser, chromedp.Navigate("about:blank"), chromedp.EmulateViewport(1280, 720)); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab is a game's page, open in the browser.
type tab struct {
	*game
	browser context.Context
}

// open fails the test if the page throws or breaks its own policy.
func (g *game) open(browser context.Context) *tab {
	g.Helper()
	listening, stop := context.WithCancel(browser)
	messages := chromedp.Console(listening)
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || m.Source == "security" {
				g.Errorf("the page says: %s", m)
			}
		}
	}()
	p := &tab{g, browser}
	g.Cleanup(func() {
		p.run(chromedp.Navigate("about:blank"))
		stop()
		<-heard
	})
	p.visit(chromedp.Navigate(g.url))
	return p
}

// visit loads the page, and waits until it shows the game.
func (p *tab) visit(load chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.run(load)
	p.holds(`/Live|Playing|Paused|Recording/.test(` + element("#status") + ".textContent)")
	p.catchUp()
}

// catchUp waits until the game has all that the page was told, and the page shows what came of it.
func (p *tab) catchUp() {
	p.Helper()
	await(p, harness, func(done bool) bool { return done })
}

// act gives the page some input, once it has caught up.
func (p *tab) act(input chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.catchUp()
	p.run(input)
}

func (p *tab) run(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.browser, patience)
	defer cancel()
	p.must(chromedp.Do(ctx, steps...))
}

// await gives an expression's value once it is as wanted.
func await[T any](p *tab, expression string, wanted func(T) bool) T {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.browser, patience)
	defer cancel()
	var last T
	for ctx.Err() == nil {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
		if err == nil {
			last = value
			if wanted(value) {
				return value
			}
		}
		time.Sleep(20 * time.Millisecond)
	}
	p.Fatalf("gave up waiting on %s, which is %v", expression, last)
	return last
}

func element(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

func (p *tab) holds(expression string) {
	p.Helper()
	await(p, "Boolean("+expression+")", func(holds bool) bool { return holds })
}

func (p *tab) sees(selector, text string) {
	p.Helper()
	await(p, element(selector)+".textContent", func(got string) bool { return strings.Contains(got, text) })
}

// point gives a place within an element, in shares of its size, once that is enabled and on top there.
func (p *tab) point(selector string, across, down float64) (x, y float64) {
	p.Helper()
	p.holds(element(selector))
	at := await(p, fmt.Sprintf(`caughtUp().then(() => {
		const e = %s;
		e.scrollIntoView({block: 'nearest'});
		const box = e.getBoundingClientRect(), at = [box.x + box.width * %v, box.y + box.height * %v];
		return !e.disabled && e.contains(document.elementFromPoint(...at)) ? at : [];
	})`, element(selector), across, down), func(at []float64) bool { return len(at) == 2 })
	return at[0], at[1]
}

func (p *tab) click(selector string) {
	p.Helper()
	p.run(chromedp.MouseClickXY(p.point(selector, 0.5, 0.5)))
}

// press types keys with an element in focus, and its text, if it has any, selected.
func (p *tab) press(selector, keys string) {
	p.Helper()
	p.catchUp()
	p.holds(`(e => (e.focus(), e.select?.(), e === document.activeElement))(` + element(selector) + ")")
	p.run(chromedp.KeyEvent(keys))
}

// pick chooses from a list. Typing would not do, since the browser forgets the first letters after a second.
func (p *tab) pick(selector, option string) {
	p.Helper()
	p.catchUp()
	p.holds(fmt.Sprintf(`(e => {
		e.value = [...e.options].find(({text}) => text === %q).value;
		return e.dispatchEvent(new Event('change'));
	})(%s)`, option, element(selector)))
}

func (p *tab) valueIs(selector, want string) {
	p.Helper()
	await(p, element(selector)+".value", func(got string) bool { return got == want })
}
