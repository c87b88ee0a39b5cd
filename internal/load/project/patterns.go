package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// expandPatterns replaces each pattern among a tree or query key's values with the names that it matches.
func (b *builder) expandPatterns(key *model.Key) {
	kind := key.Type
	if kind == model.TypeList {
		kind = key.Of
	}
	isPattern := func(value model.Name) bool {
		return strings.Contains(value.Text, "*") && !b.defines(string(kind), value.Text)
	}
	if kind != model.TypeTree && kind != model.TypeQuery || !slices.ContainsFunc(key.Values, isPattern) {
		return
	}
	listed := map[string]bool{}
	for _, value := range key.Values {
		listed[value.Text] = !isPattern(value)
	}
	var values, unmatched []model.Name
	for _, value := range key.Values {
		if !isPattern(value) {
			values = append(values, value)
			continue
		}
		key.Patterns = append(key.Patterns, value)
		matched := false
		for _, entry := range b.nameable[string(kind)] {
			name := entry.Key.Text
			if !MatchesPattern(value.Text, name) {
				continue
			}
			matched = true
			if !listed[name] {
				listed[name] = true
				values = append(values, model.Name{Text: name, Pos: value.Pos})
			}
		}
		if !matched {
			unmatched = append(unmatched, value)
		}
	}
	key.Values = values
	// A pattern may be there for files that come later, so long as the key can hold something.
	report := b.problems.Warnf
	if len(values) == 0 {
		report = b.problems.Errorf
		key.Type = ""
	}
	for _, pattern := range unmatched {
		report(diag.Of(pattern), "unknown-"+string(kind),
			fmt.Sprintf("define a %s whose name fits, or remove the pattern; a * stands for any text", kind),
			"no %s matches %q", kind, decode.Excerpt(pattern.Text))
	}
}

// MatchesPattern takes each * in a pattern, which must have one, for any text.
func MatchesPattern(pattern, name string) bool {
	parts := strings.Split(pattern, "*")
	rest, ok := strings.CutPrefix(name, parts[0])
	for i := 1; ok && i < len(parts)-1; i++ {
		_, rest, ok = strings.Cut(rest, parts[i])
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}
