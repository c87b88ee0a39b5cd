package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"
)

const (
	// maxLength bounds an expression's characters, and with them the depth of a chain like a+b+c.
	maxLength = 10_000
	// maxNesting bounds brackets and unary operators, one inside another.
	maxNesting = 200
	// In WebAssembly these bound a chain and nesting, since JavaScript's stack is small.
	maxWasmSymbols = 500
	maxWasmNesting = 64
	// tokenWidth is the room that each token has in an outline: the longest symbol and a space.
	tokenWidth = 4
)

// Parse reads one expression.
func Parse(text string) (*Node, *Error) {
	length := utf8.RuneCountInString(text)
	if length > maxLength {
		return nil, tooLong(0)
	}
	if node := plain(text, length); node != nil {
		return node, nil
	}
	return parse([]rune(text), 0)
}

// plain is a short cut for a lone name or number, which most values in a file are.
func plain(text string, length int) *Node {
	if isName(text) {
		return &Node{Kind: Name, Text: text, End: length}
	}
	if strings.Trim(text, "0123456789.") == "" {
		if value, whole, err := parseNumber(text); err == nil {
			return &Node{Kind: Number, Value: value, Whole: whole, End: length}
		}
	}
	return nil
}

// parse reads source[from:]. Offsets count from the start of source.
func parse(source []rune, from int) (*Node, *Error) {
	tokens, err := scan(source, from)
	if err != nil {
		return nil, err
	}
	if len(tokens) == 0 {
		return nil, errorAt(from, len(source), "write a number, a key's name or a formula", "this expression is empty")
	}
	if err := checkOrder(source, tokens); err != nil {
		return nil, err
	}
	if len(tokens) == 1 {
		return tokens[0].node(), nil
	}
	tree, failure := parser.ParseWithConfig(outline(tokens), &conf.Config{})
	if failure != nil {
		return nil, unreadable(tokens)
	}
	c := converter{source: source, tokens: tokens}
	root := c.convert(tree.Node)
	if c.err != nil {
		return nil, c.err
	}
	return root.node, nil
}

// outline is the text that the library parses: the symbols, with x for every value, each token in
// a field of the same width. So the library settles precedence and grouping but never sees a name
// or a literal, which it has its own ideas about, and each of its positions leads back to a token.
func outline(tokens []token) string {
	var text strings.Builder
	text.Grow(len(tokens) * tokenWidth)
	for _, t := range tokens {
		word := t.text
		if t.kind != 0 {
			word = "x"
		} else if t.is("not in") {
			word = "in"
		}
		text.WriteString(word)
		text.WriteString("    "[len(word):tokenWidth])
	}
	return text.String()
}
