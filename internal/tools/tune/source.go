package tune

import (
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

var (
	anchor = regexp.MustCompile(`^&([^\s{]+)`)
	// blockIndent is all that may stand before a key of a mapping that has no braces.
	blockIndent = regexp.MustCompile(`^ *(- +)*$`)
)

// span is some bytes of a model.File's Text.
type span struct {
	file     string
	from, to int
}

// site is a mapping that fields can be added to, or a bare name that stands for one.
type site struct {
	pos model.Pos
	// wrapAs is the field that a bare name becomes, and empty for a mapping.
	wrapAs  string
	aliased bool
}

// sources finds values in the text of a project's files.
type sources map[string]*source

type source struct {
	model.File
	json, isSheet bool
	lines         []int
	documents     []*decode.Node
	// The maps are nil until first needed. scalars is by the position of each one's first character, and
	// starts by that of its quote or anchor.
	scalars, starts, mappings map[model.Pos]*decode.Node
	holders                   map[*decode.Node]*decode.Node
	// copies counts the times that a value appears once aliases are expanded.
	copies map[*decode.Node]int
	layout
}

func newSources(files []model.File) sources {
	all := sources{}
	for _, file := range files {
		all[file.Path] = &source{File: file, json: strings.EqualFold(path.Ext(file.Path), ".json")}
	}
	return all
}

// of gives an empty source for a file that the project does not have.
func (all sources) of(pos model.Pos) *source {
	s := all[pos.File]
	if s == nil {
		return &source{}
	}
	if s.lines == nil {
		s.parse()
	}
	return s
}

func (s *source) parse() {
	s.lines = []int{0}
	for line := range strings.Lines(s.Text) {
		s.lines = append(s.lines, s.lines[len(s.lines)-1]+len(line))
	}
	s.scalars = map[model.Pos]*decode.Node{}
	s.starts = map[model.Pos]*decode.Node{}
	s.mappings = map[model.Pos]*decode.Node{}
	s.holders = map[*decode.Node]*decode.Node{}
	s.copies = map[*decode.Node]int{}
	if s.isSheet {
		return
	}
	_, s.documents, _ = decode.File(s.Path, []byte(s.Text), &diag.List{})
	for _, document := range s.documents {
		s.index(document)
	}
}

// index walks in the order written, so an anchor's own place is met before any alias.
func (s *source) index(n *decode.Node) {
	s.copies[n]++
	switch n.Kind {
	case decode.Scalar:
		s.scalars[n.Name().Pos] = n
		s.starts[n.Pos] = n
	case decode.Mapping:
		s.mappings[n.Pos] = n
	}
	for _, item := range n.Items {
		s.index(item)
	}
	for _, field := range n.Fields {
		if s.holders[field.Value] == nil {
			s.holders[field.Value] = n
		}
		s.index(field.Value)
	}
}

// nodeAt gives a part's value as it is written, or nil.
func (s *source) nodeAt(p *decode.Part) *decode.Node {
	switch p.Kind {
	case decode.Mapping:
		return s.mappings[p.Pos]
	case decode.Scalar:
		return s.starts[p.Pos]
	}
	return nil
}

func (s *source) offset(pos model.Pos) int {
	at := s.lines[min(max(pos.Line, 1), len(s.lines))-1]
	for range pos.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.Text[at:])
		at += size
	}
	return at
}

// find gives where a scalar's text is, if it stands in the file as it reads, on one line.
func (s *source) find(n *decode.Node) (span, bool) {
	from := s.offset(n.Name().Pos)
	return span{s.Path, from, from + len(n.Text)}, n.Text != "" && !strings.Contains(n.Text, "\n") &&
		strings.HasPrefix(s.Text[from:], n.Text)
}

func (all sources) scalarAt(pos model.Pos) (at span, aliased, found bool) {
	s := all.of(pos)
	if n := s.scalars[pos]; n != nil {
		at, found = s.find(n)
		aliased = s.copies[n] > 1
	}
	return at, aliased, found
}

// holderOf gives the position of the mapping in which a value is written, or failing that the value's own.
func (all sources) holderOf(v model.Value) model.Pos {
	s := all.of(v.Pos)
	if holder := s.holders[s.starts[v.Pos]]; holder != nil {
		return holder.Pos
	}
	return v.Pos
}

// siteAt gives where to add fields to the mapping at pos, or nil. If wrapAs is given, a bare name will do.
func (all sources) siteAt(pos model.Pos, wrapAs string) *site {
	s := all.of(pos)
	if mapping := s.mappings[pos]; mapping != nil {
		if holder := s.holders[mapping]; holder.Get("change") == mapping {
			// Its keys are addresses, among which a field has no place.
			return nil
		}
		if s.isMerged(s.offset(mapping.Pos)) {
			return nil
		}
		return &site{pos: pos, aliased: s.copies[mapping] > 1}
	}
	if name := s.starts[pos]; name != nil && wrapAs != "" {
		return &site{pos, wrapAs, s.copies[name] > 1}
	}
	return nil
}

// isMerged reports whether the mapping at an offset is merged into another, which a new field would also reach.
func (s *source) isMerged(offset int) bool {
	name := anchor.FindStringSubmatch(s.Text[offset:])
	return name != nil &&
		regexp.MustCompile(`<<\s*:[\s\[-]*(\*[^\s,]+[\s,-]+)*\*`+regexp.QuoteMeta(name[1])+
			`([\s,\]}]|$)`).MatchString(s.Text)
}
