package tree

import (
	"slices"
	"testing"
)

// Unreserve makes some built-in names like those that came after the first release, until a test ends.
func Unreserve(t *testing.T, names ...string) {
	reserved, shared := reservedNodes, sharedNames
	t.Cleanup(func() { reservedNodes, sharedNames = reserved, shared })
	isFreed := func(name string) bool { return slices.Contains(names, name) }
	reservedNodes = slices.DeleteFunc(slices.Clone(reserved), isFreed)
	sharedNames = slices.DeleteFunc(slices.Clone(shared), isFreed)
}

// IsFlat reports whether a node takes the shortcut.
func IsFlat(n *Node) bool { return n.flat != nil }
