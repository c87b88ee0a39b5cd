package diagram_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/internal/tools/diagram"
	"github.com/uai-runtime/uai/pkg/loader"
)

func draw(t *testing.T, text, ai string) *diagram.Diagram {
	t.Helper()
	project := uaitest.Project(t, text)
	d, err := diagram.Of(project, ai)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

var (
	mermaidBox   = regexp.MustCompile(`(?m)^  (n\d+)[\[(]+"([^"]*)"[\])]+:::(\w+)$`)
	mermaidArrow = regexp.MustCompile(`(?m)^  (n\d+) (-->|-\.->)(?:\|"([^"]*)"\|)? (n\d+)$`)
	mermaidCode  = regexp.MustCompile(`#\d+;`)
)

func unescape(label string) string {
	return mermaidCode.ReplaceAllStringFunc(strings.ReplaceAll(label, "<br>", "\n"), func(code string) string {
		return html.UnescapeString("&" + code)
	})
}

// arrows reads a flowchart back.
func arrows(text string) (all []string) {
	labels := map[string]string{}
	for _, m := range mermaidBox.FindAllStringSubmatch(text, -1) {
		labels[m[1]] = strings.ReplaceAll(unescape(m[2]), "\n", " | ")
		if m[3] == "disabled" {
			labels[m[1]] += " (grey)"
		}
	}
	for _, m := range mermaidArrow.FindAllStringSubmatch(text, -1) {
		all = append(all, labels[m[1]]+" "+m[2]+unescape(m[3])+" "+labels[m[4]])
	}
	return all
}

const project = `
keys: {health: 100, spot: {type: vector}, plan: {type: tree, values: [hide]}}
queries:
  cover: {generate: {ring: {radius: 2}}, tests: [{input: target.x}]}
trees:
  hide: {sequence: [{query: {name: cover, into: spot}}, {wait: 1s}]}
  spare: success
ais:
  deer: {tree: {guard: {when: health < 5, do: {ai: soldier}}}}
  other: {tree: running}
  soldier:
    buckets:
      - name: combat
        weight: 5
        considerations: [{when: health > 0}]
        decisions:
          - name: flee
            targets: {relation: hostile, within: 9}
            considerations: [{name: hurt, input: health, range: [100, 0], curve: logistic}]
            actions: [{tree: hide}]
            on_end: [{tree: {from_key: plan}}]
          - {name: old, enabled: false, actions: [{log: hi}]}
`

func TestOneAIIsDrawnWithAllThatItUses(t *testing.T) {
	const flee = "flee | targets: hostile, within 9"
	want := []string{
		"AI deer --> guard health < 5",
		"guard health < 5 --> ai soldier",
		"ai soldier -.-> AI soldier",
		"AI soldier --> combat | weight 5",
		"combat | weight 5 --> when health > 0",
		"combat | weight 5 --> " + flee,
		flee + " --> hurt: health over [100, 0], logistic",
		flee + " --> tree hide",
		"tree hide -.-> tree hide",
		flee + " -->on_end tree from plan",
		"tree from plan -.-> tree hide",
		"combat | weight 5 --> old | (disabled) (grey)",
		"old | (disabled) (grey) --> log hi (grey)",
		"tree hide --> sequence",
		"sequence -->1 query cover into spot",
		"query cover into spot -.-> query cover | ring",
		"sequence -->2 wait 1s",
		"query cover | ring --> target.x",
	}
	if got := arrows(draw(t, project, "deer").Mermaid()); !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
	all := arrows(draw(t, project, "").Mermaid())
	if len(all) != len(want)+2 || !slices.Contains(all, "tree spare --> success") ||
		!slices.Contains(all, "AI other --> running") {
		t.Errorf("with no AI named, got:\n%s", strings.Join(all, "\n"))
	}
}

func TestASubtreeIsDrawnOnce(t *testing.T) {
	text := "ais: {a: {tree: {tree: t0}}}\ntrees:\n  t12: success\n"
	for i := range 12 {
		text += fmt.Sprintf("  t%d: {sequence: [{tree: t%d}, {tree: t%[2]d}]}\n", i, i+1)
	}
	if got, want := len(arrows(draw(t, text, "a").Mermaid())), 2+12*5+1; got != want {
		t.Errorf("got %d arrows, want %d", got, want)
	}
}

const machine = `
tables: {weapons: {columns: {moves: {type: list, of: tree}}, rows: {axe: {moves: [chop, hew]}}}}
keys: {weapon: {type: row, table: weapons}}
trees: {chop: success, hew: success}
ais:
  a:
    tree:
      states:
        - {name: x, go: [{to: y, after: 1s, via: {wait: 1s, wind_down: {log: bye}}}]}
        - {name: y, do: {tree: {from_key: "weapon.moves[0]"}}}
`

func TestAViasWindDownAndTheTreesInAColumnsListsAreDrawn(t *testing.T) {
	got := arrows(draw(t, machine, "a").Mermaid())
	for _, want := range []string{
		"wait 1s -->wind_down log bye",
		"tree from weapon.moves[0] -.-> tree chop", "tree from weapon.moves[0] -.-> tree hew",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
}

func TestPatternKnowsEveryDiagramAndNoEditedOne(t *testing.T) {
	own := regexp.MustCompile(diagram.Pattern)
	for _, text := range []string{project, machine, oddProject()} {
		d := draw(t, text, "")
		for _, drawn := range []string{d.Mermaid(), d.DOT()} {
			edited := strings.Replace(drawn, "\n  n1", "\n  subgraph mine\n  n1", 1)
			if !own.MatchString(drawn) || own.MatchString(edited) {
				t.Errorf("it must know this, but not with a line added:\n%s", drawn)
			}
		}
	}
}

func oddNames() []string {
	return []string{
		`say "hi"`, `back\slash\`, `\N \l \G`, "a]) --> b[(", "<b>bold<br>", "&amp; &lt;", "#35; #quot;", "`code`",
		"**a** _b_", "%%{init}%%",
		"end", "a|b;c", "{x}", "$$x$$", "fa:fa-car", "1. one", "- two", "direction TB", "www.a.b", "é 敵 🙂",
	}
}

func oddProject() string {
	text := "ais:\n  a:\n    decisions:\n"
	for _, name := range oddNames() {
		quoted, _ := json.Marshal(name)
		text += fmt.Sprintf("      - name: %s\n", quoted)
	}
	return text
}

func TestMermaidKeepsAnyName(t *testing.T) {
	boxes := mermaidBox.FindAllStringSubmatch(draw(t, oddProject(), "").Mermaid(), -1)[1:]
	syntax := regexp.MustCompile("[<>&#`*%$\\\\|;{}\\[\\]]|^[-_]|fa:fa|direction |www\\.|^\\d\\. ")
	for i, name := range oddNames() {
		if label := boxes[i][2]; unescape(label) != name ||
			syntax.MatchString(mermaidCode.ReplaceAllString(label, "X")) {
			t.Errorf("%q is written %q", name, label)
		}
	}
}

// render gives the texts that Graphviz draws.
func render(t *testing.T, d *diagram.Diagram) (texts []string) {
	t.Helper()
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	var problems strings.Builder
	dot := exec.Command("dot", "-Tsvg")
	dot.Stdin = strings.NewReader(d.DOT())
	dot.Stderr = &problems
	svg, err := dot.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, &problems)
	}
	if err := xml.Unmarshal(svg, new(struct{})); err != nil {
		t.Fatal(err)
	}
	for _, m := range regexp.MustCompile(`<text[^>]*>([^<]*)</text>`).FindAllSubmatch(svg, -1) {
		texts = append(texts, html.UnescapeString(string(m[1])))
	}
	return texts
}

func TestGraphvizDrawsAnyName(t *testing.T) {
	texts := render(t, draw(t, oddProject(), ""))
	for _, name := range oddNames() {
		if !slices.Contains(texts, name) {
			t.Errorf("%q is not among %q", name, texts)
		}
	}
}

func TestGraphvizDrawsTheExamples(t *testing.T) {
	paths, _ := filepath.Glob("../../../defs/*.yaml")
	for _, path := range paths {
		p, err := loader.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		d, _ := diagram.Of(p, "")
		if texts := render(t, d); !slices.Contains(texts, "AI "+p.AIs[0].Name.Text) {
			t.Errorf("%s: its first AI is not among %q", path, texts)
		}
	}
}

func TestGraphvizGetsOnlyWhatXMLCanHold(t *testing.T) {
	texts := render(t, draw(t, `ais: {a: {tree: {log: "x\uFFFE\uFFFF\x01"}}}`, ""))
	if !strings.Contains(strings.Join(texts, " "), `x\ufffe\uffff\x01`) {
		t.Errorf("got %q", texts)
	}
}

func TestMermaidsLimitsAreWarnedOf(t *testing.T) {
	for _, c := range []struct {
		nodes, words int
		want         string
	}{{400, 1, ""}, {501, 1, "arrows, and Mermaid draws 500 "}, {400, 30, "characters, and Mermaid draws 50000 "}} {
		node := "{log: " + strings.Repeat("word ", c.words) + "}, "
		got := draw(t, "ais: {a: {tree: {sequence: ["+strings.Repeat(node, c.nodes)+"]}}}", "").MermaidWarning()
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%d nodes of %d words: got %q", c.nodes, c.words, got)
		}
	}
}

func TestLongTextAndControlCharactersAreTamed(t *testing.T) {
	d := draw(t, `ais: {a: {tree: {log: "\e[31m`+strings.Repeat("word ", 5000)+`"}}}`, "")
	for _, text := range []string{d.Mermaid(), d.DOT()} {
		if len(text) > 2000 || strings.Contains(text, "\x1b") {
			t.Errorf("got %d bytes:\n%q", len(text), text)
		}
	}
}
