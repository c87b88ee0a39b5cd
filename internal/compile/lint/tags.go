package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/walk"
	"github.com/uai-runtime/uai/internal/lang/syntax"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxTags bounds the tags that are compared with each other.
const maxTags = 1000

// tag is the places that give a tag to an entity or an event, and those that look for it.
type tag struct {
	text          string
	given, sought map[model.Pos]bool
}

func (t *tag) uses() int { return len(t.given) + len(t.sought) }

type tagIndex map[string]*tag

// checkTags reports a tag that connects nothing and is a slip away from another. The game may give or read any
// tag, so one that is merely unmatched is no mistake.
func (l *linter) checkTags() {
	index := tagIndex{}
	walk.All(l.project, index.visit)
	texts := slices.Sorted(maps.Keys(index))
	texts = texts[:min(len(texts), maxTags)]
	for _, text := range texts {
		t := index[text]
		at := slices.IndexFunc(texts, func(other string) bool { return t.isSlipFor(index[other]) })
		if at < 0 {
			continue
		}
		meant := texts[at]
		places, format := t.sought, "nothing in the project is tagged %q, which is nearly %q"
		if len(t.given) > 0 {
			places, format = t.given, "nothing in the project looks for the tag %q, which is nearly %q"
		}
		for pos := range places {
			l.warn(diag.Of(model.Name{Text: text, Pos: pos}), TagTypo, fmt.Sprintf("did you mean %q?", meant), format,
				text, meant)
		}
	}
}

func (t *tag) isSlipFor(meant *tag) bool {
	switch {
	case t == meant, len(t.given) > 0 && len(t.sought) > 0:
		return false
	case len(t.given) > 0 && len(meant.given) == 0:
		// The two dangle together, and the one that is sought is reported.
		return false
	case len(t.given) > 0:
		return len(meant.sought) > 0 && isNearMiss(t.text, meant.text, false)
	case len(meant.given) > 0:
		return isNearMiss(t.text, meant.text, len(meant.sought) == 0)
	}
	return t.uses() == 1 && meant.uses() > 1 && isNearMiss(t.text, meant.text, false)
}

// isNearMiss reports whether two tags differ by case, separators, or one slip of a finger. Words such as `food`
// and `wood`, or `team1` and `team2`, differ on purpose. In a short word one other letter counts only if suspect.
func isNearMiss(typed, meant string, suspect bool) bool {
	const shortWord, shortestWord = 5, 3
	a, b := tagLetters(typed), tagLetters(meant)
	if len(a) > len(b) {
		a, b = b, a
	}
	from := 0
	for from < len(a) && a[from] == b[from] {
		from++
	}
	if from == len(b) {
		return true
	}
	isSwap := len(a) == len(b) && from+1 < len(a) && a[from] == b[from+1] && a[from+1] == b[from] &&
		slices.Equal(a[from+2:], b[from+2:])
	switch {
	case len(b) < shortestWord, unicode.IsDigit(b[from]), from < len(a) && unicode.IsDigit(a[from]):
		return false
	case isSwap:
		return true
	case from == 0, endsInLabel(typed) || endsInLabel(meant):
		return false
	case len(a) == len(b):
		return slices.Equal(a[from+1:], b[from+1:]) && (suspect || len(a) > shortWord)
	}
	return slices.Equal(a[from:], b[from+1:]) && (suspect || len(b) > shortestWord)
}

func isSeparator(r rune) bool { return r == '_' || r == '-' || r == ' ' }

func tagLetters(text string) []rune {
	return slices.DeleteFunc([]rune(strings.ToLower(text)), isSeparator)
}

// endsInLabel is true for one of a series, as in `door_a` or `doorA`.
func endsInLabel(text string) bool {
	letters := []rune(text)
	last := len(letters) - 1
	return last > 0 &&
		(isSeparator(letters[last-1]) || unicode.IsUpper(letters[last]) && unicode.IsLower(letters[last-1]))
}

func (index tagIndex) visit(part walk.Part) bool {
	switch def := part.(type) {
	case *model.AI:
		index.note(false, def.Think.WakeOn...)
	case *model.Key:
		index.note(false, def.Tagged)
	case *model.Targets:
		index.note(false, model.Name{Text: def.Tagged.Text, Pos: def.Tagged.PosAt(0)})
	case *model.Emit:
		index.note(true, model.Name{Text: def.Tag.Text, Pos: def.Tag.PosAt(0)})
	case *model.Spawn:
		index.note(true, def.Tags...)
	case *model.Prefab:
		index.note(true, def.Tags...)
	case *model.Value:
		if strings.Contains(def.Text, "tag") {
			if parsed, mistake := syntax.Parse(def.Text); mistake == nil {
				index.noteExpression(def, parsed)
			}
		}
	}
	return true
}

func (index tagIndex) noteExpression(v *model.Value, n *syntax.Node) {
	var sought *syntax.Node
	switch {
	case n.Kind == syntax.Call && n.Text == "tagged" && len(n.Args) > 0:
		sought = n.Args[0]
	case n.Kind == syntax.Call && n.Text == "has_tag" && len(n.Args) > 1:
		sought = n.Args[1]
	case n.Kind == syntax.Binary && (n.Text == "in" || n.Text == "not in") && n.Args[1].Text == "tags":
		sought = n.Args[0]
	}
	if sought != nil && sought.Kind == syntax.String {
		index.note(false, model.Name{Text: sought.Text, Pos: v.PosAt(sought.Start + 1)})
	}
	for _, arg := range n.Args {
		index.noteExpression(v, arg)
	}
}

// note leaves out text with braces, whose tag is known only while playing.
func (index tagIndex) note(given bool, names ...model.Name) {
	for _, name := range names {
		if name.Text == "" || strings.Contains(name.Text, "{") {
			continue
		}
		if index[name.Text] == nil {
			index[name.Text] = &tag{name.Text, map[model.Pos]bool{}, map[model.Pos]bool{}}
		}
		if given {
			index[name.Text].given[name.Pos] = true
		} else {
			index[name.Text].sought[name.Pos] = true
		}
	}
}
