package assist

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/testing/uaitest"
)

const declarations = `uai: 1
keys:
  health: {type: float, default: 100, max: 100, description: What is left.}
  stance: {type: enum, values: [stand, crouch]}
  enemy: {type: entity}
  home: {type: vector}
  weapon: {type: row, table: weapons}
  motto: {type: string}
  größe: 1
globals: {alarm: false}
tables:
  weapons: {columns: {damage: 0, grip: {type: enum, values: [loose, tight]}}, rows: {bow: {damage: 3}}}
curves: {steep: {type: step, at: 1 / 2}}
functions: {hurt: health < 30}
navigation_filters: {careful: {}}
host:
  actions:
    shoot: {description: Fires once., params: {at: {type: entity}, burst: 1}}
    reload: {}
  sets: {players: {of: entity, params: {near: 5}}}
considerations:
  low: {params: {limit: 30}, when: health < limit}
decisions:
  snipe: {considerations: [{name: far, input: health, curve: steep}]}
trees:
  flee: {params: {speed: 2}, root: {wait: speed}}
  cycle: {states: [{name: up, go: [{to: down}]}, {name: down}]}
  drill: {for_each: {in: weapons, as: arm, do: {wait: arm.damage}}}
queries:
  cover: {generate: {ring: {radius: 3}}}
prefabs: {wolf: {tags: [wild]}}
variants: {hard: {}}
ais:
  grunt:
    buckets:
      - name: fight
        decisions: [{name: attack, claim: {name: turn}}, snipe]
  rival: {use: grunt}
scenario: {entities: [{name: ana, ai: grunt}, {name: rat, count: 2}]}
`

func testNames(t *testing.T) *Names { return New(uaitest.Project(t, declarations), nil) }

// completeAt completes at the ‸ in a text.
func completeAt(n *Names, marked string) (Completion, string) {
	before, after, _ := strings.Cut(marked, "‸")
	found := n.Complete(before+after, len(before))
	return found, before[found.Start:]
}

func labels(c Completion) (all []string) {
	for _, item := range c.Items {
		all = append(all, item.Label)
	}
	return all
}

func TestWhatIsOfferedWhere(t *testing.T) {
	const decision = "ais:\n  grunt:\n    decisions:\n      - name: d\n        "
	const when = decision + "considerations:\n          - "
	const action = decision + "actions:\n          - "
	const step = "tests:\n- name: t\n  steps:\n  - "
	n := testNames(t)
	// A label after ! must not be offered, and one after ^ must come first.
	for _, c := range []struct{ text, typed, want string }{
		{"‸", "", "uai keys ais"},
		{"variants: {hard: {change: {keys/stance.default: ‸", "", "^stand crouch"},
		{"variants: {hard: {change: {globals/alarm: {default: ‸", "", "^true"},
		{"experiments: [{vary: {keys/stance.default: [stand, c‸", "c", "^stand crouch"},
		{"variants: {hard: {add: {ais/grunt/fight: {name: rage, weight: he‸", "he", "health"},
		{"uai: 1\nke‸", "ke", "keys !uai"},
		{decision + "wei‸\n        cooldown: 1", "wei", "weight actions !name !cooldown !health"},
		{decision + "wei‸: 3", "wei", "weight"},
		{decision + "# wei‸", "", "!weight"},
		{decision + "description: hea‸", "hea", "!health"},
		{decision + "on_target_lost: ‸", "", "abort continue !health"},
		{decision + "enabled: ‸", "", "true false !health"},
		{decision + "target_key: ‸", "", "enemy home !health"},
		{decision + "targets: {relation: [‸", "", "hostile"},
		{decision + "targets: {query: ‸}", "", "cover !flee"},
		{decision + "targets: {set: players, with: {‸}}", "", "near"},
		{decision + "targets: {tagged: ‸}", "", "wild"},
		{decision + "targets: {where: ‸}", "", "it health"},
		{decision + "scorer: ‸", "", "average"},
		{decision + "use: ‸", "", "snipe !low"},
		{decision + "claim: {name: ‸}", "", "turn"},
		{decision + "weight: w.‸\n        over: [{as: w, in: weapons}]", "", "damage !health"},
		{decision + "weight: >\n          1 +\n          hea‸", "hea", "health"},
		{decision + "weight: 1 +\n          hea‸", "hea", "health"},
		{when + "‸", "", "low when input !snipe"},
		{when + "when: hea‸", "hea", "health world.alarm hurt distance steep target weapons !it !ana !limit"},
		{when + "when: 1 < grö‸ + 2", "grö", "größe"},
		{when + `{when: "max(1, (hea‸`, "hea", "health"},
		{when + `{when: max(1, hea‸}`, "hea", "health"},
		{when + "{input: health, ‸\n      - name: e", "", "range curve !input"},
		{when + "{input: 1\n          - when: hea‸", "hea", "health"},
		{when + "when: target.he‸", "he", "health position !distance !alarm"},
		{when + "when: enemy.enemy.weapon.‸", "", "damage !health"},
		{when + "when: nearest(hostile(3)).‸", "", "health"},
		{when + "when: world.‸", "", "alarm !health"},
		{when + "when: home.‸", "", "x !health"},
		{when + "when: health.‸", "", "!x !health"},
		{when + "when: 1.‸", "", "!x !health"},
		{when + "when: weapons.‸", "", "bow !damage"},
		{when + "when: weapons.bow.‸", "", "damage"},
		{when + "when: best(weapons, it.‸", "", "damage !health"},
		{when + "when: target.stance == ‸", "", "^stand crouch"},
		{when + "when: stance in [stand, cr‸", "cr", "crouch"},
		{when + `when: since("fight/a‸`, "fight/a", "fight fight/attack !attack !health"},
		{when + `when: "since(\"fi‸\") > 1"`, "fi", "fight/attack"},
		{when + `when: 'claims(''‸`, "", "turn"},
		{when + `when: path_cost(self, home, "‸`, "", "careful"},
		{when + "curve: ‸", "", "steep logistic !health"},
		{when + "curve: {type: ‸}", "", "steep logistic"},
		{when + "{with: {‸}, use: low}", "", "limit !health"},
		{action + "‸", "", "shoot reload sequence wait success name"},
		{action + "wait: 1\n            ‸", "", "name !sequence !shoot"},
		{action + "shoot: {‸", "", "at burst"},
		{action + "shoot: {at: ‸", "", "^enemy target"},
		{action + "set: {‸", "", "health world.alarm !name"},
		{action + "set: {target.‸", "", "health"},
		{action + "set: {stance: ‸", "", "^stand"},
		{action + "set: {motto: hea‸", "hea", "!health"},
		{action + "set: {home: {query: ‸", "", "cover"},
		{action + `log: "hurt: {target.hea‸}"`, "hea", "health"},
		{action + "log: has {hea‸", "hea", "health"},
		{action + `log: "{{hea‸`, "{{hea", "!health"},
		{action + `log: "{name} hea‸`, "{name} hea", "!health"},
		{action + "tree: ‸", "", "flee !cover"},
		{action + "tree: {name: flee, with: {‸", "", "speed"},
		{action + "for_each: {in: weapons, as: w, do: {wait: w.‸", "", "damage"},
		{action + "{wait: 1, on_end: [{condition: outcome == ‸", "", "^succeeded"},
		{action + "states:\n            - {name: a, go: [{to: ‸}]}\n            - name: b", "", "a b"},
		{"trees:\n  t:\n    root: {wait: ‸}\n    params: {pause: 1}", "", "^pause"},
		{"functions:\n  f: hea‸", "hea", "health"},
		{"keys:\n  k: {type: ‸", "", "float enum"},
		{"keys:\n  k: {type: enum, values: [a, b], default: ‸", "", "^a b"},
		{"keys:\n  k: {type: row, table: ‸", "", "weapons"},
		{"tables:\n  weapons:\n    rows:\n      axe: {‸", "", "damage"},
		{"scenario:\n  entities:\n    - {use: ‸", "", "wolf"},
		{"scenario:\n  entities:\n    - {ai: ‸", "", "grunt rival"},
		{"scenario:\n  entities:\n    - data:\n        ‸", "", "health"},
		{"scenario:\n  globals: {‸", "", "alarm"},
		{step + "expect: {decision: fight/‸", "fight/", "fight/attack"},
		{step + "expect: {that: ‸", "", "ana health"},
		{step + "{entity: ‸", "", "ana rat0 rat1 !rat !rat2"},
		{when + `when: target.name == "‸`, "", "ana rat0 !health"},
		{"variants: {hard: {change: {tables/weapons/bow.grip: ‸", "", "^loose tight"},
		{"variants: {hard: {change: {tables/weapons/bow: {grip: ‸", "", "^loose tight"},
		{"variants:\n  hard:\n    change:\n      trees/cycle/up.go[0].to: ‸", "", "up down"},
		{step + "set: {‸", "", "health world.alarm"},
		{"variants:\n  hard:\n    change:\n      ‸", "", "ais keys"},
		{"variants:\n  hard:\n    change:\n      ais/grunt/fi‸", "fi", "fight !scorer"},
		{"variants:\n  hard:\n    change:\n      ais/grunt/fight/snipe/far.‸: 1", "", "curve range"},
		{"variants:\n  hard:\n    change:\n      decisions/snipe/far.curve: ‸", "", "steep"},
		{"ais:\n  rival:\n    use: grunt\n    change:\n      fight/‸", "", "attack snipe"},
		{"ais:\n  rival:\n    use: grunt\n    change:\n      fight/attack: {‸", "", "weight"},
		{"ais:\n  rival:\n    use: grunt\n    change:\n      fight/attack: {weight: hea‸", "hea", "health"},
		{"ais:\n  rival:\n    use: grunt\n    add:\n      fight: [‸", "", "snipe"},
		{decision + "use: snipe\n        change: {‸", "", "far"},
		{"experiments:\n  - vary: {keys/‸", "", "health"},
		{"experiments:\n  - vary: {variant: [‸", "", "hard"},
		{"experiments:\n  - measure: {wins: 1}\n    expect: {‸", "", "wins"},
		{"{\n\"trees\": { // all\n\"t\": {\"condition\":\n\"hea‸\"}}}", "hea", "health"},
		{"\uFEFFtrees:\r\n  t:\r\n\r\n    condition: hea‸\r\n", "hea", "health"},
	} {
		found, typed := completeAt(n, c.text)
		offered := labels(found)
		if typed != c.typed {
			t.Errorf("%q: replaces %q, want %q", c.text, typed, c.typed)
		}
		for want := range strings.FieldsSeq(c.want) {
			at := slices.Index(offered, strings.TrimLeft(want, "!^"))
			if at < 0 != (want[0] == '!') || want[0] == '^' && at != 0 {
				t.Errorf("%q: want %s in %v", c.text, want, offered)
			}
		}
	}
}

func TestNodesAreSnippetsInTheStyleOfTheirPlace(t *testing.T) {
	n := testNames(t)
	for _, c := range []struct{ text, label, want string }{
		{"trees:\n  t:\n    ‸", "sequence", "sequence:\n  - $0"},
		{"trees:\n  t:\n    sequence:\n      - ‸", "selector", "selector:\n    - $0"},
		{"trees:\n  t: {‸}", "repeat", "repeat: {times: ${1:3}, do: {wait: ${2:1s}}}"},
		{"trees:\n  t: {‸}", "shoot", "shoot: {at: ${1:at}}"},
		{"trees:\n  t: {‸: 1}", "wait", "wait"},
		{`{"trees": {"t": {‸}}}`, "wait", `"wait": `},
		{`{"trees": {"t": {"‸"}}}`, "wait", "wait"},
	} {
		found, _ := completeAt(n, c.text)
		item := found.Items[slices.Index(labels(found), c.label)]
		if got := cmp.Or(item.Snippet, item.Insert, item.Label); got != c.want {
			t.Errorf("%q: %s is %q, want %q", c.text, c.label, got, c.want)
		}
	}
}

func TestWhatAVariantAddsIsOfferedWhereItApplies(t *testing.T) {
	n := New(uaitest.Project(t, strings.Replace(declarations, "{hard: {}}", `
  hard: {add: {ais/grunt/fight: [{name: rage, claim: {name: fury}, actions: [{name: roar, wait: 1}]}]}}
  worse: {use: hard}
  easy: {}`, 1)), nil)
	for text, label := range map[string]string{
		"tests: [{variant: hard, steps: [{expect: {decision: ‸":                       "fight/rage",
		"tests:\n- steps:\n  - expect: {running: ‸}\n  variant: hard":                 "roar",
		"variants:\n  worse:\n    change:\n      decisions/snipe.weight: claims('‸')": "fury",
	} {
		if found, _ := completeAt(n, text); !slices.Contains(labels(found), label) {
			t.Errorf("%q: no %s in %v", text, label, labels(found))
		}
		text = strings.NewReplacer("hard", "easy", "worse", "easy").Replace(text)
		if found, _ := completeAt(n, text); slices.Contains(labels(found), label) {
			t.Errorf("%q: %s is offered", text, label)
		}
	}
}

func TestEveryBuiltInFunctionHasHelp(t *testing.T) {
	want := append(expr.BuiltinFunctions(), "claims", "last", "running_for", "since")
	slices.Sort(want)
	if got := labels(Completion{Items: builtinFunctions()}); !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestHover(t *testing.T) {
	n := testNames(t)
	hover := func(at string, meant *symbols.Symbol) Help {
		return n.Hover(n.project.Files[0].Path, n.project.Files[0].Text, strings.Index(n.project.Files[0].Text, at),
			meant)
	}
	key := hover("health < 30", n.table.Find(symbols.Key, "health"))
	if key.Heading != "key health: float" || key.Description != "What is left." ||
		!slices.Equal(key.Facts, []string{"default 100", "max 100"}) {
		t.Errorf("a key: %+v", key)
	}
	if field := hover("radius", nil); !strings.HasPrefix(field.Heading, "radius: ") || field.Description == "" {
		t.Errorf("a field: %+v", field)
	}
	all := n.table.All()
	arm := hover("arm.damage", all[slices.IndexFunc(all, func(s *symbols.Symbol) bool { return s.Name.Text == "arm" })])
	if arm.Heading != "variable arm: row of weapons" || !slices.Contains(arm.Facts, "one of weapons") {
		t.Errorf("a variable: %+v", arm)
	}
	// A step at one half lies along the bottom, and then along the top.
	for _, help := range []Help{hover("steep}", n.table.Find(symbols.Curve, "steep")), hover("at: 1 / 2", nil)} {
		rows := strings.Split(help.Picture, "\n")
		if len(rows) <= pictureRows || !strings.HasSuffix(rows[0], strings.Repeat("⠉", 11)) ||
			!strings.HasPrefix(rows[pictureRows-1], "0 ┤"+strings.Repeat("⣀", 12)) {
			t.Errorf("%s:\n%s", help.Heading, help.Picture)
		}
	}
}
