// Package syntax parses the text of expressions and templates into a small tree. It knows no names
// and no types, and imports only expr-lang's parser.
package syntax

// Kind is the form of a Node.
type Kind uint8

// The forms of a Node, with the fields that each uses.
const (
	Number   Kind = iota + 1 // Value; Whole if written with no point or exponent
	Duration                 // Value, in seconds
	String                   // Text
	Bool                     // Value is 0 or 1
	Nil
	Name        // Text
	Member      // Args[0].Text; TextAt is where the field's name starts
	Index       // Args[0][Args[1]]
	Call        // Text(Args…)
	Unary       // Text is "-", "+" or "not"
	Binary      // Text is one of + - * / % ** == != < <= > >= in, "not in", "and" or "or"
	Conditional // Args[0] ? Args[1] : Args[2]
	List        // [Args…]
)

// Node is one part of an expression. No two parents share a Node.
type Node struct {
	Kind  Kind
	Text  string
	Value float64
	Whole bool
	Args  []*Node
	// Start and End bound the node's source, in characters. They take in the parentheses of its
	// children, but not its own.
	Start, End int
	TextAt     int
}

// Error is a mistake in an expression, between two character offsets.
type Error struct {
	Code, Message, Hint string
	Start, End          int
}

// Part is a stretch of a template: literal Text, or an Expr whose offsets count from the start of
// the whole template.
type Part struct {
	Text string
	Expr *Node
}
