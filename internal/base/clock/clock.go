// Package clock reads a clock that is fine enough to time a part of a tick on every system.
package clock

import "time"

// Now gives a time to compare with another of its own. It need not be the time of day.
func Now() time.Time { return now() }
