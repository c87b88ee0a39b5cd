package schema_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/schema"
)

// visit calls check for every schema object in the file, saying whether it is that of a field.
func visit(t *testing.T, check func(path string, s map[string]any, isField bool)) {
	t.Helper()
	var root any
	if err := json.Unmarshal(schema.JSON(), &root); err != nil {
		t.Fatal(err)
	}
	var walk func(path string, value any, isField bool)
	walk = func(path string, value any, isField bool) {
		s, ok := value.(map[string]any)
		if !ok {
			return
		}
		check(path, s, isField)
		for _, keyword := range []string{"properties", "$defs"} {
			members, _ := s[keyword].(map[string]any)
			for name, member := range members {
				if strings.HasPrefix(name, "spelled") {
					continue // The loader never reads these.
				}
				walk(path+"/"+keyword+"/"+name, member, keyword == "properties")
			}
		}
		for _, keyword := range []string{"items", "additionalProperties", "then", "else"} {
			walk(path+"/"+keyword, s[keyword], false)
		}
		choices, _ := s["anyOf"].([]any)
		for i, choice := range choices {
			walk(path+"/anyOf/"+strconv.Itoa(i), choice, false)
		}
	}
	walk("#", root, false)
}

func TestEveryFieldIsDescribed(t *testing.T) {
	fields := 0
	visit(t, func(path string, s map[string]any, isField bool) {
		if !isField {
			return
		}
		fields++
		if text, _ := s["description"].(string); len(text) < len("Its tags.") {
			t.Errorf("%s has no description", path)
		}
	})
	if fields < 200 {
		t.Errorf("only %d fields were looked at", fields)
	}
}

// The loader applies the schema one level at a time, which is right only for these keywords.
func TestUsesOnlyWhatTheLoaderApplies(t *testing.T) {
	notes := []string{"$schema", "$defs", "title", "description", "examples", "defaultSnippets", "x-example"}
	levels := []string{
		"type", "enum", "const", "minimum", "exclusiveMinimum", "maximum", "minLength", "minItems", "maxItems",
		"items", "required", "properties", "patternProperties", "additionalProperties", "maxProperties",
	}
	visit(t, func(path string, s map[string]any, _ bool) {
		allowed := levels
		switch {
		case s["$ref"] != nil:
			allowed = []string{"$ref"}
		case s["anyOf"] != nil:
			allowed = []string{"anyOf"}
		case s["if"] != nil:
			allowed = []string{"type", "if", "then", "else"}
		}
		for keyword := range s {
			if keyword == "allOf" && spelling(s) != "" {
				continue
			}
			if !slices.Contains(allowed, keyword) && !slices.Contains(notes, keyword) {
				t.Errorf("%s: the loader does not apply %q here", path, keyword)
			}
		}
		if length, ok := s["minLength"]; ok && length != 1.0 {
			t.Errorf("%s: the loader tells only empty text from other text", path)
		}
		if s["properties"] != nil && (s["title"] == nil || s["patternProperties"] == nil) {
			t.Errorf("%s needs a title for messages, and must allow x- fields", path)
		}
	})
}

// spelling gives the name of the other spellings that s allows, such as "Bool", or "".
func spelling(s map[string]any) string {
	for _, keyword := range []string{"anyOf", "allOf"} {
		parts, _ := s[keyword].([]any)
		for _, part := range parts {
			ref, _ := part.(map[string]any)["$ref"].(string)
			if name, found := strings.CutPrefix(ref, "#/$defs/spelled"); found {
				return name
			}
		}
	}
	return ""
}

func TestEveryPlaceAllowsItsOtherSpellings(t *testing.T) {
	covered := map[string]bool{}
	visit(t, func(path string, s map[string]any, _ bool) {
		covered[path+"/anyOf/0"] = spelling(s) != ""
		types, isList := s["type"].([]any)
		if !isList {
			types = []any{s["type"]}
		}
		has := func(name string) bool { return slices.Contains(types, any(name)) }
		switch {
		case s["type"] == nil || s["enum"] != nil || covered[path]:
		case has("array") || has("object"):
			if has("null") && spelling(s) == "" {
				t.Errorf("%s needs spelledMapping or spelledList; see the package's comment", path)
			}
		case !has("string") || !has("number") || !has("boolean") || !has("null"):
			t.Errorf("%s needs spelledText, spelledBool or spelledNumber; see the package's comment", path)
		}
	})
}

func TestEditorsCanShowEveryExample(t *testing.T) {
	isNested := func(value any) bool {
		switch value.(type) {
		case []any, map[string]any:
			return true
		}
		return false
	}
	visit(t, func(path string, s map[string]any, _ bool) {
		examples, _ := s["examples"].([]any)
		for _, example := range examples {
			items, isList := example.([]any)
			if isNested(example) && !isList || slices.ContainsFunc(items, isNested) {
				t.Errorf("%s needs defaultSnippets or x-example; see the package's comment", path)
			}
		}
	})
}
