package inspector

import (
	"errors"
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// keyValue is one row of the Data panel.
type keyValue struct {
	// Name is as an expression spells it.
	Name        string     `json:"name"`
	Global      bool       `json:"global,omitempty"`
	Type        store.Type `json:"type"`
	Description string     `json:"description,omitempty"`
	Value       string     `json:"value"`
	// Fixed says why it cannot be edited, or is empty.
	Fixed string `json:"fixed,omitempty"`
}

// readKeys gives an entity's keys, unless it is gone, and the globals.
func readKeys(w *engine.World, e store.Entity) []keyValue {
	f := w.Outside()
	values := []keyValue{}
	for _, k := range w.Keys.All() {
		if k != w.Keys.Prefab && (k.Global || w.Alive(e)) {
			values = append(values,
				keyValue{k.Label(), k.Global, k.Type, k.Description, f.Show(k.Type, f.Read(k, e)), whyFixed(w, k)})
		}
	}
	return values
}

// whyFixed lets a `readonly` key be edited, since the page stands for the game.
func whyFixed(w *engine.World, k *frame.Key) string {
	switch {
	case k == w.Keys.Name:
		return "an entity keeps its name"
	case k == w.Keys.Prefab:
		return "an entity keeps its prefab"
	case k.Get != nil && k.Set == nil:
		return "the game keeps it, and gives no way to set it"
	case k.Type.Kind == model.TypeObject:
		return "it holds a value of the game's"
	}
	return ""
}

// writeKey gives a key what was typed: a string's text, an entity's name, or else what a `set` would take.
func writeKey(w *engine.World, e store.Entity, label, text string) error {
	name, global := strings.CutPrefix(label, "world.")
	k := w.Keys.Section(global).Find(name)
	switch {
	case k == nil:
		return fmt.Errorf("there is no key %q", label)
	case !global && !w.Alive(e):
		return errors.New("the entity is gone")
	case whyFixed(w, k) != "":
		return fmt.Errorf("%s cannot be edited: %s", label, whyFixed(w, k))
	}
	if value, ok := verbatim(w, k, text); ok {
		w.As(e, frame.Size{}, func(t *utility.Thinker) { t.Write(k, e, value) })
	} else if err := assign(w, e, k, text); err != nil {
		return err
	}
	w.Wake(e)
	return nil
}

// verbatim reads the values that need not be valid as expressions.
func verbatim(w *engine.World, k *frame.Key, text string) (store.Value, bool) {
	switch k.Type.Kind {
	case model.TypeString:
		return store.Value{Str: text}, true
	case model.TypeEntity:
		named := w.Named(text)
		return store.Value{Ent: named}, text != "" && w.Alive(named)
	}
	return store.Value{}, false
}

func assign(w *engine.World, e store.Entity, k *frame.Key, text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("type a value")
	}
	value, err := project.ParseValue("value", text)
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		return briefly(mistakes)
	}
	x := w.Program.Extra()
	x.Entities = func(name string) bool { return w.Alive(w.Named(name)) }
	set := x.Assignments("inspector", []model.Field{{Name: model.Name{Text: k.Label()}, Value: value}})
	if x.Diags().Errors() > 0 {
		return briefly(x.Diags().Finish(nil))
	}
	w.As(e, x.Size(), func(t *utility.Thinker) {
		if set.Apply(&t.Frame) != nil {
			err = fmt.Errorf("that is nil, which %s cannot hold", k.Label())
		}
	})
	return err
}

// briefly gives the first error's words, without its place.
func briefly(mistakes model.Diagnostics) error {
	for _, d := range mistakes {
		if d.Severity == model.SeverityError {
			return errors.New(strings.TrimSuffix(d.Message+": "+d.Hint, ": "))
		}
	}
	return mistakes
}
