package utility

// Observer sees thinks and ends, on the world's own goroutine. It must change nothing.
type Observer interface {
	// Thought follows a think, with the world as that saw it. If again, so did the think before.
	Thought(t *Thinker, b *Brain, plan *Plan, again bool)
	// Ended follows the end of a decision, unless that only changes its target.
	Ended(t *Thinker, d *Decision)
}

// reportThink shows the observer, if there is one, a think that was made while acting.
func (t *Thinker) reportThink(b *Brain, plan *Plan) {
	if t.Observer != nil {
		t.Observer.Thought(t, b, plan, false)
	}
}
