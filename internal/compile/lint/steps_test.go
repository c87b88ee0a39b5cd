package lint_test

import (
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/compile/lint"
)

func TestACleanupThatComesAfterTheNextSetup(t *testing.T) {
	const patrol = "{sequence: [{set: {note: 1}}, aim], on_end: [{set: {note: 0}}]}"
	over := func(steps, old string) string {
		return "tree: {priority_selector: [{guard: {when: armed, do: {sequence: [" + steps + "]}}}, " + old + "]}"
	}
	ending := func(cleanup string) string { return "{sequence: [aim], on_end: [" + cleanup + "]}" }
	const flee = "{set: {note: 5}}, fire"
	check(t, lint.LateCleanup,
		over(flee, patrol), "this sets `note` before the branch that it takes over from is aborted",
		over("{log: hi}, {set: {note: 5}}, {wait: 1s}", patrol), "`note`",
		over(flee+", {set: {note: 2}}", patrol), "`note`",
		over(flee, "{guard: {when: level > 1, do: aim}}, {loop: "+patrol+"}"), "`note`",
		over("{pace: {to: 5}}, fire", ending("{pace: {to: 0}}")), `this calls "pace"`,
		over("{states: [{name: s, on_start: [{set: {note: 5}}], do: fire}]}", patrol), "`note`",
		over(flee, "{states: [{name: s, on_end: [{set: {note: 0}}]}]}"), "`note`",
		over("take_over, "+flee, patrol), "",
		over(flee, "{uninterruptible: "+patrol+"}"), "",
		over("{pace: {to: 0}}, fire", ending("{pace: {to: 0}}")), "",
		over("{set: {note: 0}}, fire", patrol), "",
		over("{set: {health: 5}}, fire", patrol), "",
		over("fire, {set: {note: 5}}, aim", patrol), "",
		over("{wait: 1s}, "+flee, patrol), "",
		over("{parallel: [fire, {set: {note: 5}}]}", patrol), "",
		over("{set: {note: 5}}, {parallel: [fire, {set: {note: 5}}]}", patrol), "",
		over("{priority_sequence: [{set: {note: 5}}, fire]}", patrol), "",
		over("{set: {note: note + 1}}, fire", ending("{set: {note: note - 1}}")), "",
		over(flee, ending("{guard: {when: not armed, do: {set: {note: 0}}}}")), "",
		over(flee, ending("{sequence: [{condition: not armed}, {set: {note: 0}}]}")), "",
		over(flee, "{sequence: [{log: hi, on_end: [{set: {note: 0}}]}, aim]}"), "",
		strings.Replace(over(flee, patrol), "priority_", "", 1), "",
		"tree: {priority_selector: [{guard: {when: armed, do: "+patrol+"}}, {sequence: ["+flee+"]}]}", "",
	)
}

func TestALoopThatGetsOneTick(t *testing.T) {
	const each = "{for_each: {in: friendly(), as: mate, do: {set: {mate.armed: true}}}}"
	check(t, lint.FirstOnly,
		"services: [{do: "+each+"}], tree: running", "only ever reaches its first item",
		"decisions: [{name: d, on_start: [{succeed: "+each+"}]}]", "first item",
		"tree: {wait: 1s, on_end: ["+each+"]}", "first item",
		"decisions: [{name: d, on_going: [{repeat: {times: 3, do: beep}}]}]", "first try",
		"decisions: [{name: d, on_going: [{repeat: {times: level, do: beep}}]}]", "",
		"tree: {for_each: {in: hostile(), as: foe, at_once: true, do: "+each+"}}", "first item",
		"services: [{do: "+strings.Replace(each, "as:", "at_once: true, as:", 1)+"}], tree: running", "",
		"services: [{do: "+strings.Replace(each, "friendly()", "[enemy]", 1)+"}], tree: running", "",
		"decisions: [{name: d, actions: ["+each+"]}]", "",
	)
}

func TestATimerThatIsRestarted(t *testing.T) {
	check(t, lint.Restarts,
		"tree: {priority_sequence: [{wait: 300ms}, fire]}", "restarts this `wait` as soon as it is over",
		"tree: {priority_sequence: [{sequence: [{log: hi}, {wait: level}]}, {wait: 1s}]}", "restarts this `wait`",
		"tree: {priority_selector: [{timeout: {after: 1s, do: running}}, fire]}", "restarts this `timeout`",
		"tree: {priority_selector: [{timeout: {after: 1s, do: {chase: {whom: enemy}}}}, fire]}", "",
		"tree: {priority_sequence: [{wait: 300ms}, {uninterruptible: fire}]}", "",
		"tree: {priority_sequence: [{wait: alert}, fire]}", "",
		"tree: {priority_sequence: [{wait: 300ms}, beep]}", "",
		"tree: {priority_sequence: [{condition: armed}, {sequence: [{wait: 300ms}, fire]}]}", "",
		"tree: {priority_selector: [{guard: {when: armed, do: {wait: 1s}}}, fire]}", "",
	)
}

func TestAConditionThatItsOwnChildUndoes(t *testing.T) {
	guarded := func(when, steps string) string {
		return "tree: {guard: {when: " + when + ", do: {sequence: [" + steps + "]}}}"
	}
	const disarm = "{set: {armed: false}}, "
	const decision = "decisions: [{name: d, considerations: [{when: armed}], on_start: [{set: {armed: false}}], " +
		"actions: [fire]}]"
	check(t, lint.UndoesItself,
		guarded("armed", disarm+"{wait: 2s}"), "makes `armed` false, so the `wait` on line 1 is aborted",
		guarded("armed and health > 5", "aim, "+disarm+"beep, fire"), "the `fire`",
		guarded("mood == calm", "{set: {mood: wild}}, fire"), "`mood == calm` false",
		guarded("enemy != nil", "{set: {enemy: nil}}, fire"), "`enemy != nil` false",
		guarded("level == 1", "{set: {level: level + 1}}, fire"), "`level == 1` false",
		guarded("health < 20", "{selector: [{condition: armed}, {sequence: [{set: {health: 100}}, fire]}]}"), "false",
		"tree: {until: {when: armed, do: {sequence: [{set: {armed: true}}, fire]}}}", "makes `armed` true",
		"tree: {priority_sequence: [{condition: armed}, {sequence: ["+disarm+"fire]}]}", "makes `armed` false",
		decision, "makes `armed` false",
		"think: {every: 1s}, "+decision, "",
		strings.Replace(decision, "when: armed", "when: armed, latch: true", 1), "",
		strings.Replace(decision, "name: d", "name: d, interruptible: false", 1), "",
		guarded("armed", "fire, "+disarm+"beep"), "",
		guarded("armed", disarm+"running"), "",
		guarded("armed", disarm+"{uninterruptible: fire}"), "",
		guarded("armed", disarm+"{states: [{name: s, go: [{to: t, after: 1s}]}, {name: t, do: fire}]}"), "",
		"tree: {if: {when: armed, then: {sequence: ["+disarm+"fire]}}}", "",
		guarded("armed", disarm+"{set: {armed: true}}, fire"), "",
		guarded("armed", disarm+"{selector: [{condition: level > 1}, {set: {armed: true}}]}, fire"), "",
		guarded("armed", "{selector: [{sequence: [{condition: level > 1}, {set: {armed: false}}]}, fire]}"), "",
		guarded("armed or health > 5", disarm+"fire"), "",
		guarded("mood != calm", "{set: {mood: wild}}, fire"), "",
		guarded("level > 1", "{set: {level: level - 1}}, fire"), "",
		guarded("armed", "{set: {enemy.armed: false}}, fire"), "",
		"services: [{do: {set: {armed: level > 1}}}], "+guarded("armed", disarm+"fire"), "",
		"tree: {sequence: [{condition: armed}, "+disarm+"fire]}", "",
	)
}

func TestATagThatIsNearlyAnother(t *testing.T) {
	seeking := func(sought, given string) string {
		return "ais: {a: {decisions: [{name: d, targets: {tagged: " + sought + "}}]}}\n" +
			"scenario: {entities: [{name: e, tags: [" + given + "]}]}"
	}
	asking := func(when string) string {
		return "ais: {a: {tree: {condition: '" + when + "'}}}\nscenario: {entities: [{name: e, tags: [stove]}]}"
	}
	check(t, lint.TagTypo,
		seeking("bde", "bed"), `nothing in the project is tagged "bde", which is nearly "bed"`,
		seeking("Bed", "bed"), `"Bed"`,
		seeking("beds", "bed"), `"beds"`,
		seeking("noize", "noise"), `"noize"`,
		seeking("fire-pit", "fire_pit"), `"fire-pit"`,
		seeking("bed", "bed, bde"), `nothing in the project looks for the tag "bde"`,
		"think: {every: 1s, wake_on: [nosie]}, decisions: [{name: d, actions: [{emit: {tag: noise}}]}]", `"nosie"`,
		asking(`count(tagged("stoev")) > 0`), `"stoev"`,
		asking(`has_tag(enemy, "stve")`), `"stve"`,
		asking(`"sotve" in enemy.tags`), `"sotve"`,
		asking(`has_tag(enemy, "stove") or has_tag(enemy, "stone")`), "",
		seeking("bed", "bed, red, bee"), "",
		seeking("wood", "food"), "",
		seeking("ore", "core"), "",
		seeking("team1", "team2, team"), "",
		seeking("door_a", "door_b, door"), "",
		seeking("player", "bed"), "",
		seeking("guard", "guards")+"\nprefabs: {p: {tags: [guard]}}", `looks for the tag "guards"`,
		seeking("stove", "pot")+"\nprefabs: {p: {tags: [stoev]}}", `"stove", which is nearly "stoev"`,
	)
}

func TestCloseUtilitiesAreToldApart(t *testing.T) {
	check(t, lint.NeverWins, "decisions: [{name: weak, weight: 0.99999}, {name: strong}]",
		`at most 0.99999, but "strong" always has at least 1`)
}
