package lsp

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

// dense has many forms in few bytes, since every position of it is tried.
const dense = `functions: {f: {params: [{name: p, type: entity}], value: "p.health"}}
curves: {c: &c {type: step, at: 0.5}}
ais:
  guard:
    decisions:
    - name: rest # é
      over: [{as: w, in: weapons}]
      considerations: [{input: 'f(self) * w.damage', curve: c}]
      weight: >
        since("rest")
      actions:
      - log: "😴 {health}"
      - states: [{name: a, go: [{to: a}]}]
  b: {use: guard, change: {rest.weight: 2}}
`

const denseJSON = `{"uai": 1, // c
"keys": {"é": 1}, "ais": {"a": {"tree": {"log": "\"{é}\ud83d\ude34"}}}}`

var aboutAPlace = []string{"completion", "hover", "definition", "references", "prepareRename", "rename"}

// ask makes requests, each of which must be answered or refused.
func (c *client) ask(name string, place position, methods ...string) {
	for _, method := range methods {
		err := c.call("textDocument/"+method, at(location{c.uri(name), span{place, place}}), nil)
		if refusal, _ := errors.AsType[*jsonrpc2.Error](err); err != nil &&
			(refusal == nil || refusal.Code != codeFailed) {
			c.Fatalf("%s at %v of %q: %v", method, place, c.texts[name], err)
		}
	}
}

// askEverywhere makes each request at every position of a text, and at some that it does not have.
func (c *client) askEverywhere(name, content string) {
	c.set(name, content)
	for offset := range content {
		// These ask about the whole word, wherever in it the cursor is.
		if offset == 0 || strings.ContainsAny(content[offset-1:offset], ` "{`) {
			c.ask(name, end(content[:offset]), aboutAPlace...)
		} else {
			c.ask(name, end(content[:offset]), "completion", "hover")
		}
	}
	for line := range strings.Count(content, "\n") + 1 {
		c.ask(name, position{Line: line}, "codeAction")
	}
	for _, place := range []position{end(content), {-1, -1}, {0, 1 << 30}, {1 << 30, 0}} {
		c.ask(name, place, append(aboutAPlace, "codeAction", "codeLens", "documentSymbol")...)
	}
}

func mangled(random *rand.Rand, content string) string {
	pieces := strings.Split("{ } [ ] \" ' : , . / - # & * | > ( ) \\ \n \r \t \x00 😴 \uFEFF --- <<: *c", " ")
	for range 1 + random.IntN(4) {
		from := random.IntN(len(content) + 1)
		to := min(from+random.IntN(8), len(content))
		content = content[:from] + pieces[random.IntN(len(pieces))] + content[to:]
	}
	return strings.ToValidUTF8(content, "\uFFFD")
}

func TestEveryCutOffFileIsAnswered(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles a project for each character")
	}
	c := connect(t, guards())
	for name, content := range map[string]string{guardFile: dense, "root.json": denseJSON} {
		for offset := range content {
			c.set(name, content[:offset])
			c.ask(name, end(content[:offset]), append(aboutAPlace, "codeAction", "codeLens", "documentSymbol")...)
		}
	}
}

func FuzzRequests(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	f.Add(denseJSON, uint8(2))
	if !testing.Short() {
		f.Add(mangled(random, dense), uint8(0))
		f.Add(mangled(random, denseJSON), uint8(2))
		f.Add(mangled(random, guards()["ai/weapons.csv"]), uint8(3))
	}
	f.Fuzz(func(t *testing.T, content string, which uint8) {
		if len(content) > 1000 {
			t.Skip("every position of it would take too long")
		}
		name := []string{guardFile, rootFile, "root.json", "ai/weapons.csv"}[which%4]
		connect(t, guards()).askEverywhere(name, strings.ToValidUTF8(content, "\uFFFD"))
	})
}

func TestHugeNestingIsAnswered(t *testing.T) {
	c := connect(t, guards())
	for _, piece := range []string{"[", "{a: ", "- ", "(", "a.", "a[0]", "best(", "{sequence: ["} {
		for _, start := range []string{"trees:\n  t:\n    ", "trees:\n  t:\n    condition: "} {
			content := start + strings.Repeat(piece, 1000) + "."
			c.set(guardFile, content)
			c.ask(guardFile, end(content), "completion", "hover")
		}
	}
}
