// Package schema holds the JSON Schema (draft 2020-12) of uai's YAML and JSON files. The loader
// checks every file against it, and editors use it to complete and explain fields.
//
// The loader words its messages from the schema: a "title" is the noun phrase for what a place
// takes, and the first of its "examples" is shown in hints.
//
// Editors take YAML's own guess at a value's type, where the loader reads the type that the place
// wants: to it `yes` is a bool, and `7` a name. And they show a mapping among "examples" as
// "[object Object]". So the schema has these forms, which its tests check:
//
//	text, a bool or a number    "anyOf": [{"type": "string"}, {"$ref": "#/$defs/spelledText"}],
//	                            or spelledBool, or spelledNumber
//	a mapping that may be null  "type": ["object", "null", "array"],
//	                            "allOf": [{"$ref": "#/$defs/spelledMapping"}]
//	a list that may be null     "type": ["array", "null", "object"],
//	                            "allOf": [{"$ref": "#/$defs/spelledList"}]
//	a mapping as an example     "defaultSnippets": [{"body": {…}}]
//	a list of lists or mappings "examples": [[]], "x-example": […], since editors insert those wrongly
//
// The package imports only the standard library.
package schema

import _ "embed"

//go:embed uai.schema.json
var text string

// JSON gives a copy of uai.schema.json.
func JSON() []byte { return []byte(text) }
