package activity

import (
	"cmp"
	"slices"
)

// Time is what the agents of one AI spent their ticks on. It holds counts, so that plays add up exactly.
type Time struct {
	AI    string
	Ticks int64
	// Spent is by decision, or for an AI that has none, by action.
	Spent map[string]int64
}

// Sum adds one play's time to a total, which it keeps sorted by AI.
func Sum(total, more []Time) []Time {
	for _, added := range more {
		at, found := slices.BinarySearchFunc(total, added, func(a, b Time) int { return cmp.Compare(a.AI, b.AI) })
		if !found {
			total = slices.Insert(total, at, Time{AI: added.AI, Spent: map[string]int64{}})
		}
		total[at].Ticks += added.Ticks
		for what, ticks := range added.Spent {
			total[at].Spent[what] += ticks
		}
	}
	return total
}

// Share gives the part of the time, from 0 to 1, for which a decision or an action ran.
func (t Time) Share(name string) float64 { return min(float64(t.Spent[name])/float64(t.Ticks), 1) }
