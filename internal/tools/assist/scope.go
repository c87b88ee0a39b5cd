package assist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

// scope is the names that an expression sees. It follows only chains of names, calls and indexes, which is enough to
// choose what to offer: the checker cannot be asked, since it needs the whole expression in a project that loads.
type scope struct {
	*Names
	// locals holds parameters and variables, the innermost first.
	locals []model.Key
}

func (s *scope) add(name string, like *model.Key, description string) {
	k := *like
	k.Name = model.Name{Text: name}
	k.Description = description
	s.locals = slices.Insert(s.locals, 0, k)
}

func (n *Names) scopeOf(p *place) *scope {
	if p.outer == nil {
		return &scope{Names: n}
	}
	s := n.scopeOf(p.outer)
	// Here the `over` that is in force is written somewhere else.
	if p.outer.outer == nil && slices.Contains([]string{"functions", "trees", "queries", "considerations"}, p.name) ||
		p.takesAddresses() || p.is("decision") && p.field("use") != nil {
		s.locals = slices.Concat(s.locals, n.chosen)
	}
	for _, param := range p.field("params").all() {
		name := param.key.text
		if param.isItem {
			name = param.field("name").text()
		}
		s.locals = slices.Insert(s.locals, 0, declared(name, param))
	}
	for _, over := range p.field("over").all() {
		s.add(over.field("as").text(), member(s.typeOf(over.field("in").text())), over.field("description").text())
	}
	switch {
	case p.name == "do" && p.outer.is("for_each"):
		s.add(p.outer.field("as").text(), member(s.typeOf(p.outer.field("in").text())), "")
	case p.name == "where":
		s.add("it", member(s.typeOf(p.outer.field("in").text())), itDescription)
	case p.name == "on_end":
		s.add("outcome", &outcome, outcome.Description)
	}
	return s
}

// member gives the type of a list's items. That of a set, or of what is unknown, is an entity.
func member(list *model.Key) *model.Key {
	return &model.Key{Name: list.Name, Type: cmp.Or(list.Of, model.TypeEntity), Values: list.Values, Table: list.Table}
}

// typeOf gives the type of the operand that text ends in. It is the zero Key if that is unknown.
func (s *scope) typeOf(text string) *model.Key {
	text = strings.TrimSpace(text)
	if strings.HasSuffix(text, ")") || strings.HasSuffix(text, "]") {
		return s.typeOfBrackets(text)
	}
	before, name := cutName(text)
	owner, isMember := strings.CutSuffix(before, ".")
	if !isMember {
		var rows *model.Key
		if s.table.Find(symbols.TableKind, name) != nil {
			rows = &model.Key{Type: model.TypeList, Of: model.TypeRow, Table: model.Name{Text: name}}
		}
		return cmp.Or(keyNamed(s.locals, name), s.key(name), rows, keyNamed(builtinNames, name), &model.Key{})
	}
	switch k := s.typeOf(owner); {
	case k == keyNamed(builtinNames, "world"):
		return cmp.Or(keyNamed(s.project.Globals, name), &model.Key{})
	case k.Type == model.TypeRow:
		return cmp.Or(keyNamed(s.tableNamed(k.Table.Text).Columns, name), &model.Key{})
	case k.Of == model.TypeRow:
		return member(k)
	}
	return cmp.Or(s.key(name), &model.Key{})
}

func (s *scope) typeOfBrackets(text string) *model.Key {
	open, _ := unclosed(text[:len(text)-1])
	if len(open) == 0 {
		return &model.Key{}
	}
	at := open[len(open)-1]
	first, _ := firstArgument(text[at+1 : len(text)-1])
	_, name := cutName(text[:at])
	if fn := symbols.Def[model.HostFunction](s.table, symbols.Function, name); fn != nil && text[at] == '(' {
		return &fn.Returns
	}
	switch {
	case text[at] == '[':
		return member(s.typeOf(text[:at]))
	case name == "nearest" || name == "best":
		return member(s.typeOf(first))
	case name == "filter" || name == "append" || name == "without":
		return s.typeOf(first)
	case name == "vec" || name == "normalize" || name == "rotate":
		return &model.Key{Type: model.TypeVector}
	}
	return &model.Key{}
}

var comparison = regexp.MustCompile(`(?:[=!]=|\s(?:not\s+)?in\s*\[[^\]]*)\s*$`)

// compared gives the type of what the operand after text is compared with, or nil.
func (s *scope) compared(text string) *model.Key {
	if at := comparison.FindStringIndex(text); at != nil {
		return s.typeOf(text[:at[0]])
	}
	return nil
}
