package utility

import "github.com/uai-runtime/uai/internal/world/store"

// CopyFrom makes a pool equal to another, for the same agents.
func (fs *Failures) CopyFrom(from *Failures) {
	store.Copy(&fs.links, from.links)
	store.Copy(&fs.byHash, from.byHash)
	fs.free = from.free
	fs.salts = from.salts
}

// CopyFrom copies what counts of a Detail once its plan has been acted on: its target, and its `over`.
func (d *Detail) CopyFrom(from *Detail) {
	d.At = from.At
	d.score = from.score
	d.With = append(d.With[:0], from.With...)
}

// HasFailures reports whether Failures.Of could give any.
func (m *Mind) HasFailures() bool { return m.failures != 0 }
