package decode

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// Checking level by level must agree with the validator given the whole document, as editors do.
// The replacements are such that reading by the destination's type changes nothing.
func TestLevelsAgreeWithTheWholeSchema(t *testing.T) {
	whole := newCompiler().MustCompile(schemaURL)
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

func TestTheExamplesInHintsAreValid(t *testing.T) {
	compiler := newCompiler()
	seen := map[*rule]bool{}
	var walk func(r *rule)
	walk = func(r *rule) {
		if r == nil || seen[r] {
			return
		}
		seen[r] = true
		if r.example != nil {
			if err := compiler.MustCompile(r.level.Location).Validate(r.example); err != nil {
				t.Errorf("%s: %v", r.level.Location, err)
			}
		}
		for _, next := range slices.Concat([]*rule{r.ref, r.then, r.otherwise, r.others, r.items}, r.choices,
			slices.Collect(maps.Values(r.fields))) {
			walk(next)
		}
	}
	walk(rules()[Document])
}

func TestTheSchemaCannotReadFiles(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(other, []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	compiler := newCompiler()
	if err := compiler.AddResource("uai:///test.json",
		strings.NewReader(`{"$ref": "file://`+filepath.ToSlash(other)+`"}`)); err != nil {
		t.Fatal(err)
	}
	if _, err := compiler.Compile("uai:///test.json"); err == nil {
		t.Error("a file:// reference was loaded")
	}
}
