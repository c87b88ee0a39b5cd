package decode

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"gopkg.in/yaml.v3"
)

// Checking level by level must agree with the validator given the whole document, as editors do.
// The replacements are such that reading by the destination's type changes nothing.
func TestLevelsAgreeWithTheWholeSchema(t *testing.T) {
	whole := newCompiler(t).MustCompile(schemaURL)
	text, err := os.ReadFile("../project/testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var document map[string]any
	if err := yaml.Unmarshal(text, &document); err != nil {
		t.Fatal(err)
	}
	if err := whole.Validate(document); err != nil {
		t.Fatalf("%#v", err)
	}
	random := rand.New(rand.NewPCG(3, 4))
	replacements := []any{
		"word", "", nil, []any{"word"}, []any{"a", "b", []any{"c"}}, map[string]any{"word": "word"},
		map[string]any{"x-note": "word"},
	}
	refused := 0
	for _, section := range slices.Sorted(maps.Keys(document)) {
		part := map[string]any{section: document[section]}
		eachValue(part, func(replace func(any)) {
			replace(replacements[random.IntN(len(replacements))])
			encoded, _ := json.Marshal(part)
			_, diagnostics := read("f.json", string(encoded))
			if err := whole.Validate(part); (err != nil) != diagnostics.HasErrors() {
				t.Fatalf("%s\nthe validator says %v\nthe checker says %v", encoded, err, diagnostics)
			} else if err != nil {
				refused++
			}
		})
	}
	if refused < 100 {
		t.Errorf("only %d documents were refused", refused)
	}
}

// eachValue lets try replace each value in turn, and puts it back.
func eachValue(value any, try func(replace func(any))) {
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			old := v[key]
			try(func(other any) { v[key] = other })
			v[key] = old
			eachValue(old, try)
		}
	case []any:
		for i, old := range v {
			try(func(other any) { v[i] = other })
			v[i] = old
			eachValue(old, try)
		}
	}
}

const schemaURL = "uai:///uai.schema.json"

func newCompiler(t *testing.T) *jsonschema.Compiler {
	compiler := jsonschema.NewCompiler()
	text, err := json.Marshal(plainSchema())
	if err == nil {
		err = compiler.AddResource(schemaURL, bytes.NewReader(text))
	}
	if err != nil {
		t.Fatal(err)
	}
	return compiler
}

// eachRule visits every rule that a document can meet, with its pointer and its part of the schema.
func eachRule(visit func(pointer string, r *rule, s map[string]any)) {
	maker := ruleMaker{plainSchema(), map[string]*rule{}}
	for _, definition := range []Definition{Document, Entity, Arguments, AnyValue} {
		maker.at(string(definition))
	}
	for pointer, r := range maker.made {
		visit(pointer, r, maker.find(pointer))
	}
}

func TestTheExamplesInHintsAreValid(t *testing.T) {
	compiler := newCompiler(t)
	eachRule(func(pointer string, r *rule, _ map[string]any) {
		if r.example == nil {
			return
		}
		if err := compiler.MustCompile(schemaURL + pointer).Validate(r.example); err != nil {
			t.Errorf("%s: %v", pointer, err)
		}
	})
}

func TestTheSchemaHasNoKeywordThatTheCheckerIgnores(t *testing.T) {
	known := strings.Fields(`$schema $defs $ref title description examples anyOf if then else items properties
		patternProperties additionalProperties type const enum required maxProperties minItems maxItems minLength
		minimum exclusiveMinimum maximum`)
	eachRule(func(pointer string, r *rule, s map[string]any) {
		for keyword := range s {
			if !slices.Contains(known, keyword) {
				t.Errorf("%s has %q", pointer, keyword)
			}
		}
		if r.level.minLength > 1 {
			t.Errorf("%s needs its length in characters, not bytes", pointer)
		}
	})
}

func TestNumbersAreJudgedAsTheValidatorDoes(t *testing.T) {
	compiler := newCompiler(t)
	eachRule(func(pointer string, r *rule, _ map[string]any) {
		if r.level.types&typeNumber == 0 || r.ref != nil || r.choices != nil {
			return
		}
		validator := compiler.MustCompile(schemaURL + pointer)
		for _, number := range []float64{-1, 0, 0.5, 1, 2, 100, 100.5, 1e12} {
			failed := r.level.failures(&Node{Kind: Scalar, Text: strconv.FormatFloat(number, 'f', -1, 64)}, typeNumber)
			if err := validator.Validate(number); (err == nil) != (failed == nil) {
				t.Errorf("%s, %v: the validator says %v, and the checker %v", pointer, number, err, failed)
			}
		}
	})
}
