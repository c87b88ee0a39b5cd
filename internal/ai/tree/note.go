package tree

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Note is a text of a trace. Few are ever read, so one that has values keeps them, and is worded when it is.
type Note struct {
	// Text is all of it if there is no Wording.
	Text    string
	Wording Wording
	expr.Kept
}

// Wording is the part of a note that belongs to the program. It is comparable, and safe from any goroutine.
type Wording interface {
	word(text string, values expr.Kept) string
}

func (n *Note) String() string {
	if n.Wording == nil {
		return n.Text
	}
	return n.Wording.word(n.Text, n.Kept)
}

func (n *Note) say(text string) { n.Text, n.Wording = text, nil }

func (n *Note) begin(text string, wording Wording) {
	n.Text, n.Wording = text, wording
	n.Clear()
}

// verdict words a condition's result, with the values behind it.
type verdict struct {
	test    *expr.Expr
	details *expr.Details
}

// lazyVerdict holds a *verdict from when a trace first needs it. Nodes are copied as they are built, so it has no lock.
type lazyVerdict struct{ made atomic.Value }

func (l *lazyVerdict) note(n *Note, f *frame.Frame, test *expr.Expr, holds bool) {
	v, known := l.made.Load().(*verdict)
	if !known {
		v = &verdict{test, test.Details()}
		l.made.Store(v)
	}
	if holds {
		n.begin("true", v)
	} else {
		n.begin("false", v)
	}
	v.details.Read(f, &n.Kept)
}

func (v *verdict) word(result string, values expr.Kept) string {
	reason := "`" + v.test.Text + "` is " + result
	if detail := v.details.Word(values); detail != "" && v.test.Op != expr.OpKey {
		reason += " (" + detail + ")"
	}
	return reason
}

// noteArgs keeps the values of a call's arguments. There are none if one was missing.
func (c *Call) noteArgs(n *Note, f *frame.Frame, values []store.Value) {
	if len(values) == 0 {
		n.say("")
		return
	}
	n.begin("", c)
	for i := range values {
		n.Add(f, &c.Args[i].Type, &values[i])
	}
}

func (c *Call) word(_ string, values expr.Kept) string {
	var texts []string
	for _, arg := range c.Args {
		_, shown := values.Take(arg.Type, (*frame.Frame).ShowBriefly)
		// What is not written has its default, and is left out here too.
		if strings.Contains(", "+c.node.Text, ", "+arg.Name+": ") {
			texts = append(texts, arg.Name+": "+shown)
		}
	}
	return strings.Join(texts, ", ")
}

const remainder = "%s for %.3gs more"

// Remaining words how much of a span is left.
func Remaining(what string, elapsed, span int64) string {
	return fmt.Sprintf(remainder, what, float64(span-elapsed)/1e9)
}

type remaining struct{}

// sayRemaining is Remaining for a note.
func (n *Note) sayRemaining(what string, elapsed, span int64) {
	n.begin(what, remaining{})
	n.Numbers = append(n.Numbers, float64(span-elapsed))
}

func (remaining) word(what string, values expr.Kept) string {
	return fmt.Sprintf(remainder, what, values.Numbers[0]/1e9)
}
