package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// A script's value is nil, a bool, a float64, a string, a runtime.Vector, an entity, an object or a []any.
type (
	entity uint64
	object = uint64
)

// parse reads values up to the end of the words, or of the list that they are in.
func parse(words []string) (values []any, rest []string) {
	values = []any{}
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		var inner []any
		switch word {
		case "]", ")":
			return values, words
		case "[":
			inner, words = parse(words)
			values = append(values, inner)
		case "(":
			inner, words = parse(words)
			values = append(values, runtime.Vector{X: inner[0].(float64), Y: inner[1].(float64), Z: inner[2].(float64)})
		default:
			values = append(values, parseWord(word))
		}
	}
	return values, nil
}

func parseWord(word string) any {
	bits, _ := strconv.ParseUint(word[1:], 10, 64)
	number, err := strconv.ParseFloat(word, 64)
	switch {
	case word == "nil":
		return nil
	case word == "true" || word == "false":
		return word == "true"
	case word == `""`:
		return ""
	case word[0] == '@':
		return entity(bits)
	case word[0] == '#':
		return bits
	case err == nil:
		return number
	}
	return word
}

// format gives values as words.
func format(values ...any) string {
	words := make([]string, len(values))
	for i, value := range values {
		switch v := value.(type) {
		case nil:
			words[i] = "nil"
		case runtime.Vector:
			words[i] = "( " + format(v.X, v.Y, v.Z) + " )"
		case entity:
			words[i] = fmt.Sprintf("@%d", v)
		case object:
			words[i] = fmt.Sprintf("#%d", v)
		case []any:
			words[i] = "[ " + format(v...) + " ]"
		default:
			words[i] = fmt.Sprint(v)
		}
		if words[i] == "" {
			words[i] = `""`
		}
	}
	return strings.Join(words, " ")
}

func entityValue(e runtime.Entity) any {
	if e.IsNil() {
		return nil
	}
	return entity(e.Uint64())
}

func entityOf(value any) runtime.Entity {
	e, _ := value.(entity)
	return runtime.EntityFromUint64(uint64(e))
}

func each[T any](list any, convert func(any) T) []T {
	items := []T{}
	for _, item := range list.([]any) {
		items = append(items, convert(item))
	}
	return items
}

func texts(list any) []string { return each(list, func(item any) string { return item.(string) }) }

// toRuntime gives a script's value as the runtime takes it.
func toRuntime(value any) runtime.Value {
	out := runtime.Value{Number: math.NaN(), Vector: runtime.NilVector()}
	switch v := value.(type) {
	case bool:
		out.Number = map[bool]float64{true: 1}[v]
	case float64:
		out.Number = v
	case string:
		out.Text = v
	case runtime.Vector:
		out.Vector = v
	case entity:
		out.Entity = entityOf(v)
	case object:
		out.Object = v
	case []any:
		out.List = each(v, toRuntime)
	}
	return out
}

// fromRuntime gives a value of a declared type as a script has it.
func fromRuntime(def model.Key, v runtime.Value) any {
	switch def.Type {
	case model.TypeBool, model.TypeTrigger:
		return unless(math.IsNaN(v.Number), v.Number != 0)
	case model.TypeInt, model.TypeFloat, model.TypeDuration, model.TypeColor:
		return unless(math.IsNaN(v.Number), v.Number)
	case model.TypeVector:
		return unless(v.Vector.IsNil(), v.Vector)
	case model.TypeEntity:
		return entityValue(v.Entity)
	case model.TypeObject:
		return v.Object
	case model.TypeList:
		items := []any{}
		for _, item := range v.List {
			items = append(items, fromRuntime(model.Key{Type: def.Of}, item))
		}
		return unless(v.List == nil, items)
	}
	return unless(v.Text == "" && def.Type != model.TypeString, v.Text)
}

func unless(isNil bool, value any) any {
	if isNil {
		return nil
	}
	return value
}

func arguments(params []model.Key, args []runtime.Value) (values []any) {
	for i, arg := range args {
		values = append(values, fromRuntime(params[i], arg))
	}
	return values
}
