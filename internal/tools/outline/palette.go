package outline

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// Choice is something that can be added.
type Choice struct {
	Group string `json:"group"`
	Label string `json:"label"`
	Help  string `json:"help,omitempty"`
	// Value is the new thing. The answers to Asks are put into it, each at its path.
	Value any     `json:"value"`
	Asks  []Field `json:"asks"`
	// Wraps is true for a node that can be put around another.
	Wraps bool `json:"wraps,omitempty"`
}

type object = map[string]any

// starter is one way to begin a thing.
type starter struct {
	label string
	asks  []string
}

// starters holds the fields that are asked for first, by the kind of thing. Those that the schema requires are
// asked for anyway, and the thing's form has all the rest.
var starters = map[string][]starter{
	"consideration": {
		{"score an input", []string{"name", "input", "range", "curve"}},
		{"require a condition", []string{"name", "when"}},
		{"replace the weight", []string{"name", "when", "modifier"}},
	},
	"decision":   {{"decision", []string{"name", "weight"}}},
	"bucket":     {{"bucket", []string{"name", "weight"}}},
	"transition": {{"transition", []string{"to", "when", "after", "on"}}},
	"option":     {{"option", []string{"utility"}}},
	"service":    {{"service", []string{"every"}}},
	"entity":     {{"entity", []string{"name", "use", "ai", "team", "tags", "position"}}},
	"key":        {{"key", []string{"type", "default", "min", "max", "values"}}},
	"claim":      {{"claim", []string{"name", "on"}}},
	"over":       {{"over", []string{"as", "in"}}},
}

// Palette gives what can be added to a slot or a section.
func (p *Project) Palette(text string) ([]Choice, error) {
	if root := decode.DocumentShape().Form(nil); root.Field(text).Form(nil).IsByName() {
		return p.definitions(text, root.Field(text)), nil
	}
	a, err := address.Parse(model.Name{Text: text})
	if err != nil {
		return nil, err
	}
	place, err := p.editor.Find(a)
	if err != nil {
		return nil, err
	}
	switch slot := slotOf(a, place, ""); {
	case slot.Holds == "node":
		return p.nodes(a.Path[0].Name == "host"), nil
	case slot.ByName:
		return start(slot.Holds, place.Shape().Form(nil).Field("")), nil
	default:
		return append(start(slot.Holds, place.Shape().Item()), p.reusables(slot.Holds)...), nil
	}
}

// definitions gives the ways to begin an entry of a section.
func (p *Project) definitions(section string, shape decode.Shape) []Choice {
	entry := shape.Form(nil).Field("")
	switch section {
	case "keys", "globals":
		return start("key", entry)
	case "trees":
		return p.nodes(false)
	case "ais":
		return append([]Choice{
			{Group: "New", Label: "utility AI", Value: object{"decisions": []any{object{"name": "idle"}}}},
			{Group: "New", Label: "behavior tree", Value: object{"tree": tune.Placeholder}},
		}, p.reusables("ai")...)
	case "considerations", "decisions", "buckets":
		choices := start(entry.Form(nil).Kind, entry)
		for i := range choices {
			choices[i].Asks = choices[i].Asks[1:]
		}
		return choices
	}
	choice := Choice{Group: "New", Label: section, Help: shape.Help(), Value: object{}}
	box, _ := shape.Box()
	if example, ok := box.Example.(object); ok {
		for _, value := range example {
			choice.Value = value
		}
	}
	return []Choice{choice}
}

func start(kind string, shape decode.Shape) (choices []Choice) {
	ways := starters[kind]
	if ways == nil {
		ways = []starter{{label: kind}}
	}
	for _, way := range ways {
		value, asks := settings(shape.Form(nil), nil, way.asks)
		if kind == "bucket" {
			value["decisions"] = []any{object{"name": "idle"}}
		}
		choices = append(choices, Choice{Group: "New", Label: way.label, Value: value, Asks: asks})
	}
	return choices
}

// settings gives the least that a mapping at a path needs: things that stand in, and the fields to ask for.
func settings(form decode.Form, path, wanted []string) (value object, asks []Field) {
	value = object{}
	for _, name := range form.InOrder() {
		shape := form.Field(name)
		required := slices.Contains(form.Required(), name)
		if standIn := standInFor(shape); standIn != nil && required {
			value[name] = standIn
		} else if required || slices.Contains(wanted, name) {
			f := askFor(shape, append(slices.Clip(path), name))
			f.Required = required
			asks = append(asks, f)
		}
	}
	return value, asks
}

func askFor(shape decode.Shape, path []string) Field {
	f := boxFor(path[len(path)-1], shape)
	f.Path = path
	if box, _ := shape.Box(); box.Example != nil && f.Kind == "code" {
		text, isText := box.Example.(string)
		if !isText {
			written, _ := json.Marshal(box.Example)
			text = strings.ReplaceAll(string(written), ",", ", ")
		}
		f.Hint = "such as " + text
	}
	return f
}

// standInFor gives what a slot first holds, or nil for a field that is no slot.
func standInFor(shape decode.Shape) any {
	switch {
	case shape.IsNode():
		return tune.Placeholder
	case !shape.ListsThings():
		return nil
	case shape.Item().IsNode():
		return []any{}
	}
	item, _ := settings(shape.Item().Form(nil), nil, nil)
	if slices.Contains(shape.Item().Form(nil).Required(), "name") {
		item["name"] = "first"
		item["do"] = tune.Placeholder
	}
	if shape.Item().Form(nil).Declares("utility") {
		item["utility"] = 0.5
	}
	return []any{item}
}

// nodes gives the game's nodes, the project's trees, and the built-in nodes that the game does not hide.
func (p *Project) nodes(forStandIn bool) (choices []Choice) {
	host := p.host
	for i, action := range slices.Concat(host.Actions, host.Decorators) {
		name := action.Name.Text
		c := Choice{Group: "The game's", Label: name, Help: action.Description, Value: name}
		c.Asks = paramAsks(action.Params, name)
		if i >= len(host.Actions) {
			c.Value = object{name: object{"do": tune.Placeholder}}
			c.Wraps = true
		}
		choices = append(choices, c)
	}
	form := decode.DocumentShape().Form(nil).Field("trees").Form(nil).Field("").Form(nil)
	for _, t := range tree.Types() {
		hidden := slices.ContainsFunc(choices, func(c Choice) bool { return c.Label == t.Name })
		if !hidden && (forStandIn || !t.StandInOnly) {
			choices = append(choices, builtIn(t.Name, form.Field(t.Name)))
		}
	}
	for _, t := range p.defs.Trees {
		c := Choice{Group: "Trees", Label: t.Name.Text, Help: t.Description, Value: object{"tree": t.Name.Text}}
		c.Asks = paramAsks(t.Params, "tree", "with")
		if c.Asks != nil {
			c.Value = object{"tree": object{"name": t.Name.Text}}
		}
		choices = append(choices, c)
	}
	return choices
}

func builtIn(name string, shape decode.Shape) Choice {
	c := Choice{Group: "Leaves", Label: name, Help: shape.Help(), Value: object{}}
	form := shape.Form(nil)
	_, hasBox := shape.Box()
	switch standIn := standInFor(shape); {
	case standIn != nil:
		c.Value = object{name: standIn}
	case hasBox:
		c.Asks = []Field{askFor(shape, []string{name})}
		c.Asks[0].Required = true
	case form.Kind == "assignments":
		c.Asks = []Field{{Name: "key", Kind: "key", Path: []string{name}, Required: true}}
	case len(form.Names()) == 0:
		c.Value = name
	default:
		var value object
		value, c.Asks = settings(form, []string{name}, []string{"name", "to"})
		c.Value = object{name: value}
	}
	if shape.ListsThings() || form.Declares("children") || form.Declares("then") {
		c.Group = "Composites"
	} else if shape.IsNode() || slices.Contains(form.Required(), "do") {
		c.Group = "Decorators"
	}
	c.Wraps = c.Group != "Leaves"
	return c
}

func paramAsks(params []model.Key, path ...string) (asks []Field) {
	for _, param := range params {
		f := paramBox(param)
		f.Path = append(slices.Clip(path), f.Name)
		asks = append(asks, f)
	}
	return asks
}

// reusables gives the definitions that `use` can copy to make one kind of thing.
func (p *Project) reusables(kind string) (choices []Choice) {
	if !slices.Contains([]string{"ai", "bucket", "decision", "consideration"}, kind) {
		return nil
	}
	all, _ := p.editor.Next(address.Address{Path: []address.Step{{Name: kind + "s", Index: address.NoIndex}}})
	for _, a := range all {
		place, err := p.editor.Find(a)
		if err != nil {
			continue
		}
		name := a.Path[1].Name
		c := Choice{Group: "Reuse", Label: name, Value: name}
		c.Help = cmp.Or(place.Value.Get("description").Name().Text, fmt.Sprintf("A copy of %s, which follows it.", a))
		for _, param := range place.Value.Get("params").Entries() {
			c.Asks = append(c.Asks, Field{Name: param.Key.Text, Kind: "code", Path: []string{"with", param.Key.Text}})
		}
		if c.Asks != nil || kind == "ai" {
			c.Value = object{"use": name}
		}
		choices = append(choices, c)
	}
	return choices
}
