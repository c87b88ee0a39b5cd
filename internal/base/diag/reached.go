package diag

import (
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

// reachedThrough starts the note that ends a message.
const reachedThrough = " (reached through "

// Reached gives d with a note of one more `use` or variant through which it was reached.
func Reached(d model.Diagnostic, through string) model.Diagnostic {
	switch _, note, hasNote := strings.Cut(d.Message, reachedThrough); {
	case strings.Contains(note, through):
	case hasNote:
		d.Message = strings.TrimSuffix(d.Message, ")") + ", and " + through + ")"
	default:
		d.Message += reachedThrough + through + ")"
	}
	return d
}

// Identity gives what stays the same of a mistake however it is reached.
func Identity(d model.Diagnostic) model.Diagnostic {
	message, _, _ := strings.Cut(d.Message, reachedThrough)
	return model.Diagnostic{Code: d.Code, File: d.File, Line: d.Line, Column: d.Column, Message: message}
}

// Known is a set of mistakes, by their Identity.
type Known map[model.Diagnostic]bool

// KnownOf gives the set of some mistakes.
func KnownOf(found model.Diagnostics) Known {
	known := Known{}
	for _, d := range found {
		known.Add(d)
	}
	return known
}

// Has reports whether a mistake is in the set, however it was reached.
func (k Known) Has(d model.Diagnostic) bool { return k[Identity(d)] }

// Add puts a mistake in the set.
func (k Known) Add(d model.Diagnostic) { k[Identity(d)] = true }
