package syntax

import (
	"strings"
	"testing"
)

// mistake is text, the part of it that is blamed, and words from the message or the hint.
type mistake struct{ text, blamed, words string }

func (m mistake) check(t *testing.T, err *Error) {
	t.Helper()
	if err == nil {
		t.Errorf("%q: no error", m.text)
		return
	}
	blamed := string([]rune(m.text)[err.Start:err.End])
	if blamed != m.blamed || !strings.Contains(err.Message+"\n"+err.Hint, m.words) || err.Hint == "" {
		t.Errorf("%q: blames %q with %+v; want %q and %q", m.text, blamed, *err, m.blamed, m.words)
	}
}

func TestMistakes(t *testing.T) {
	for _, m := range []mistake{
		{"", "", "empty"},
		{"not x > 5", "not x > 5", "`not (x > 5)`"},
		{"a and !x + 1 in b", "!x + 1 in b", "`not (x + 1 in b)`"},
		{"0 < f(a < b < c) < 5", "a < b < c", "`a < b and b < c`"},
		{"not 0 < x < 5", "not 0 < x", "`not (0 < x)`"},
		{"a == b == c", "a == b == c", "`a == b and b == c`"},
		{"a ?: b", "?:", "a != nil ? a : b"},
		{"a ?? b", "??", "a != nil ? a : b"},
		{"a?.b", "?.", "plain dot"},
		{"a ? b", "?", `no ":"`},
		{"f(a ? b, c : d)", "?", `no ":"`},
		{"a[1:2]", ":", `no "?"`},
		{"a // b", "//", "comment"},
		{"a /* b */", "/*", "comment"},
		{"a ^ 2", "^", "**"},
		{"a in 1..5", "..", "ranges"},
		{"a; b", ";", "`and`"},
		{"a | f()", "|", "`or`"},
		{"a & b", "&", "`and`"},
		{"{a: 1}", "{", "braces"},
		{"::f()", ":", "missing before"},
		{"let a", "let", "reserved"},
		{"a contains b", "contains", "item in list"},
		{"a not matches b", "matches", "reserved"},
		{"体力 = 5", "=", "=="},
		{"a === b", "===", "write =="},
		{"a => b", "=>", ">="},
		{"a += 1", "+=", "`set`"},
		{"a == “b”", "“", "curly quotes"},
		{"a − 1", "−", "minus"},
		{"a ＞ 1", "＞", "write >"},
		{"a\u200b > 1", "\u200b", "U+200B"},
		{"a\x00", "\x00", "U+0000"},
		{"0,5", "0,5", "write 0.5"},
		{"f((1,5s))", "1,5s", "write 1.5s"},
		{"a > 1,000", "1,000", "1000 for thousands"},
		{"(a, b)", ",", "[x, y]"},
		{"a > 50%", "%", "write 0.5"},
		{"2sec", "2sec", "250ms"},
		{"2 seconds", "seconds", "write 2s"},
		{"1.2.3", "1.2.3", "not a number"},
		{"1e999", "1e999", "too large"},
		{".nan", ".nan", "not a number"},
		{"a AND b", "AND", "`and` in lower case"},
		{"NOT a", "a", "`not` in lower case"},
		{"max health", "health", "no spaces"},
		{"2(a)", "(", "operator is missing"},
		{"a not b", "not", "not in"},
		{"a.f(b)", "f", "f(a, b)"},
		{"a.", ".", "name is missing"},
		{`a."b"`, ".", "name is missing"},
		{".health", ".health", "target.health"},
		{"a >", ">", "missing after"},
		{"> 5", ">", "missing before"},
		{"f(a,,b)", ",", "missing after"},
		{"()", "(", "missing after"},
		{"a[]", "[", "missing after"},
		{"f(a", "(", "never closed"},
		{"a)", ")", "closes nothing"},
		{"(a]", "]", "write )"},
		{`a == "b`, `"b`, "no closing quote"},
		{`"a\qb"`, `\q`, "escape"},
	} {
		_, err := Parse(m.text)
		m.check(t, err)
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, inner, shut string, n int) string {
		return strings.Repeat(open, n) + inner + strings.Repeat(shut, n)
	}
	for _, text := range []string{
		nest("(", "a", ")", 200), nest("-", "a", "", 200), nest("-f(", "a", ")", 100), strings.Repeat("体", 10_000),
		nest("a+", "a", "", 4999), nest("a**", "a", "", 3333), nest("a?b:", "c", "", 2499), nest("", "a", ".b", 4999),
		nest("(-a)+", "a", "", 1000),
	} {
		mustParse(t, text)
	}
	for _, text := range []string{
		nest("(", "a", ")", 201), nest("[", "", "]", 201), nest("!", "a", "", 201), nest("-f(", "a", ")", 101),
		strings.Repeat("a", 10_001),
	} {
		if _, err := Parse(text); err == nil || err.Code != codeLimit {
			t.Errorf("Parse(%.20q…) = %+v, want a limit", text, err)
		}
	}
}

// The library shares a subtree in these forms, so a plain walk would take 2^100 steps.
func TestSharedSubtreesAreNotWalked(t *testing.T) {
	for _, form := range []string{"(a < X < b)", "(X ?: b)", "(a < b < X < c)"} {
		text := "a"
		for range 100 {
			text = strings.Replace(form, "X", text, 1)
		}
		if _, err := Parse(text); err == nil || err.Code != codeSyntax {
			t.Errorf("%s nested: got %+v", form, err)
		}
	}
}
