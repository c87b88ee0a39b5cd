package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestALargeProjectsNamesAreFoundInAndOutOfItsVariants(t *testing.T) {
	files := guards()
	files[guardFile] += "  cadet: {use: guard, change: {rest.weight: 2}}\n" + strings.Repeat("#\n", maxQuickBytes)
	files[rootFile] = strings.Replace(files[rootFile], "variants:\n", `variants:
  mod: {always: true, change: {"ais/guard/rest.considerations[0].when": true}}
  wild: {add: {ais/guard: [{name: rage, weight: health / 2}]}}
`, 1)
	editing(t, files, func(t *testing.T, c *client) {
		c.open(rootFile)
		c.open(guardFile)
		health := c.find(rootFile, "health")
		for use, want := range map[location]location{
			c.find(guardFile, "{«health»}"):    health,
			c.find(guardFile, "«health» < 50"): health,
			c.find(rootFile, "«health» / 2"):   health,
			c.find(guardFile, "«rest».weight"): c.find(guardFile, "rest"),
		} {
			var found []location
			c.must("textDocument/definition", at(use), &found)
			same(t, fmt.Sprint(use), found, []location{want})
			var help *hover
			c.must("textDocument/hover", at(use), &help)
			same(t, fmt.Sprint("a hover at ", use), help != nil, true)
		}
		for name, want := range map[string]string{rootFile: "rage", guardFile: "cadet"} {
			var found []symbolInformation
			c.must("textDocument/documentSymbol", at(c.find(name, want)), &found)
			same(t, want, slices.ContainsFunc(found, func(s symbolInformation) bool { return s.Name == want }), true)
		}
	})
}

func TestAFileThatNeverParsedIsCompletedAndFollowed(t *testing.T) {
	inEachSpelling(t, func(t *testing.T, c *client) {
		c.set(guardFile, strings.Replace(c.texts[guardFile], `{health}"}]`, "{max(1, target.hea", 1))
		var offered completionList
		c.must("textDocument/completion", at(c.find(guardFile, "target.hea«»")), &offered)
		same(t, "the first", offered.Items[0].TextEdit, textEdit{c.find(guardFile, "target.«hea»").Range, "health"})
		c.replace(guardFile, "target.hea", "target.health")
		var found []location
		c.must("textDocument/definition", at(c.find(guardFile, "target.«health»")), &found)
		same(t, "the definition", found, []location{c.find(rootFile, "health")})
	})
}

func TestNamesAreFoundAndRenamedInAllFiles(t *testing.T) {
	inEachSpelling(t, func(t *testing.T, c *client) {
		c.open(guardFile)
		use := c.find(guardFile, "{«health»}")
		declaration := c.find(rootFile, "health")
		var found []location
		c.must("textDocument/definition", at(use), &found)
		same(t, "the definition", found, []location{declaration})
		c.must("textDocument/references", at(use), &found)
		same(t, "the references", found, []location{
			c.find(guardFile, "health"), use, declaration, c.find(rootFile, "{«health»"), c.find(rootFile, "/«health»"),
		})
		var prepared struct{ Range span }
		c.must("textDocument/prepareRename", at(use), &prepared)
		same(t, "what is to be renamed", prepared.Range, use.Range)

		c.open("ai/weapons.csv")
		for old, place := range map[string]location{"health": use, "damage": c.find("ai/weapons.csv", "damage")} {
			var edit workspaceEdit
			c.must("textDocument/rename", at(place), &edit)
			for name, renamed := range c.applied(edit) {
				same(t, name, renamed, strings.ReplaceAll(c.texts[name], old, "vigor"))
			}
		}
		if err := c.call("textDocument/rename", at(c.find(guardFile, "logistic")), nil); err == nil {
			t.Error("a built-in curve was renamed")
		}
	})
}

func TestARenameReachesEachProjectThatSharesAFile(t *testing.T) {
	files := guards()
	other := "uai: 1\ninclude: [../ai/lib/guard.yaml]\nkeys: {health: 5}\n" +
		"tables: {weapons: {columns: {damage: 0}, rows: {bow: {damage: 1}}}}\n"
	files["other/root.yaml"] = other
	files["apart.yaml"] = "uai: 1\nkeys: {health: 5}\n"
	editing(t, files, func(t *testing.T, c *client) {
		c.open(rootFile)
		c.diagnostics(rootFile)
		files["late/root.yaml"], c.texts["late/root.yaml"] = other, other
		c.save("late/root.yaml", other)
		var edit workspaceEdit
		c.must("textDocument/rename", at(c.find(rootFile, "health")), &edit)
		for name, renamed := range c.applied(edit) {
			if name != "apart.yaml" {
				files[name] = strings.ReplaceAll(files[name], "health", "vigor")
			}
			same(t, name, renamed, files[name])
		}
	})
}

func TestSymbolsAndHover(t *testing.T) {
	editing(t, guards(), func(t *testing.T, c *client) {
		c.open(guardFile)
		var found []symbolInformation
		c.must("textDocument/documentSymbol", at(c.find(guardFile, "ais")), &found)
		same(t, "the file's", found, []symbolInformation{
			{"guard", classIcon.symbol, c.find(guardFile, "guard"), ""},
			{"rest", classIcon.symbol, c.find(guardFile, "rest"), "guard"},
		})
		found = nil
		c.must("workspace/symbol", object{"query": "HLTH"}, &found)
		same(t, "the workspace's", found,
			[]symbolInformation{{"health", variableIcon.symbol, c.find(rootFile, "health"), ""}})
		for place, want := range map[string]string{
			"health":   "```text\nkey health: float\n```\n\nWhat is \\<b\\>left\\</b\\>.\n\n- default 100",
			"logistic": "1 ┤",
			"range":    "range: ",
		} {
			var help hover
			c.must("textDocument/hover", at(c.find(guardFile, place)), &help)
			if !strings.Contains(help.Contents.Value, want) {
				t.Errorf("%s: want %q in %q", place, want, help.Contents.Value)
			}
		}
	})
}
