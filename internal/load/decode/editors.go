package decode

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/uai-runtime/uai/schema"
)

// The schema has forms that only editors need; package schema lists them. They are made plain here,
// since readAs already gives each value the type that its place wants.

// plainSchema gives the schema with one spelling for each value, and every example under "examples".
func plainSchema() (root map[string]any) {
	if err := json.Unmarshal(schema.JSON(), &root); err != nil {
		panic(err)
	}
	makePlain(root)
	return root
}

func makePlain(part any) {
	switch part := part.(type) {
	case []any:
		for _, item := range part {
			makePlain(item)
		}
	case map[string]any:
		removeOtherSpellings(part)
		moveExample(part)
		for _, value := range part {
			makePlain(value)
		}
	}
}

func removeOtherSpellings(s map[string]any) {
	if choices, _ := s["anyOf"].([]any); endsInSpellings(choices) {
		delete(s, "anyOf")
		maps.Copy(s, choices[0].(map[string]any))
	}
	if parts, _ := s["allOf"].([]any); endsInSpellings(parts) {
		delete(s, "allOf")
		// The last type is there only for the [] that stands for {}, or the reverse.
		types := s["type"].([]any)
		s["type"] = types[:len(types)-1]
	}
}

func endsInSpellings(schemas []any) bool {
	if len(schemas) == 0 {
		return false
	}
	last, _ := schemas[len(schemas)-1].(map[string]any)
	ref, _ := last["$ref"].(string)
	return strings.HasPrefix(ref, "#/$defs/spelled")
}

func moveExample(s map[string]any) {
	if example, ok := s["x-example"]; ok {
		s["examples"] = []any{example}
		delete(s, "x-example")
	}
	if snippets, ok := s["defaultSnippets"].([]any); ok {
		s["examples"] = []any{snippets[0].(map[string]any)["body"]}
		delete(s, "defaultSnippets")
	}
}
