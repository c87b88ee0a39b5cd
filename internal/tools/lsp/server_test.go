package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/jsonrpc2"
)

const (
	rootFile  = "ai/root.yaml"
	guardFile = "ai/lib/guard.yaml"
)

func guards() map[string]string {
	return map[string]string{
		rootFile: `uai: 1
include: [lib/*.yaml]
keys:
  health: {type: float, default: 100, description: "What is <b>left</b>."}
tables:
  weapons: {columns: {damage: 0}, file: weapons.csv}
scenario:
  entities: [{name: ana, ai: guard, data: {health: 20}}]
variants:
  hard: {change: {keys/health.default: 200}}
tests:
  - name: rests
    steps: [{expect: {decision: rest, within: 1}}]
`,
		guardFile: `ais:
  guard:
    decisions:
      - name: rest
        considerations:
          - when: health < 50
          - {input: weapons.bow.damage, range: [0, 5], curve: logistic}
        actions: [{log: "😴 é {health}"}]
`,
		"ai/weapons.csv": "name,damage\nbow,3\n",
		"compose.yaml":   "services: {game: {image: [\n",
	}
}

func same(t *testing.T, what string, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func count(n int) func(publishParams) bool {
	return func(p publishParams) bool { return len(p.Diagnostics) == n }
}

// inEachSpelling runs a test with the files as each system saves them.
func inEachSpelling(t *testing.T, test func(*testing.T, *client)) {
	for name, spell := range map[string]func(string) string{
		"LF":           func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			files := guards()
			for name := range files {
				files[name] = spell(files[name])
			}
			test(t, connect(t, files))
		})
	}
}

func TestAnUnsavedMistakeIsShownAndFixed(t *testing.T) {
	inEachSpelling(t, func(t *testing.T, c *client) {
		saved := c.texts[guardFile]
		c.open(guardFile)
		same(t, "as saved", c.diagnostics(guardFile), []diagnostic{})
		c.replace(guardFile, "{health}", "{helth}")
		slip := c.find(guardFile, "helth")
		same(t, "unsaved", c.diagnostics(guardFile),
			[]diagnostic{{slip.Range, levelError, "unknown-key", "uai",
				"unknown key \"helth\"\ndid you mean \"health\"?"}})
		var actions []codeAction
		c.must("textDocument/codeAction", at(slip), &actions)
		same(t, "fixed", c.applied(actions[0].Edit)[guardFile], saved)

		c.replace(guardFile, "helth", "courage")
		actions = nil
		c.must("textDocument/codeAction", at(slip), &actions)
		for name, fixed := range c.applied(actions[0].Edit) {
			c.set(name, fixed)
		}
		c.await(guardFile, count(0))
		if root := c.texts[rootFile]; strings.Count(root, "\r\n")%strings.Count(root, "\n") != 0 {
			t.Errorf("mixed line ends in %q", root)
		}
	})
}

func TestMistakesFollowTheOtherFiles(t *testing.T) {
	c := connect(t, guards())
	c.open(rootFile)
	c.replace(rootFile, "ai: guard", "ai: warden")
	c.await(rootFile, count(1))
	c.save(guardFile, strings.Replace(c.texts[guardFile], "guard", "warden", 1))
	c.await(rootFile, count(0))
	c.replace(rootFile, "  health", "  vigor")
	c.await(guardFile, count(2))
	c.notify("textDocument/didClose", at(c.find(rootFile, "uai")))
	c.await(guardFile, count(0))
}

func TestARootThatComesBackIsSeen(t *testing.T) {
	c := connect(t, guards())
	c.set(guardFile, strings.Replace(c.texts[guardFile], "health", "helth", 1))
	c.await(guardFile, count(1))
	if err := os.Remove(filepath.Join(c.dir, rootFile)); err != nil {
		t.Fatal(err)
	}
	c.notify("workspace/didChangeWatchedFiles", nil)
	c.await(guardFile, count(0))
	c.save(rootFile, c.texts[rootFile])
	c.await(guardFile, count(1))
}

func TestALargeProjectsVariantsAreCheckedAfterIt(t *testing.T) {
	files := guards()
	files[guardFile] += strings.Repeat("#\n", maxQuickBytes)
	c := connect(t, files)
	c.set(rootFile, strings.NewReplacer(
		"keys/health.default: 200", "ais/guard/rest.weight: helth", "ai: guard", "ai: guarrd",
	).Replace(files[rootFile]))
	slip := c.await(rootFile, count(2))[1]
	same(t, "the variant's mistake", slip.Range, c.find(rootFile, "helth").Range)
	c.mu.Lock()
	same(t, "how many were shown each time", c.counts[c.uri(rootFile)], []int{1, 2})
	c.mu.Unlock()
	var actions []codeAction
	c.must("textDocument/codeAction", at(c.find(rootFile, "helth")), &actions)
	same(t, "its fix", actions[0].Title, `Change to "health"`)
}

func TestOtherYAMLIsLeftAlone(t *testing.T) {
	c := connect(t, guards())
	c.open("compose.yaml")
	c.open(guardFile)
	c.diagnostics(guardFile)
	var offered completionList
	var help *hover
	c.must("textDocument/completion", at(c.find("compose.yaml", "services")), &offered)
	c.must("textDocument/hover", at(c.find("compose.yaml", "services")), &help)
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.published) != 1 || len(offered.Items) > 0 || help != nil {
		t.Errorf("published %v, offered %v and explained %v", c.published, offered, help)
	}
}

func TestAFileIsARootWhileItHasAVersion(t *testing.T) {
	c := connect(t, guards())
	c.set("new.yaml", "")
	c.set("new.yaml", "uai: 1\nkyes: {}\n")
	same(t, "the mistake", c.diagnostics("new.yaml")[0].Range, c.find("new.yaml", "kyes").Range)
	c.set("new.yaml", "kyes: {}\n")
	c.await("new.yaml", count(0))
}

func TestAFileThatIsOpenedThroughALinkIsTheSameFile(t *testing.T) {
	c := connect(t, guards())
	if err := os.Symlink(filepath.Join(c.dir, "ai", "lib"), filepath.Join(c.dir, "linked")); err != nil {
		t.Skip(err)
	}
	if _, err := os.Stat(filepath.Join(c.dir, "linked")); err != nil {
		t.Skipf("the system made no link, as under Wine: %v", err)
	}
	c.set("linked/guard.yaml", strings.Replace(c.texts[guardFile], "health", "helth", 1))
	c.await("linked/guard.yaml", count(1))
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
	files["other/root.yaml"] = "uai: 1\ninclude: [../ai/lib/guard.yaml]\nkeys: {health: 5}\n" +
		"tables: {weapons: {columns: {damage: 0}, rows: {bow: {damage: 1}}}}\n"
	files["apart.yaml"] = "uai: 1\nkeys: {health: 5}\n"
	c := connect(t, files)
	c.open(rootFile)
	var edit workspaceEdit
	c.must("textDocument/rename", at(c.find(rootFile, "health")), &edit)
	for name, renamed := range c.applied(edit) {
		if name != "apart.yaml" {
			files[name] = strings.ReplaceAll(files[name], "health", "vigor")
		}
		same(t, name, renamed, files[name])
	}
}

func TestSymbolsAndHover(t *testing.T) {
	c := connect(t, guards())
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
}

func TestALensRunsItsTestOnTheUnsavedText(t *testing.T) {
	c := connect(t, guards())
	c.open(rootFile)
	var lenses []codeLens
	c.must("textDocument/codeLens", at(c.find(rootFile, "uai")), &lenses)
	same(t, "the lens", lenses[0].Range, c.find(rootFile, "rests").Range)
	var result testResult
	for _, health := range []string{"20", "90", "nonsense"} {
		c.set(rootFile, strings.Replace(guards()[rootFile], "health: 20", "health: "+health, 1))
		c.must("workspace/executeCommand", lenses[0].Command, &result)
		same(t, result.Output, result.Passed, health == "20")
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, want := range []string{`"rests" passed`, `"rests" failed at root.yaml:13: `, `"rests" cannot run`} {
		if !strings.HasPrefix(c.messages[i].Message, want) {
			t.Errorf("got %q, want %q", c.messages[i].Message, want)
		}
	}
}

// Any real request might be done before its cancellation arrives.
func init() {
	handlers["test/wait"] = func(r *request) (any, error) {
		<-r.ctx.Done()
		return nil, nil
	}
}

func TestARequestCanBeCancelled(t *testing.T) {
	c := connect(t, guards())
	id := jsonrpc2.ID{Str: "long", IsString: true}
	running, err := c.conn.DispatchCall(t.Context(), "test/wait", object{}, jsonrpc2.PickID(id))
	if err != nil {
		t.Fatal(err)
	}
	c.notify("$/cancelRequest", object{"id": id})
	if got, _ := errors.AsType[*jsonrpc2.Error](running.Wait(t.Context(), nil)); got == nil ||
		got.Code != codeCancelled {
		t.Errorf("got %v", got)
	}
}

func TestPipedRequestsAreAllAnswered(t *testing.T) {
	var in, out strings.Builder
	in.WriteString("Content-Length: 5\r\n\r\n{oops" + "content-length: 2\r\n\r\n[]")
	methods := []string{"textDocument/hover", "initialize", "workspace/symbol", "no/such"}
	for i, method := range methods {
		body := fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": {}}`, i, method)
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	same(t, "the end", Serve(t.Context(), strings.NewReader(in.String()), &out, &faults{}, "").Error(),
		ErrNoShutdown.Error())
	for _, want := range []string{
		`{"error":{"code":-32700`, `{"error":{"code":-32600`,
		`"id":0,"error":{"code":-32002`, `"id":2,"result":[]`, `"id":3,"error":{"code":-32601`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("want %s in %s", want, &out)
		}
	}
}

func TestPathsAndURIs(t *testing.T) {
	for _, c := range []struct {
		windows bool
		path    string
		// The first is the one that the server writes.
		uris []string
	}{
		{false, "/my game/é#1.yaml",
			[]string{"file:///my%20game/%C3%A9%231.yaml", "file://localhost/my game/é%231.yaml"}},
		{true, `C:\my game\ai.yaml`, []string{"file:///C:/my%20game/ai.yaml", "file:///c%3A/my%20game/ai.yaml"}},
		{true, `\\studio\share\ai.yaml`, []string{"file://studio/share/ai.yaml"}},
	} {
		same(t, c.path, uriOf(c.path, c.windows), c.uris[0])
		if slices.ContainsFunc(c.uris, func(uri string) bool { return pathOf(uri, c.windows) != c.path }) {
			t.Errorf("not all of %v are %s", c.uris, c.path)
		}
	}
}
