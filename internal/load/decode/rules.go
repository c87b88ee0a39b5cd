package decode

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The schema is cut into rules of one level each, and the checker walks down a document and its rules together.

// Definition names a part of the schema that a value can be checked against.
type Definition string

// The definitions that are checked by themselves.
const (
	Document  Definition = "#"
	Entity    Definition = "#/$defs/entity"
	Arguments Definition = "#/$defs/arguments"
	AnyValue  Definition = "#/$defs/value"
	TreeNode  Definition = "#/$defs/node/anyOf/1"
)

// typeSet is a set of JSON types.
type typeSet uint8

const (
	typeNull typeSet = 1 << iota
	typeBool
	typeNumber
	typeString
	typeList
	typeMapping
)

var typesByName = map[string]typeSet{"null": typeNull, "boolean": typeBool, "number": typeNumber,
	"integer": typeNumber, "string": typeString, "array": typeList, "object": typeMapping}

// rule is one level of the schema.
type rule struct {
	// level judges a value without looking into its fields or items.
	level level
	title string
	// pointer is where the schema has it.
	pointer string
	// definition is its name under "$defs", or empty.
	definition string
	// example is nil if there is none.
	example any
	types   typeSet
	// isText is true where anything written is text, even if it looks like a number.
	isText bool

	// Any one of these leads on to the rule that applies.
	ref             *rule
	choices         []*rule
	condition       *rule
	then, otherwise *rule

	fields map[string]*rule
	names  []string
	// others is for the fields that are not named, or nil.
	others *rule
	// open is true if the schema says nothing of those.
	open bool
	// ignoresExtensions is false where the author chooses the names, as x-wing for an AI.
	ignoresExtensions bool
	items             *rule
}

var rules = sync.OnceValue(func() map[Definition]*rule {
	maker := ruleMaker{plainSchema(), map[string]*rule{}}
	all := map[Definition]*rule{}
	for _, definition := range []Definition{Document, Entity, Arguments, AnyValue, TreeNode} {
		all[definition] = maker.at(string(definition))
	}
	return all
})

// HasField reports whether a definition names this field.
func HasField(definition Definition, name string) bool {
	return rules()[definition].fields[name] != nil
}

// NodeExample shows how one of TreeNode's fields is written: a built-in node, or a field that any node has.
func NodeExample(name string) string { return rules()[TreeNode].fields[name].exampleOf(name) }

// ruleMaker makes the rules of a schema. Those that a pointer leads to are made once.
type ruleMaker struct {
	root map[string]any
	made map[string]*rule
}

// at gives the rule at a pointer such as "#/$defs/node".
func (m ruleMaker) at(pointer string) *rule {
	if r := m.made[pointer]; r != nil {
		return r
	}
	r := &rule{pointer: pointer}
	m.made[pointer] = r
	if name, ok := strings.CutPrefix(pointer, "#/$defs/"); ok && !strings.Contains(name, "/") {
		r.definition = name
	}
	m.fill(r, pointer)
	return r
}

func (m ruleMaker) find(pointer string) map[string]any {
	var part any = m.root
	for _, step := range strings.Split(pointer, "/")[1:] {
		if index, err := strconv.Atoi(step); err == nil {
			part = part.([]any)[index]
		} else {
			part = part.(map[string]any)[step]
		}
	}
	return part.(map[string]any)
}

func (m ruleMaker) fill(r *rule, pointer string) {
	s := m.find(pointer)
	under := func(keyword string) *rule {
		if _, ok := s[keyword].(map[string]any); ok {
			return m.at(pointer + "/" + keyword)
		}
		return nil
	}
	r.level = levelOf(s)
	r.title, _ = s["title"].(string)
	r.types = m.typesOf(s)
	r.isText = r.title == "text"
	if examples := listOf(s, "examples"); len(examples) > 0 {
		r.example = examples[0]
	}
	if ref, ok := s["$ref"].(string); ok {
		r.ref = m.at(ref)
	}
	r.condition = under("if")
	r.then, r.otherwise = under("then"), under("else")
	r.items, r.others = under("items"), under("additionalProperties")
	for i := range listOf(s, "anyOf") {
		r.choices = append(r.choices, m.at(pointer+"/anyOf/"+strconv.Itoa(i)))
	}
	r.open = s["additionalProperties"] == nil
	r.ignoresExtensions = s["patternProperties"] != nil
	if fields, ok := s["properties"].(map[string]any); ok {
		r.names = slices.Sorted(maps.Keys(fields))
		r.fields = make(map[string]*rule, len(fields))
		for _, name := range r.names {
			r.fields[name] = m.at(pointer + "/properties/" + name)
		}
	}
}

// typesOf gives the types that a schema can accept.
func (m ruleMaker) typesOf(s map[string]any) typeSet {
	types, _ := ownTypes(s)
	if types != 0 {
		return types
	}
	if ref, ok := s["$ref"].(string); ok {
		types = m.typesOf(m.find(ref))
	}
	for _, next := range append([]any{s["then"], s["else"]}, listOf(s, "anyOf")...) {
		if next, ok := next.(map[string]any); ok {
			types |= m.typesOf(next)
		}
	}
	return types
}
