package tree

import (
	"slices"
	"strings"
)

// These lists never grow. A game may already use any other name, so its action or decorator hides the
// built-in node or field of that name.
var (
	reservedNodes = strings.Fields(`sequence selector priority_sequence priority_selector random_sequence
		random_selector parallel utility_selector invert succeed fail loop repeat retry timeout cooldown until guard
		for_each success failure running condition wait set log tree ai query emit`)
	// A game may register these, but does not hide them: how and where they are written tells which is meant.
	sharedNames = strings.Fields(`name description enabled services on_end walk remove spawn`)
)

// ReservedNames lists the nodes that a game's action or decorator cannot be named after.
func ReservedNames() []string { return slices.Clone(reservedNodes) }

// FixedNames lists the built-in nodes and fields that no game's node hides.
func FixedNames() []string { return slices.Concat(reservedNodes, sharedNames) }

// CanBeHidden reports whether a built-in node or field of this name gives way to the game's own node.
func CanBeHidden(name string) bool {
	return !slices.Contains(reservedNodes, name) && !slices.Contains(sharedNames, name)
}
