package inspector

import (
	"context"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/tools/assist"
	"github.com/uai-runtime/uai/internal/tools/outline"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// caret stands, in the value of an edit that is to be completed, where its author is typing.
const caret = "\u2038"

type addressRequest struct{ Address string }

func (in *Inspector) outline(_ context.Context, request *addressRequest) (outline.Page, error) {
	p, err := outline.Open(in.tuner.View())
	if err != nil {
		return outline.Page{}, err
	}
	return p.Page(request.Address), nil
}

func (in *Inspector) palette(_ context.Context, request *addressRequest) ([]outline.Choice, error) {
	p, err := outline.Open(in.tuner.View())
	if err != nil {
		return nil, err
	}
	return p.Palette(request.Address)
}

func (in *Inspector) destinations(_ context.Context, request *struct{ Holds string }) ([]outline.Slot, error) {
	p, err := outline.Open(in.tuner.View())
	if err != nil {
		return nil, err
	}
	return p.Destinations(request.Holds), nil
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
