package symbols

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/pkg/model"
)

// shownKinds are those whose names an {expression} writes into text. The first that has a name is taken to be meant.
var shownKinds = []Kind{Entity, Value, Row, Tree, Query}

// IsShown reports whether names of this kind can become text while playing.
func (k Kind) IsShown() bool { return slices.Contains(shownKinds, k) }

// UseInLogs notes the names in the logs that tests expect, as in "sees wolf" for `log: sees {target}`. A word that
// some text of the project could have put there is no use. So all other uses must be recorded first.
func (t *Table) UseInLogs(project *model.Project) {
	expected, texts := logsOf(project)
	shown := slices.DeleteFunc(slices.Clone(t.all), func(s *Symbol) bool { return !s.Kind.IsShown() })
	slices.SortStableFunc(shown, func(a, b *Symbol) int {
		return slices.Index(shownKinds, a.Kind) - slices.Index(shownKinds, b.Kind)
	})
	for _, log := range expected {
		for _, s := range shown {
			for at := range Occurrences(log.Text, s) {
				name := wordAt(log, at, s.Name.Text)
				earlier := t.places.uses[name.Pos]
				isText := func(text *model.Value) bool { return t.writes(text, s, log.Text, at) }
				if (len(earlier) == 0 || earlier[0].Kind == s.Kind) && !slices.ContainsFunc(texts, isText) {
					t.Use(s.Kind, name, s)
				}
			}
		}
	}
}

// logsOf gives the logs that tests expect, and the texts that may become part of a log.
func logsOf(project *model.Project) (expected, texts []*model.Value) {
	var logged strings.Builder
	var fields []*model.Field
	walk.All(project, func(part walk.Part) bool {
		switch p := part.(type) {
		case *model.Expect:
			if p.Log.Text != "" {
				expected = append(expected, &p.Log)
			}
			return false
		case *model.Node:
			if leaf, ok := p.Body.(*model.Leaf); ok && p.Type.Text == LogNode {
				texts = append(texts, &leaf.Arg)
				logged.WriteString(leaf.Arg.Text)
			}
		case *model.Field:
			fields = append(fields, p)
		}
		return true
	})
	for _, field := range fields {
		// One word would fit any log, so it counts only if a log shows the key or the parameter that it is given to.
		if strings.Contains(field.Value.Text, " ") || strings.Contains(logged.String(), field.Name.Text+"}") {
			texts = append(texts, &field.Value)
		}
	}
	return expected, texts
}

func wordAt(v *model.Value, offset int, word string) model.Name {
	return model.Name{Text: word, Pos: v.PosAt(utf8.RuneCountInString(v.Text[:offset]))}
}

// writes reports whether a text has a symbol's name as a plain word, among the same words as a log has at an offset.
func (t *Table) writes(text *model.Value, s *Symbol, log string, offset int) bool {
	for at := range Occurrences(text.Text, s) {
		before := text.Text[strings.LastIndexByte(text.Text[:at], '}')+1 : at]
		after, _, _ := strings.Cut(text.Text[at:], "{")
		if (strings.HasSuffix(before, log[:offset]) || strings.HasSuffix(log[:offset], before)) &&
			(strings.HasPrefix(after, log[offset:]) || strings.HasPrefix(log[offset:], after)) &&
			!t.Resolved(wordAt(text, at, s.Name.Text)) {
			return true
		}
	}
	return false
}

// Occurrences gives the offsets at which text has a symbol's name as a whole word. An entity's may have its number.
func Occurrences(text string, s *Symbol) iter.Seq[int] {
	inWord := func(r rune) bool { return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) }
	return func(yield func(int) bool) {
		for at := 0; at < len(text); at++ {
			skipped := strings.Index(text[at:], s.Name.Text)
			if skipped < 0 {
				return
			}
			at += skipped
			rest := text[at+len(s.Name.Text):]
			if s.Kind == Entity {
				rest = strings.TrimLeft(rest, digits)
			}
			before, _ := utf8.DecodeLastRuneInString(text[:at])
			after, _ := utf8.DecodeRuneInString(rest)
			if !inWord(before) && !inWord(after) && !yield(at) {
				return
			}
		}
	}
}
