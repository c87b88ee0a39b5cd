package symbols

import "github.com/uai-runtime/uai/pkg/model"

// experiment declares an experiment's measures, and notes those that it expects and the variants that it plays.
// The loader follows the addresses that it varies.
func (x *indexer) experiment(def *model.Experiment) {
	measures := map[string]*Symbol{}
	for i := range def.Measure {
		field := &def.Measure[i]
		measures[field.Name.Text] = x.DeclareLocal(
			&Symbol{Kind: Measure, Name: field.Name, Def: field, Owner: x.DeclaredAt(def.Name.Pos)})
	}
	for _, field := range def.Expect {
		x.Use(Measure, field.Name, measures[field.Name.Text])
	}
	for _, field := range def.Vary {
		if field.Name.Text == "variant" {
			for _, item := range field.Value.Items {
				x.use(Variant, nameOf(item))
			}
		}
	}
}
