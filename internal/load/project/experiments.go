package project

import (
	"errors"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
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
	if decode.IsExtension(f.Key.Text) || !b.checker.AllReadable(f.Value) {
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

// argumentOf gives a value as --change takes it, so that a row and the command that replays it cannot differ.
func argumentOf(n *decode.Node) model.Value {
	if n.Is(decode.Null) {
		return model.Value{Kind: model.Null, Pos: n.Pos}
	}
	text := n.Text
	if !n.Is(decode.Scalar) || n.Quoted || strings.Contains(text, "\n") {
		text = decode.Notation{KeepsQuotes: true}.Inline(n, false)
	}
	return model.Value{Kind: model.Scalar, Pos: n.Pos, Text: text}
}
