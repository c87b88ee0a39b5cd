//go:build wasip1

package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing/fstest"
	"time"

	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/pkg/inspector"
	"github.com/uai-runtime/uai/pkg/model"
)

// game is empty until some files have been good enough to play.
type game struct {
	play      *sandbox.Play
	inspector *inspector.Inspector
	// due is when the next tick is. It is zero until the inspector's page is there, so that it misses nothing.
	due time.Time
	// refused is true if the latest load was.
	refused bool
}

// outcome is what came of a load.
type outcome struct {
	Refused     bool              `json:"refused"`
	Diagnostics model.Diagnostics `json:"diagnostics"`
	// Read names the files that were read or tried.
	Read []string `json:"read"`
}

// answer is an HTTP response.
type answer struct {
	Status int    `json:"status"`
	Body   string `json:"body"`
}

// load starts the play, or reloads it.
func (g *game) load(root string, files map[string]string) outcome {
	folder := fstest.MapFS{}
	for path, text := range files {
		folder[path] = &fstest.MapFile{Data: []byte(text)}
	}
	loaded, inputs, err := project.Load(root, project.Options{FS: folder})
	compiled, err := sandbox.FromLoad(loaded, err, sandbox.Options{})
	switch {
	case g.play != nil:
		err = g.reload(compiled, err)
	case err == nil:
		err = g.start(compiled)
	}
	g.refused = err != nil
	result := outcome{Refused: g.refused, Read: inputs.Files}
	if err == nil {
		result.Diagnostics = append(model.Diagnostics{}, compiled.Graph.Warnings()...)
	} else if !errors.As(err, &result.Diagnostics) {
		result.Diagnostics = model.Diagnostics{{Severity: model.SeverityError, File: root, Message: err.Error()}}
	}
	return result
}

func (g *game) start(compiled *sandbox.Game) (err error) {
	g.play, err = compiled.Start()
	if err == nil {
		g.inspector = inspector.New(g.play.World, inspector.WithWrites())
	}
	return err
}

// reload does not wait for a tick, since the world itself may refuse, as when its agents' AI is gone.
func (g *game) reload(compiled *sandbox.Game, err error) error {
	g.play.Offer(compiled, err)
	g.play.Core.Adopt()
	if mistakes := g.play.Core.Troubles.Refused; mistakes != nil {
		return mistakes
	}
	return nil
}

// stepIfDue keeps the scenario's pace. If it falls behind, the game slows down rather than rush to catch up.
func (g *game) stepIfDue() {
	if g.due.IsZero() || time.Now().Before(g.due) {
		return
	}
	g.play.Step()
	g.due = g.due.Add(g.play.Scenario.Tick)
	if time.Until(g.due) < 0 {
		g.due = time.Now()
	}
}

func (g *game) serve(action, body string) answer {
	if g.due.IsZero() {
		g.due = time.Now()
	}
	request, err := http.NewRequest(http.MethodPost, "http://localhost/"+g.inspector.Token()+"/"+action,
		strings.NewReader(body))
	if err != nil {
		return answer{http.StatusBadRequest, err.Error()}
	}
	request.Header.Set("Content-Type", "application/json")
	response := httptest.NewRecorder()
	g.inspector.ServeHTTP(response, request)
	return answer{response.Code, response.Body.String()}
}
