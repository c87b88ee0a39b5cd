package symbols

import "github.com/uai-runtime/uai/pkg/model"

// states declares a machine's states, and notes where its transitions name them.
func (x *indexer) states(def *model.States, owner *Symbol) {
	declared := map[string]*Symbol{}
	for i := range def.Children {
		state := &def.Children[i]
		declared[state.Name.Text] = x.DeclareLocal(&Symbol{Kind: State, Name: state.Name, Def: state, Owner: owner})
	}
	note := func(transitions []model.Transition) {
		for _, t := range transitions {
			if t.To.Text != "" {
				x.Use(State, t.To, declared[t.To.Text])
			}
		}
	}
	note(def.Go)
	for i := range def.Children {
		note(def.Children[i].Go)
	}
}
