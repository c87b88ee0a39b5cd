package project

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// variants is the `variants` section, sorted by name.
type variants struct {
	all      []decode.Field
	problems *diag.List
}

func readVariants(documents []*decode.Node, problems *diag.List) variants {
	b := builder{problems: problems}
	v := variants{b.section(documents, "variants", "variant"), problems}
	// The chains of those that are not chosen are checked too.
	seen := map[string]bool{}
	for _, entry := range v.all {
		v.chain(entry.Key, seen)
	}
	if at := slices.IndexFunc(v.all, v.startsLongChain); at >= 0 {
		decode.ReportLongChain(problems, v.all[at].Key)
	}
	return v
}

// startsLongChain is false for a circle, which has an error of its own.
func (v variants) startsLongChain(entry decode.Field) bool {
	seen := map[*decode.Node]bool{}
	for link := entry.Value; link != nil && !seen[link]; link = v.find(link.Get("use").Name().Text) {
		seen[link] = true
		if len(seen) > decode.MaxNesting {
			return true
		}
	}
	return false
}

func variant(entry decode.Field) model.Variant {
	n := entry.Value
	return model.Variant{
		Name: entry.Key, Description: description(n), Always: isTrue(n.Get("always")), Use: n.Get("use").Name(),
	}
}

func (v variants) find(name string) *decode.Node {
	if at, found := slices.BinarySearchFunc(v.all, decode.Field{Key: model.Name{Text: name}}, byKey); found {
		return v.all[at].Value
	}
	return nil
}

func (v variants) hint(wrong string) string {
	names := each(v.all, func(entry decode.Field) string { return entry.Key.Text })
	return diag.Suggest(wrong, names, "define it under the top-level variants")
}

// check reports whether a name that the files use is a variant's.
func (v variants) check(name model.Name) bool {
	known := v.find(name.Text) != nil
	if !known {
		v.problems.Errorf(diag.Of(name), "unknown-variant", v.hint(name.Text), "there is no variant %q",
			decode.Excerpt(name.Text))
	}
	return known
}

// chain gives a variant and then those that it uses, up to one that has been seen.
func (v variants) chain(name model.Name, seen map[string]bool) []string {
	var chain []string
	for name.Text != "" && !seen[name.Text] && v.check(name) {
		seen[name.Text] = true
		chain = append(chain, name.Text)
		name = v.find(name.Text).Get("use").Name()
	}
	if slices.Contains(chain, name.Text) {
		decode.ReportCircle(v.problems, "variant", name, chain)
	}
	return chain
}

// steps gives what a choice applies, in order. No variant is applied twice.
func (v variants) steps(choice edits.Choice) ([]edits.Step, error) {
	always := eachValid(v.all, func(entry decode.Field) (string, bool) { return entry.Key.Text, variant(entry).Always })
	var steps []edits.Step
	seen := map[string]bool{}
	// Mistakes in the chains are reported already.
	v.problems = &diag.List{}
	for _, chosen := range slices.Concat(always, choice.Variants) {
		if v.find(chosen) == nil {
			return nil, fmt.Errorf("there is no variant %q: %s", decode.Excerpt(chosen), v.hint(chosen))
		}
		for _, name := range slices.Backward(v.chain(model.Name{Text: chosen}, seen)) {
			through := fmt.Sprintf("the variant %q", name)
			if name != chosen {
				through += fmt.Sprintf(", which %q uses", chosen)
			}
			steps = append(steps, edits.Step{Variant: name, Through: through})
		}
	}
	for i, text := range choice.Changes {
		steps = append(steps, ChangeStep(i, text))
	}
	return steps, nil
}

// ChangeStep gives the step for one of a choice's changes. Each is a file of its own, since a position must stand
// for one value.
func ChangeStep(index int, text string) edits.Step {
	argument := model.File{Path: "--change", Text: text}
	if index > 0 {
		argument.Path = fmt.Sprintf("--change (%d)", index+1)
	}
	return edits.Step{Argument: argument, Through: "--change " + decode.Excerpt(text)}
}

func (v variants) apply(step edits.Step, editor *address.Editor) {
	if step.Variant != "" {
		editor.Apply(v.find(step.Variant), step.Through)
	} else {
		editor.Apply(readChange(step.Argument, v.problems), "")
	}
}

// readChange gives ADDRESS=VALUE as a variant with that one change, or nil.
func readChange(argument model.File, problems *diag.List) *decode.Node {
	start := diag.Start(argument.Path)
	at, text, found := address.Cut(argument.Text)
	if !found || strings.TrimSpace(text) == "" {
		problems.Errorf(diag.Span{Pos: start, Length: utf8.RuneCountInString(argument.Text)}, "missing-value",
			"write ADDRESS=VALUE, as in decisions/flee.weight=2; the value null removes a field",
			"this change has no value")
		return nil
	}
	// Blanks in the address's place keep the value's columns.
	argument.Text = strings.Repeat(" ", utf8.RuneCountInString(at)+len("=")) + text
	change := decode.Field{
		Key: model.Name{Text: strings.TrimSpace(at), Pos: start}, Value: decode.UncheckedArgument(argument, problems),
	}
	return variantOf(change)
}

// variantOf gives a variant that makes one change.
func variantOf(change decode.Field) *decode.Node {
	start := change.Key.Pos
	mapping := &decode.Node{Pos: start}
	return mapping.WithFields([]decode.Field{
		{Key: model.Name{Text: "change", Pos: start}, Value: mapping.WithFields([]decode.Field{change})},
	})
}
