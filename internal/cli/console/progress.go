package console

import (
	"cmp"
	"fmt"
	"time"
)

const (
	// Work that ends within progressDelay shows no progress at all.
	progressDelay = 400 * time.Millisecond
	progressEvery = 100 * time.Millisecond
)

// Progress is a line that long work redraws. It shows only on a terminal.
type Progress struct {
	console *Console
	label   string
	total   int
	next    time.Time
	// shown is the width of the line on the screen.
	shown int
}

// Progress starts a progress line for so many steps.
func (c *Console) Progress(label string, total int) *Progress {
	return &Progress{console: c, label: label, total: total, next: time.Now().Add(progressDelay)}
}

// Set says how many steps are done. It is cheap enough to call for each.
func (p *Progress) Set(done int) {
	if !p.console.Terminal || time.Now().Before(p.next) {
		return
	}
	line := fmt.Sprintf("%s %s of %s %s", Bar(float64(done)/float64(p.total), 20), Whole(done), Whole(p.total), p.label)
	// Spaces rub out the last line, since not every terminal has a code for that.
	line = Pad(Clip(line, cmp.Or(p.console.Columns, 80)-1), p.shown)
	fmt.Fprint(p.console, "\r"+p.console.paint(Dim.Of(line)))
	p.next = time.Now().Add(progressEvery)
	p.shown = Width(line)
}

// Clear takes the line away, as it must be before anything else is printed.
func (p *Progress) Clear() {
	if p.shown > 0 {
		fmt.Fprint(p.console, "\r"+Pad("", p.shown)+"\r")
		p.shown = 0
	}
}
