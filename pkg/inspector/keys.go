package inspector

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/utility"
	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/compile"
	"github.com/uai-runtime/uai/internal/lang/expr"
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
		if err := misfit(w, k, value); err != nil {
			return err
		}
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
	case model.TypeInt:
		number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		return store.Value{Num: number}, err == nil && math.Abs(number) <= math.MaxFloat64
	case model.TypeEntity:
		named := labelled(w, strings.TrimSpace(text))
		return store.Value{Ent: named}, w.Alive(named)
	}
	return store.Value{}, false
}

// labelled gives the entity that the page shows by a name or a number, or nil.
func labelled(w *engine.World, label string) store.Entity {
	for _, e := range w.All() {
		if w.Label(e) == label {
			return e
		}
	}
	return store.Entity{}
}

// misfit refuses a value that a write would change without a word.
func misfit(w *engine.World, k *frame.Key, v store.Value) error {
	kept := v
	w.Outside().Narrow(k, &kept)
	isNumber := k.Type.Numeric() && !math.IsNaN(v.Num)
	switch {
	case isNumber && v.Num > k.Max:
		return fmt.Errorf("`%s` is at most %s", k.Label(), frame.ShowNumber(k.Max))
	case isNumber && v.Num < k.Min:
		return fmt.Errorf("`%s` is at least %s", k.Label(), frame.ShowNumber(k.Min))
	case isNumber && kept.Num != v.Num:
		return fmt.Errorf("`%s` is a whole number", k.Label())
	case k.Type.Kind == model.TypeEntity && w.Alive(v.Ent) && kept.Ent != v.Ent:
		return fmt.Errorf("`%s` takes an entity tagged `%s`, which `%s` is not", k.Label(), k.Type.Tagged,
			w.Label(v.Ent))
	}
	return nil
}

func assign(w *engine.World, e store.Entity, k *frame.Key, text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("type a value")
	}
	value, err := project.ParseValue("value", text)
	var mistakes model.Diagnostics
	if errors.As(err, &mistakes) {
		return diag.Briefly(mistakes)
	}
	x := w.Program.Extra()
	x.Entities = func(name string) bool { return w.Alive(w.Named(name)) }
	set := x.Assignments("inspector", []model.Field{{Name: model.Name{Text: k.Label()}, Value: value}})
	if x.Diags().Errors() > 0 {
		return diag.Briefly(forThePage(w, x.Diags().Finish(nil)))
	}
	typed := asTyped(x, k, value)
	w.As(e, x.Size(), func(t *utility.Thinker) {
		if typed != nil {
			err = misfit(w, k, typed.Value(&t.Frame))
		}
		if err != nil {
			return
		}
		if failed := set.Apply(&t.Frame); failed != nil {
			err = fmt.Errorf("`%s` cannot take that: %s", k.Label(), failed.Lack(&t.Frame))
		}
	})
	return err
}

// asTyped gives a number or an entity without the conversion that makes it fit its key. For other keys it gives nil.
func asTyped(x *compile.Extra, k *frame.Key, value model.Value) *expr.Expr {
	switch {
	case k.Type.Kind == model.TypeInt:
		return x.Value("inspector", value, store.Type{Kind: model.TypeFloat})
	case k.Type.Numeric() || k.Type.Kind == model.TypeEntity:
		return x.Value("inspector", value, store.Type{Kind: k.Type.Kind})
	}
	return nil
}

// forThePage rewords the mistake of an unknown name. Here it may be an entity's, and nothing can be declared.
func forThePage(w *engine.World, mistakes model.Diagnostics) model.Diagnostics {
	for i, d := range mistakes {
		var name string
		if _, err := fmt.Sscanf(d.Message, "unknown key %q", &name); err != nil {
			continue
		}
		var names []string
		for _, e := range w.All() {
			names = append(names, w.Label(e))
		}
		mistakes[i].Message = fmt.Sprintf("no key or entity is called %q", name)
		if strings.Contains(d.Hint, "declare it") {
			d.Hint = ""
		}
		mistakes[i].Hint = diag.Suggest(name, names, d.Hint)
	}
	return mistakes
}
