// Package diag collects diagnostics and words their hints. It imports only model.
package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/pkg/model"
)

// maxKept bounds memory and output for a file that is wrong on every line.
const maxKept = 1000

// Span is the stretch of one line that a diagnostic points at.
type Span struct {
	Pos    model.Pos
	Length int
}

// Of gives the span of a name.
func Of(name model.Name) Span { return Span{name.Pos, utf8.RuneCountInString(name.Text)} }

// At gives the span of one character.
func At(pos model.Pos) Span { return Span{pos, 1} }

// Start gives the first place in a file.
func Start(path string) model.Pos { return model.Pos{File: path, Line: 1, Column: 1} }

// Root gives where to report a mistake that has no place in a project's files.
func Root(p *model.Project) Span {
	if len(p.Files) == 0 {
		return At(Start(""))
	}
	return At(Start(p.Files[0].Path))
}

// Over gives the span of a whole value.
func Over(v model.Value) Span {
	return Span{v.PosAt(0), max(1, utf8.RuneCountInString(v.Text))}
}

// List gathers diagnostics, each once. The zero List is ready to use.
type List struct {
	// AfterError, which may be nil, is called each time that an error is reported.
	AfterError func()

	items model.Diagnostics
	// seen holds the shortest way by which each item was reached.
	seen map[model.Diagnostic]route
	// route is what Through last set.
	route
	// echoes counts those of the errors that repeat in a copy.
	errors, echoes int
}

// Errorf adds an error.
func (l *List) Errorf(at Span, code, hint, format string, args ...any) {
	l.Add(New(model.SeverityError, at, code, hint, fmt.Sprintf(format, args...)))
	if l.AfterError != nil {
		l.AfterError()
	}
}

// Warnf adds a warning.
func (l *List) Warnf(at Span, code, hint, format string, args ...any) {
	l.Add(New(model.SeverityWarning, at, code, hint, fmt.Sprintf(format, args...)))
}

// New makes a diagnostic with no source line yet.
func New(severity model.Severity, at Span, code, hint, message string) model.Diagnostic {
	return model.Diagnostic{Severity: severity, Code: code, Message: message, Hint: hint,
		File: at.Pos.File, Line: at.Pos.Line, Column: at.Pos.Column, Length: at.Length}
}

// Add adds finished diagnostics.
func (l *List) Add(ds ...model.Diagnostic) {
	for _, d := range ds {
		if d.Severity == model.SeverityError {
			l.errors++
		}
		firstError := d.Severity == model.SeverityError && l.errors == 1
		before, isRepeat := l.seen[d]
		if isRepeat && l.through != "" && d.Severity == model.SeverityError {
			l.echoes++
		}
		if isRepeat && (l.through == "" || before.through != "" && l.links < before.links) {
			l.seen[d] = l.route
		}
		if isRepeat || len(l.items) >= maxKept && !firstError {
			continue
		}
		if l.seen == nil {
			l.seen = map[model.Diagnostic]route{}
		}
		l.seen[d] = l.route
		l.items = append(l.items, d)
	}
}

// route is how a mistake was reached. The zero route needs no note.
type route struct {
	through string
	// links counts the uses in the chain of the AI that it is in.
	links int
}

// Through has what is reported until restore is called say that it was reached through a `use` or a variant.
func (l *List) Through(what string) (restore func()) { return l.ThroughChain(what, l.links) }

// ThroughChain is Through for the end of a chain of `use`. A mistake that many inherit is blamed on the shortest.
func (l *List) ThroughChain(what string, links int) (restore func()) {
	outer := l.route
	l.route = route{what, links}
	return func() { l.route = outer }
}

// Errors counts the errors reported so far, repeats included.
func (l *List) Errors() int { return l.errors }

// Burden counts errors for a limit on checking. Those that repeat in a copy count for little, so that a few
// mistakes in the base of many archetypes do not stop it.
func (l *List) Burden() int {
	const echoesToAnError = 20
	return l.errors - l.echoes + l.echoes/echoesToAnError
}

// Finish gives the diagnostics in order, each with its source line from files.
func (l *List) Finish(files []model.File) model.Diagnostics {
	texts := make(map[string]string, len(files))
	for _, file := range files {
		texts[file.Path] = file.Text
	}
	sorted := l.items.Sorted()
	lines := map[string][]string{}
	for i := range sorted {
		d := &sorted[i]
		*d = Reached(*d, l.seen[*d].through)
		if lines[d.File] == nil {
			lines[d.File] = strings.Split(texts[d.File], "\n")
		}
		if d.Source == "" && d.Line >= 1 && d.Line <= len(lines[d.File]) {
			d.Source = lines[d.File][d.Line-1]
		}
	}
	return sorted
}
