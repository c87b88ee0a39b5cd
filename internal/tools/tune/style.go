package tune

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/load/decode"
)

// shortLine is the longest that a mapping in braces is made.
const shortLine = 80

// style is how a file is written, and writes values likewise.
type style struct {
	decode.Notation
	// step is one level of indentation, and listStep that of a list's dashes under their key.
	step, listStep string
	// dash starts a list's item, with the spaces after it.
	dash string
	// braces is true if some mapping is in braces.
	braces bool
}

// readStyle goes by what is most common in a file.
func (s *source) readStyle() style {
	steps, listSteps := map[string]int{}, map[string]int{}
	dashes, paddings := map[string]int{}, map[string]int{}
	quotes := map[string]int{}
	for p := range s.allParts() {
		first := s.Text[p.From:min(p.From+1, p.To)]
		if len(p.Parts) == 0 {
			if first == `"` || first == "'" {
				quotes[first]++
			}
			continue
		}
		child := p.Parts[0]
		inner, isUnder := strings.CutPrefix(s.indentAt(child.Start), s.indentAt(p.Start))
		isUnder = isUnder && s.startsLine(child.Start) && (p.Key.Text != "" || s.json)
		switch {
		case p.Flow && p.Kind == decode.Mapping && !isUnder:
			paddings[s.Text[p.From+1:max(p.From+1, min(child.Start, s.skipSpaces(p.From+1)))]]++
		case !isUnder || p.Flow && !s.json:
		case p.Kind == decode.List && !s.json:
			listSteps[inner]++
		case inner != "":
			steps[inner]++
		}
		if !p.Flow && p.Kind == decode.List && s.lineStart(child.From) <= child.Start && child.From > child.After {
			dashes[s.Text[child.Start:s.skipSpaces(child.After)]]++
		}
	}
	step := commonest(steps, "  ")
	return style{
		Notation: decode.Notation{JSON: s.json, Padding: commonest(paddings, ""), Quote: commonest(quotes, `"`)[0]},
		step:     step, listStep: commonest(listSteps, step), dash: commonest(dashes, "- "), braces: len(paddings) > 0,
	}
}

func commonest(counts map[string]int, otherwise string) string {
	best, most := otherwise, 0
	for text, count := range counts {
		if count > most || count == most && text < best {
			best, most = text, count
		}
	}
	return best
}

// isRoomy reports whether a value holds nodes or other things, or is likely to, and so needs lines of its own.
func isRoomy(n *decode.Node, shape decode.Shape) bool {
	if len(n.Items) > 0 {
		return shape.ListsThings() || slices.ContainsFunc(n.Items, func(item *decode.Node) bool {
			return item.Is(decode.Mapping)
		})
	}
	form := shape.Form(n)
	return len(n.Fields) > 0 && slices.ContainsFunc(form.Names(), func(name string) bool {
		return form.Field(name).ListsThings() && form.Kind != "curve"
	}) || slices.ContainsFunc(n.Fields, func(f decode.Field) bool {
		return form.Field(f.Key.Text).IsNode() || isRoomy(f.Value, form.Field(f.Key.Text))
	})
}

// fitsLine reports whether a value is best written on the line where it starts.
func (st style) fitsLine(n *decode.Node, shape decode.Shape) bool {
	switch {
	case len(n.Items)+len(n.Fields) == 0:
		return true
	case isRoomy(n, shape):
		return false
	}
	return n.Kind == decode.List || st.braces && len(st.Inline(n, true)) <= shortLine
}

// afterKey gives what follows the colon of a key that has some indentation, outside brackets.
func (st style) afterKey(n *decode.Node, shape decode.Shape, indent string) string {
	if lines, are := linesOf(n); are && !st.JSON {
		return strings.Join(append([]string{" |"}, lines...), "\n"+indent+st.step)
	}
	if st.fitsLine(n, shape) {
		return " " + st.Inline(n, false)
	}
	if n.Kind == decode.List {
		indent += st.listStep
	} else {
		indent += st.step
	}
	return "\n" + indent + st.block(n, shape, indent)
}

// linesOf gives those of a text that reads the same under a `|`, as a map's rows do.
func linesOf(n *decode.Node) (lines []string, are bool) {
	text, ends := strings.CutSuffix(n.Text, "\n")
	lines = strings.Split(text, "\n")
	return lines, ends && !slices.ContainsFunc(lines, func(line string) bool {
		return line == "" || line[0] == ' ' || strings.ContainsFunc(line, func(r rune) bool {
			return !unicode.IsPrint(r)
		})
	})
}

// afterDash gives a list's item, outside brackets. One field needs no braces there.
func (st style) afterDash(n *decode.Node, shape decode.Shape, indent string) string {
	if len(n.Fields) != 1 && st.fitsLine(n, shape) {
		return st.Inline(n, false)
	}
	return st.block(n, shape, indent+strings.Repeat(" ", len(st.dash)))
}

// block gives a list or a mapping with no brackets. Its first line is not indented.
func (st style) block(n *decode.Node, shape decode.Shape, indent string) string {
	var lines []string
	for _, item := range n.Items {
		lines = append(lines, st.dash+st.afterDash(item, shape.Item(), indent))
	}
	for _, f := range n.Fields {
		lines = append(lines, st.Key(f.Key.Text, false)+st.afterKey(f.Value, shape.Form(n).Field(f.Key.Text), indent))
	}
	return strings.Join(lines, "\n"+indent)
}

// spread gives a value in brackets, with a line for each part of whatever does not fit on one.
func (st style) spread(n *decode.Node, shape decode.Shape, indent string) string {
	if st.fitsLine(n, shape) {
		return st.Inline(n, true)
	}
	inner := indent + cmp.Or(st.step, "  ")
	var lines []string
	for _, item := range n.Items {
		lines = append(lines, inner+st.spread(item, shape.Item(), inner))
	}
	for _, f := range n.Fields {
		lines = append(lines,
			inner+st.Key(f.Key.Text, true)+" "+st.spread(f.Value, shape.Form(n).Field(f.Key.Text), inner))
	}
	body := "\n" + strings.Join(lines, ",\n") + "\n" + indent
	if n.Kind == decode.List {
		return "[" + body + "]"
	}
	return "{" + body + "}"
}
