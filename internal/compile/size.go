package compile

// StateSize gives the bytes that one entity's keys and nodes take. ai is nil for a plain entity.
// Within Options.Also it may still fall a little short.
func (p *Program) StateSize(ai *AI) float64 {
	return float64(p.Keys.Entity.Width.Bytes()) + ai.NodeBytes()
}

// NodeBytes gives the size of an agent's node state, and 0 for a nil AI.
func (ai *AI) NodeBytes() float64 {
	if ai == nil {
		return 0
	}
	return float64(8 * ai.layout.Size())
}
