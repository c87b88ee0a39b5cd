package frame

// MayReorder reports whether expressions may be evaluated out of their plain order. A recording holds the game's
// answers for just that order.
func (f *Frame) MayReorder() bool { return !f.NoShortcuts && f.Interceptor == nil }

// Attempt is the start of some work that is out of the plain order, and so counts only if nothing goes wrong in it.
type Attempt struct{ warnings, faults int }

// Attempt starts one.
func (f *Frame) Attempt() Attempt { return Attempt{len(f.Warnings), f.Faults} }

// Spoiled reports whether anything has warned or panicked since an attempt began. If so, it takes the warnings back,
// and the caller must take the plain path, which gives those that are due.
func (f *Frame) Spoiled(a Attempt) bool {
	if len(f.Warnings) == a.warnings {
		return f.Faults != a.faults
	}
	f.Warnings = f.Warnings[:a.warnings]
	// A shared result would not warn again.
	clear(f.memos)
	return true
}
