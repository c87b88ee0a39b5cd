package assist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxExpression is more than the bytes of the longest valid expression.
const maxExpression = 40_000

func isNamePart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// cutName splits text before the name that it ends in, which may be empty.
func cutName(text string) (before, name string) {
	before = strings.TrimRightFunc(text, isNamePart)
	return before, text[len(before):]
}

// unclosed gives the offsets of the brackets that are open at the end of an expression, and that of the first
// character of an open string, or -1.
func unclosed(text string) (brackets []int, inString int) {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"', '\'':
			length := strings.IndexByte(text[i+1:], c)
			if length < 0 {
				return brackets, i + 1
			}
			i += length + 1
		case '(', '[':
			brackets = append(brackets, i)
		case ')', ']':
			brackets = brackets[:max(0, len(brackets)-1)]
		}
	}
	return brackets, -1
}

// firstArgument gives the start of text up to a comma that is in no brackets, and whether there is one.
func firstArgument(text string) (string, bool) {
	depth := 0
	for i, r := range text {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r == ',' && depth == 0:
			return text[:i], true
		}
	}
	return text, false
}

// completeExpression offers what may end typed, and gives how many bytes of that are there. want may be nil.
func (n *Names) completeExpression(p *place, typed string, want *model.Key) ([]Item, int) {
	if len(typed) > maxExpression {
		return nil, 0
	}
	s := n.scopeOf(p)
	brackets, inString := unclosed(typed)
	function := ""
	for _, at := range brackets {
		_, function = cutName(typed[:at])
		if first, more := firstArgument(typed[at+1:]); more && slices.Contains(overMembers, function) {
			s.add("it", member(s.typeOf(first)), itDescription)
		}
	}
	if inString >= 0 {
		return n.inString(p, function, s.compared(typed[:inString-1])), len(typed) - inString
	}
	before, name := cutName(typed)
	if name != "" && unicode.IsDigit(rune(name[0])) {
		return nil, len(name)
	}
	if owner, isMember := strings.CutSuffix(before, "."); isMember {
		return s.members(owner), len(name)
	}
	if len(brackets) > 0 && function != "" {
		want = nil
		if params := n.params(symbols.Function, function); len(params) > 0 {
			want = &params[min(strings.Count(typed[brackets[len(brackets)-1]:], ","), len(params)-1)]
		}
	}
	return s.names(p, cmp.Or(s.compared(before), want)), len(name)
}

// inString offers the names that a function takes in quotes, or else the values of what the string is compared with.
func (n *Names) inString(p *place, function string, compared *model.Key) []Item {
	switch function {
	case "since", "running_for", "last":
		return n.paths(p.aiName())
	case "claims":
		return n.ofKind(symbols.Claim)
	case "has_tag", "tagged":
		return n.ofKind(symbols.Tag)
	case "path_exists", "path_cost":
		return n.ofKind(symbols.Filter)
	}
	if compared == keyNamed(builtinKeys, "name") {
		return n.entities()
	}
	return n.valuesOf(compared)
}

// names offers all that can start an operand: first the values of the type that is wanted, then the keys of that type.
func (s *scope) names(p *place, want *model.Key) []Item {
	items := keyItems(symbols.Variable, "", s.locals)
	items = append(items, s.ofKind(symbols.Key)...)
	items = append(items, keyItems(symbols.Global, "world.", s.project.Globals)...)
	items = append(items, s.entitiesAt(p)...)
	items = append(items, s.ofKind(symbols.TableKind)...)
	items = append(items, keyItems(Word, "", builtinNames)...)
	if want != nil {
		fits := func(item Item) bool { return item.Detail == typeOf(want) }
		others := slices.DeleteFunc(slices.Clone(items), fits)
		items = append(slices.DeleteFunc(items, func(item Item) bool { return !fits(item) }), others...)
	}
	return slices.Concat(s.valuesOf(want), items, s.functions(),
		words("true", "false", "nil", "and", "or", "not", "in"))
}

// entitiesAt offers the entities' names where expressions may use them.
func (n *Names) entitiesAt(p *place) []Item {
	if p.within("test") == nil && p.within("scenario") == nil && p.within("experiment") == nil {
		return nil
	}
	return n.ofKind(symbols.Entity)
}

func (n *Names) functions() []Item {
	items := n.ofKind(symbols.Function)
	for _, def := range n.project.Curves {
		items = append(items, Item{Label: def.Name.Text, Detail: def.Name.Text + "(x)", Description: def.Description})
	}
	items = append(items, builtinFunctions()...)
	for i := range items {
		item := &items[i]
		item.Kind = symbols.Function
		item.Snippet = snippetEscapes.Replace(item.Label) + "($0)"
		if strings.HasPrefix(item.Detail, item.Label+"()") {
			item.Snippet = ""
			item.Insert = item.Label + "()"
		}
	}
	return items
}

// members offers what may follow a dot after the operand that owner ends in.
func (s *scope) members(owner string) []Item {
	before, name := cutName(owner)
	if name != "" && unicode.IsDigit(rune(name[0])) {
		return nil
	}
	if !strings.HasSuffix(before, ".") && keyNamed(s.locals, name) == nil && s.key(name) == nil {
		if name == "world" {
			return s.ofKind(symbols.Global)
		}
		if s.table.Find(symbols.TableKind, name) != nil {
			return s.valuesOf(s.typeOf(owner))
		}
	}
	axes := words("x", "y", "z")
	switch k := s.typeOf(owner); k.Type {
	case model.TypeRow:
		return keyItems(symbols.Column, "", s.tableNamed(k.Table.Text).Columns)
	case model.TypeVector:
		return axes
	case model.TypeEntity, "":
		return append(s.ofKind(symbols.Key), axes...)
	}
	return nil
}
