package tune

import (
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/internal/load/splice"
	"github.com/uai-runtime/uai/pkg/model"
)

// The three changes that all edits come down to: a part of a file is replaced, put in or taken out.

func (s *source) change(from, to int, text string) splice.Edit {
	return splice.Edit{File: s.Path, From: from, To: to, Text: text}
}

func fieldOf(key string, value *decode.Node) decode.Field {
	return decode.Field{Key: model.Name{Text: key}, Value: value}
}

func mappingOf(key string, value *decode.Node) *decode.Node {
	return &decode.Node{Kind: decode.Mapping, Fields: []decode.Field{fieldOf(key, value)}}
}

func scalarOf(text string) *decode.Node { return &decode.Node{Kind: decode.Scalar, Text: text} }

func listOf(items ...*decode.Node) *decode.Node { return &decode.Node{Kind: decode.List, Items: items} }

// replace gives a part another value. What was in brackets stays so, unless it was empty.
func (s *source) replace(p *decode.Part, n *decode.Node, shape decode.Shape) []splice.Edit {
	st := s.style
	indent := s.indentAt(p.Start)
	var text string
	switch {
	case s.json && s.startsLine(p.Start):
		text = st.spread(n, shape, indent)
	case s.json || inFlow(p) || p.Flow && len(p.Parts) > 0:
		text = st.Inline(n, inFlow(p))
	case p.Parent.Kind == decode.List && p.Kind == decode.Scalar && strings.TrimSpace(s.Text[p.After:p.From]) != "":
		// An anchor or a comment after the dash stays.
		text = st.Inline(n, false)
	case p.Parent.Kind == decode.List:
		text = st.afterDash(n, shape, indent)
		if strings.Contains(text, "\n") || len(n.Fields) == 1 {
			return []splice.Edit{s.change(p.Start, p.To, st.dash+text)}
		}
	default:
		return s.replaceAfterKey(p, st.afterKey(n, shape, indent))
	}
	if p.From == p.To {
		text = " " + text
	}
	return []splice.Edit{s.change(p.From, p.To, text)}
}

// replaceAfterKey keeps any anchor, and any comment on the key's line.
func (s *source) replaceAfterKey(p *decode.Part, text string) []splice.Edit {
	end := s.lineEnd(p.After)
	startsThere := p.From <= end
	from := p.After
	if startsThere {
		from = len(strings.TrimRight(s.Text[:p.From], " \t"))
	} else if p.Anchored {
		from = s.skipSpaces(from)
		from += strings.IndexAny(s.Text[from:], " \t\n")
	}
	switch isBlock := text[0] == '\n'; {
	case startsThere && !isBlock && p.From < p.To:
		return []splice.Edit{s.change(p.From, p.To, text[1:])}
	case startsThere && !isBlock:
		return []splice.Edit{s.change(from, p.To, text)}
	case startsThere:
		return []splice.Edit{s.change(from, p.To, ""), s.change(s.lineEnd(p.To), s.lineEnd(p.To), text)}
	case isBlock:
		return []splice.Edit{s.change(end, s.lineEnd(p.To), text)}
	}
	return []splice.Edit{s.change(from, from, text), s.change(end, s.lineEnd(p.To), "")}
}

// addition is a new part of a list, or with a key of a mapping.
type addition struct {
	key   string
	value *decode.Node
	shape decode.Shape
	// copied, which may be nil, is where in a file it is written already.
	copied *decode.Part
	from   *source
}

// insert puts an item into a list, or some fields into a mapping. Either may be empty or not written.
func (s *source) insert(into *decode.Part, index int, shape decode.Shape, all ...addition) []splice.Edit {
	a := all[0]
	if len(into.Parts) == 0 && a.key != "" {
		whole := &decode.Node{Kind: decode.Mapping}
		for _, a := range all {
			whole.Fields = append(whole.Fields, fieldOf(a.key, a.value))
		}
		return s.fill(into, whole, shape)
	}
	if len(into.Parts) == 0 {
		if text, ok := a.asWritten(s, s.indentAt(into.Start)+s.style.listStep); ok && !inFlow(into) &&
			into.Key.Text != "" && s.commentsIn(into) == "" {
			return s.replaceAfterKey(into, "\n"+s.indentAt(into.Start)+s.style.listStep+text)
		}
		return s.fill(into, listOf(a.value), shape)
	}
	if into.Flow {
		return s.insertInFlow(into, index, all)
	}
	indent := s.indentAt(into.Parts[0].Start)
	var texts []string
	for _, a := range all {
		texts = append(texts, s.blockText(into, a, indent))
	}
	text := strings.Join(texts, "\n"+indent)
	gap := "\n"
	if near := min(max(index, 1), len(into.Parts)-1); near > 0 && s.blankBefore(s.top(into.Parts[near])) &&
		(into.Kind == decode.List || into.Parent == nil || formOf(into).IsByName()) {
		gap = "\n\n"
	}
	if index > 0 {
		end := s.bottom(into.Parts[index-1])
		return []splice.Edit{s.change(end, end, gap+indent+text)}
	}
	first := into.Parts[0]
	if !s.startsLine(first.Start) {
		return []splice.Edit{s.change(first.Start, first.Start, text+"\n"+indent)}
	}
	return []splice.Edit{s.change(s.top(first), s.top(first), indent+text+gap)}
}

// fill gives an empty list or mapping its first parts, after any comments in its brackets.
func (s *source) fill(empty *decode.Part, n *decode.Node, shape decode.Shape) []splice.Edit {
	comments := s.commentsIn(empty)
	if comments == "" {
		return s.replace(empty, n, shape)
	}
	end := empty.From + len("{") + len(comments)
	gap := " "
	if s.lineEnd(end) < empty.To {
		gap = "\n" + s.indentAt(empty.Start) + s.style.step
	}
	text := s.style.Inline(n, true)
	return []splice.Edit{s.change(end, end, gap+strings.TrimSpace(text[1:len(text)-1]))}
}

// commentsIn gives the text from the opening bracket of an empty list or mapping to the end of its last comment.
func (s *source) commentsIn(empty *decode.Part) string {
	if !empty.Flow || empty.Alias != nil {
		return ""
	}
	return strings.TrimRight(s.Text[empty.From+1:empty.To-1], " \t\n")
}

// blockText gives an addition to a list or a mapping that has no brackets, in the form that its neighbors have.
func (s *source) blockText(into *decode.Part, a addition, indent string) string {
	if text, ok := a.asWritten(s, indent); ok {
		return text
	}
	st := s.style
	inBraces, without := 0, 0
	for _, p := range into.Parts {
		if p.Kind == decode.Mapping && p.Flow {
			inBraces++
		} else if p.Kind == decode.Mapping && len(p.Parts) > 1 {
			without++
		}
	}
	alike := a.key == "" || formOf(into).IsByName()
	switch inline := st.Inline(a.value, false); {
	case !alike || len(a.value.Fields) == 0:
	case without == 0 && inBraces > 0 && !a.shape.IsNode() && len(inline) <= shortLine:
		if a.key != "" {
			return st.Key(a.key, false) + " " + inline
		}
		return st.dash + inline
	case without > 0 && inBraces == 0 && a.key == "":
		return st.dash + st.block(a.value, a.shape, indent+strings.Repeat(" ", len(st.dash)))
	}
	if a.key != "" {
		return st.Key(a.key, false) + st.afterKey(a.value, a.shape, indent)
	}
	return st.dash + st.afterDash(a.value, a.shape, indent)
}

// asWritten gives the lines of what is moved or duplicated, with its comments, for a place with no brackets.
func (a addition) asWritten(to *source, indent string) (string, bool) {
	p := a.copied
	if p == nil || to.json || inFlow(p) || (p.Key.Text == "") != (a.key == "") || !a.from.startsLine(p.Start) {
		return "", false
	}
	lines := a.from.Text[a.from.skipSpaces(a.from.top(p)):a.from.bottom(p)]
	if a.key != "" {
		lines = to.style.Key(a.key, false) + a.from.Text[p.After:a.from.bottom(p)]
	}
	return reindent(lines, a.from.indentAt(p.Start), indent), true
}

// flowText gives an addition to a list or a mapping in brackets, in the form that a neighbor has.
func (s *source) flowText(a addition, near *decode.Part) string {
	indent := s.indentAt(near.Start)
	text := s.style.Inline(a.value, true)
	switch {
	case a.copied != nil && a.from == s && inFlow(a.copied) && a.copied.Key.Text == "":
		text = reindent(s.Text[a.copied.Start:a.copied.To], s.indentAt(a.copied.Start), indent)
	case s.startsLine(near.Start) && s.json && (a.key != "" || !s.isOneLine(near) || len(text) > shortLine):
		text = s.style.spread(a.value, a.shape, indent)
	}
	if a.key != "" {
		text = s.style.Key(a.key, true) + " " + text
	}
	return text
}

func (s *source) insertInFlow(into *decode.Part, index int, all []addition) []splice.Edit {
	last := into.Parts[len(into.Parts)-1]
	near := into.Parts[min(index, len(into.Parts)-1)]
	hasLines := s.startsLine(near.Start)
	indent := s.indentAt(near.Start)
	separator := ", "
	if hasLines {
		separator = ",\n" + indent
	}
	var texts []string
	for _, a := range all {
		texts = append(texts, s.flowText(a, near))
	}
	text := strings.Join(texts, separator)
	var edits []splice.Edit
	rest := strings.TrimLeft(s.Text[last.To:s.lineEnd(last.To)], " \t")
	afterComma, hasComma := strings.CutPrefix(rest, ",")
	switch end := s.lineEnd(last.To); {
	case index < len(into.Parts) && hasLines:
		edits = append(edits, s.change(s.top(near), s.top(near), indent+text+",\n"))
	case index < len(into.Parts):
		edits = append(edits, s.change(near.Start, near.Start, text+", "))
	case !hasLines:
		edits = append(edits, s.change(last.To, last.To, ", "+text))
	case !s.isComment(strings.TrimLeft(afterComma, " \t")):
		edits = append(edits, s.change(last.To, last.To, ",\n"+indent+text))
	case hasComma:
		edits = append(edits, s.change(end, end, "\n"+indent+text+","))
	default:
		edits = append(edits, s.change(last.To, last.To, ","), s.change(end, end, "\n"+indent+text))
	}
	if !s.json && into.From == into.Parts[0].Start {
		// A lone pair in a list needs braces once it is not alone.
		edits = slices.Concat([]splice.Edit{s.change(into.From, into.From, "{")}, edits,
			[]splice.Edit{s.change(into.To, into.To, "}")})
	}
	return edits
}

// remove takes a part out, and with it any list or mapping that it leaves empty and that need not be there.
func (s *source) remove(p *decode.Part) []splice.Edit {
	for len(p.Parent.Parts) == 1 && mayGo(p.Parent) {
		p = p.Parent
	}
	at, siblings := indexOf(p), p.Parent.Parts
	switch {
	case len(siblings) == 1 && p.Parent.Parent == nil:
		return []splice.Edit{s.change(p.Parent.From, p.Parent.To, "{}")}
	case len(siblings) == 1:
		return s.replace(p.Parent, &decode.Node{Kind: p.Parent.Kind}, decode.Shape{})
	case p.Parent.Flow:
		return s.removeInFlow(p)
	case !s.startsLine(p.Start):
		next := len(s.Text) - len(strings.TrimLeft(s.Text[s.lineEnd(p.To):], " \t\n"))
		return []splice.Edit{s.change(p.Start, next, "")}
	}
	from, to := s.lineStart(p.Start), min(s.bottom(p)+1, len(s.Text))
	// The comment above a field may be about more than that field.
	if p.Parent.Kind == decode.List || formOf(p.Parent).IsByName() {
		from = s.top(p)
	}
	blankAfter := to < len(s.Text) && s.skipSpaces(to) == s.lineEnd(to)
	switch {
	case at > 0 && s.blankBefore(from) && (blankAfter || at == len(siblings)-1):
		from = s.lineStart(from - 1)
	case at == 0 && blankAfter:
		to = s.lineEnd(to) + 1
	}
	if to == len(s.Text) && !strings.HasSuffix(s.Text, "\n") {
		from--
	}
	return []splice.Edit{s.change(from, to, "")}
}

// mayGo reports whether a field means the same when it is empty as when it is left out.
func mayGo(p *decode.Part) bool {
	if p.Key.Text == "" || p.Anchored {
		return false
	}
	form := formOf(p.Parent)
	if form.Kind == "node" {
		return p.Key.Text == "services" || p.Key.Text == "on_end"
	}
	// Beside `use`, a field that is left out is inherited.
	inherits := p.Parent.Get("use") != nil && p.Key.Text != "change" && p.Key.Text != "add" && p.Kind == decode.List
	return !form.IsByName() && !slices.Contains(form.Required(), p.Key.Text) && !inherits && form.Kind != "generator" &&
		p.Key.Text != "decisions" && p.Key.Text != "buckets"
}

func (s *source) removeInFlow(p *decode.Part) []splice.Edit {
	at, siblings := indexOf(p), p.Parent.Parts
	end := s.lineEnd(p.To)
	rest, hasComma := strings.CutPrefix(strings.TrimLeft(s.Text[p.To:end], " \t"), ",")
	rest = strings.TrimLeft(rest, " \t")
	switch isLast := at == len(siblings)-1; {
	case s.startsLine(p.Start) && (rest == "" || s.isComment(rest)) && (hasComma || isLast):
		lines := s.change(s.top(p), end+1, "")
		if hasComma {
			return []splice.Edit{lines}
		}
		if comma := s.skipSpaces(siblings[at-1].To); s.Text[comma] == ',' {
			return []splice.Edit{s.change(comma, comma+1, ""), lines}
		}
	case !isLast:
		return []splice.Edit{s.change(p.Start, siblings[at+1].Start, "")}
	}
	return []splice.Edit{s.change(siblings[at-1].To, p.To, "")}
}

// placeFor gives the index at which a field belongs among a mapping's others, by the schema's order.
func placeFor(key string, others []string, form decode.Form) int {
	order := form.InOrder()
	rank := func(name string) int {
		at := slices.Index(order, name)
		switch {
		case name == "name" && at >= 0:
			return -1
		case form.Kind == "node" && name != "description" && name != "enabled" && (at < 0 || !isHook(name)):
			// What a node is comes after its name, and before its hooks.
			return slices.Index(order, "enabled") + 1
		case at < 0:
			return len(order)
		case name == "do" && form.Kind == "arguments":
			return len(order) + 1
		case form.Kind == "node" && isHook(name):
			return len(order) + at
		}
		return at
	}
	for i, name := range slices.Backward(others) {
		if rank(name) <= rank(key) {
			return i + 1
		}
	}
	return 0
}

func isHook(name string) bool { return name == "services" || name == "on_end" || name == "wind_down" }

// addFields puts fields, together, into a mapping that lacks them.
func (s *source) addFields(into *decode.Part, shape decode.Shape, fields ...decode.Field) []splice.Edit {
	var others []string
	for _, p := range into.Parts {
		others = append(others, p.Key.Text)
	}
	form := shape.Form(&decode.Node{Kind: decode.Mapping, Fields: fields})
	if len(into.Parts) > 0 && shape == shapeOf(into) {
		form = formOf(into)
	}
	var all []addition
	for _, f := range fields {
		all = append(all, addition{key: f.Key.Text, value: f.Value, shape: form.Field(f.Key.Text)})
	}
	return s.insert(into, placeFor(all[0].key, others, form), shape, all...)
}

// lengthen writes a short form as the mapping that it stands for, with more fields.
func (s *source) lengthen(p *decode.Part, long *decode.Node, shape decode.Shape, more ...decode.Field) []splice.Edit {
	short := long.Fields[0]
	form := shape.Form(long)
	if p.Kind == decode.List && !p.Flow && p.Alias == nil && p.Key.Text != "" {
		// The items stay as they are written, a level further in.
		indent := s.indentAt(p.Start) + s.style.step
		end := s.lineEnd(p.After)
		var text string
		for _, f := range more {
			key := f.Key.Text
			text += "\n" + indent + s.style.Key(key, false) + s.style.afterKey(f.Value, form.Field(key), indent)
		}
		text += "\n" + indent + s.style.Key(short.Key.Text, false) + reindent(s.Text[end:p.To], "", s.style.step)
		return []splice.Edit{s.change(end, p.To, text)}
	}
	if short.Value.Is(decode.Null) {
		short.Value = &decode.Node{Kind: decode.Mapping}
	}
	fields := slices.Insert([]decode.Field{short}, placeFor(more[0].Key.Text, []string{short.Key.Text}, form), more...)
	return s.replace(p, &decode.Node{Kind: decode.Mapping, Fields: fields}, shape)
}
