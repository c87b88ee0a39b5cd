package expr_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

func TestOperators(t *testing.T) {
	checkAll(t, store.Type{}, map[string]string{
		"health + ammo": "47", "health - 50": "-10", "ammo * 3": "21", "ammo / 2": "3.5", "7 / 2": "3.5",
		"-health": "-40", "+ammo": "7",
		"ammo % 4": "3", "-ammo % 4": "-3", "ammo % -4": "3", "5.5 % 2": "1.5", "2 ** ammo": "128", "2 ** -1": "0.5",
		"2 ** 3 ** 2": "512",
		"-2 ** 2":     "-4", "1 + 2 * 3": "7", "(1 + 2) * 3": "9", "10 - 4 - 3": "3", "24 / 4 / 2": "3",
		"1 / zero": "infinity", "-zero": "0",
		"0.1 + 0.2": "0.3", "040": "40", ".5": "0.5", "1e3": "1000", "1_000": "1000", "0x10": "16",
		"-.inf": "-infinity",
		"250ms": "0.25", "1m30s": "90", "delay > 1s": "true", "delay * 2": "3",
		"health < 40": "false", "health <= 40": "true", "health > 40": "false", "health >= 40": "true",
		"health == 40": "true", "health != 40": "false",
		"ammo == 7.0":           "true",
		"alert and world.alarm": "false", "alert && true": "true", "alert or world.alarm": "true",
		"false || world.alarm": "false",
		"not alert":            "false", "!world.alarm": "true", "true or false and false": "true",
		"alert == yes":  "true",
		"alert != True": "false", "hit": "false",
		"alert ? 1 : 2": "1", "world.alarm ? 1 : ammo > 5 ? 2 : 3": "2", `alert ? "a" : label`: "a",
		"alert ? enemy : nil": "bob", "alert ? enemy : home": "[6, 8]",
		`label + "!"`: "Ana!", `label == "Ana"`: "true", `label != 'ana'`: "true", `tint == "#ff8800"`: "true",
		`tint == "#ff880080"`: "false",
		"enemy == self":       "false", "enemy != self": "true", "enemy == [6, 8]": "true",
	})
}

func TestNames(t *testing.T) {
	checkAll(t, store.Type{}, map[string]string{
		"self": "ana", "self.health": "40", "enemy.health": "90", "enemy.name": "bob", "enemy.team": "blue",
		"world.danger": "0.25",
		"name":         "ana", "team": "red", "position": "[0, 0]", "facing": "[1, 0]", "tags": "[guard, tall]",
		"enemy.tags": "[thief]",
		"time":       "0.3", "dt": "0.1", "tick": "3", "tint": "#ff8800", "age(enemy)": "0.2", "age(home)": "infinity",
		"age(enemy.home)": "infinity",
	})
}

func TestVectors(t *testing.T) {
	checkAll(t, store.Type{}, map[string]string{
		"home + [1, 1]": "[4, 5]", "home - vec(1, 1, 1)": "[2, 3, -1]", "home * 2": "[6, 8]", "2 * home": "[6, 8]",
		"home / 2": "[1.5, 2]", "-home": "[-3, -4]",
		"home.x": "3", "home.y": "4", "home.z": "0", "enemy.x": "6", "enemy.position.y": "8",
		"enemy - home": "[3, 4]", "(enemy - self).y": "8",
		"[health, ammo]": "[40, 7]", "home == [3, 4, 0]": "true", "home != [3, 4]": "false",
	})
}

func TestFunctions(t *testing.T) {
	checkAll(t, store.Type{}, map[string]string{
		"abs(zero - 3)": "3", "min(health, ammo)": "7", "max(health, ammo, 50)": "50", "min(3, 1, 2)": "1",
		"sqrt(health + 9)":     "7",
		"clamp(health, 0, 10)": "10", "clamp(health, 50, 60)": "50", "clamp(health, 0, 100)": "40",
		"floor(-1.5)": "-2", "ceil(-1.5)": "-1", "round(2.5)": "3", "round(-2.5)": "-3", "round(zero - 0.4)": "0",
		"lerp(10, health, 0.5)": "25", "lerp(0, 10, 2)": "20", "lerp(self, enemy, 0.5)": "[3, 4]",
		"distance(self, enemy)": "10", "distance(home, [3, 4, 2])": "2", "distance_2d(self, [3, 4, 12])": "5",
		"facing_dot(self, enemy)": "0.6", "facing_dot(self, [-5, 0])": "-1", "facing_dot(self, self)": "0",
		`has_tag(enemy, "thief")`: "true", `has_tag(self, "thief")`: "false",
		"half(0.5)": "0.25", "half(health)": "0.5", "half(-1)": "0", "scaled(enemy)": "180",
		"scaled(self, scaled(self, 0.5))": "800",
	})
}

func TestLists(t *testing.T) {
	checkAll(t, store.Type{}, map[string]string{
		"len(route)": "2", "len(none)": "0", "len(tags)": "2", "route[1]": "[8, 0]", "route[1].x": "8",
		"levels[ammo - 5]": "6", "levels[1.9]": "4",
		"route[2]": "nil", "route[-1]": "nil", "levels[3] > 0": "false", "levels": "[2, 4, 6]", "none": "[]",
		"none == nil": "true",
		"4 in levels": "true", "4.5 in levels": "false", "5 not in levels": "true", "ammo in [1, 7]": "true",
		"ammo in []": "false", "self in route": "true",
		`"tall" in tags`: "true", `"tall" in enemy.tags`: "false", `label not in none`: "true",
		"enemy in crowd": "true", "count(crowd)": "2", "nearest(crowd)": "cat",
	})
}

func TestSets(t *testing.T) {
	checkAll(t, store.Type{}, map[string]string{
		"count(hostile())": "2", "count(hostile(10))": "2", "count(hostile(9.99))": "1", "count(friendly())": "1",
		"count(neutral())":     "2",
		`count(tagged("bed"))`: "1", `count(tagged("guard"))`: "0", `count(tagged("unheard_of"))`: "0",
		"count(hostile(), it.health > 50)": "1",
		"nearest(hostile())":               "cat", "nearest(hostile(), it.health > 50)": "bob",
		"nearest(hostile(1))":       "nil",
		"nearest(beds())":           "[1, 0]",
		"distance(self, hostile())": "2", "distance(hostile(), self)": "2", "distance([6, 5], hostile())": "3",
		"distance(self, hostile(1))":    "infinity",
		"distance_2d(self, friendly())": "3", "sum(hostile(), it.health)": "130", "sum(hostile(1), it.health)": "0",
		"enemy in hostile()": "true", "enemy in friendly()": "false", "self in friendly()": "false",
		"count(alert ? hostile() : friendly())":              "2",
		"sum(hostile(), count(neutral(), it.x > 50) + it.x)": "6",
	})
}

func TestBareNamesOfAnEnum(t *testing.T) {
	checkAll(t, store.Type{}, map[string]string{
		"stance": "crouch", "stance == crouch": "true", "crouch == stance": "true", "stance != prone": "true",
		`stance == "stand"`:        "false",
		"stance in [stand, prone]": "false", "enemy.stance == stance": "true",
		"stance == (alert ? crouch : stand)": "true",
	})
	checkAll(t, store.Type{Kind: model.TypeEnum, Values: []string{"stand", "crouch", "health", "lie low", "no"}},
		map[string]string{
			"stand": "stand", "lie low": "lie low", "health": "health", "no": "no", `"stand"`: "stand",
			"stance":                 "crouch",
			"alert ? stand : crouch": "stand", "label": "nil",
		})
}

func TestReadingThroughNil(t *testing.T) {
	for _, who := range []string{"nobody", "gone", "enemy.enemy", "nearest(hostile(1))", "crowd[1]"} {
		cases := map[string]string{}
		for text, want := range map[string]string{
			"@": "nil", "@ == nil": "true", "@ != nil": "false", "@ == nobody": "true", "@ != enemy": "true",
			"@.health == nil": "true", "@ in crowd": "false",
			"@.health": "nil", "@.health + 1": "nil", "@.health ** 0": "nil", "min(@.health, 1)": "nil",
			"max(1, @.health)": "nil", "half(@.health)": "nil",
			"@.health > 0": "false", "@.health <= 0": "false", "@.health == 1": "false", "@.health != 1": "false",
			"@.health > 0 or alert": "true",
			"@.alert and true":      "false", "not @.alert": "true", "@.alert == false": "false",
			"@.alert ? 1 : 2": "2",
			`@.team == "red"`: "false", `@.team != "red"`: "false", `(alert ? @.team : "x") != "red"`: "false",
			`@.team + "s" != "reds"`: "false",
			"@.stance != stand":      "false", "@.enemy != enemy": "false", "@.home != home": "false",
			"@.route[0] != home": "false", "lerp(@, home, 1) != home": "false",
			"@.ammo not in levels": "false", "4 not in @.levels": "false", `"a" not in @.tags`: "false",
			"len(@.route)": "nil", "len(@.tags)": "nil",
			"@.x": "nil", "@ - self": "nil", "distance(self, @)": "nil", "distance(@, hostile())": "nil",
			"facing_dot(@, self)": "nil", "facing_dot(self, @)": "nil",
			`has_tag(@, "a")`: "nil", "age(@.home)": "nil", "scaled(@)": "nil", "count(hostile(@.health))": "0",
		} {
			cases[strings.ReplaceAll(text, "@", who)] = want
		}
		checkAll(t, store.Type{}, cases)
	}
	checkAll(t, store.Type{}, map[string]string{
		"nowhere == nil": "true", "nowhere != home": "true", "nowhere + home": "nil", "nowhere.y": "nil",
		"distance(self, nowhere) > 0": "false", "thing == nil": "true",
	})
}

func TestTheDestinationDecidesHowAValueIsRead(t *testing.T) {
	for kind, cases := range map[model.Type]map[string]string{
		model.TypeInt:      {"2.9": "2", "-2.9": "-2", "health / 3": "13", "zero - 0.5": "0", "1500ms": "1"},
		model.TypeDuration: {"2": "2", "250ms": "0.25", "ammo * 100ms": "0.7"},
		model.TypeBool:     {"yes": "true", "No": "false", "ON": "true", "off": "false", "True": "true"},
		model.TypeColor: {"#00ff00": "#00ff00", "#00FF0080": "#00ff0080", "#00ff00ff": "#00ff00",
			"tint": "#ff8800", `alert ? "#000000" : tint`: "#000000"},
		model.TypeVector: {"enemy": "[6, 8]", "[1, 2, 3]": "[1, 2, 3]", "nil": "nil", "nobody": "nil"},
		model.TypeEntity: {"nil": "nil", "self": "ana"},
		model.TypeString: {
			"health": "health", "1 + 1": "1 + 1", "": "", "yes": "yes", "{health}": "40",
			"{ammo / 2} left": "3.5 left", "{label} sees {enemy}": "Ana sees bob",
			"{{ammo}}": "{ammo}", "{{{ammo}}}": "{7}", `{alert ? "}" : "{"}`: "}",
			"{home} {stance} {alert} {tint}":          "[3, 4] crouch true #ff8800",
			"{nobody} {nobody.health} {nobody.label}": "nil nil nil", "{hostile()}": "[bob, cat]",
			"здоровье: {health}": "здоровье: 40", "{1e21}": "1e+21",
		},
	} {
		checkAll(t, store.Of(kind), cases)
	}
	checkAll(t, store.Type{Kind: model.TypeEntity, Tagged: "thief"}, map[string]string{"enemy": "bob", "self": "nil"})
	checkAll(t, store.Type{Kind: model.TypeList, Of: model.TypeEntity},
		map[string]string{"hostile()": "[bob, cat]", "[self, nil]": "[ana, nil]"})
}

func TestNaNIsNilAndWarnsOncePerPlace(t *testing.T) {
	for _, text := range []string{
		"zero / zero", "0 / 0", "ammo % zero", "sqrt(-health)", "(-health) ** 0.5", "1 / zero - 1 / zero",
		"zero * .inf", "lerp(0, 1 / zero, 0)",
		"home / zero", "home * (1 / zero)", "vec(.inf, 0) - vec(1 / zero, 0)", "lerp(home, [.inf, 0], zero)",
		"sum(hostile(), it.x / zero)",
	} {
		s := newVillage(t)
		e := s.compile("("+text+") == nil", store.Type{})
		for range 3 {
			if s.value(e).Num != 1 {
				t.Errorf("%s is not nil", text)
			}
		}
		if len(s.warning) != 1 || !strings.Contains(s.warning[0], "`"+text+"`") {
			t.Errorf("%s warned: %q", text, s.warning)
		}
	}
	s := newVillage(t)
	s.show("(zero / zero) * 2 + sqrt(-1)", store.Type{})
	if len(s.warning) != 2 {
		t.Errorf("two places warned: %q", s.warning)
	}
}
