package compile

import (
	"slices"
	"strings"
	"unicode"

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
}

func (c *compiler) sketch(what string, name model.Name, params []model.Key) sketcher {
	s := sketcher{c, &outline{pos: name.Pos}, map[string][]*model.Key{}}
	c.outlines[what+" "+name.Text] = s.outline
	s.declare(params)
	return s
}

func (s sketcher) declare(params []model.Key) {
	for i := range params {
		p := &params[i]
		s.size++
		s.values(p.Default)
		if len(p.Values) > 0 || p.Type == model.TypeQuery {
			if !slices.Contains(s.params[p.Name.Text], p) {
				s.params[p.Name.Text] = append(s.params[p.Name.Text], p)
			}
		}
	}
}

func (s sketcher) name(what string, name model.Name) {
	if name.Text != "" {
		s.names = append(s.names, reference{what, name, false})
	}
}

func (s sketcher) values(values ...model.Value) {
	for i := range values {
		v := &values[i]
		s.size += len(v.Text)/bytesPerNode + len(v.Items)
		s.values(v.Items...)
		if v.Query != nil {
			s.queryCall(v.Query)
		}
	}
}

func (s sketcher) fields(fields []model.Field) {
	for i := range fields {
		s.size++
		s.values(fields[i].Value)
	}
}

func (s sketcher) uses(uses []model.Use) {
	for _, use := range uses {
		s.declare(use.Params)
		s.fields(use.With)
	}
}

// fromKey names each tree or query that any key or parameter in an expression may hold.
func (s sketcher) fromKey(v model.Value, kind model.Type) {
	words := strings.FieldsFunc(v.Text, func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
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
			for _, name := range k.Type.Values {
				add(name, kind == model.TypeQuery || len(s.params[word]) > 0 ||
					!strings.HasSuffix(strings.TrimSpace(v.Text), word))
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

func (s sketcher) queryCall(call *model.QueryCall) {
	s.name("query", call.Name)
	s.fromKey(call.FromKey, model.TypeQuery)
	s.fields(call.With)
	s.values(call.Keep)
}

func (s sketcher) targets(def *model.Targets) {
	if def != nil {
		s.name("query", def.Query)
		s.values(def.Tagged, def.Within, def.Where, def.Nearest, def.Key)
		s.fields(def.With)
	}
}

func (s sketcher) considerations(defs []model.Consideration) {
	for i := range defs {
		def := &defs[i]
		s.size++
		s.uses(def.Uses)
		s.values(def.When, def.Input, def.Modifier, def.Range)
		s.fields(def.Set)
	}
}

func (s sketcher) query(def *model.Query) {
	s.size++
	s.fields(def.Generate.Params)
	s.targets(def.Generate.Targets)
	s.considerations(def.Tests)
}

func (s sketcher) ai(def *model.AI) {
	s.services(def.Services)
	if def.Tree != nil {
		s.node(def.Tree)
	}
	if len(def.Data) > 0 {
		s.size += len(s.Keys.Entity.List) / keysPerNode
	}
	for i := range def.Buckets {
		s.bucket(&def.Buckets[i], def.Inertia)
	}
}

func (s sketcher) bucket(def *model.Bucket, inherited *model.Inertia) {
	s.size++
	s.uses(def.Uses)
	s.values(def.Weight)
	s.considerations(def.Considerations)
	s.services(def.Services)
	setters := 0
	for i := range def.Considerations {
		setters += len(def.Considerations[i].Set)
	}
	for i := range def.Decisions {
		// Each decision has its own copy of these.
		s.size += setters
		if inherited != nil {
			s.values(inherited.Bonus, inherited.For)
		}
		s.decision(&def.Decisions[i])
	}
}

func (s sketcher) decision(def *model.Decision) {
	s.size++
	s.uses(def.Uses)
	s.values(def.Weight, def.Cooldown, def.RetryAfter, def.Interruptible)
	if claim := def.Claim; claim != nil {
		s.values(claim.On, claim.Max, claim.Radius, claim.Linger)
	}
	if own := def.Inertia; own != nil {
		s.values(own.Bonus, own.For)
	}
	s.targets(def.Targets)
	s.considerations(def.Considerations)
	s.services(def.Services)
	s.nodes(def.Actions, def.OnStart, def.OnGoing, def.OnEnd)
}

func (s sketcher) services(services []model.Service) {
	for i := range services {
		s.size++
		s.values(services[i].Every)
		s.node(&services[i].Do)
	}
}

func (s sketcher) nodes(lists ...[]model.Node) {
	for _, list := range lists {
		for i := range list {
			s.node(&list[i])
		}
	}
}

func (s sketcher) node(def *model.Node) {
	s.size++
	s.services(def.Services)
	s.nodes(def.OnEnd)
	switch body := def.Body.(type) {
	case *model.Composite:
		s.nodes(body.Children)
	case *model.Decorator:
		s.values(body.Arg)
		s.node(&body.Do)
	case *model.ForEach:
		s.values(body.In)
		s.node(&body.Do)
	case *model.UtilitySelector:
		s.values(body.Hysteresis)
		for i := range body.Children {
			s.values(body.Children[i].Utility)
			s.considerations(body.Children[i].Considerations)
			s.node(&body.Children[i].Do)
		}
	case *model.Call:
		// An action named `walk` may use the sandbox's own as its stand-in.
		if s.outline != s.outlines["action "+def.Type.Text] || s.actions[StandInPrefix+def.Type.Text] == nil {
			s.name("action", def.Type)
		}
		s.fields(body.Args)
		if body.Do != nil {
			s.node(body.Do)
		}
	case *model.Leaf:
		if def.Type.Text == "ai" {
			s.name("AI", nameOf(body.Arg))
		}
		s.values(body.Arg)
	case *model.Subtree:
		s.name("tree", body.Name)
		s.fromKey(body.FromKey, model.TypeTree)
		s.fields(body.With)
	case *model.Set:
		s.fields(body.Fields)
	case *model.QueryCall:
		s.queryCall(body)
	case *model.Emit:
		s.values(body.Tag, body.At, body.Radius, body.Lasts)
		s.fields(body.Data)
	case *model.Spawn:
		s.values(body.Count, body.Team, body.Position, body.Facing)
		s.fields(body.Data)
	}
}
