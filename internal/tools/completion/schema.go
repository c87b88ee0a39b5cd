// Package completion fills a project's own names into the JSON Schema, for editors to complete. It
// imports model, printable, schema, and tree for its table of nodes.
//
// Every name is an offer and none is a rule, so a schema that has fallen behind its project still
// accepts all that the plain one does. The one exception is a built-in that the project's own node hides.
package completion

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/printable"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/schema"
)

// object is a JSON object.
type object = map[string]any

// entry is one thing that an editor can complete.
type entry struct {
	name, description string
	params            []model.Key
}

// editor changes the schema's `$defs`. A path leads from there, with `.NAME` short for `/properties/NAME`.
type editor struct {
	project *model.Project
	defs    object
	// badPaths holds an error for each path that led nowhere.
	badPaths []error
}

// Schema gives the JSON Schema with a project's names filled in.
func Schema(project *model.Project) ([]byte, error) {
	var root object
	in := json.NewDecoder(bytes.NewReader(schema.JSON()))
	in.UseNumber()
	if err := in.Decode(&root); err != nil {
		return nil, err
	}
	e := &editor{project: project}
	e.defs, _ = root["$defs"].(object)
	e.fill()
	if len(e.badPaths) > 0 {
		return nil, errors.Join(e.badPaths...)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(root)
	return escapeUnsafe(out.String()), err
}

// escapeUnsafe escapes the control characters that JSON allows raw, but a terminal would obey.
func escapeUnsafe(jsonText string) []byte {
	var out bytes.Buffer
	for _, r := range jsonText {
		if r != '\n' && printable.Unsafe(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.Bytes()
}

func (e *editor) at(path string) object {
	var here any = e.defs
	for step := range strings.SplitSeq(strings.ReplaceAll(path, ".", "/properties/"), "/") {
		list, _ := here.([]any)
		if index, err := strconv.Atoi(step); err == nil && index < len(list) {
			here = list[index]
		} else {
			fields, _ := here.(object)
			here = fields[step]
		}
	}
	found, ok := here.(object)
	if !ok {
		e.badPaths = append(e.badPaths, fmt.Errorf("the schema has no %s", path))
		found = object{}
	}
	return found
}

func ref(def string) object { return object{"$ref": "#/$defs/" + def} }

// choices makes the schema of some names. Each is a `const`, since only that can have a description.
func choices(entries []entry) object {
	var each []any
	for _, one := range entries {
		each = append(each, object{"const": one.name, "description": one.description})
	}
	return object{"anyOf": each}
}

// widen lets a place offer more beside what it took.
func widen(place, offered object) {
	was := maps.Clone(place)
	maps.DeleteFunc(place, func(keyword string, _ any) bool { return keyword != "title" && keyword != "description" })
	delete(was, "description")
	place["anyOf"] = []any{offered, was}
}

// offer defines a list of names, and has some places complete them.
func (e *editor) offer(def string, entries []entry, paths ...string) {
	if len(entries) > 0 {
		e.defs[def] = choices(entries)
	}
	for _, path := range paths {
		// The path is followed even with nothing to offer, so that a wrong one always shows.
		place := e.at(path)
		if len(entries) > 0 {
			widen(place, ref(def))
		}
	}
}

// addFields has a mapping complete more fields. Those that it has already stay as they are.
func addFields(place, fields object) {
	has, _ := place["properties"].(object)
	if has == nil {
		has = object{}
	}
	for name, field := range fields {
		if has[name] == nil {
			has[name] = field
		}
	}
	place["properties"] = has
}

// offerParams has a mapping complete the parameters of whichever entry one of its fields names. They
// go under the field `into`, or with none beside it.
func (e *editor) offerParams(entries []entry, field, into string, paths ...string) {
	for _, path := range paths {
		place := e.at(path)
		cases, _ := place["allOf"].([]any)
		for _, one := range entries {
			if len(one.params) == 0 {
				continue
			}
			then := object{"properties": e.fields(one.params, "")}
			if into != "" {
				then = object{"properties": object{into: then}}
			}
			namesIt := object{"required": []any{field}, "properties": object{field: object{"const": one.name}}}
			cases = append(cases, object{"if": namesIt, "then": then})
			place["allOf"] = cases
		}
	}
}
