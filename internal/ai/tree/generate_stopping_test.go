package tree_test

// windDown now and then writes that field.
func (a *author) windDown(depth int) string {
	return a.maybe(6, func() string { return ", wind_down: " + a.node(min(depth-1, 1), false) })
}

// perhapsClaiming now and then puts a node's body inside a `claim` node.
func (a *author) perhapsClaiming(body string) string {
	if !a.social || a.IntN(10) > 0 {
		return body
	}
	return `claim: {name: door, on: '"d"', max: 2, do: {` + body + "}}"
}

// claims now and then writes a decision's. Only an agent's own AI can prefer or steal.
func (a *author) claims(own bool) string {
	choices := []string{`{name: door, on: '"d"', max: 2}`, "{name: thing}"}
	if own {
		choices = append(choices, `{name: turn, on: '"t"', prefer: waiting}`, `{name: prize, on: '"p"', steal: 0}`)
	}
	if !a.social {
		return ""
	}
	return a.maybe(2, func() string { return ", claim: " + a.list(1, 2, func() string { return a.one(choices...) }) })
}
