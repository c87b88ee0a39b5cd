package inspector

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/uai-runtime/uai/internal/tools/assist"
	"github.com/uai-runtime/uai/internal/tools/outline"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// caret stands, in the value of an edit that is to be completed, where its author is typing.
const caret = "\u2038"

// outlines keeps the outline of the latest view, which takes long to make for a large project.
type outlines struct {
	tuner *tune.Tuner

	mutex   sync.Mutex
	view    *tune.View
	project *outline.Project
}

// outlineRequest has the address of a thing or a slot, or the kind of thing that is to be moved.
type outlineRequest struct{ Address, Holds string }

// fromOutline is an endpoint that reads the outline.
func fromOutline[Answer any](o *outlines, answer func(*outline.Project, *outlineRequest) (Answer, error)) http.Handler {
	return endpoint(func(_ context.Context, request *outlineRequest) (none Answer, _ error) {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		if view := o.tuner.View(); view != o.view || view == nil {
			project, err := outline.Open(view)
			if err != nil {
				return none, err
			}
			o.view, o.project = view, project
		}
		return answer(o.project, request)
	})
}

func (in *Inspector) addBuildingRoutes(routes *http.ServeMux) {
	o := &outlines{tuner: in.tuner}
	page := func(p *outline.Project, r *outlineRequest) (outline.Page, error) { return p.Page(r.Address), nil }
	palette := func(p *outline.Project, r *outlineRequest) ([]outline.Choice, error) { return p.Palette(r.Address) }
	slots := func(p *outline.Project, r *outlineRequest) ([]outline.Slot, error) {
		return p.Destinations(r.Holds), nil
	}
	routes.Handle("POST /api/outline", fromOutline(o, page))
	routes.Handle("POST /api/palette", in.writing(fromOutline(o, palette)))
	routes.Handle("POST /api/destinations", in.writing(fromOutline(o, slots)))
	routes.Handle("POST /api/complete", in.writing(endpoint(in.complete)))
}

type completion struct {
	// Replaces is the text before the caret that an item takes the place of.
	Replaces string        `json:"replaces"`
	Items    []assist.Item `json:"items"`
}

// complete gives what the language server would, in the text that an edit would leave.
func (in *Inspector) complete(_ context.Context, request *tune.Edit) (completion, error) {
	request.In = tune.WhereWritten
	// An edit that cannot be made has nothing to complete, and its check says why.
	files, _ := in.tuner.Draft(*request)
	for _, file := range files {
		defs := in.tuner.View().Program.Project
		before, after, found := strings.Cut(file.Text, caret)
		if found && !slices.Contains(defs.Files, file) {
			c := assist.New(defs, nil).Complete(before+after, len(before))
			return completion{before[min(c.Start, len(before)):], c.Items}, nil
		}
	}
	return completion{}, nil
}
