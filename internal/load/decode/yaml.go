package decode

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

var (
	versionDirective = regexp.MustCompile(`(?m)^(%YAML[ \t]+1\.)2`)
	// idleTabs indent nothing but a comment. YAML allows them, and the parser does not.
	idleTabs = regexp.MustCompile(`(?m)^ *\t[ \t]*(#|$)`)
)

func (s *source) parseYAML() ([]*Node, bool) {
	switch outline := scanYAML(s.text); {
	case outline.values > maxValues:
		reportValues(s.problems, s.pos(outline.stopped))
		return nil, false
	case len(outline.open) > MaxNesting:
		reportNesting(s.problems, s.pos(outline.stopped))
		return nil, false
	}
	// The parser refuses version 1.2, which differs only in how scalars are typed. That is done here.
	if strings.Contains(s.text, "%YAML") {
		s.text = versionDirective.ReplaceAllString(s.text, "${1}1")
	}
	parsed, reached, err := parseDocuments(s.text)
	if err != nil && strings.Contains(s.text, "\t") && idleTabs.MatchString(s.text) {
		s.text = idleTabs.ReplaceAllStringFunc(s.text, func(blanks string) string {
			return strings.ReplaceAll(blanks, "\t", " ")
		})
		parsed, reached, err = parseDocuments(s.text)
	}
	w := yamlWalker{source: s, anchored: map[*yaml.Node]*Node{}}
	if err != nil {
		parsed = w.skipMistakes(err, reached)
	}
	var documents []*Node
	for _, document := range parsed {
		if root := w.node(document, place{}); root.Kind != Null {
			documents = append(documents, root)
		}
	}
	if w.failed {
		return nil, false
	}
	return documents, err == nil
}

// parseDocuments also tells which line the parser had reached when it failed.
func parseDocuments(text string) (documents []*yaml.Node, reached int, err error) {
	text, anchors := simplifyAnchors(text)
	input := &lineReader{text: text}
	defer func() {
		// The parser has panics for states that it believes impossible.
		if fault := recover(); fault != nil {
			documents = nil
			reached = input.line()
			err = fmt.Errorf("yaml: %v", fault)
		}
	}()
	decoder := yaml.NewDecoder(input)
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, 0, nil
		}
		if err != nil {
			if found := unknownAnchor.FindStringSubmatch(err.Error()); found != nil {
				err = fmt.Errorf("yaml: unknown anchor '%s' referenced", anchors.of(found[1]))
			}
			return nil, input.line(), err
		}
		anchors.restore(&document)
		documents = append(documents, document.Content...)
	}
}

// lineReader gives at most a line at a time, so that its offset stays close to the parser's.
type lineReader struct {
	text   string
	offset int
}

func (r *lineReader) Read(buffer []byte) (int, error) {
	rest := r.text[r.offset:min(len(r.text), r.offset+len(buffer))]
	if r.offset == len(r.text) {
		return 0, io.EOF
	}
	count := copy(buffer, rest[:min(len(rest), endOfLine(rest, 0)+1)])
	r.offset += count
	return count, nil
}

// line gives the number of the last line that was read.
func (r *lineReader) line() int { return 1 + strings.Count(r.text[:max(0, r.offset-1)], "\n") }

// yamlWalker does what the parser leaves undone: duplicates, merges, cycles, depth and size.
type yamlWalker struct {
	*source
	// anchored holds each anchor's value, or nil while that is still being read.
	anchored map[*yaml.Node]*Node
	// skipped holds the lines whose value is left out, since it does not parse.
	skipped  map[int]bool
	expanded int
	failed   bool
}

// place is where a value stands.
type place struct {
	depth int
	// key is the field that it is the value of, if any.
	key    string
	inFlow bool
}

func (w *yamlWalker) posOf(y *yaml.Node) model.Pos {
	return model.Pos{File: w.name, Line: y.Line, Column: y.Column}
}

func (w *yamlWalker) fail(y *yaml.Node) *Node {
	w.failed = true
	return invalid(w.posOf(y))
}

func (w *yamlWalker) node(y *yaml.Node, at place) *Node {
	if w.failed {
		return w.fail(y)
	}
	if w.skipped[y.Line] && y.Value == skippedValue {
		return invalid(w.posOf(y))
	}
	if y.Kind == yaml.AliasNode {
		return w.alias(y, at)
	}
	if y.Kind != yaml.ScalarNode && at.depth >= MaxNesting {
		reportNesting(w.problems, w.posOf(y))
		return w.fail(y)
	}
	if y.Anchor != "" {
		w.anchored[y] = nil
	}
	inner := place{depth: at.depth + 1, inFlow: y.Style&yaml.FlowStyle != 0}
	tag := -1
	if y.Kind != yaml.ScalarNode && y.Style != 0 {
		_, tag = w.skipProperties(w.offset(y.Line, y.Column))
	}
	var n *Node
	switch y.Kind {
	case yaml.SequenceNode:
		n = w.list(y, inner)
	case yaml.MappingNode:
		n = w.mapping(y, inner)
	default:
		n = w.scalar(y, at)
	}
	if tag >= 0 {
		n.slip = w.tagSlip(tag, at)
	}
	if y.Anchor != "" {
		w.anchored[y] = n
	}
	w.expanded++
	return n.measure()
}

func (w *yamlWalker) alias(y *yaml.Node, at place) *Node {
	span := diag.Of(model.Name{Text: "*" + y.Value, Pos: w.posOf(y)})
	n, seen := w.anchored[y.Alias]
	if !seen {
		// The anchor is on a key, or on something else that was not read as a value.
		n = w.node(y.Alias, at)
	}
	if n == nil {
		w.problems.Errorf(span, "cycle", "an alias can only repeat something that has ended above it",
			"*%s is inside the very thing that it repeats", y.Value)
		return w.fail(y)
	}
	if at.depth+int(n.height) > MaxNesting {
		reportNesting(w.problems, span.Pos)
		return w.fail(y)
	}
	w.expanded += n.Size
	if w.expanded > MaxExpanded {
		ReportExpansion(w.problems, span)
		return w.fail(y)
	}
	return n
}

func (w *yamlWalker) list(y *yaml.Node, inner place) *Node {
	n := &Node{Kind: List, Pos: w.posOf(y), Items: make([]*Node, 0, len(y.Content))}
	for rest := y.Content; len(rest) > 0; rest = rest[1:] {
		item := w.node(rest[0], inner)
		if pieces := splitCallPieces(rest); inner.inFlow && pieces > 0 {
			item = w.splitAtComma(rest[0], rest[pieces], inner)
			rest = rest[pieces:]
		}
		n.Items = append(n.Items, item)
	}
	return n
}

func (w *yamlWalker) mapping(y *yaml.Node, inner place) *Node {
	n := &Node{Kind: Mapping, Pos: w.posOf(y)}
	set := fieldSet{fields: make([]Field, 0, len(y.Content)/2)}
	var merged []*Node
	for rest := y.Content; len(rest) >= 2; rest = rest[2:] {
		key := rest[0]
		value := rest[1]
		name, slip := w.key(key, inner)
		inner.key = name.Text
		field := Field{Key: name, Value: w.node(value, inner)}
		if inner.inFlow && w.lacksColon(key, value) {
			n.braced = n.braced || len(set.fields) == 0
			field.Value = slipped(name.Pos, bareKeySlip(name))
		} else if last := w.lastPiece(rest); inner.inFlow && last > 0 {
			field.Value = w.splitAtComma(value, rest[last], inner)
			rest = rest[last:]
		}
		switch {
		case slip != nil:
			n.slip = slip
		case key.Tag == "!!merge":
			merged = append(merged, field.Value)
		default:
			set.addWritten(field, w.problems)
		}
	}
	for _, from := range merged {
		w.merge(n, &set, from)
	}
	n.Fields = set.fields
	return n
}

// merge adds the fields of `<<`. Those written beside it win, and then the earliest.
func (w *yamlWalker) merge(into *Node, set *fieldSet, from *Node) {
	sources := []*Node{from}
	if from.Kind == List {
		sources = from.Items
	}
	for _, source := range sources {
		if source.Kind != Mapping && source.Kind != Invalid {
			into.slip = newSlip(source.Span(), "syntax", "write <<: *NAME, where &NAME stands before some fields",
				"<< can only bring in fields")
		} else if source.slip != nil {
			into.slip = source.slip
		}
		set.addAll(source.Fields)
	}
}

func (w *yamlWalker) key(y *yaml.Node, at place) (model.Name, *model.Diagnostic) {
	name := model.Name{Text: y.Value, Pos: w.posOf(y)}
	if y.Kind == yaml.ScalarNode && y.Style == 0 && y.Anchor == "" && y.Value != "" {
		return name, keySlip(name)
	}
	at.key = ""
	n := w.node(y, at)
	if n.Kind != Scalar && n.slip == nil {
		return name, newSlip(diag.At(name.Pos), "syntax", "if this is text, put quotes around all of it",
			"a field's name is expected here")
	}
	return n.Name(), n.slip
}

func (w *yamlWalker) scalar(y *yaml.Node, at place) *Node {
	n := &Node{Kind: Scalar, Pos: w.posOf(y), Text: y.Value}
	offset := w.offset(y.Line, y.Column)
	n.Quoted = y.Style&^yaml.TaggedStyle != 0 || y.Style != 0 && y.Tag == "!!str"
	if y.Anchor != "" || y.Style&yaml.TaggedStyle != 0 || strings.HasPrefix(w.text[offset:], "!") {
		var tag int
		offset, tag = w.skipProperties(offset)
		if tag >= 0 {
			return slipped(n.Pos, w.tagSlip(tag, at))
		}
		if n.Text != "" {
			n.Pos = w.pos(offset)
		}
	}
	switch {
	case offset == len(w.text) && n.Quoted:
	case y.Style&yaml.DoubleQuotedStyle != 0:
		n.Marks = w.quotedMarks(n, offset, '"')
	case y.Style&yaml.SingleQuotedStyle != 0:
		n.Marks = w.quotedMarks(n, offset, '\'')
	case y.Style&yaml.LiteralStyle != 0:
		n.Marks = w.literalMarks(n)
	case y.Style&yaml.FoldedStyle != 0:
		n.Marks = w.foldedMarks(n)
	case y.Tag == "!!null":
		n.slip = w.colorSlip(n, offset, at)
		n.Kind = Null
	default:
		if !strings.HasPrefix(w.text[offset:], n.Text) || strings.Contains(n.Text, "\n") {
			n.Marks = w.flowMarks(n, offset, 0)
		}
		n.slip = w.plainSlip(n, offset, at)
	}
	return n
}

// skipProperties passes a value's anchor and tag. It also gives the offset of a tag that is not
// one of YAML's own, or -1. Only the source shows a lone "!": the parser drops it.
func (w *yamlWalker) skipProperties(offset int) (value, strangeTag int) {
	for range 2 {
		rest := w.text[offset:]
		if !strings.HasPrefix(rest, "&") && !strings.HasPrefix(rest, "!") {
			break
		}
		length := strings.IndexAny(rest, " \t\n,]}")
		if length < 0 {
			length = len(rest)
		}
		if rest[0] == '!' && !isStandardTag(rest[:length]) {
			return offset, offset
		}
		offset = w.skipBlanks(offset + length)
		for strings.HasPrefix(w.text[offset:], "#") {
			offset = w.skipBlanks(endOfLine(w.text, offset))
		}
	}
	return offset, -1
}

func isStandardTag(tag string) bool {
	switch tag {
	case "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!merge":
		return true
	}
	return false
}
