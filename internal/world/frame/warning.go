package frame

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Site is one thing that can go wrong at one place. Each is reported once.
type Site struct {
	Pos     model.Pos
	Message string
}

// Warning is a Site that went wrong while running.
type Warning struct {
	Site
	Agent store.Entity
	// Cause and Stack are set for a panic.
	Cause, Stack string
}

// Warn queues a warning, and gives it unless it has been given before.
func (f *Frame) Warn(site *Site) *Warning {
	isSame := func(w Warning) bool { return w.Site == *site }
	if f.World == nil || f.Warned[*site] || slices.ContainsFunc(f.Warnings, isSame) {
		return nil
	}
	f.Warnings = append(f.Warnings, Warning{Site: *site, Agent: f.Self})
	return &f.Warnings[len(f.Warnings)-1]
}

// Rescue, when deferred, turns a panic in the game's code into a warning and a count in Faults.
func (f *Frame) Rescue(site *Site) {
	if f.LetPanic {
		return
	}
	if cause := recover(); cause != nil {
		f.Fault(site, cause)
	}
}

// panicCounter is a Minds that counts panics, from any goroutine.
type panicCounter interface{ CountPanic() }

// Fault notes a panic that a deferred function has just recovered.
func (f *Frame) Fault(site *Site, cause any) {
	f.Faults++
	if f.World != nil {
		if counter, ok := f.Minds.(panicCounter); ok {
			counter.CountPanic()
		}
	}
	if warning := f.Warn(site); warning != nil {
		warning.Cause = fmt.Sprint(cause)
		warning.Stack = string(debug.Stack())
	}
}

// PanicSite names a place that calls the game.
func PanicSite(pos model.Pos, what, name string) *Site {
	return &Site{pos, fmt.Sprintf("the game's %s %q panicked", what, name)}
}
