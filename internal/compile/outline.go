package compile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/ai/tree"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// Beside nodes, these count as one: so many bytes of an expression, and so many keys in an AI's own defaults.
const (
	bytesPerNode = 4
	keysPerNode  = 16
)

// outline is one named tree, AI, query or stand-in: its own size, and the others that it names.
type outline struct {
	pos   model.Pos
	size  int
	names []reference
	state progress
}

type reference struct {
	what string
	name model.Name
	// perhaps is true if only checking types can tell whether it is named.
	perhaps bool
}

// sketcher draws one outline.
type sketcher struct {
	*compiler
	*outline
	// params are all that the definition brings into scope anywhere.
	params map[string][]*model.Key
	// inertia is the AI's, or nil.
	inertia *model.Inertia
}

// sketch starts the outline of a definition.
func (c *compiler) sketch(what string, name model.Name) *sketcher {
	s := &sketcher{compiler: c, outline: &outline{pos: name.Pos}, params: map[string][]*model.Key{}}
	c.outlines[what+" "+name.Text] = s.outline
	return s
}

func (s *sketcher) add(part walk.Part) { walk.All(part, s.visit) }

// visit notes one part's size and what it names, and reports whether what is inside it counts too.
func (s *sketcher) visit(part walk.Part) bool {
	switch def := part.(type) {
	case *model.Curve, *model.Scorer, *model.Selector, *model.Pick:
		// These are built once, or are too small to matter.
		return false
	case *model.Value:
		s.size += len(def.Text)/bytesPerNode + len(def.Items)
	case *model.Field, *model.Consideration, *model.Decision, *model.Service, *model.Query:
		s.size++
	case *model.Key:
		s.declare(def)
	case *model.AI:
		s.ai(def)
		return false
	case *model.Bucket:
		s.bucket(def)
	case *model.Node:
		s.node(def)
	case *model.Targets:
		s.name("query", def.Query)
	case *model.QueryCall:
		s.name("query", def.Name)
		s.fromKey(def.FromKey, model.TypeQuery)
	case *model.Subtree:
		s.name("tree", def.Name)
		s.fromKey(def.FromKey, model.TypeTree)
	}
	return true
}

func (s *sketcher) declare(param *model.Key) {
	s.size++
	name := param.Name.Text
	namesDefinitions := len(param.Values) > 0 || param.Type == model.TypeQuery
	if namesDefinitions && !slices.Contains(s.params[name], param) {
		s.params[name] = append(s.params[name], param)
	}
}

func (s *sketcher) name(what string, name model.Name) {
	if name.Text != "" {
		s.names = append(s.names, reference{what, name, false})
	}
}

func (s *sketcher) ai(def *model.AI) {
	s.inertia = def.Inertia
	if len(def.Data) > 0 {
		s.size += len(s.Keys.Entity.List) / keysPerNode
	}
	walk.Children(def, func(_ string, child walk.Part) {
		switch child.(type) {
		case *model.Field, *model.Inertia, *model.Think, *model.Value:
			// Its settings are no nodes.
		default:
			s.add(child)
		}
	})
}

// bucket counts what each decision has its own copy of: the bucket's setters and the AI's inertia.
func (s *sketcher) bucket(def *model.Bucket) {
	s.size++
	for i := range def.Considerations {
		s.size += len(def.Considerations[i].Set) * len(def.Decisions)
	}
	if s.inertia != nil {
		for range def.Decisions {
			s.add(s.inertia)
		}
	}
}

func (s *sketcher) node(def *model.Node) {
	s.size++
	name := def.Type.Text
	switch body := def.Body.(type) {
	case *model.Call:
		// An action named `walk` may use the sandbox's own as its stand-in.
		if s.outline != s.outlines["action "+name] || s.actions[StandInPrefix+name] == nil {
			s.name("action", def.Type)
		}
	case *model.Leaf:
		if name == tree.AIType {
			s.name("AI", nameOf(body.Arg))
		}
	}
}

// fromKey names each tree or query that any key, column or parameter in an expression may hold.
func (s *sketcher) fromKey(v model.Value, kind model.Type) {
	words := s.wordsIn(v.Text, map[string]bool{})
	named := map[string]bool{}
	add := func(name string, perhaps bool) {
		if !named[name] {
			named[name] = true
			s.names = append(s.names, reference{string(kind), model.Name{Text: name, Pos: v.Pos}, perhaps})
		}
	}
	for _, word := range words {
		global := strings.Contains(v.Text, "world."+word)
		if k := s.Keys.Section(global).Find(word); k != nil && (k.Type.Kind == kind || k.Type.Of == kind) {
			isResult := strings.HasSuffix(strings.TrimSpace(v.Text), word) && len(s.params[word]) == 0
			for _, name := range k.Type.Values {
				add(name, kind == model.TypeQuery || !isResult)
			}
		}
		for _, table := range s.project.Tables {
			if column := s.Tables[table.Name.Text].Columns[word]; column != nil &&
				(column.Type.Kind == kind || column.Type.Of == kind) {
				for _, name := range column.Type.Values {
					add(name, true)
				}
			}
		}
		for _, p := range s.params[word] {
			for _, name := range s.typeOf(p).Values {
				add(name, true)
			}
		}
	}
	s.size += len(named)
}

// wordsIn gives the words of an expression, and those of the formulas that it may call.
func (s *sketcher) wordsIn(text string, seen map[string]bool) []string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	for _, word := range words {
		if def := s.formulas[word]; def != nil && !seen[word] && len(seen) < maxChain {
			seen[word] = true
			words = append(words, s.wordsIn(def.Value.Text, seen)...)
		}
	}
	return words
}
