package expr

import (
	"slices"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// Mention is a name in a value, and what the checker takes it for. Nothing need have that name.
type Mention struct {
	// Kind is symbols.Param for any name that the scope has.
	Kind symbols.Kind
	Name model.Name
	// Declared is where a name in the scope is declared, or nil.
	Declared *model.Name
	// Values are those of an enum's type.
	Values []string
	// Table is the one that a row or a column belongs to.
	Table string
}

// DeclaredBy gives the scope with the declaration, which may be nil, of its latest name.
func (s Scope) DeclaredBy(name *model.Name) Scope {
	latest := *s.names
	latest.declared = name
	s.names = &latest
	return s
}

func (s *source) mention(kind symbols.Kind, name string, offset int) {
	if s.OnMention != nil {
		s.OnMention(Mention{Kind: kind, Name: model.Name{Text: name, Pos: s.value.PosAt(offset)}})
	}
}

// mentionValue reports the name of an enum's value, a row, a tree or a query.
func (s *source) mentionValue(name string, pos model.Pos, of store.Type) {
	if s.OnMention == nil {
		return
	}
	kind := symbols.Kind(of.Kind)
	if of.Kind == model.TypeEnum {
		kind = symbols.Value
	}
	s.OnMention(Mention{Kind: kind, Name: model.Name{Text: name, Pos: pos}, Values: of.Values, Table: of.Table})
}

// mentionName reports a bare name, given what it was read as.
func (s *source) mentionName(n *syntax.Node, e *Expr, hint store.Type) {
	if s.OnMention == nil {
		return
	}
	name := model.Name{Text: n.Text, Pos: s.value.PosAt(n.Start)}
	switch b := s.scope.binding(n.Text); {
	case b != nil:
		s.OnMention(Mention{Kind: symbols.Param, Name: name, Declared: b.declared})
	case s.Tables[n.Text] != nil && e == s.Tables[n.Text].rows:
		s.mention(symbols.TableKind, n.Text, n.Start)
	case hint.Named() && (e.IsConst() || e.IsBad()) && e.Key == nil:
		s.mentionValue(name.Text, name.Pos, hint)
	case s.Keys.Entity.Find(n.Text) != nil || e.IsBad() && !slices.Contains(ReservedNames(), n.Text):
		s.mention(symbols.Key, n.Text, n.Start)
	case e.Op == opNamedEntity+n.Text:
		s.mention(symbols.Entity, n.Text, n.Start)
	}
}

// mentionMember reports the name after a dot. What follows a mistake is still taken for a key, if there is one.
func (s *source) mentionMember(n *syntax.Node, owner *Expr) {
	isKey := s.Keys.Entity.Find(n.Text) != nil
	isAxis := n.Text == "x" || n.Text == "y" || n.Text == "z"
	if owner.IsBad() && isKey || owner.Type.Kind == model.TypeEntity && (isKey || !isAxis) {
		s.mention(symbols.Key, n.Text, n.TextAt)
	}
}

// mentionEntities reports the texts that something is compared with, if that is an entity's name.
func (s *source) mentionEntities(subject *Expr, texts ...*syntax.Node) {
	if s.OnMention == nil || subject.Key == nil || !subject.Key.Builtin || subject.Key.Name != "name" {
		return
	}
	for _, n := range texts {
		if n.Kind == syntax.String {
			s.mention(symbols.Entity, n.Text, n.Start)
		}
	}
}

// meet calls OnMeeting, for two values or for the items of two lists.
func (s *source) meet(a, b store.Type) {
	if s.OnMeeting == nil || len(a.Values) == 0 || len(b.Values) == 0 {
		return
	}
	if a.Kind == model.TypeList {
		a, b = a.Item(), b.Item()
	}
	if a.Named() && b.Named() {
		s.OnMeeting(a, b)
	}
}

// tagArg checks an argument that is a tag.
func (c *Call) tagArg(i int) *Expr {
	if n := c.call.Args[i]; n.Kind == syntax.String {
		c.mention(symbols.Tag, n.Text, n.Start)
	}
	return c.Arg(i, store.Of(model.TypeString))
}
