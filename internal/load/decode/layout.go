package decode

import (
	"path"
	"strings"

	"github.com/tailscale/hujson"
	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

// Part is a value as it lies in a file's text, for tools that change the text. Unlike among Nodes, an alias and a
// `<<` are parts of their own.
type Part struct {
	Kind Kind
	// Pos is that of its Node, and Key that of its Field, if it is in a mapping.
	Pos model.Pos
	Key model.Name
	// Start is the offset of its key, its dash or else itself, and After that just past its colon or dash.
	Start, After int
	// From and To bound the value, without any anchor or tag. Both are After if nothing is written.
	From, To int
	// Flow is true for a list or a mapping in brackets.
	Flow     bool
	Anchored bool
	// Alias is what an alias repeats. It then has that part's Kind, and no Parts.
	Alias  *Part
	Parts  []*Part
	Parent *Part
}

// Get gives a mapping's own entry, or nil. It accepts nil.
func (p *Part) Get(key string) *Part {
	if p == nil || p.Kind != Mapping {
		return nil
	}
	for _, entry := range p.Parts {
		if entry.Key.Text == key {
			return entry
		}
	}
	return nil
}

// Layout gives the documents of a file, or none if it does not parse.
func Layout(file model.File) (documents []*Part) {
	s := newSource(file.Path, file.Text, &diag.List{})
	if strings.EqualFold(path.Ext(file.Path), ".json") {
		if _, ok := s.parseJSON(); !ok {
			return nil
		}
		value, err := hujson.Parse([]byte(s.text + "\n"))
		if err != nil {
			return nil
		}
		return []*Part{s.jsonPart(&value)}
	}
	parsed, _, err := parseDocuments(s.text)
	if err != nil {
		// This mends what only the parser objects to, and moves nothing.
		s.parseYAML()
		parsed, _, _ = parseDocuments(s.text)
	}
	l := yamlLayout{yamlWalker{source: s}, map[*yaml.Node]*Part{}}
	for _, document := range parsed {
		if root := l.part(document, 0); root.Kind != Null {
			root.Start = root.From
			root.After = root.From
			documents = append(documents, root)
		}
	}
	return documents
}

func (p *Part) adopt(child *Part) {
	child.Parent = p
	p.Parts = append(p.Parts, child)
}

func (s *source) jsonPart(value *hujson.Value) *Part {
	from := value.StartOffset
	p := &Part{Kind: Scalar, Pos: s.pos(from), Start: from, After: from, From: from, To: value.EndOffset}
	switch v := value.Value.(type) {
	case *hujson.Object:
		p.Kind, p.Flow = Mapping, true
		for i := range v.Members {
			name := &v.Members[i].Name
			key := s.fromJSON(name).Name()
			entry := s.jsonPart(&v.Members[i].Value)
			entry.Key = key
			entry.Start = name.StartOffset
			entry.After = name.EndOffset + len(name.AfterExtra) + len(":")
			p.adopt(entry)
		}
	case *hujson.Array:
		p.Kind, p.Flow = List, true
		for i := range v.Elements {
			p.adopt(s.jsonPart(&v.Elements[i]))
		}
	case hujson.Literal:
		if v.Kind() == 'n' {
			p.Kind = Null
		}
	}
	return p
}

// yamlLayout adds the ends of values to the starts that the parser gives.
type yamlLayout struct {
	yamlWalker
	anchors map[*yaml.Node]*Part
}

// part lays out a value that follows an offset.
func (l *yamlLayout) part(y *yaml.Node, after int) *Part {
	start := l.offset(y.Line, y.Column)
	p := &Part{Pos: l.posOf(y), Start: start, After: after, From: start, Anchored: y.Anchor != ""}
	if p.Anchored {
		l.anchors[y] = p
	}
	if p.Anchored || y.Style&yaml.TaggedStyle != 0 {
		p.From, _ = l.skipProperties(start)
	}
	switch y.Kind {
	case yaml.AliasNode:
		p.To = start + len("*") + len(y.Value)
		p.Kind = Scalar
		p.Alias = l.anchors[y.Alias]
		if p.Alias != nil {
			p.Kind = p.Alias.Kind
		}
	case yaml.ScalarNode:
		l.scalarPart(p, y)
	default:
		l.collection(p, y)
	}
	return p
}

func (l *yamlLayout) scalarPart(p *Part, y *yaml.Node) {
	p.Kind = Scalar
	if y.Tag == "!!null" {
		p.Kind = Null
	}
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		p.To = endOfQuote(l.text, p.From)
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		p.To = l.pass(endOfLine(l.text, p.From), y.Value)
	case y.Value == "":
		p.From, p.To = p.After, p.After
	default:
		p.To = l.pass(p.From, y.Value)
	}
	if y.Value != "" {
		p.Pos = l.pos(p.From)
	}
}

// pass gives the end of a value that is written from an offset on, with other blanks than it has.
func (l *yamlLayout) pass(offset int, value string) int {
	for i := range len(value) {
		if !isBlank(value[i]) {
			offset = min(l.skipBlanks(offset)+1, len(l.text))
		}
	}
	return offset
}

func (l *yamlLayout) collection(p *Part, y *yaml.Node) {
	p.Kind = Mapping
	p.Flow = y.Style&yaml.FlowStyle != 0
	p.To = p.From
	// A lone pair in a list, as in [log: Hello], has no braces.
	hasBrackets := p.Flow && strings.ContainsAny(l.text[p.From:p.From+1], "[{")
	if hasBrackets {
		p.To++
	}
	for rest := y.Content; len(rest) > 0; rest = rest[1:] {
		var child *Part
		switch {
		case y.Kind == yaml.MappingNode:
			child = l.entry(rest[0], rest[1], p.Flow)
			rest = rest[1:]
		case p.Flow:
			child = l.part(rest[0], p.To)
			child.After = child.Start
		default:
			dash := l.skipComments(p.To, "")
			child = l.part(rest[0], min(dash+1, len(l.text)))
			child.Start = dash
		}
		p.adopt(child)
		p.To = child.To
	}
	if y.Kind == yaml.SequenceNode {
		p.Kind = List
	}
	if hasBrackets {
		p.To = min(l.skipComments(p.To, ",")+1, len(l.text))
	}
}

func (l *yamlLayout) entry(key, value *yaml.Node, inFlow bool) *Part {
	written := l.part(key, l.offset(key.Line, key.Column))
	after := written.To
	if colon := l.skipComments(after, ""); strings.HasPrefix(l.text[colon:], ":") {
		after = colon + 1
	}
	p := l.part(value, after)
	p.Start = written.Start
	p.Key = model.Name{Text: key.Value, Pos: written.Pos}
	if key.Kind == yaml.ScalarNode {
		p.Key = l.scalar(key, place{inFlow: inFlow}).Name()
	}
	return p
}

// skipComments passes blanks, comments and some other characters.
func (l *yamlLayout) skipComments(offset int, others string) int {
	for offset = l.skipBlanks(offset); offset < len(l.text); offset = l.skipBlanks(offset) {
		switch c := l.text[offset]; {
		case c == '#':
			offset = endOfLine(l.text, offset)
		case strings.IndexByte(others, c) >= 0:
			offset++
		default:
			return offset
		}
	}
	return offset
}
