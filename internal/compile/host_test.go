package compile_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/testing/uaitest"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

type shootParams struct {
	At    runtime.Entity
	Burst int `default:"3"`
}

func shooter() *runtime.Registry {
	reg := runtime.NewRegistry()
	runtime.AddKey[float64](reg, "health")
	runtime.BindKey(reg, "rank", func(runtime.View, runtime.Entity) int { return 1 }, nil)
	runtime.AddAction(reg, "shoot", runtime.Action[shootParams, struct{}]{
		Start: func(*runtime.Context, shootParams, *struct{}) runtime.Status { return runtime.Success },
	})
	return reg
}

func TestDefinitionsMustAgreeWithTheGame(t *testing.T) {
	const (
		keys = "keys: {health: 100, rank: {type: int}}\n"
		at   = "at: {type: entity}"
	)
	shoot := func(fields string) string { return keys + "host: {actions: {shoot: {" + fields + "}}}" }
	uaitest.Graph(t, shoot("params: {"+at+", burst: {type: int, default: 3}}"), shooter())
	for _, c := range []struct{ text, code, message string }{
		{"keys: {rank: {type: int}}", "missing-key", `the game uses "health"`},
		{"keys: {health: full, rank: {type: int}}", "host-mismatch", `"health" has the type string`},
		{"keys: {health: {type: flaot}, rank: {type: int}}", "unknown-value", "flaot"},
		{keys + "host: {actions: {shot: {}}}\nais: {a: {tree: shot}}", "host-mismatch",
			`the game has no action "shot"`},
		{keys + "host: {functions: {luck: {returns: float}}}\nais: {a: {tree: {wait: luck()}}}", "host-mismatch",
			`the game has no function "luck"`},
		{shoot(""), "host-mismatch", `also needs the parameter "at"`},
		{shoot("params: {at: {type: vector}}"), "host-mismatch", `"at" has the type vector here`},
		{shoot("params: {" + at + ", spread: 1}"), "host-mismatch", `has no parameter "spread"`},
		{shoot("params: {" + at + ", burst: {type: int, default: 4}}"), "host-mismatch", "the default 3"},
		{shoot("params: {" + at + "}, instant: true"), "host-mismatch", "instant"},
		{keys + "ais: {a: {tree: {set: {rank: 2}}}}", "not-writable", `the game keeps "rank"`},
		{keys + "ais: {a: {tree: {wait: age(rank)}}}", "bound-key", `the game keeps "rank"`},
		{keys + "ais: {a: {tree: {condition: 'line_of_sight(self, self)'}}}", "no-navigator", "navigator"},
	} {
		_, err := uaitest.Compile(c.text, shooter())
		var mistakes model.Diagnostics
		if !errors.As(err, &mistakes) || len(mistakes) != 1 || mistakes[0].Code != c.code ||
			!strings.Contains(mistakes[0].Message, c.message) {
			t.Errorf("%s\ngave %v", c.text, err)
			continue
		}
		checkUsable(t, mistakes[0])
	}
}
