package decode

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// The validator is slow on whole documents, and slower still on deep mistakes. So the schema is cut
// into rules of one level each. The checker walks down a document and its rules together, and has
// the validator judge each distinct level once.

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
	level *jsonschema.Schema
	title string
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
	condition       *jsonschema.Schema
	then, otherwise *rule

	fields map[string]*rule
	names  []string
	// others is for the fields that are not named, or nil.
	others *rule
	// ignoresExtensions is false where the author chooses the names, as x-wing for an AI.
	ignoresExtensions bool
	items             *rule
}

var rules = sync.OnceValue(func() map[Definition]*rule {
	compiler := newCompiler()
	made := ruleMaker{}
	all := map[Definition]*rule{}
	for _, definition := range []Definition{Document, Entity, Arguments, AnyValue, TreeNode} {
		all[definition] = made.rule(compiler.MustCompile(schemaURL + string(definition)))
	}
	return all
})

// HasField reports whether a definition names this field.
func HasField(definition Definition, name string) bool {
	return rules()[definition].fields[name] != nil
}

// NodeExample shows how one of TreeNode's fields is written: a built-in node, or a field that any node has.
func NodeExample(name string) string { return rules()[TreeNode].fields[name].exampleOf(name) }

const schemaURL = "uai:///uai.schema.json"

func newCompiler() *jsonschema.Compiler {
	compiler := jsonschema.NewCompiler()
	compiler.ExtractAnnotations = true
	compiler.LoadURL = func(string) (io.ReadCloser, error) {
		return nil, errors.New("the schema may not refer to other files")
	}
	if err := compiler.AddResource(schemaURL, bytes.NewReader(plainSchema())); err != nil {
		panic(err)
	}
	return compiler
}

type ruleMaker map[*jsonschema.Schema]*rule

func (made ruleMaker) rule(s *jsonschema.Schema) *rule {
	if s == nil {
		return nil
	}
	if r, ok := made[s]; ok {
		return r
	}
	level := *s
	r := &rule{level: &level, title: s.Title, condition: s.If, types: typesOf(s), isText: s.Title == "text"}
	made[s] = r
	if _, name, _ := strings.Cut(s.Location, "#/$defs/"); !strings.Contains(name, "/") {
		r.definition = name
	}
	if len(s.Examples) > 0 {
		r.example = s.Examples[0]
	}
	r.ref = made.rule(s.Ref)
	r.then = made.rule(s.Then)
	r.otherwise = made.rule(s.Else)
	r.items = made.rule(s.Items2020)
	for _, choice := range s.AnyOf {
		r.choices = append(r.choices, made.rule(choice))
	}
	level.Items2020 = nil
	if others, ok := s.AdditionalProperties.(*jsonschema.Schema); ok {
		r.others = made.rule(others)
		level.AdditionalProperties = nil
	}
	r.ignoresExtensions = len(s.PatternProperties) > 0
	r.names = slices.Sorted(maps.Keys(s.Properties))
	r.fields = map[string]*rule{}
	level.Properties = map[string]*jsonschema.Schema{}
	always := true
	for _, name := range r.names {
		r.fields[name] = made.rule(s.Properties[name])
		level.Properties[name] = &jsonschema.Schema{Always: &always}
	}
	return r
}

// typesOf gives the types that a schema can accept.
func typesOf(s *jsonschema.Schema) typeSet {
	var types typeSet
	for _, name := range s.Types {
		types |= typesByName[name]
	}
	if types != 0 {
		return types
	}
	for _, next := range append([]*jsonschema.Schema{s.Ref, s.Then, s.Else}, s.AnyOf...) {
		if next != nil {
			types |= typesOf(next)
		}
	}
	return types
}
