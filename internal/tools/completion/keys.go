package completion

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
)

func (e *editor) fillKeys(host *model.Host) {
	p := e.project
	writable := func(keys []model.Key) []model.Key {
		return slices.DeleteFunc(slices.Clone(keys), func(k model.Key) bool { return k.ReadOnly })
	}
	addFields(e.at("assignments"), e.fields(writable(p.Keys), ""))
	addFields(e.at("assignments"), e.fields(writable(p.Globals), "world."))
	// A field of `properties` escapes `additionalProperties`, which says what may be assigned.
	for _, field := range e.at("assignments/properties") {
		field.(object)["$ref"] = "#/$defs/assignments/additionalProperties"
	}
	e.defs["projectData"] = object{"$ref": "#/$defs/values", "properties": e.fields(p.Keys, "")}
	e.defs["projectGlobals"] = object{"$ref": "#/$defs/values", "properties": e.fields(p.Globals, "")}
	e.defs["projectChanges"] = object{"$ref": "#/$defs/values", "properties": e.fields(p.Globals, "world.")}
	addFields(e.at("projectChanges"), e.fields(p.Keys, ""))
	for path, def := range map[string]string{
		"ai.data": "projectData", "entity.data": "projectData", "emit.data": "projectData",
		"prefab.data":       "projectData",
		"scenario.globals":  "projectGlobals",
		scriptStep + ".set": "projectChanges", testStep + ".set": "projectChanges",
	} {
		e.at(path)["$ref"] = "#/$defs/" + def
	}

	numbers := []model.Type{model.TypeFloat, model.TypeInt, model.TypeDuration}
	bools := []model.Type{model.TypeBool, model.TypeTrigger}
	places := []model.Type{model.TypeEntity, model.TypeVector}
	e.offer("projectInput", e.readable(host, slices.Concat(numbers, bools)),
		consideration+".input", consideration+".modifier", decision+".weight", bucket+".weight",
		node+".utility_selector.children/items.utility")
	e.offer("projectCondition", e.readable(host, slices.Concat(bools, numbers)),
		consideration+".when", decision+".interruptible", "expect.that",
		node+".condition", node+".guard.when", node+".until.when")
	e.offer("projectPlaceKey", keysOf(p.Keys, "", places), decision+".target_key", "ai.target_key", node+".query.into")
	e.offer("projectTargets", e.readable(host, append(places, model.TypeList)), targets+".key", entities+".key")
	e.offer("projectList", e.readable(host, []model.Type{model.TypeList}), node+".for_each.in")
	e.offer("projectTreeKey", e.readable(host, []model.Type{model.TypeTree}), subtree+".from_key")
	e.offer("projectQueryKey", e.readable(host, []model.Type{model.TypeQuery}), node+".query.from_key",
		queryResult+".from_key")
}

// readable lists the keys, globals and calls of the game's functions that have one of some types.
func (e *editor) readable(host *model.Host, types []model.Type) []entry {
	entries := slices.Concat(keysOf(e.project.Keys, "", types), keysOf(e.project.Globals, "world.", types))
	for _, fn := range host.Functions {
		if slices.Contains(types, fn.Returns.Type) {
			var params []string
			for _, p := range fn.Params {
				params = append(params, p.Name.Text)
			}
			call := fn.Name.Text + "(" + strings.Join(params, ", ") + ")"
			entries = append(entries, entry{name: call, description: describeKey(fn.Description, &fn.Returns)})
		}
	}
	return entries
}

func keysOf(keys []model.Key, prefix string, types []model.Type) (entries []entry) {
	for i, k := range keys {
		if slices.Contains(types, k.Type) {
			description := describeKey(k.Description, &keys[i])
			entries = append(entries, entry{name: prefix + k.Name.Text, description: description})
		}
	}
	return entries
}

// describeKey gives a description with a type and a default after it.
func describeKey(description string, k *model.Key) string {
	facts := string(k.Type)
	if k.Type == model.TypeList {
		facts += " of " + string(k.Of)
	}
	if k.Default.Kind == model.Scalar && k.Default.Text != "" {
		facts += ", default " + k.Default.Text
	}
	description = strings.TrimSpace(description)
	if description == "" {
		return facts
	}
	return description + " (" + facts + ")"
}

// fields gives the `properties` of a mapping that sets keys or fills parameters.
func (e *editor) fields(keys []model.Key, prefix string) object {
	fields := object{}
	for i, k := range keys {
		field := object{"description": describeKey(k.Description, &keys[i])}
		if values := e.values(&keys[i]); len(values) > 0 {
			field["examples"] = values
		}
		fields[prefix+k.Name.Text] = field
	}
	return fields
}

// values lists what is likely written for a key.
func (e *editor) values(k *model.Key) (values []any) {
	switch {
	case k.Type == model.TypeList:
	case k.Type == model.TypeRow:
		for _, table := range e.project.Tables {
			for _, row := range table.Rows {
				if table.Name.Text == k.Table.Text {
					values = append(values, row.Name.Text)
				}
			}
		}
	case len(k.Values) > 0:
		for _, value := range k.Values {
			values = append(values, value.Text)
		}
	case k.Type == model.TypeBool || k.Type == model.TypeTrigger:
		values = []any{true, false}
	case k.Type == model.TypeQuery:
		for _, query := range e.queries() {
			values = append(values, query.name)
		}
	case k.Type == model.TypeEntity || k.Type == model.TypeVector:
		values = []any{"target", "self"}
		for _, other := range keysOf(e.project.Keys, "", []model.Type{model.TypeEntity, k.Type}) {
			values = append(values, other.name)
		}
	}
	return values
}
