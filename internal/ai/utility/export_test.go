package utility

// Shortcuts tells which shortcuts a decision and its brain take.
func Shortcuts(b *Brain, d *Decision) map[string]bool {
	return map[string]bool{
		"eager": b.eager, "fixed ratings": b.fixedRatings != nil, "fixed inertia": d.boost != 0,
		"bounds": d.maxWeight == 1, "bare": d.bare,
	}
}

// PoolSize gives how many links a pool has made.
func PoolSize(fs *Failures, _ *Mind) int { return len(fs.links) }
