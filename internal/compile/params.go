package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxParams keeps it cheap to match arguments and to look a name up.
const maxParams = 200

func (c *compiler) params(defs []model.Key) []Param {
	if len(defs) == 0 {
		return nil
	}
	if params := c.builtParams[&defs[0]]; params != nil {
		return params
	}
	if len(defs) > maxParams {
		c.reported.Errorf(diag.Of(defs[maxParams].Name), "limit", "keep some of them in keys",
			"this definition has more than the limit of 200 parameters")
		panic(limitReached{})
	}
	params := make([]Param, len(defs))
	for i := range defs {
		def := &defs[i]
		c.checkNotAKey(def, "parameter")
		// A parameter may be called `target`, to stand in for the decision's.
		c.checkName(def.Name, def.Name.Text == "self" || def.Name.Text == "world")
		params[i] = Param{
			Name: def.Name.Text, Description: def.Description, Type: c.typeOf(def), Default: def.Default,
			Declared: &def.Name,
		}
	}
	// A quiet check has not reported their mistakes.
	if c.Diags == c.reported {
		c.builtParams[&defs[0]] = params
	}
	return params
}

// arguments matches what a place gives to the parameters of what it names.
func (c *compiler) arguments(of model.Name, params []Param, given []model.Field, scope expr.Scope) []expr.Arg {
	known := make([]string, len(params))
	for i, p := range params {
		known[i] = p.Name
	}
	misspelt := c.checkFields(given, known, fmt.Sprintf("%q has no parameter", of.Text))
	for _, field := range given {
		if at := slices.Index(known, field.Name.Text); at >= 0 {
			c.noteLocalUse(field.Name, params[at].Declared)
		}
	}
	args := make([]expr.Arg, len(params))
	for i, p := range params {
		value, isGiven := fieldNamed(given, p.Name)
		switch {
		case isGiven:
			args[i] = argument(p, c.Value(value, p.Type, scope.Under(p.Name)))
		case p.Default.Given():
			args[i] = c.defaultArgument(p, of.Pos, scope)
		default:
			args[i] = argument(p, expr.Bad())
			if !misspelt && p.Type.Kind != expr.Invalid {
				c.Diags.Errorf(diag.Of(of), "missing-parameter", c.missingHint(of.Text, p),
					"%q needs the parameter %q", of.Text, p.Name)
			}
		}
	}
	return args
}

// missingHint shows where a parameter goes: the game's own take theirs directly, and the rest under `with`.
func (c *compiler) missingHint(of string, p Param) string {
	example := cmp.Or(map[model.Type]string{
		model.TypeEntity: "target", model.TypeVector: "[0, 0]", model.TypeBool: "true", model.TypeDuration: "1s",
		model.TypeFloat: "1", model.TypeInt: "1", model.TypeList: "[]", model.TypeColor: `"#ff8800"`,
	}[p.Type.Kind], strings.Join(p.Type.Values[:min(1, len(p.Type.Values))], ""), "…")
	field := fmt.Sprintf("%s: %s", p.Name, example)
	switch {
	case c.actions[of] != nil:
		field = fmt.Sprintf("%s: {%s}", of, field)
	case c.curves[of] == nil && c.scorers[of] == nil && c.selectors[of] == nil && c.functions[of] == nil:
		field = fmt.Sprintf("with: {%s}", field)
	}
	return fmt.Sprintf("give it %s, as in `%s`", expr.Describe(p.Type), field)
}

func argument(p Param, value *expr.Expr) expr.Arg {
	optional := p.Default.Kind == model.Null || p.Default.Text == "nil" && p.Type.Nullable()
	return expr.Arg{Name: p.Name, Type: p.Type, Value: value, Optional: optional, Declared: p.Declared}
}

// defaultArgument checks a default. One from the game's own code has no place, so it takes that of its use.
func (c *compiler) defaultArgument(p Param, usedAt model.Pos, scope expr.Scope) expr.Arg {
	value := p.Default
	if value.Pos.Line == 0 {
		value.Pos = usedAt
	}
	// Otherwise a function's default could call that function, or each of a chain could double the work.
	if c.inDefault && strings.Contains(diag.Source(value), "(") &&
		(p.Type.Kind != model.TypeString || strings.Contains(value.Text, "{")) {
		c.Diags.Errorf(diag.Over(value), "limit", "write a plain value here, or give that call all of its arguments",
			"this default cannot call a function, since it is itself needed to work out a default")
		return argument(p, expr.Bad())
	}
	defer func(was bool) { c.inDefault = was }(c.inDefault)
	c.inDefault = true
	return argument(p, c.Value(value, p.Type, scope.Inner().Under(p.Name)))
}

func fieldNamed(fields []model.Field, name string) (model.Value, bool) {
	at := slices.IndexFunc(fields, func(f model.Field) bool { return f.Name.Text == name })
	if at < 0 {
		return model.Value{}, false
	}
	return fields[at].Value, true
}

// checkFields reports the fields that are not known, and whether there were any.
func (c *compiler) checkFields(fields []model.Field, known []string, lacks string) (mistaken bool) {
	for _, f := range fields {
		if !slices.Contains(known, f.Name.Text) {
			mistaken = true
			c.Diags.Errorf(diag.Of(f.Name), "unknown-parameter", diag.Suggest(f.Name.Text, known, "remove it"),
				"%s %q", lacks, f.Name.Text)
		}
	}
	return mistaken
}

func withArguments(scope expr.Scope, args []expr.Arg) expr.Scope {
	for _, arg := range args {
		scope = scope.With(arg.Name, arg.Value).DeclaredBy(arg.Declared)
	}
	return scope
}

// withUses brings into scope the parameters of the reusable definitions that something copies.
func (c *compiler) withUses(scope expr.Scope, kind symbols.Kind, uses []model.Use) expr.Scope {
	for _, use := range uses {
		c.symbols.SetBuilt(kind, use.Name.Text, true)
		scope = withArguments(scope, c.arguments(use.Name, c.params(use.Params), use.With, scope))
	}
	return scope
}

// placeholders brings parameters into scope with their types but no values, to check a definition by itself.
func (c *compiler) placeholders(scope expr.Scope, params []Param) expr.Scope {
	for _, p := range params {
		scope = scope.With(p.Name, expr.Bad()).DeclaredBy(p.Declared)
	}
	return scope
}

// withRegisters is placeholders for where the parameters' types must count.
func (c *compiler) withRegisters(scope expr.Scope, params []Param) expr.Scope {
	for _, p := range params {
		scope = scope.With(p.Name, c.Register(p.Type)).DeclaredBy(p.Declared)
	}
	return scope
}

// checkDefaults checks the defaults of every parameter, even one that each place fills.
func (c *compiler) checkDefaults(open expr.Scope) {
	check := func(_ string, def walk.Part) {
		for _, p := range c.params(walk.Params(def)) {
			if p.Default.Given() {
				c.defaultArgument(p, model.Pos{}, open)
			}
		}
	}
	walk.Children(c.project, check)
	if c.project.Host != nil {
		walk.Children(c.project.Host, check)
	}
}

func (c *compiler) constantArguments(
	of model.Name, params []Param, given []model.Field,
) (values []store.Value, ok bool) {
	before := c.Diags.Errors()
	for _, arg := range c.arguments(of, params, given, expr.Scope{}) {
		if arg.Value.IsConst() {
			values = append(values, arg.Value.Value(nil))
		} else if !arg.Value.IsBad() {
			at := diag.Of(of)
			if v, isGiven := fieldNamed(given, arg.Name); isGiven {
				at = diag.Over(v)
			}
			c.Diags.Errorf(at, "not-constant", "write the value itself",
				"the parameter %q of %q must be a fixed value", arg.Name, of.Text)
		}
	}
	return values, c.Diags.Errors() == before && len(values) == len(params)
}
