package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`since("a/b") > 1m30s && !x.y[0] ? -.5 : 1e3`, "a not in [1, 'b\\n']", "0 < x < 5", "a ?: b", "1,5",
		"स्वास्थ्य", "a {b} {{c}}",
	} {
		f.Add(seed)
	}
	f.Fuzz(checkAnyText)
}

func TestRandomTokens(t *testing.T) {
	words := strings.Fields(`a a f( 1 2s "s" true ( ) ) [ ] , . ? : + - * ** % < == in not and or`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		var text string
		for range 1 + random.IntN(8) {
			text += words[random.IntN(len(words))] + " "
		}
		checkAnyText(t, text)
	}
}

// checkAnyText holds for all input: a proper tree or a proper error, and CheckName agrees with Parse.
func checkAnyText(t *testing.T, text string) {
	source := []rune(text)
	n, err := Parse(text)
	if (n == nil) == (err == nil) {
		t.Fatalf("%q gives %v and %v", text, n, err)
	}
	isName := n != nil && n.Kind == Name && n.Text == text
	if problem := CheckName(text); isName != (problem == "") && len(source) <= maxLength {
		t.Fatalf("%q: a name is %t, but CheckName gives %q", text, isName, problem)
	}
	parts, templateErr := ParseTemplate(text)
	for _, part := range append(parts, Part{Expr: n}) {
		if part.Expr != nil {
			checkTree(t, source, part.Expr, 0, len(source))
		}
	}
	for _, err := range []*Error{err, templateErr} {
		if err != nil && (err.Start < 0 || err.Start > err.End || err.End > len(source) || err.Hint == "" ||
			err.Message == unreadable([]token{{}}).Message) {
			t.Fatalf("%q gives %+v", text, *err)
		}
	}
}

func checkTree(t *testing.T, source []rune, n *Node, from, to int) {
	if n.Start < from || n.Start >= n.End || n.End > to {
		t.Fatalf("%q: %+v is not inside %d..%d", string(source), *n, from, to)
	}
	if own := string(source[n.Start:n.End]); len(own) < 100 && show(mustParse(t, own)) != show(n) {
		t.Fatalf("%q: the span %q does not mean %s", string(source), own, show(n))
	}
	from = n.Start
	for _, arg := range n.Args {
		checkTree(t, source, arg, from, n.End)
		// The two halves of a < b < c both take in b.
		from = arg.End
		if n.Kind == Binary && n.Text == "and" {
			from = arg.Start
		}
	}
}
