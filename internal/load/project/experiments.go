package project

import (
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxRows bounds an experiment, since each of its rows holds a program in memory.
const maxRows = 1000

func (b *builder) experiments(documents []*decode.Node) []model.Experiment {
	var all []model.Experiment
	taken := nameSet{}
	for _, document := range documents {
		for _, n := range document.Get("experiments").Members() {
			def, ok := b.experiment(n)
			if def.Name.Text != "" && b.unique(taken, def.Name, "experiment") && ok {
				all = append(all, def)
			}
		}
	}
	return all
}

func (b *builder) experiment(n *decode.Node) (model.Experiment, bool) {
	def := model.Experiment{
		Pos: n.Pos, Name: n.Get("name").Name(), Description: description(n), Scenario: b.scenario(n.Get("scenario")),
		Seeds: number(n.Get("seeds")), For: value(n.Get("for")), Until: value(n.Get("until")),
		Expect: fields(n.Get("expect")),
	}
	def.Measure = each(n.Get("measure").Entries(), func(f decode.Field) model.Field {
		return model.Field{Name: f.Key, Value: value(f.Value)}
	})
	if n.Damaged {
		return def, false
	}
	if len(def.Measure) == 0 {
		b.missing(n, diag.Of(def.Name), "add one, as in measure: {seconds: time}", "this experiment measures nothing")
		return def, false
	}
	def.Vary = eachValid(n.Get("vary").Entries(), b.varied)
	rows := 1
	for _, field := range def.Vary {
		rows *= len(field.Value.Items)
		if rows > maxRows {
			b.problems.Errorf(diag.Of(field.Name), "limit", "vary fewer things at once, or give them fewer values",
				"with these the experiment has more than the limit of 1,000 rows")
			return def, false
		}
	}
	return def, true
}

// varied reads one entry of `vary`. Whether its address and values fit is known only once a row is built.
func (b *builder) varied(f decode.Field) (model.Field, bool) {
	if decode.IsExtension(f.Key.Text) || !b.readable(f.Value) {
		return model.Field{}, false
	}
	if !f.Value.Is(decode.List) || len(f.Value.Items) == 0 {
		b.problems.Errorf(f.Value.Span(), "wrong-type", "write the values to try in square brackets, as in [0.5, 1, 2]",
			"%q needs a list of values", decode.Excerpt(f.Key.Text))
		return model.Field{}, false
	}
	read := argumentOf
	if f.Key.Text == "variant" {
		read = value
	} else if _, err := address.Parse(f.Key); err != nil {
		mistakes, _ := errors.AsType[model.Diagnostics](err)
		b.problems.Add(mistakes...)
		return model.Field{}, false
	}
	list := model.Value{Kind: model.List, Pos: f.Value.Pos, Items: each(f.Value.Items, read)}
	return model.Field{Name: f.Key, Value: list}, true
}

// readable reports the slips in a value that the schema has not looked into.
func (b *builder) readable(n *decode.Node) bool {
	ok := b.checker.Readable(n)
	for _, item := range n.Items {
		ok = b.readable(item) && ok
	}
	for _, f := range n.Fields {
		ok = b.readable(f.Value) && ok
	}
	return ok
}

// followVaried checks the variants that a `vary` names, and has the editor note the names in its addresses.
func (w *work) followVaried(vary *decode.Node, editor *address.Editor) {
	for _, f := range vary.Entries() {
		if f.Key.Text != "variant" {
			// An address may hold only under a row's variant, so to miss here is no mistake.
			if at, err := address.Parse(f.Key); err == nil {
				_, _ = editor.Find(at)
			}
			continue
		}
		for _, item := range f.Value.Items {
			if item.Is(decode.Scalar) {
				w.variants.check(item.Name())
			} else if item.Is(decode.List) || item.Is(decode.Mapping) {
				w.problems.Errorf(item.Span(), "wrong-type", "to combine variants, define one that uses another",
					"this must be a variant's name, or null for none")
			}
		}
	}
}

// Varied gives the project with each value that an experiment tries, unless that is a number, under each of the
// variants that it tries. Unlike a row's, those values keep their positions.
func (s *Source) Varied() iter.Seq[*model.Project] {
	return func(yield func(*model.Project) bool) {
		built := 0
		for _, document := range s.documents {
			for _, experiment := range document.Get("experiments").Members() {
				for choice, change := range variations(experiment.Get("vary")) {
					built++
					if built > maxRows {
						return
					}
					if p := s.buildVaried(choice, change); p != nil && !yield(p) {
						return
					}
				}
			}
		}
	}
}

func variations(vary *decode.Node) iter.Seq2[edits.Choice, decode.Field] {
	choices := each(vary.Get("variant").Members(), func(item *decode.Node) edits.Choice {
		if item.Is(decode.Scalar) {
			return edits.Choice{}.With(item.Text)
		}
		return edits.Choice{}
	})
	if len(choices) == 0 {
		choices = []edits.Choice{{}}
	}
	return func(yield func(edits.Choice, decode.Field) bool) {
		for _, f := range vary.Entries() {
			for _, item := range f.Value.Members() {
				if f.Key.Text == "variant" || item.Is(decode.Null) || number(item) != nil ||
					decode.IsDuration(item.Text) {
					continue
				}
				for _, choice := range choices {
					if !yield(choice, decode.Field{Key: f.Key, Value: item}) {
						return
					}
				}
			}
		}
	}
}

func (s *Source) buildVaried(choice edits.Choice, change decode.Field) *model.Project {
	w, err := s.begin(choice)
	if err != nil {
		return nil
	}
	w.varied = variantOf(change)
	p, _ := w.build()
	return p
}

// argumentOf gives a value as --change takes it, so that a row and the command that replays it cannot differ.
func argumentOf(n *decode.Node) model.Value {
	if n.Is(decode.Null) {
		return model.Value{Kind: model.Null, Pos: n.Pos}
	}
	text := n.Text
	if !n.Is(decode.Scalar) || n.Quoted || strings.Contains(text, "\n") {
		text = flow(n)
	}
	return model.Value{Kind: model.Scalar, Pos: n.Pos, Text: text}
}

// flow writes a value as one line of YAML.
func flow(n *decode.Node) string {
	word := func(text string, quoted bool) string {
		if quoted || text == "" || strings.ContainsAny(text, ",[]{}:?#!&*|>'\"%@`\n") {
			return strconv.Quote(text)
		}
		return text
	}
	switch n.Kind {
	case decode.Scalar:
		return word(n.Text, n.Quoted)
	case decode.List:
		return "[" + strings.Join(each(n.Items, flow), ", ") + "]"
	case decode.Mapping:
		entry := func(f decode.Field) string {
			return word(f.Key.Text, slices.Contains([]string{"null", "~", "<<"}, f.Key.Text)) + ": " + flow(f.Value)
		}
		return "{" + strings.Join(each(n.Fields, entry), ", ") + "}"
	}
	return "null"
}
