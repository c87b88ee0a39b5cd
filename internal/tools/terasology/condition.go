package terasology

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// function is one of the game's functions through which conditions read the agent's components.
type function string

const (
	hasComponent    function = "has_component"
	componentExists function = "component_exists"
	componentCount  function = "component_count"
	componentNumber function = "component_number"
	componentFlag   function = "component_flag"
	componentText   function = "component_text"
)

// declaration gives f's entry in `host`. The stand-ins make a component that is present look alive: its
// fields are set, and its lists are not empty.
func (f function) declaration() *yaml.Node {
	declare := func(description string, returns model.Type, standIn *yaml.Node, paramNames ...string) *yaml.Node {
		params := oneLine(list())
		for _, name := range paramNames {
			params.Content = append(params.Content, put(pair("name", str(name)), "type", str("string")))
		}
		declared := put(pair("description", str(description)), "params", params)
		return put(put(declared, "returns", str(string(returns))), "sandbox", standIn)
	}
	switch f {
	case componentExists:
		return declare("Whether the field is not null.", model.TypeBool, plain("true"), "component", "field")
	case componentCount:
		return declare("How many items the field holds.", model.TypeInt, plain("1"), "component", "field")
	case componentNumber:
		return declare("The field's number.", model.TypeFloat, plain("0"), "component", "field")
	case componentFlag:
		return declare("Whether the field is true.", model.TypeBool, plain("true"), "component", "field")
	case componentText:
		return declare("The field, as text.", model.TypeString, template(""), "component", "field")
	}
	return declare("Whether the agent has the component.", model.TypeBool, str("has_tag(self, component)"), "component")
}

// use gives the text of a call, and has the function declared.
func (c *converter) use(f function, args ...string) string {
	c.functions[f] = true
	for i, arg := range args {
		args[i] = strconv.Quote(arg)
	}
	return string(f) + "(" + strings.Join(args, ", ") + ")"
}

// condition converts what `guard` and `condition` check to one expression.
func (a *args) condition() *yaml.Node {
	var terms []string
	if absent := a.text("componentAbsent"); absent != nil {
		terms = append(terms, "not "+a.use(hasComponent, a.component(absent)))
	}
	present := a.text("componentPresent")
	var component string
	if present != nil {
		component = a.component(present)
		terms = append(terms, a.use(hasComponent, component))
	}
	checks := a.take("values")
	switch {
	case checks == nil:
	case present == nil:
		a.warn(diag.At(checks.pos), notConverted, "Terasology ignores them too; add componentPresent",
			"these values are of no component, so they are left out")
	case checks.kind != array:
		terms = append(terms, a.check(component, checks))
	case len(checks.items) > maxChecks:
		return a.tooLong()
	default:
		for _, check := range checks.items {
			terms = append(terms, a.check(component, check))
		}
	}
	if len(terms) == 0 {
		return plain("true")
	}
	expression := strings.Join(terms, " and ")
	if utf8.RuneCountInString(expression) > maxExpression {
		return a.tooLong()
	}
	return str(expression)
}

// maxChecks keeps a condition within the nesting that an expression may have.
const maxChecks = 100

func (a *args) tooLong() *yaml.Node {
	a.warn(diag.Of(a.nodeType), notConverted, "split it into several",
		"this condition is too long for one expression, so it becomes false")
	return plain("false")
}

// check converts one entry of `values`.
func (c *converter) check(component string, v *value) string {
	if term := c.checkTerm(component, strings.Fields(v.text)); term != "" {
		return term
	}
	c.warn(diag.At(v.pos), notConverted,
		`write "V field < 5", "F field == otherField", or "N field" and exists, null, empty or nonEmpty`,
		"the check %q is not understood, so it becomes false", v.text)
	return "false"
}

// checkTerm gives "" if the words are no check.
func (c *converter) checkTerm(component string, words []string) string {
	if len(component) > maxExpression || len(words) < 3 || !javaName.MatchString(words[1]) {
		return ""
	}
	form := words[0]
	field := words[1]
	switch {
	case form == "N" && len(words) == 3:
		return c.stateCheck(component, field, words[2])
	case len(words) != 4 || words[3] == "null":
		return ""
	case form == "V", form == "F" && isFieldName(words[3]):
		return c.comparison(component, field, words[2], words[3], form == "F")
	}
	return ""
}

var javaName = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// isFieldName is false for the words of the other kinds of check, as in "F item == nonEmpty".
func isFieldName(word string) bool {
	return javaName.MatchString(word) && !isBool(word) && !slices.Contains([]string{"exists", "nonEmpty"}, word)
}

func (c *converter) stateCheck(component, field, state string) string {
	switch state {
	case "exists":
		return c.use(componentExists, component, field)
	case "null":
		return "not " + c.use(componentExists, component, field)
	case "empty":
		return c.use(componentCount, component, field) + " == 0"
	case "nonEmpty":
		return c.use(componentCount, component, field) + " > 0"
	}
	return ""
}

// comparison infers a field's type from the operator and the operand. It gives "" if none fits.
func (c *converter) comparison(component, field, operator, operand string, operandIsField bool) string {
	ordered := false
	switch operator {
	case "=", "==":
		operator = "=="
	case "!", "!=":
		operator = "!="
	case "<", "<=", ">", ">=":
		ordered = true
	default:
		return ""
	}
	compare := func(read function, other string) string {
		return c.use(read, component, field) + " " + operator + " " + other
	}
	switch n, isNumber := parseNumber(operand); {
	case operandIsField && ordered:
		return compare(componentNumber, c.use(componentNumber, component, operand))
	case operandIsField:
		return compare(componentText, c.use(componentText, component, operand))
	case isNumber:
		return compare(componentNumber, formatNumber(n))
	case ordered:
		return ""
	case !isBool(operand):
		return compare(componentText, strconv.Quote(operand))
	case strings.EqualFold(operand, "true") == (operator == "=="):
		return c.use(componentFlag, component, field)
	}
	return "not " + c.use(componentFlag, component, field)
}
