package tune

import (
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// layout is where a file's values lie, and how they are written.
type layout struct {
	roots []*decode.Part
	// values and entries are by the position of the value and of the key.
	values, entries map[model.Pos]*decode.Part
	style           style
}

// laidOut gives a file that has its layout. A table's file has an empty one.
func (all sources) laidOut(path string) *source {
	s := all[path]
	if s == nil {
		return &source{}
	}
	if s.values != nil {
		return s
	}
	s.values = map[model.Pos]*decode.Part{}
	s.entries = map[model.Pos]*decode.Part{}
	if !isSheet(path) {
		s.roots = decode.Layout(s.File)
	}
	for p := range s.allParts() {
		// What is not written has the position of whatever follows.
		if p.To > p.From || s.values[p.Pos] == nil {
			s.values[p.Pos] = p
		}
		if p.Key.Text != "" {
			s.entries[p.Key.Pos] = p
		}
	}
	s.style = s.readStyle()
	return s
}

func isSheet(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".tab", ".txt"}, strings.ToLower(filepath.Ext(name)))
}

func (s *source) allParts() iter.Seq[*decode.Part] { return partsUnder(s.roots...) }

// partsUnder gives some parts and all within them, in the order written.
func partsUnder(roots ...*decode.Part) iter.Seq[*decode.Part] {
	return func(yield func(*decode.Part) bool) {
		var visit func(*decode.Part) (stop bool)
		visit = func(p *decode.Part) bool { return !yield(p) || slices.ContainsFunc(p.Parts, visit) }
		_ = slices.ContainsFunc(roots, visit)
	}
}

func isWithin(p, outer *decode.Part) bool {
	for p != nil && p != outer {
		p = p.Parent
	}
	return p != nil
}

func indexOf(p *decode.Part) int { return slices.Index(p.Parent.Parts, p) }

func inFlow(p *decode.Part) bool { return p.Parent != nil && p.Parent.Flow }

// shapeOf gives what the schema allows where a part is written.
func shapeOf(p *decode.Part) decode.Shape {
	switch {
	case p.Parent == nil:
		return decode.DocumentShape()
	case p.Parent.Kind == decode.List:
		return shapeOf(p.Parent).Item()
	}
	return formOf(p.Parent).Field(p.Key.Text)
}

func formOf(p *decode.Part) decode.Form {
	keys := &decode.Node{Kind: decode.Mapping}
	for _, entry := range p.Parts {
		keys.Fields = append(keys.Fields, decode.Field{Key: entry.Key, Value: &decode.Node{}})
	}
	return shapeOf(p).Form(keys)
}

func (s *source) lineStart(offset int) int { return strings.LastIndexByte(s.Text[:offset], '\n') + 1 }

func (s *source) lineEnd(offset int) int {
	if length := strings.IndexByte(s.Text[offset:], '\n'); length >= 0 {
		return offset + length
	}
	return len(s.Text)
}

func (s *source) skipSpaces(offset int) int {
	return len(s.Text) - len(strings.TrimLeft(s.Text[offset:], " \t"))
}

func (s *source) startsLine(offset int) bool { return s.skipSpaces(s.lineStart(offset)) == offset }

func (s *source) isOneLine(p *decode.Part) bool { return p.To <= s.lineEnd(p.Start) }

// indentAt gives the blanks that start the line of an offset. In YAML, dashes before it count as blanks.
func (s *source) indentAt(offset int) string {
	start := s.lineStart(offset)
	if before := s.Text[start:offset]; !s.json && blockIndent.MatchString(before) {
		return strings.Repeat(" ", utf8.RuneCountInString(before))
	}
	return s.Text[start:s.skipSpaces(start)]
}

func (s *source) isComment(text string) bool {
	return !s.json && strings.HasPrefix(text, "#") || s.json && strings.HasPrefix(text, "//")
}

// top gives the start of the comment lines that stand right above a part, or else of its own line.
func (s *source) top(p *decode.Part) int {
	top := s.lineStart(p.Start)
	floor := p.Parent.After
	if at := indexOf(p); at > 0 {
		floor = p.Parent.Parts[at-1].To
	}
	for top > 0 && s.lineStart(top-1) > floor {
		above, isLevel := strings.CutPrefix(s.Text[s.lineStart(top-1):top], s.indentAt(p.Start))
		if !isLevel || !s.isComment(above) {
			break
		}
		top = s.lineStart(top - 1)
	}
	return top
}

// bottom gives the end of a part's last line, or of the comments after that which are indented as its content is.
func (s *source) bottom(p *decode.Part) int {
	end := s.lineEnd(p.To)
	for end < len(s.Text) {
		first := s.skipSpaces(end + 1)
		if first-end-1 <= len(s.indentAt(p.Start)) || !s.isComment(s.Text[first:]) {
			break
		}
		end = s.lineEnd(first)
	}
	return end
}

// blankBefore reports whether an empty line stands before the line that starts at an offset.
func (s *source) blankBefore(start int) bool {
	return start > 0 && s.skipSpaces(s.lineStart(start-1)) == start-1
}

// reindent moves all lines but the first from one indentation to another.
func reindent(text, from, to string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if strings.TrimSpace(line) != "" {
			spaces := len(line) - len(strings.TrimLeft(line, " \t"))
			lines[i+1] = to + line[min(spaces, len(from)):]
		}
	}
	return strings.Join(lines, "\n")
}
