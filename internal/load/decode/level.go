package decode

import (
	"math"
	"slices"
)

// level is what the schema asks of a value without looking into its fields or items. A general validator would take
// longer to start than a whole project takes to load, so tests hold these few keywords to one.
type level struct {
	// types is 0 for any.
	types typeSet
	whole bool
	// constant is NaN, and each limit infinite, where there is none.
	constant                           float64
	minimum, exclusiveMinimum, maximum float64
	minItems, maxItems                 float64
	minLength, maxProperties           float64
	enum, required                     []string
}

func levelOf(s map[string]any) level {
	number := func(keyword string, otherwise float64) float64 {
		if n, ok := s[keyword].(float64); ok {
			return n
		}
		return otherwise
	}
	most := math.Inf(1)
	l := level{
		constant: number("const", math.NaN()),
		minimum:  number("minimum", -most), exclusiveMinimum: number("exclusiveMinimum", -most),
		maximum:  number("maximum", most),
		minItems: number("minItems", 0), maxItems: number("maxItems", most),
		minLength: number("minLength", 0), maxProperties: number("maxProperties", most),
		enum: wordsOf(s, "enum"), required: wordsOf(s, "required"),
	}
	l.types, l.whole = ownTypes(s)
	return l
}

func listOf(s map[string]any, keyword string) []any {
	list, _ := s[keyword].([]any)
	return list
}

// wordsOf gives a keyword's one word, or its list of them.
func wordsOf(s map[string]any, keyword string) (words []string) {
	if word, ok := s[keyword].(string); ok {
		return []string{word}
	}
	for _, word := range listOf(s, keyword) {
		words = append(words, word.(string))
	}
	return words
}

// ownTypes gives a schema's "type", and whether its numbers must be whole.
func ownTypes(s map[string]any) (types typeSet, whole bool) {
	names := wordsOf(s, "type")
	for _, name := range names {
		types |= typesByName[name]
	}
	return types, slices.Contains(names, "integer") && !slices.Contains(names, "number")
}

// failures gives the keywords that a value fails. Unknown fields are left to the checker.
func (l *level) failures(n *Node, jsonType typeSet) (failed []string) {
	number := math.NaN()
	if jsonType == typeNumber {
		number, _ = Number(n.Text)
		if math.IsInf(number, 0) {
			// JSON has no such number.
			jsonType = typeString
		}
	}
	if l.types != 0 && (l.types&jsonType == 0 || jsonType == typeNumber && l.whole && number != math.Trunc(number)) {
		return []string{"type"}
	}
	need := func(keyword string, holds bool) {
		if !holds {
			failed = append(failed, keyword)
		}
	}
	need("const", math.IsNaN(l.constant) || number == l.constant)
	need("enum", l.enum == nil || jsonType == typeString && slices.Contains(l.enum, n.Text))
	switch jsonType {
	case typeMapping:
		need("maxProperties", float64(len(n.Fields)) <= l.maxProperties)
		need("required", !slices.ContainsFunc(l.required, func(name string) bool { return n.Get(name) == nil }))
	case typeList:
		need("minItems", float64(len(n.Items)) >= l.minItems)
		need("maxItems", float64(len(n.Items)) <= l.maxItems)
	case typeString:
		need("minLength", float64(len(n.Text)) >= l.minLength)
	case typeNumber:
		need("minimum", number >= l.minimum)
		need("exclusiveMinimum", number > l.exclusiveMinimum)
		need("maximum", number <= l.maximum)
	}
	return failed
}

// holds reports whether a value meets a rule that is the condition of an "if".
func (r *rule) holds(n *Node, jsonType typeSet) bool {
	return len(r.level.failures(n, jsonType)) == 0 &&
		(r.choices == nil || slices.ContainsFunc(r.choices, func(choice *rule) bool {
			return choice.holds(n, jsonType)
		}))
}
