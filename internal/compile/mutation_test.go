package compile_test

import (
	"flag"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/tools/sandbox"
)

var stride = flag.Int("stride", 23, "try one in so many edits of the valid project")

var (
	// Others depend on these, so that one edit is rightly a mistake in several places.
	declares = regexp.MustCompile(
		`^/(keys|globals)/|/params/|^/trees/\w+$|/returns$|/of$|^/host/\w+$|/entities(/\d+)?$|` +
			`/(decisions|buckets)/\d+(/name)?$|/as$|/claim/name$|^/queries/\w+/generate$|/targets$`)
	// Any word will do for these.
	takesText = regexp.MustCompile(
		`/(name|log|tag|team|tags(/0)?|wake_on(/0)?)$|^/(keys|globals)/\w+$|/values/\d$|/params/\w+$`)
)

func everything(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func eachValue(n *yaml.Node, path string, visit func(n *yaml.Node, path string)) {
	visit(n, path)
	for i, child := range n.Content {
		if n.Kind == yaml.SequenceNode {
			eachValue(child, path+"/"+strconv.Itoa(i), visit)
		} else if i%2 == 1 {
			eachValue(child, path+"/"+n.Content[i-1].Value, visit)
		}
	}
}

func playBriefly(t testing.TB, game *sandbox.Game) {
	t.Helper()
	// A function with no stand-in, for one, cannot be played.
	if play, err := game.Start(); err == nil {
		for i := 0; i < 8 && play.Core.Count() < 200; i++ {
			play.Step()
		}
	}
}

func TestOneEditGivesAtMostOneError(t *testing.T) {
	if _, mistakes := build(t, everything(t)); mistakes != nil {
		t.Fatal(mistakes)
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(everything(t)), &document); err != nil {
		t.Fatal(err)
	}
	edits := 0
	eachValue(document.Content[0], "", func(n *yaml.Node, path string) {
		replacements := []string{
			"qqq", "-1", "0", "nil", "null", "true", "hostile()", "self", "[]", "[qqq]", "{qqq: 1}",
		}
		if n.Kind != yaml.ScalarNode {
			replacements = []string{"qqq", "null"}
		}
		for _, replacement := range replacements {
			edits++
			if edits%*stride != 0 || strings.Count(path, "/") < 2 {
				continue
			}
			var edit yaml.Node
			if err := yaml.Unmarshal([]byte(replacement), &edit); err != nil {
				t.Fatal(err)
			}
			original := *n
			*n = *edit.Content[0]
			text, err := yaml.Marshal(&document)
			*n = original
			if err != nil {
				t.Fatal(err)
			}
			checkEdit(t, string(text), path, replacement, n.Kind == yaml.ScalarNode)
		}
	})
}

func checkEdit(t *testing.T, text, path, replacement string, ofScalar bool) {
	t.Helper()
	game, mistakes := build(t, text)
	if mistakes == nil {
		if replacement == "qqq" && !takesText.MatchString(path) {
			t.Errorf("%s takes a word that means nothing", path)
		}
		playBriefly(t, game)
	}
	mistakes = slices.DeleteFunc(mistakes, isWarning)
	for _, d := range mistakes {
		checkUsable(t, d)
	}
	if removes := replacement == "null" && !ofScalar; len(mistakes) > 1 && !removes && !declares.MatchString(path) {
		t.Errorf("%s as %s gave several errors:\n%v", path, replacement, mistakes)
	}
}

// FuzzProject checks that any text is refused with a place and a hint, or plays.
func FuzzProject(f *testing.F) {
	f.Add(everything(f))
	for i, path := range invalidFiles(f) {
		if text, err := os.ReadFile(path); err == nil && i%3 == 0 {
			f.Add(string(text))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		game, mistakes := build(t, text)
		for _, d := range mistakes {
			if d.Hint == "" || d.File == "" || d.Line < 1 {
				t.Errorf("no hint, or no place: %#v", d)
			}
		}
		if mistakes == nil {
			playBriefly(t, game)
		}
	})
}
