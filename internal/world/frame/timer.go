package frame

// stillTolerance is how many nanoseconds early a timer may fire when no time passes, as in a turn.
const stillTolerance = 1e6

// Passed reports whether span nanoseconds have gone by since a time.
func (f *Frame) Passed(since, span int64) bool { return Expired(f.Now-since, span, f.Dt) }

// Expired reports whether a timer fires on a tick of dt seconds. So that sixty ticks of a sixtieth make a
// second, it may be early by 0.01% of its span, but always by less than half a tick.
func Expired(elapsed, span int64, dt float64) bool {
	if elapsed < Earliest(span) {
		return false
	}
	early := float64(span - elapsed)
	return early < dt*0.5e9 || dt == 0 && early < stillTolerance
}

// MostEarly bounds how many nanoseconds early any timer fires on a tick of dt seconds.
func MostEarly(dt float64) int64 { return int64(min(dt*0.5e9, Forever/10000)) + stillTolerance }

// Earliest gives the least time after which a timer can fire, whatever the ticks' lengths.
func Earliest(span int64) int64 { return span - span/10000 }
