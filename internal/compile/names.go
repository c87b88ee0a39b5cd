package compile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/lang/expr"
	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/pkg/model"
)

func (c *compiler) aiNamed(name string) *model.AI {
	return symbols.Def[model.AI](c.symbols, symbols.AI, name)
}

func (c *compiler) treeNamed(name string) *model.Tree {
	return symbols.Def[model.Tree](c.symbols, symbols.Tree, name)
}

func (c *compiler) queryNamed(name string) *model.Query {
	return symbols.Def[model.Query](c.symbols, symbols.Query, name)
}

// undefined reports a name that is not among the entries of its section.
func (c *compiler) undefined(kind symbols.Kind, name model.Name) {
	c.unknown(name, kind, c.symbols.Names(kind))
}

// gameSetKind is how messages speak of a function that gives a set.
const gameSetKind symbols.Kind = "set"

// unknown reports a name that is not among those known.
func (c *compiler) unknown(name model.Name, kind symbols.Kind, known []string) {
	section := map[symbols.Kind]string{
		symbols.Tree: "trees", symbols.Query: "queries", symbols.AI: "ais", symbols.Key: "keys",
		symbols.Curve: "curves", symbols.Scorer: "host: scorers", symbols.Selector: "host: selectors",
		gameSetKind: "host: sets", symbols.Prefab: "prefabs", symbols.TableKind: "tables",
	}[kind]
	hint := diag.Suggest(name.Text, known, "define it under `"+section+"`")
	c.Diags.Errorf(diag.Of(name), "unknown-"+strings.ToLower(string(kind)), hint, "unknown %s %q", kind, name.Text)
}

// checkName reports a name that expressions could not use.
func (c *compiler) checkName(name model.Name, bare bool) {
	problem := syntax.CheckName(name.Text)
	if bare && slices.Contains(expr.ReservedNames(), name.Text) {
		problem = "expressions give it a meaning of their own"
	}
	if problem != "" {
		c.Diags.Errorf(diag.Of(name), "bad-name",
			fmt.Sprintf("choose another name, of letters, digits and _, such as %s", respelled(name.Text)),
			"%q cannot be a name here: %s", name.Text, problem)
		if syntax.CheckName(name.Text) != "" && len(name.Text) > 2 && !slices.Contains(c.Refused, name.Text) {
			c.Refused = append(c.Refused, name.Text)
		}
	}
}

// respelled gives a name that expressions can use, in place of one that they cannot.
func respelled(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	if joined := strings.Join(words, "_"); joined != name && syntax.CheckName(joined) == "" {
		return joined
	}
	return strings.Join(append([]string{"my"}, words...), "_")
}

// checkOwnName reports a definition that nothing could name, since something else has its name.
func (c *compiler) checkOwnName(name model.Name, what string, builtin []string) {
	if slices.Contains(builtin, name.Text) {
		c.Diags.Errorf(diag.Of(name), "bad-name", fmt.Sprintf("choose another name, such as my_%s", name.Text),
			"%q is a built-in %s", name.Text, what)
	}
}
