package diag

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// maxListed is how many choices a hint spells out.
	maxListed = 12
	// maxCompared bounds the quadratic comparison; no typo of a real name is longer.
	maxCompared = 64
	// maxKnown bounds the work for one hint in a project with a great many names.
	maxKnown = 2000
)

// Closest gives the known name that wrong is most likely a slip for.
func Closest(wrong string, known []string) (string, bool) {
	typed := []rune(strings.ToLower(wrong))
	if len(typed) > maxCompared {
		return "", false
	}
	best := ""
	least := max(1, len(typed)/3) + 1
	for _, name := range known[:min(len(known), maxKnown)] {
		meant := []rune(strings.ToLower(name))
		if name == wrong || max(len(meant)-len(typed), len(typed)-len(meant)) > least {
			continue
		}
		if d := edits(typed, meant); d < least || d == least && best != "" && name < best {
			best = name
			least = d
		}
	}
	return best, best != ""
}

// Suggest words a hint for an unknown name: the closest known one, else the choices if they are
// few, else otherwise.
func Suggest(wrong string, known []string, otherwise string) string {
	if name, ok := Closest(wrong, known); ok {
		return fmt.Sprintf("did you mean %q?", name)
	}
	if len(known) == 0 || len(known) > maxListed {
		return otherwise
	}
	choices := "choose from: " + strings.Join(slices.Sorted(slices.Values(known)), ", ")
	if otherwise == "" {
		return choices
	}
	return otherwise + ", or " + choices
}

// edits counts the insertions, deletions, changes and swaps of neighbors that turn a into b.
func edits(a, b []rune) int {
	var room [3 * 2 * maxCompared]int
	cells := room[:]
	width := len(b) + 1
	if len(cells) < 3*width {
		cells = make([]int, 3*width)
	}
	older := cells[:width]
	last := cells[width : 2*width]
	row := cells[2*width : 3*width]
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		spare := older
		older, last = last, row
		row = spare
	}
	return last[len(b)]
}
