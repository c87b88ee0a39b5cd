package project

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/pkg/model"
)

func TestEveryFieldOfTheModelIsFilled(t *testing.T) {
	filled := map[string]bool{}
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			if !v.IsNil() && v.Type() != reflect.TypeFor[any]() {
				walk(v.Elem())
			}
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				name := v.Type().Name() + "." + field.Name
				filled[name] = filled[name] || !value.IsZero()
				walk(value)
			}
		}
	}
	walk(reflect.ValueOf(load(t, everything(t))))
	walk(reflect.ValueOf(load(t, varied)))
	walk(reflect.ValueOf(texts{
		"m.yaml":   "uai: 1\ntables: {guns: {columns: {damage: 1}, file: guns.csv}}",
		"guns.csv": "name,damage\npistol,3\n",
	}.load(t, "m.yaml")))
	for _, name := range []string{
		"Project.Errors", "Project.Warnings", "Project.Internal", "File.OnDisk",
	} {
		delete(filled, name)
	}
	for name, isFilled := range filled {
		if !isFilled {
			t.Errorf("%s is never set", name)
		}
	}
}

func TestJSONMeansTheSameAsYAML(t *testing.T) {
	var document any
	if err := yaml.Unmarshal([]byte(everything(t)), &document); err != nil {
		t.Fatal(err)
	}
	// This also sorts every mapping, whose order must not matter.
	text, err := json.MarshalIndent(document, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	checkMeaning(t, load(t, everything(t)), texts{"main.json": string(text)}.load(t, "main.json"))
}

func TestFieldsGoToTheirPlaces(t *testing.T) {
	project := load(t, everything(t))
	soldier := project.AIs[1]
	attack := soldier.Buckets[1].Decisions[0]
	checkMeaning(t,
		&model.Targets{Relations: []model.Name{named("hostile")}, Tagged: scalar("monster"), Within: scalar("50"),
			Where: scalar("it.health > 0"), Nearest: scalar("3")}, attack.Targets)
	checkMeaning(t,
		&model.Claim{
			Name: named("melee"), On: scalar("target"), Max: scalar("2"), Radius: scalar("1"), Linger: scalar("8s"),
			Prefer: named("utility"), Steal: scalar("0.5"),
		}, attack.Claim)
	checkMeaning(t, []model.Value{scalar("1s"), scalar("2s"), scalar("ammo == 0")},
		[]model.Value{attack.Cooldown, attack.RetryAfter, attack.Interruptible})
	checkMeaning(t,
		model.Think{
			Every: scalar("200ms"), Frames: scalar("2"), Manual: true, Stagger: true,
			WakeOn: []model.Name{named("noise")},
		}, soldier.Think)
	checkMeaning(t, &model.Selector{Type: named("moody"), Params: pairs("mood", "1")}, soldier.BucketSelector)
	checkMeaning(t,
		model.Value{Kind: model.QueryResult, Query: &model.QueryCall{Name: named("retreat"), With: pairs("near", "2")}},
		attack.Considerations[2].Set[0].Value)
	checkMeaning(t,
		pairs("around", "self", "filter", "cautious", "half_size", "30", "project.down", "2", "project.up", "1",
			"spacing", "2"),
		project.Queries[0].Generate.Params)
	checkMeaning(t, []model.Name{named("of"), named("bias")},
		each(project.Host.Functions[0].Params, func(k model.Key) model.Name { return k.Name }))
	checkMeaning(t,
		[]model.Point{{Y: model.Number{Value: 1}}, {X: model.Number{Value: 1}, Y: model.Number{Value: 0.5}}},
		project.Curves[0].Curve.Segments[1].Curve.Points)
	checkMeaning(t, uint64(math.MaxUint64), *project.Scenario.Seed)
	checkMeaning(t, model.Null, project.Tests[0].Steps[2].Expect.Decision.Kind)
}

func TestShortFormsOfKeys(t *testing.T) {
	for want, spellings := range map[model.Type][]string{
		model.TypeFloat:    {"100", "-1.5", ".5", "1e3", "040", "0", "+2", "1_000", "{default: 3}", "{min: 0}"},
		model.TypeBool:     {"true", "False", "yes", "NO", "on", "Off"},
		model.TypeDuration: {"2s", "250ms", "1.5s", `"2s"`},
		model.TypeString:   {"calm", `"100"`, `"yes"`, `""`, "y", "nan", "inf", `"#ff0000"`, "!!str 5"},
		model.TypeVector:   {"[1, 2]", "[1, 2, .5]"},
		model.TypeEnum:     {"{values: [on, off], default: off}"},
	} {
		for _, spelling := range spellings {
			if got := load(t, "uai: 1\nkeys: {k: "+spelling+"}").Keys[0].Type; got != want {
				t.Errorf("%s is a %s, want %s", spelling, got, want)
			}
		}
	}
	if warnings := load(t, "uai: 1\nkeys: {enemy: entity}").Warnings; len(warnings) != 1 ||
		!strings.Contains(warnings[0].Hint, "{type: entity}") {
		t.Errorf("a type's name as a starting value gives %v", warnings)
	}
}

func TestNodesOfTheGameAndTheSandbox(t *testing.T) {
	for _, c := range []struct {
		host, node string
		want       model.Body
	}{
		{"", "graze", &model.Call{}},
		{"", "{graze: }", &model.Call{}},
		{"", "{shoot: {burst: 2, at: x, x-note: [{a: b}]}}", &model.Call{Args: pairs("at", "x", "burst", "2")}},
		{"", "{crouched: {do: success}}", &model.Call{Do: &model.Node{Type: named("success")}}},
		{"", "{walk: {to: x}}", &model.Call{Args: pairs("to", "x")}},
		{"", "{remove: x}", &model.Leaf{Arg: scalar("x")}},
		{"", "{remove: {item: x}}", &model.Call{Args: pairs("item", "x")}},
		{"", "{spawn: {count: 2}}", &model.Spawn{Count: scalar("2")}},
		{"", "{spawn: {kind: rat}}", &model.Call{Args: pairs("kind", "rat")}},
		{"spawn: {}", "{spawn: {count: 2}}", &model.Call{Args: pairs("count", "2")}},
	} {
		checkMeaning(t, c.want,
			load(t, "uai: 1\nhost: {actions: {"+c.host+"}}\ntrees: {t: "+c.node+"}").Trees[0].Root.Body)
	}
	standIn := load(t, "uai: 1\nhost: {actions: {spawn: {sandbox: {spawn: {count: 2}}}}}").Host.Actions[0].Sandbox
	checkMeaning(t, &model.Spawn{Count: scalar("2")}, standIn.Body)
}

func TestUseCopiesAndReplaces(t *testing.T) {
	project := load(t, `uai: 1
considerations:
  low: {params: {level: {type: float}}, input: level, range: [100, 0], invert: true}
  tired: {use: low, params: {scale: 1}, with: {level: energy * scale}, curve: sine}
decisions:
  nap: {weight: 2, considerations: [tired], targets: hostile}
ais:
  a:
    decisions:
      - nap
      - use: nap
        name: doze
        targets: self
        considerations: [{use: tired, with: {scale: 2}, invert: false}]
      - {use: nap, name: drop, considerations: []}
`)
	decisions := project.AIs[0].Buckets[0].Decisions
	checkMeaning(t, []string{"nap", "doze", "drop"},
		each(decisions, func(d model.Decision) string { return d.Name.Text }))
	checkMeaning(t, model.Decision{Name: named("doze"), Weight: scalar("2"), Uses: []model.Use{{Name: named("nap")}},
		Considerations: []model.Consideration{{
			Name: named("tired"), Input: scalar("level"), Curve: &model.Curve{Type: named("sine")},
			Range: model.Value{Kind: model.List, Items: []model.Value{scalar("100"), scalar("0")}},
			Uses: []model.Use{
				{Name: named("tired"),
					Params: []model.Key{{Name: named("scale"), Type: model.TypeFloat, Default: scalar("1")}},
					With:   pairs("scale", "2")},
				{Name: named("low"), Params: []model.Key{{Name: named("level"), Type: model.TypeFloat}},
					With: pairs("level", "energy * scale")},
			}}}}, decisions[1])
	if !decisions[0].Considerations[0].Invert || decisions[0].Targets == nil || decisions[2].Considerations != nil {
		t.Errorf("one copy's fields changed another's: %+v", decisions)
	}
	if use := decisions[0].Uses[0].Name.Pos; use.Line != 10 {
		t.Errorf("the use is placed at %v, want line 10", use)
	}
}

func TestAnAuthorsNamesMayStartWithX(t *testing.T) {
	project := load(t, "uai: 1\nx-notes: {a: !odd tag}\nais: {x-wing: {x-owner: Kim, decisions: [{name: fly}]}}")
	checkMeaning(t, "x-wing", project.AIs[0].Name.Text)
}

func TestAMistakeLeavesTheRestToBeChecked(t *testing.T) {
	const start = "uai: 1\nais:\n  a:\n    decisions:\n      - name: d\n        "
	decisionAfter := func(mistake string) model.Decision {
		_, project := texts{"m.yaml": start + mistake}.refusal(t, "m.yaml")
		if project == nil || len(project.Errors) != 1 {
			t.Fatalf("%s: got %+v", mistake, project)
		}
		return project.AIs[0].Buckets[0].Decisions[0]
	}
	checkMeaning(t, scalar("helth"), decisionAfter("wieght: helth").Weight)
	checkMeaning(t, []model.Consideration{{When: scalar("b")}},
		decisionAfter("considerations: [{when: ! a}, {when: b}]").Considerations)
	checkMeaning(t, []model.Node{{Type: named("success")}, {Type: named("x"), Body: &model.Call{}}},
		decisionAfter("actions: [wait, x]").Actions)
	checkMeaning(t, model.Decision{Name: named("d")}, decisionAfter("use: nothing"))

	_, project := texts{"m.yaml": "uai: 1\nkeys: {a: {type: banana}}"}.refusal(t, "m.yaml")
	checkMeaning(t, []model.Key{{Name: named("a")}}, project.Keys)
}

// Whichever field of the format is misspelled or given the wrong shape, that is one mistake.
func TestOneMistakeAnywhereGivesOneDiagnostic(t *testing.T) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(everything(t)), &document); err != nil {
		t.Fatal(err)
	}
	// Loading only the section at hand, and those it can use, keeps this quick.
	uses := map[string][]string{"keys": {"trees"}, "tests": {"scenarios", "prefabs"}, "scenarios": {"prefabs"}}
	check := func(section, what string) {
		needed := append([]string{"uai", "considerations", "decisions", "buckets", section}, uses[section]...)
		part := yaml.Node{Kind: yaml.MappingNode}
		for pair := range slices.Chunk(document.Content[0].Content, 2) {
			if slices.Contains(needed, strings.ToLower(pair[0].Value)) {
				part.Content = append(part.Content, pair...)
			}
		}
		text, err := yaml.Marshal(&part)
		if err != nil {
			t.Fatal(err)
		}
		_, _, err = Load("m.yaml", Options{FS: texts{"m.yaml": string(text)}.fs()})
		if diagnostics := (model.Diagnostics{}); errors.As(err, &diagnostics) && len(diagnostics) > 1 {
			t.Errorf("%s:\n%v", what, err)
		}
	}
	var walk func(n *yaml.Node, path []string)
	walk = func(n *yaml.Node, path []string) {
		for i, child := range n.Content {
			inner := path
			switch {
			case n.Kind == yaml.MappingNode && i%2 == 0:
				// Renaming a reusable definition is not one mistake, and without its `type` the
				// parameters of a game's selector are unknown fields too.
				if len(path) != 1 && !slices.Contains(path, "bucket_selector") {
					name := child.Value
					child.Value = strings.ToUpper(name[:1]) + name[1:]
					check(append(slices.Clone(path), name)[0], "capital in "+name)
					child.Value = name
				}
				continue
			case n.Kind == yaml.MappingNode:
				inner = append(slices.Clone(path), n.Content[i-1].Value)
			}
			n.Content[i] = &yaml.Node{Kind: yaml.ScalarNode, Value: ".nan"}
			check(inner[0], "nonsense for "+strings.Join(inner, "/"))
			n.Content[i] = child
			walk(child, inner)
		}
	}
	walk(document.Content[0], nil)
}

func TestParseValue(t *testing.T) {
	for text, want := range map[string]model.Value{
		"40": scalar("40"), " max(a, b) ": scalar("max(a, b)"), "!alarm": scalar("!alarm"),
		"#ff0000": scalar("#ff0000"),
		`"a\tb"`:  scalar("a\tb"), `"a" == b`: scalar(`"a" == b`), "": scalar(""), "null": {Kind: model.Null},
		"[1,2]": {Kind: model.List, Items: []model.Value{scalar("1"), scalar("2")}},
	} {
		got, err := ParseValue("--set", text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
		checkMeaning(t, want, got)
	}
	for _, text := range []string{"[1, 2", "0,5", ".nan", "[{a: b}]", "[\xff]"} {
		if _, err := ParseValue("--set", text); err == nil || !strings.HasPrefix(err.Error(), "--set:1:") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
