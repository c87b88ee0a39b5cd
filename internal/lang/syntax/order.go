package syntax

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

const conditionalHint = "write `condition ? a : b`"

// opening is a bracket that is not closed yet, or the expression as a whole.
type opening struct {
	index int
	// depth is the nesting inside it.
	depth int
	// signs counts the unary operators that it interrupts, as in -f(x).
	signs int
	// listing is true where commas belong: in a call or a list.
	listing bool
	// questions holds each "?" directly inside it that still waits for its ":".
	questions []int
}

// orderCheck finds tokens that cannot follow each other, in better words than the library's
// "unexpected token". It also pairs the brackets and limits nesting, since parentheses leave no node.
type orderCheck struct {
	source []rune
	tokens []token
	open   []opening
	// signs counts the unary operators that apply to the value being read.
	signs      int
	afterValue bool
}

func checkOrder(source []rune, tokens []token) *Error {
	c := orderCheck{source: source, tokens: tokens, open: make([]opening, 1, 4)}
	symbols := 0
	for i, t := range tokens {
		step := c.expectValue
		if c.afterValue {
			step = c.expectOperator
		}
		if err := step(i); err != nil {
			return err
		}
		if c.inner().depth+c.signs > maxNesting {
			return tooDeep(t)
		}
		if t.kind == 0 && !t.is(",") && !t.is(")") && !t.is("]") {
			symbols++
		}
		if runtime.GOARCH == "wasm" && (symbols > maxWasmSymbols || c.inner().depth > maxWasmNesting) {
			return tooMuchForWasm(t)
		}
	}
	if last := tokens[len(tokens)-1]; !c.afterValue && !last.is("(") && !last.is("[") {
		return c.missingValue(len(tokens) - 1)
	}
	if len(c.open) > 1 {
		t := tokens[c.inner().index]
		return t.errorf("add "+closer(t.text), "this %q is never closed", t.text)
	}
	return c.unanswered()
}

func (c *orderCheck) inner() *opening { return &c.open[len(c.open)-1] }

func (c *orderCheck) written(i int) string {
	return excerpt(c.source[c.tokens[i].start:c.tokens[i].end])
}

func (c *orderCheck) expectValue(i int) *Error {
	t := c.tokens[i]
	var before token
	if i > 0 {
		before = c.tokens[i-1]
	}
	switch {
	case before.is(".") && t.kind != Name:
		return c.missingValue(i - 1)
	case t.kind != 0:
		c.afterValue = true
	case t.is("-"), t.is("+"), t.is("not"):
		c.signs++
	case t.is("("), t.is("["):
		c.push(i, t.is("["))
	case (t.is(")") || t.is("]")) && c.inner().listing && (before.is(",") || c.inner().index == i-1):
		return c.pop(i)
	case t.is(":") && before.is("?"):
		return errorAt(before.start, t.end, conditionalHint+"; for a fallback, `a != nil ? a : b`",
			`a value is missing between "?" and ":"`)
	case i > 0:
		return c.missingValue(i - 1)
	default:
		return t.errorf("start with a name or a number, as in `health > 50`", "a value is missing before %q",
			c.written(i))
	}
	return nil
}

func (c *orderCheck) expectOperator(i int) *Error {
	switch t := c.tokens[i]; {
	case t.is(")"), t.is("]"):
		return c.pop(i)
	case t.is("["):
		c.push(i, false)
	case t.is("(") && c.tokens[i-1].kind == Name:
		c.push(i, true)
	case t.kind != 0, t.is("("), t.is("not"):
		return t.errorf(c.operatorHint(i), "an operator is missing between %q and %q", c.written(i-1), c.written(i))
	case t.is(",") && !c.inner().listing:
		return c.strayComma(i)
	case t.is("."):
		c.afterValue = false
	default:
		c.afterValue = false
		c.signs = 0
		return c.pairConditional(i)
	}
	return nil
}

func (c *orderCheck) pairConditional(i int) *Error {
	switch t, inner := c.tokens[i], c.inner(); t.text {
	case "?":
		inner.questions = append(inner.questions, i)
	case ":":
		if len(inner.questions) == 0 {
			return t.errorf(conditionalHint, `this ":" has no "?" before it`)
		}
		inner.questions = inner.questions[:len(inner.questions)-1]
	case ",":
		return c.unanswered()
	}
	return nil
}

func (c *orderCheck) unanswered() *Error {
	if questions := c.inner().questions; len(questions) > 0 {
		return c.tokens[questions[0]].errorf(conditionalHint, `this "?" has no ":" after it`)
	}
	return nil
}

func (c *orderCheck) push(i int, listing bool) {
	c.open = append(c.open, opening{index: i, depth: c.inner().depth + c.signs + 1, signs: c.signs, listing: listing})
	c.afterValue = false
	c.signs = 0
}

func (c *orderCheck) pop(i int) *Error {
	t := c.tokens[i]
	if err := c.unanswered(); err != nil {
		return err
	}
	if len(c.open) == 1 {
		return t.errorf("remove it, or add its opening bracket", "this %q closes nothing", t.text)
	}
	start := c.inner().index
	if opened := c.tokens[start].text; t.text != closer(opened) {
		return t.errorf("write "+closer(opened), "%q cannot close %q", t.text, opened)
	}
	c.tokens[start].partner, c.tokens[i].partner = i, start
	c.signs = c.inner().signs
	c.afterValue = true
	c.open = c.open[:len(c.open)-1]
	return nil
}

func closer(bracket string) string {
	if bracket == "(" {
		return ")"
	}
	return "]"
}

// missingValue reports that nothing fitting follows token i.
func (c *orderCheck) missingValue(i int) *Error {
	t := c.tokens[i]
	hint := "finish the expression, or remove the " + c.written(i)
	switch {
	case t.is("."):
		return t.errorf("write a key's name, as in target.health", `a name is missing after "."`)
	case t.is("%") && c.tokens[i-1].kind == Number:
		hint = fmt.Sprintf("%% gives a remainder; for %s percent, write %.12g", c.written(i-1), c.tokens[i-1].value/100)
	}
	return t.errorf(hint, "a value is missing after %q", c.written(i))
}

// operatorHint guesses what was meant where token i follows a value directly.
func (c *orderCheck) operatorHint(i int) string {
	before := c.tokens[i-1]
	t := c.tokens[i]
	for _, at := range []int{i, i - 1} {
		word := strings.ToLower(c.tokens[at].text)
		switch {
		case c.tokens[at].kind != Name:
		case isWordOperator(word):
			return "write `" + word + "` in lower case"
		case word == "is":
			return "compare with == or !="
		case word == "if", word == "then", word == "else":
			return conditionalHint
		}
	}
	switch {
	case before.kind == Number && t.kind == Name && unitOf(t.text) != "":
		return "for a duration, write " + c.written(i-1) + unitOf(t.text)
	case t.is("not"):
		return "write `and not`, `not in` or !="
	case before.kind == Name && t.kind == Name:
		return "a key's name has no spaces, and text goes in quotes"
	}
	return "put an operator such as * or `and` between them"
}

// unitOf gives the unit of time that a word stands for, or "".
func unitOf(word string) string {
	for _, names := range [][]string{
		{"ms", "millisecond", "milliseconds"},
		{"s", "sec", "secs", "second", "seconds"},
		{"m", "min", "mins", "minute", "minutes"},
		{"h", "hour", "hours"},
	} {
		if slices.Contains(names, word) {
			return names[0]
		}
	}
	return ""
}

func (c *orderCheck) strayComma(i int) *Error {
	before := c.tokens[i-1]
	comma := c.tokens[i]
	if i+1 < len(c.tokens) && before.whole && before.end == comma.start {
		if next := c.tokens[i+1]; next.start == comma.end && (next.kind == Number || next.kind == Duration) {
			left, right := c.written(i-1), c.written(i+1)
			hint := "write " + left + "." + right
			if next.whole && len(right) == 3 && before.value != 0 {
				hint += ", or " + left + right + " for thousands"
			}
			return errorAt(before.start, next.end, hint, "a number has a decimal point, not a comma")
		}
	}
	return comma.errorf("join conditions with `and`; write a vector as [x, y]",
		"a comma belongs only in a call or a list")
}
