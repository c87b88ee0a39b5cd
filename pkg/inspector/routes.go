package inspector

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"path"
	"slices"
	"time"
)

//go:embed page
var page embed.FS

const (
	// A page asks for a frame only when it has drawn the last, so a slow one just sees fewer. These are the
	// least times between two, for a page in view and for a hidden one.
	framePause  = 25 * time.Millisecond
	hiddenPause = 500 * time.Millisecond

	maxRequestBytes = 1 << 20
	maxSpeed        = 16
)

func (in *Inspector) newRoutes() *http.ServeMux {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /", servePage)
	routes.Handle("POST /api/frame", endpoint(in.frame))
	routes.Handle("POST /api/leave", endpoint(in.leave))
	routes.Handle("POST /api/pace", in.writing(endpoint(in.setPace)))
	routes.Handle("POST /api/key", in.writing(endpoint(in.setKey)))
	routes.Handle("POST /api/play-on", in.writing(endpoint(in.playOn)))
	routes.Handle("POST /api/test", in.writing(endpoint(in.makeTest)))
	in.addWorkRoutes(routes)
	return routes
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := path.Join("page", r.URL.Path)
	if name == "page" {
		name = "page/index.html"
	}
	data, err := page.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// The system's own table of types cannot be trusted with modules: on Windows it may call them plain text.
	types := map[string]string{
		".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml",
	}
	w.Header().Set("Content-Type", types[path.Ext(name)]+"; charset=utf-8")
	_, _ = w.Write(data)
}

func (in *Inspector) writing(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if in.writes {
			next.ServeHTTP(w, r)
		} else {
			http.Error(w, "the game has not allowed writes", http.StatusForbidden)
		}
	})
}

// endpoint takes and gives JSON. An error is given as plain text, in words for the page's user.
func endpoint[Request, Answer any](answer func(context.Context, *Request) (Answer, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// No other site can send this type without the browser asking first.
		if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
			http.Error(w, "the request must be JSON", http.StatusUnsupportedMediaType)
			return
		}
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(&request); err != nil {
			http.Error(w, "the request cannot be read: "+err.Error(), http.StatusBadRequest)
			return
		}
		result, err := answer(r.Context(), &request)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		data, err := json.Marshal(result)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(data)
	})
}

// frame gives nil if the game does not tick.
func (in *Inspector) frame(ctx context.Context, request *frameRequest) (*frameReply, error) {
	if !in.writes {
		request.Breaks = nil
	}
	pause := framePause
	if request.Hidden {
		pause = hiddenPause
	}
	select {
	case <-time.After(pause):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var c *capture
	var err error
	look := func(s *session) {
		if !in.closed.Load() && !slices.Contains(in.probe.departed, request.Page) {
			c, err = s.capture(request)
		}
	}
	if in.probe.ask(ctx, in.probe.waits.frame, false, look) != nil || c == nil {
		return nil, err
	}
	return in.frameOf(c, request), nil
}

func (in *Inspector) leave(ctx context.Context, request *struct{ Page string }) (struct{}, error) {
	// The page is not there to wait, so its going must not cancel this. If the game is not ticking, its lease runs out.
	_ = in.probe.ask(context.WithoutCancel(ctx), in.probe.waits.change, true, func(s *session) {
		s.leave(request.Page)
		in.probe.departed = appendBounded(in.probe.departed, request.Page, maxViewers)
	})
	return struct{}{}, nil
}

// paceRequest changes what it names. Step pauses too.
type paceRequest struct {
	Paused *bool
	Step   bool
	Speed  *float64
}

func (in *Inspector) setPace(ctx context.Context, request *paceRequest) (struct{}, error) {
	if speed := request.Speed; speed != nil && (*speed <= 0 || *speed > maxSpeed) {
		return struct{}{}, fmt.Errorf("the speed must be above 0, and at most %d", maxSpeed)
	}
	return struct{}{}, in.probe.ask(ctx, in.probe.waits.change, true, func(s *session) {
		if request.Speed != nil {
			s.Speed = *request.Speed
		}
		if request.Paused != nil {
			s.Paused = *request.Paused
			s.Agent, s.Cause = "", ""
		}
		if request.Step {
			s.Paused = true
			s.Agent, s.Cause = "", ""
			s.steps++
		}
	})
}

type keyRequest struct {
	Agent     uint64
	Key, Text string
}

func (in *Inspector) setKey(ctx context.Context, request *keyRequest) (struct{}, error) {
	var refusal error
	err := in.probe.ask(ctx, in.probe.waits.change, true, func(s *session) {
		refusal = writeKey(s.world, s.find(request.Agent), request.Key, request.Text)
	})
	return struct{}{}, errors.Join(err, refusal)
}
