package inspector

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/live"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// patience is long enough for a busy machine under the race detector. No test waits that long when it passes.
const patience = 90 * time.Second

// unhurried lets nothing time out, however busy the machine.
var unhurried = waits{frame: patience, change: patience, lease: 10 * patience, reload: 10 * patience}

// cats chooses to nap, at 0.5, over eating, at 0.4.
const cats = `uai: 1
keys:
  hunger: 40
  mood: {type: enum, values: [calm, cross]}
  friend: {type: entity}
globals: {dinner: false}
ais:
  cat:
    decisions:
      - name: eat   # the curve is a first guess
        considerations:
          - input: hunger
            range: [0, 100]
            curve: {type: linear, slope: 1.0}  # keep it simple
        on_start: [{log: "<b>{name}</b> eats"}]
        actions: [{sequence: [{wait: 500ms}, {name: chew, running: }]}]
      - name: nap
        weight: 0.5
      - name: beg
        considerations: [{name: served, when: world.dinner}]
`

// game plays a project on a goroutine of its own, with an inspector mounted under a prefix. It ticks only when a
// request waits for that, so the machine's speed decides nothing.
type game struct {
	*testing.T
	path    string
	world   *runtime.World
	source  *live.Source
	in      *Inspector
	server  *httptest.Server
	url     string
	between chan func()
	// stranger, if it is set, answers in the inspector's place.
	stranger atomic.Pointer[http.HandlerFunc]
}

// start spawns an agent of each name, the first at the origin and each next one 4 further along x.
func start(t *testing.T, text string, names []string, options ...Option) *game {
	t.Helper()
	g := &game{T: t, path: filepath.Join(t.TempDir(), "ai.yaml"), between: make(chan func())}
	g.write(text)
	var err error
	g.source, err = live.Watch(t.Context(), g.path, nil)
	g.must(err)
	g.world = runtime.NewWorld(g.source.Graph(), runtime.WithLogger(slog.New(slog.DiscardHandler)))
	g.source.Follow(g.world)
	for i, name := range names {
		uaitest.Spawn(t, g.world, "", runtime.Named(name), runtime.At(runtime.Vector{X: 4 * float64(i)}))
	}
	return g.serve(options...)
}

// newSandbox has played so many ticks of a project's scenario. It watches no file, since the reload after a save
// would come at a time of its own.
func newSandbox(t *testing.T, text string, ticks int, variants ...string) *game {
	t.Helper()
	g := &game{T: t, path: filepath.Join(t.TempDir(), "ai.yaml"), between: make(chan func())}
	g.write(text)
	var options sandbox.Options
	options.Choice.Variants = variants
	play := startFile(t, g.path, options)
	for range ticks {
		play.Step()
	}
	g.world = play.World
	return g
}

func inSandbox(t *testing.T, text string) *game { return newSandbox(t, text, 0).serve(WithWrites()) }

// pausedSandbox is paused before any page opens.
func pausedSandbox(t *testing.T, text string, ticks int, variants ...string) *game {
	return newSandbox(t, text, ticks, variants...).serve(WithWrites(), Option{func(in *Inspector) {
		in.probe.post(true, func(s *session) {
			_, _ = s.visit("the pause's holder")
			s.Paused = true
		})
	}})
}

func (g *game) serve(options ...Option) *game {
	g.in = New(g.world, append([]Option{{func(in *Inspector) { in.probe.waits = unhurried }}}, options...)...)
	mux := http.NewServeMux()
	mux.Handle("/debug/uai/", g.in)
	g.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stranger := g.stranger.Load(); stranger != nil && *stranger != nil {
			(*stranger)(w, r)
			return
		}
		mux.ServeHTTP(w, r)
	}))
	g.url = g.server.URL + "/debug/uai/" + g.in.Token() + "/"
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		// One ticker, so that a test that keeps asking between ticks cannot hold them off.
		looks := time.NewTicker(3 * time.Millisecond)
		defer looks.Stop()
		for {
			select {
			case <-stop:
				return
			case do := <-g.between:
				do()
			case <-looks.C:
				if g.isAsked() {
					g.world.Tick(uaitest.Step)
				}
			}
		}
	}()
	g.Cleanup(func() {
		g.server.Close()
		close(stop)
		<-stopped
	})
	return g
}

func (g *game) isAsked() bool {
	g.in.probe.mutex.Lock()
	defer g.in.probe.mutex.Unlock()
	return len(g.in.probe.jobs) > 0
}

// intercept has something else answer at the game's address, or with nil the game again.
func (g *game) intercept(stranger http.HandlerFunc) { g.stranger.Store(&stranger) }

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

// do runs some code on the game's goroutine.
func (g *game) do(work func()) {
	done := make(chan struct{})
	g.between <- func() {
		defer close(done)
		work()
	}
	<-done
}

// ticksPer gives how many ticks the world plays in so many of the game's calls.
func (g *game) ticksPer(calls int) (ticks int64) {
	g.do(func() {
		before := g.world.Ticks()
		uaitest.Run(g.world, calls)
		ticks = g.world.Ticks() - before
	})
	return ticks
}

func (g *game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

// write replaces the file at once, so that a watcher never sees half of it.
func (g *game) write(text string) {
	g.must(os.WriteFile(g.path+".new", []byte(text), 0o644))
	g.must(os.Rename(g.path+".new", g.path))
}

func (g *game) read() string {
	data, err := os.ReadFile(g.path)
	g.must(err)
	return string(data)
}

func (g *game) until(what string, holds func() bool) {
	g.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			g.Fatalf("gave up waiting until %s", what)
		}
	}
}

type object = map[string]any

// post gives a refusal as its error. answer may be nil.
func (g *game) post(action string, request, answer any) error {
	g.Helper()
	data, err := json.Marshal(request)
	g.must(err)
	response, err := g.server.Client().Post(g.url+"api/"+action, "application/json", bytes.NewReader(data))
	g.must(err)
	defer response.Body.Close()
	data, err = io.ReadAll(response.Body)
	g.must(err)
	// The next request must not catch the end of this one's tick.
	g.do(func() {})
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status + ": " + string(data))
	}
	if answer == nil {
		return nil
	}
	return json.Unmarshal(data, answer)
}

func (g *game) refuses(err error, words string) {
	g.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		g.Errorf("got %v, want an error with %q", err, words)
	}
}

// frameWhen asks for frames until one is as wanted.
func (g *game) frameWhen(request frameRequest, what string, wanted func(*frameReply) bool) (f *frameReply) {
	g.Helper()
	g.until(what, func() bool {
		f = nil
		g.must(g.post("frame", request, &f))
		return f != nil && wanted(f)
	})
	return f
}

// frame asks as a page that watches an entity and has nothing yet.
func (g *game) frame(serial uint64) *frameReply {
	g.Helper()
	return g.frameWhen(frameRequest{Agent: serial}, "a frame comes", func(*frameReply) bool { return true })
}

func (g *game) untilChosen(serial uint64, decision string) *frameReply {
	g.Helper()
	return g.frameWhen(frameRequest{Agent: serial}, decision+" is chosen", func(f *frameReply) bool {
		think := f.Watched.Explained.Think
		return think.ThoughtAt > 0 && think.Chosen != nil && think.Chosen.Decision == decision
	})
}

func valueOf[T any](g *game, p *part) (value T) {
	g.Helper()
	g.must(json.Unmarshal(p.Value, &value))
	return value
}

// startFile loads a project from disk, and spawns its scenario.
func startFile(tb testing.TB, path string, options sandbox.Options) *sandbox.Play {
	tb.Helper()
	loaded, err := sandbox.Load(path, options)
	if err != nil {
		tb.Fatal(err)
	}
	play, err := loaded.Start()
	if err != nil {
		tb.Fatal(err)
	}
	return play
}
