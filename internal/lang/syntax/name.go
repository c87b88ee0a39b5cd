package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CheckName says why name cannot stand for a key or a parameter in expressions, or gives "" if it
// can. The reason reads on from a colon.
func CheckName(name string) (problem string) {
	if name == "" {
		return "a name cannot be empty"
	}
	if strings.ContainsFunc(name, unicode.IsSpace) {
		return "a name used in expressions cannot have spaces; join its words with _"
	}
	for _, r := range name {
		if r == '-' {
			return `a name used in expressions cannot have "-", which reads as minus; join its words with _`
		}
		if !continuesName(r) {
			return fmt.Sprintf("a name used in expressions cannot have %q; use letters, digits and _", string(r))
		}
	}
	if first, _ := utf8.DecodeRuneInString(name); !startsName(first) {
		return "a name used in expressions must start with a letter or _"
	}
	if !isFree(name) {
		return fmt.Sprintf("%q is a reserved word in expressions", name)
	}
	return ""
}

// isName reports whether text is one name and nothing else.
func isName(text string) bool {
	for i, r := range text {
		if !startsName(r) && (i == 0 || !continuesName(r)) {
			return false
		}
	}
	return text != "" && isFree(text)
}

// isFree reports whether the language gives word no meaning of its own.
func isFree(word string) bool {
	kind, _ := wordLiteral(word)
	return kind == 0 && !isWordOperator(word) && !isReserved(word)
}

func wordLiteral(word string) (kind Kind, value float64) {
	switch word {
	case "true", "True", "TRUE":
		return Bool, 1
	case "false", "False", "FALSE":
		return Bool, 0
	case "nil", "null", "Null", "NULL":
		return Nil, 0
	}
	return 0, 0
}

func isWordOperator(word string) bool {
	return word == "and" || word == "or" || word == "not" || word == "in"
}

// isReserved reports whether word belongs to a part of expr-lang that uai leaves out.
func isReserved(word string) bool {
	switch word {
	case "contains", "matches", "startsWith", "endsWith", "let":
		return true
	}
	return false
}

func startsName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Nl, r)
}

func continuesName(r rune) bool {
	if r < utf8.RuneSelf {
		return isDigit(r) || startsName(r)
	}
	// Persian and Sinhala spell words with joiners; Catalan, Japanese and Tibetan with dots.
	const insideWords = "\u200c\u200d·・་"
	return startsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) || strings.ContainsRune(insideWords, r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
