package score

// Memo is a map from hashes that is emptied in no time, and allocates only to grow. The zero Memo needs a Clear.
type Memo[T any] struct {
	// slots has a length that is a power of two. Only those of this epoch are in use.
	slots []memoSlot[T]
	epoch uint64
	count int
}

type memoSlot[T any] struct {
	hash, epoch uint64
	value       T
}

// Clear empties it.
func (m *Memo[T]) Clear() {
	const firstSize = 64
	if m.slots == nil {
		m.slots = make([]memoSlot[T], firstSize)
	}
	m.epoch++
	m.count = 0
}

// Get gives what was put under a hash.
func (m *Memo[T]) Get(hash uint64) (value T, found bool) {
	slot := m.slot(hash)
	return slot.value, slot.epoch == m.epoch
}

// Put adds a hash that it does not have.
func (m *Memo[T]) Put(hash uint64, value T) {
	*m.slot(hash) = memoSlot[T]{hash, m.epoch, value}
	m.count++
	if 2*m.count <= len(m.slots) {
		return
	}
	old := m.slots
	m.slots = make([]memoSlot[T], 2*len(old))
	for _, slot := range old {
		if slot.epoch == m.epoch {
			*m.slot(slot.hash) = slot
		}
	}
}

func (m *Memo[T]) slot(hash uint64) *memoSlot[T] {
	for at := hash; ; at++ {
		if slot := &m.slots[at&uint64(len(m.slots)-1)]; slot.epoch != m.epoch || slot.hash == hash {
			return slot
		}
	}
}
