package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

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
			editing(t, files, test)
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
	editing(t, guards(), func(t *testing.T, c *client) {
		c.open(rootFile)
		c.replace(rootFile, "ai: guard", "ai: warden")
		c.await(rootFile, count(1))
		c.save(guardFile, strings.Replace(c.texts[guardFile], "guard", "warden", 1))
		same(t, "after another program's change", c.shownAfter(pollEvery+pause, rootFile), 0)
		c.replace(rootFile, "  health", "  vigor")
		c.await(guardFile, count(2))
		c.notify("textDocument/didClose", at(c.find(rootFile, "uai")))
		c.await(guardFile, count(0))
	})
}

func TestARootThatComesBackIsSeen(t *testing.T) {
	editing(t, guards(), func(t *testing.T, c *client) {
		c.set(guardFile, strings.Replace(c.texts[guardFile], "health", "helth", 1))
		c.await(guardFile, count(1))
		if err := os.Remove(filepath.Join(c.dir, rootFile)); err != nil {
			t.Fatal(err)
		}
		c.notify("workspace/didChangeWatchedFiles", nil)
		c.await(guardFile, count(0))
		c.save(rootFile, c.texts[rootFile])
		same(t, "with it back", c.shownAfter(pollEvery+pause, guardFile), 1)
	})
}

func TestARootThatAnotherProgramMakesIsSeen(t *testing.T) {
	files := guards()
	delete(files, rootFile)
	editing(t, files, func(t *testing.T, c *client) {
		c.set(guardFile, strings.Replace(c.texts[guardFile], "health", "helth", 1))
		c.save(rootFile, "")
		same(t, "while it is empty", c.shownAfter(pollEvery+pause, guardFile), 0)
		c.save(rootFile, guards()[rootFile])
		same(t, "once it is written", c.shownAfter(pollEvery+pause, guardFile), 1)
	})
}

func TestALargeProjectsVariantsAreCheckedAfterIt(t *testing.T) {
	files := guards()
	files[guardFile] += strings.Repeat("#\n", maxQuickBytes)
	editing(t, files, func(t *testing.T, c *client) {
		c.set(rootFile, strings.NewReplacer(
			"keys/health.default: 200", "ais/guard/rest.weight: helth", "ai: guard", "ai: guarrd",
		).Replace(files[rootFile]))
		same(t, "at once", c.shownAfter(pause, rootFile), 1)
		same(t, "after a lull", c.shownAfter(lull, rootFile), 2)
		same(t, "the variant's mistake", c.diagnostics(rootFile)[1].Range, c.find(rootFile, "helth").Range)
		var actions []codeAction
		c.must("textDocument/codeAction", at(c.find(rootFile, "helth")), &actions)
		same(t, "its fix", actions[0].Title, `Change to "health"`)
	})
}

func TestOtherYAMLIsLeftAlone(t *testing.T) {
	editing(t, guards(), func(t *testing.T, c *client) {
		c.open("compose.yaml")
		c.open(guardFile)
		c.shownAfter(pollEvery, guardFile)
		var offered completionList
		var help *hover
		c.must("textDocument/completion", at(c.find("compose.yaml", "services")), &offered)
		c.must("textDocument/hover", at(c.find("compose.yaml", "services")), &help)
		c.mu.Lock()
		defer c.mu.Unlock()
		if len(c.published) != 1 || len(offered.Items) > 0 || help != nil {
			t.Errorf("published %v, offered %v and explained %v", c.published, offered, help)
		}
	})
}

func TestAFileIsARootWhileItHasAVersion(t *testing.T) {
	editing(t, guards(), func(t *testing.T, c *client) {
		c.set("new.yaml", "")
		c.set("new.yaml", "uai: 1\nkyes: {}\n")
		same(t, "the mistake", c.diagnostics("new.yaml")[0].Range, c.find("new.yaml", "kyes").Range)
		c.set("new.yaml", "kyes: {}\n")
		c.await("new.yaml", count(0))
	})
}

func TestAFileThatIsOpenedThroughALinkIsTheSameFile(t *testing.T) {
	editing(t, guards(), func(t *testing.T, c *client) {
		if err := os.Symlink(filepath.Join(c.dir, "ai", "lib"), filepath.Join(c.dir, "linked")); err != nil {
			t.Skip(err)
		}
		if _, err := os.Stat(filepath.Join(c.dir, "linked")); err != nil {
			t.Skipf("the system made no link, as under Wine: %v", err)
		}
		c.set("linked/guard.yaml", strings.Replace(c.texts[guardFile], "health", "helth", 1))
		c.await("linked/guard.yaml", count(1))
	})
}

func TestALensRunsItsTestOnTheUnsavedText(t *testing.T) {
	editing(t, guards(), func(t *testing.T, c *client) {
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
	})
}

// Any real request might be done before its cancellation arrives.
func init() {
	handlers["test/wait"] = func(r *request) (any, error) {
		<-r.ctx.Done()
		return nil, nil
	}
}

func TestARequestCanBeCancelled(t *testing.T) {
	editing(t, guards(), func(t *testing.T, c *client) {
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
	})
}

func TestPipedRequestsAreAllAnswered(t *testing.T) {
	var in, out strings.Builder
	in.WriteString("Content-Length: 5\r\n\r\n{oops" + "content-length: 2\r\n\r\n[]")
	methods := []string{"textDocument/hover", "initialize", "workspace/symbol", "no/such"}
	for i, method := range methods {
		body := fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": {}}`, i, method)
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s\r\n", len(body), body)
	}
	synctest.Test(t, func(t *testing.T) {
		if err := Serve(t.Context(), strings.NewReader(in.String()), &out, &faults{}, ""); !errors.Is(err,
			ErrNoShutdown) {
			t.Errorf("it ended with %v", err)
		}
	})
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
