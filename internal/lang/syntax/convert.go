package syntax

import (
	"fmt"

	"github.com/expr-lang/expr/ast"
)

// piece is a Node with the indexes of its first and last token.
type piece struct {
	node        *Node
	first, last int
}

// converter turns the library's tree of an outline into Nodes. It keeps the first error, and from
// then on gives blanks without descending.
type converter struct {
	source []rune
	tokens []token
	err    *Error
	// again is set while the middle of a < b < c is read for the second time.
	again bool
}

func (t token) node() *Node {
	return &Node{Kind: t.kind, Text: t.text, Value: t.value, Whole: t.whole, Start: t.start, End: t.end}
}

func tokenOf(n ast.Node) int { return n.Location().From / tokenWidth }

func (c *converter) convert(from ast.Node) piece {
	if c.err != nil {
		return c.fail(c.err)
	}
	at := tokenOf(from)
	switch n := from.(type) {
	case *ast.IdentifierNode:
		return piece{c.tokens[at].node(), at, at}
	case *ast.UnaryNode:
		operand := c.operand(n.Node)
		return c.join(Unary, c.tokens[at].text, at, operand.last, operand.node)
	case *ast.BinaryNode:
		return c.binary(n)
	case *ast.ConditionalNode:
		test := c.operand(n.Cond)
		yes := c.operand(n.Exp1)
		no := c.operand(n.Exp2)
		return c.join(Conditional, "", test.first, no.last, test.node, yes.node, no.node)
	case *ast.MemberNode:
		return c.member(n)
	case *ast.CallNode:
		name := c.tokens[at]
		if _, method := n.Callee.(*ast.MemberNode); method {
			return c.fail(name.errorf("write "+name.text+"(a, b), not a."+name.text+"(b)",
				"a function cannot follow a dot"))
		}
		return c.join(Call, name.text, at, c.tokens[at+1].partner, c.each(n.Arguments)...)
	case *ast.ArrayNode:
		return c.join(List, "", at, c.tokens[at].partner, c.each(n.Nodes)...)
	}
	return c.fail(unreadable(c.tokens))
}

// operand converts n, and counts the parentheses around it among its tokens.
func (c *converter) operand(n ast.Node) piece {
	p := c.convert(n)
	for p.first > 0 && c.tokens[p.first-1].is("(") && c.tokens[p.first-1].partner == p.last+1 {
		p.first, p.last = p.first-1, p.last+1
	}
	return p
}

func (c *converter) each(list []ast.Node) []*Node {
	nodes := make([]*Node, len(list))
	for i, n := range list {
		nodes[i] = c.convert(n).node
	}
	return nodes
}

func (c *converter) join(kind Kind, text string, first, last int, args ...*Node) piece {
	if c.err != nil {
		return c.fail(c.err)
	}
	return piece{
		&Node{Kind: kind, Text: text, Args: args, Start: c.tokens[first].start, End: c.tokens[last].end}, first, last,
	}
}

func (c *converter) fail(err *Error) piece {
	if c.err == nil {
		c.err = err
	}
	return piece{node: &Node{}}
}

func (c *converter) member(n *ast.MemberNode) piece {
	at := tokenOf(n)
	owner := c.operand(n.Node)
	t := c.tokens[at]
	if t.is("[") {
		return c.join(Index, "", owner.first, t.partner, owner.node, c.convert(n.Property).node)
	}
	field := c.join(Member, t.text, owner.first, at, owner.node)
	field.node.TextAt = t.start
	return field
}

func (c *converter) binary(n *ast.BinaryNode) piece {
	// An outline spells it "and", so this is the library's rewriting of a < b < c, in which both
	// sides share b. Each gets its own copy; refusing a chain within b keeps the walk linear.
	if second, ok := n.Right.(*ast.BinaryNode); ok && n.Operator == "&&" {
		left := c.convert(n.Left)
		if c.again {
			return c.chained(left, tokenOf(second), c.operand(second.Right))
		}
		c.again = true
		middle := c.operand(second.Left)
		c.again = false
		end := c.operand(second.Right)
		right := c.join(Binary, c.tokens[tokenOf(second)].text, middle.first, end.last, middle.node, end.node)
		return c.join(Binary, "and", left.first, right.last, left.node, right.node)
	}
	at := tokenOf(n)
	left := c.operand(n.Left)
	right := c.operand(n.Right)
	operator := c.tokens[at].text
	if c.err == nil && compares(operator) {
		if c.tokens[left.first].is("not") {
			return c.fail(errorAt(c.tokens[left.first].start, c.tokens[right.last].end,
				fmt.Sprintf("write `not (%s)`", c.written(left.first+1, right.last)),
				"`not` takes only the value right after it, not the whole comparison"))
		}
		bare := left.node.Start == c.tokens[left.first].start
		if bare && left.node.Kind == Binary && compares(left.node.Text) {
			return c.chained(left, at, right)
		}
	}
	return c.join(Binary, operator, left.first, right.last, left.node, right.node)
}

// chained refuses a comparison, at that token, whose left side is another.
func (c *converter) chained(left piece, at int, right piece) piece {
	if c.err != nil {
		return c.fail(c.err)
	}
	middle := left.last
	for ; c.tokens[middle].kind != 0 || !compares(c.tokens[middle].text); middle-- {
		if t := c.tokens[middle]; t.is(")") || t.is("]") {
			middle = t.partner
		}
	}
	hint := fmt.Sprintf("write `%s and %s`", c.written(left.first, at-1), c.written(middle+1, right.last))
	return c.fail(errorAt(c.tokens[left.first].start, c.tokens[right.last].end, hint,
		"these comparisons cannot be chained"))
}

func (c *converter) written(first, last int) string {
	return excerpt(c.source[c.tokens[first].start:c.tokens[last].end])
}

func compares(operator string) bool {
	switch operator {
	case "==", "!=", "<", "<=", ">", ">=", "in", "not in":
		return true
	}
	return false
}
