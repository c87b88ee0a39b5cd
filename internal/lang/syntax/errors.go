package syntax

import (
	"fmt"
	"strings"
)

// The codes of an Error.
const (
	codeSyntax = "bad-expression"
	codeLimit  = "limit"
)

// maxQuoted is how many characters of a designer's text a message repeats.
const maxQuoted = 80

func errorAt(start, end int, hint, format string, args ...any) *Error {
	return &Error{Code: codeSyntax, Message: fmt.Sprintf(format, args...), Hint: hint, Start: start, End: end}
}

func (t token) errorf(hint, format string, args ...any) *Error {
	return errorAt(t.start, t.end, hint, format, args...)
}

func tooLong(start int) *Error {
	return &Error{Code: codeLimit, Start: start, End: start + 1,
		Message: "this expression is longer than the limit of 10,000 characters",
		Hint:    "split it into several considerations, or compute parts of it with `set`"}
}

func tooDeep(at token) *Error {
	return &Error{Code: codeLimit, Start: at.start, End: at.end,
		Message: fmt.Sprintf("this expression is nested deeper than the limit of %d", maxNesting),
		Hint:    "remove brackets, or compute parts of it with `set`"}
}

func tooMuchForWasm(at token) *Error {
	return &Error{Code: codeLimit, Start: at.start, End: at.end,
		Message: fmt.Sprintf("this expression passes WebAssembly's limit of %d operators, or of brackets %d deep",
			maxWasmSymbols, maxWasmNesting),
		Hint: "compute parts of it with `set`"}
}

// unreadable is the last resort, for anything that checkOrder passes and the library does not.
func unreadable(tokens []token) *Error {
	return errorAt(tokens[0].start, tokens[len(tokens)-1].end, "write it more simply", "this expression cannot be read")
}

// excerpt gives source text on one line, and short enough for a message.
func excerpt(text []rune) string {
	short := string(text[:min(len(text), maxQuoted)])
	if len(text) > maxQuoted {
		short += "…"
	}
	return strings.Join(strings.Fields(short), " ")
}
