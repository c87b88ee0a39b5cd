package expr

import "testing"

// AddBuiltin gives the table a function and a name for the length of a test, as a later release might.
func AddBuiltin(t *testing.T, name string, function func(*Call) *Expr, value *Expr) {
	builtins.functions[name] = function
	builtins.names[name] = func() *Expr { return value }
	t.Cleanup(func() {
		delete(builtins.functions, name)
		delete(builtins.names, name)
	})
}
