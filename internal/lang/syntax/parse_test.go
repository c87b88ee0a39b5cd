package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/expr-lang/expr/builtin"
	"github.com/google/go-cmp/cmp"
)

// show writes a tree in prefix form.
func show(n *Node) string {
	head := n.Text
	switch n.Kind {
	case Number:
		if n.Whole {
			return fmt.Sprintf("%.0f", n.Value)
		}
		return fmt.Sprintf("%gf", n.Value)
	case Duration:
		return fmt.Sprintf("%gs", n.Value)
	case String:
		return "<" + n.Text + ">"
	case Bool:
		return fmt.Sprintf("#%t", n.Value == 1)
	case Nil:
		return "#nil"
	case Name:
		return n.Text
	case Member:
		head = "." + n.Text
	case Call:
		head = "@" + n.Text
	case Index:
		head = "index"
	case Conditional:
		head = "?"
	case List:
		head = "list"
	}
	for _, arg := range n.Args {
		head += " " + show(arg)
	}
	return "(" + head + ")"
}

func mustParse(t *testing.T, text string) *Node {
	t.Helper()
	n, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%.80q): %+v", text, *err)
	}
	return n
}

func expectTrees(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := show(mustParse(t, text)); got != want {
			t.Errorf("Parse(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	expectTrees(t, map[string]string{
		"7": "7", " 7\n": "7", "040": "40", "09 + 040": "(+ 9 40)", "1_000": "1000", "0x1e+1": "(+ 30 1)",
		"99999999999999999999": "100000000000000000000",
		".5":                   "0.5f", "5.": "5f", "1e3": "1000f", "1.5E-2": "0.015f", "-.5": "(- 0.5f)",
		".inf":   "+Inff",
		"a?.5:1": "(? a 0.5f 1)",
		"2s":     "2s", "250ms": "0.25s", "1.5s": "1.5s", ".3s": "0.3s", "2m": "120s", "1h": "3600s", "1m30s": "90s",
		`since("x") > 2s`: "(> (@since <x>) 2s)", "2s-1s": "(- 2s 1s)",
		"true": "#true", "True": "#true", "TRUE": "#true", "false": "#false", "False": "#false", "FALSE": "#false",
		"nil": "#nil", "null": "#nil", "a == True": "(== a #true)",
		`""`: "<>", `'a "b"'`: `<a "b">`, `"it\'s\n\u00e9\\"`: "<it's\né\\>",
		`"a // b; 2s = “c”"`: "<a // b; 2s = “c”>",
	})
}

func TestOperators(t *testing.T) {
	expectTrees(t, map[string]string{
		"a + b * c": "(+ a (* b c))", "(a + b) * c": "(* (+ a b) c)", "a - b - c": "(- (- a b) c)",
		"a ** b ** c": "(** a (** b c))", "-a ** 2": "(- (** a 2))", "a % b / c": "(/ (% a b) c)",
		"a*-b":         "(* a (- b))",
		"a || b && !c": "(or a (and b (not c)))", "a or b and not c": "(or a (and b (not c)))", "!!a": "(not (not a))",
		"a&&!b": "(and a (not b))", "a<=-1": "(<= a (- 1))",
		"not (x > 5)": "(not (> x 5))", "(not a) == b": "(== (not a) b)", "a == not b": "(== a (not b))",
		"not a and x > 5": "(and (not a) (> x 5))",
		"(a < b) == c":    "(== (< a b) c)", "a < b and b < c": "(and (< a b) (< b c))",
		"0 < x <= 5":                "(and (< 0 x) (<= x 5))",
		"a > (b + 1) >= c > d or e": "(or (and (and (> a (+ b 1)) (>= (+ b 1) c)) (> c d)) e)",
		"a in [1, 2,]":              "(in a (list 1 2))", "a + 1 not\n in [] or b": "(or (not in (+ a 1) (list)) b)",
		"a ? b : c ? d : e": "(? a b (? c d e))", "a ? b ? c : d : e": "(? a (? b c d) e)",
		"a.b.c": "(.c (.b a))", "f(a, g()).x": "(.x (@f a (@g)))", "route[i + 1].x": "(.x (index route (+ i 1)))",
		"[[0, 0], [8,0]][1]": "(index (list (list 0 0) (list 8 0)) 1)", "max(0,5)": "(@max 0 5)",
		"if(a) + else": "(+ (@if a) else)", "a.in": "(.in a)", "a.inf": "(.inf a)",
	})
}

func TestLibraryBuiltinsAreOrdinaryNames(t *testing.T) {
	for _, name := range builtin.Names {
		expectTrees(t, map[string]string{name + "(a, b, c, d) + " + name: "(+ (@" + name + " a b c d) " + name + ")"})
	}
}

func TestNamesInAnyScript(t *testing.T) {
	for _, name := range []string{
		"स्वास्थ्य", "พลังชีวิต", "sante\u0301", "santé", "体力", "здоровье", "می\u200cخواهم", "ヒット・ポイント", "_a1",
	} {
		expectTrees(t, map[string]string{
			name:                                     name,
			fmt.Sprintf("%s(%[1]s.%[1]s) > 1", name): fmt.Sprintf("(> (@%s (.%[1]s %[1]s)) 1)", name),
		})
		if problem := CheckName(name); problem != "" {
			t.Errorf("CheckName(%q) = %q", name, problem)
		}
	}
}

func TestSpansCountCharacters(t *testing.T) {
	source := []rune(` ((é + 1)) * -f(("体"), [x[0]]) . y > 2s ? (a) : (b not in (c)) `)
	var got []string
	var walk func(*Node)
	walk = func(n *Node) {
		got = append(got, string(source[n.Start:n.End]))
		if n.Kind == Member {
			got = append(got, "field "+string(source[n.TextAt:n.End]))
		}
		for _, arg := range n.Args {
			walk(arg)
		}
	}
	walk(mustParse(t, string(source)))
	want := []string{
		strings.TrimSpace(string(source)), `((é + 1)) * -f(("体"), [x[0]]) . y > 2s`,
		`((é + 1)) * -f(("体"), [x[0]]) . y`,
		"é + 1", "é", "1", `-f(("体"), [x[0]]) . y`, `f(("体"), [x[0]]) . y`, "field y", `f(("体"), [x[0]])`, `"体"`,
		"[x[0]]", "x[0]", "x", "0", "2s", "a", "b not in (c)", "b", "c",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPlainValuesAgreeWithTheScanner(t *testing.T) {
	for _, text := range []string{"0", "040", "1.", ".5", "12.75", "health", "体力"} {
		want, _ := parse([]rune(text), 0)
		if diff := cmp.Diff(want, plain(text, len([]rune(text)))); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestCheckNameRefuses(t *testing.T) {
	cases := map[string]string{
		"": "empty", "max health": "spaces", "max-health": "minus", "a.b": `"."`, "2nd": "start", "$a": `"$"`,
		"\u0301a": "start",
	}
	for _, word := range strings.Fields(
		"contains matches startsWith endsWith let in not and or nil null true True FALSE") {
		cases[word] = "reserved"
	}
	for name, want := range cases {
		if got := CheckName(name); !strings.Contains(got, want) {
			t.Errorf("CheckName(%q) = %q, want it to say %q", name, got, want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, text := range []string{"0.25", "health", "ammo > 0", "distance(self, target) / 50 < 1 and not world.alarm"} {
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
