package tree

import "slices"

// Type is a built-in node: a row of the table.
type Type struct {
	Name string
	Kind
}

// types is the table of nodes. Whatever must know a node by its name reads it here.
var types = []Type{
	{"sequence", sequenceKind(Success)},
	{"selector", sequenceKind(Failure)},
	{"priority_sequence", priorityKind(Success)},
	{"priority_selector", priorityKind(Failure)},
	{"random_sequence", shuffleKind(Success)},
	{"random_selector", shuffleKind(Failure)},
	{"parallel", parallelKind()},
	{"utility_selector", Kind{Takes: RatedNodes}},
	{"if", ifKind()},
	{"states", statesKind()},

	{"invert", remapKind(Failure, Success)},
	{"succeed", remapKind(Success, Success)},
	{"fail", remapKind(Failure, Failure)},
	{"loop", loopKind()},
	{"repeat", repeatKind(Success)},
	{"retry", repeatKind(Failure)},
	{"timeout", timeoutKind()},
	{"cooldown", cooldownKind()},
	{"until", untilKind()},
	{"guard", guardKind()},
	{"claim", claimKind()},
	{"for_each", Kind{Takes: ListAndNode, Resumes: true}},
	{"resume", resumeKind()},
	{"uninterruptible", uninterruptibleKind()},

	{"success", constantKind(Success)},
	{"failure", constantKind(Failure)},
	{"running", constantKind(Running)},
	{"condition", conditionKind()},
	{"wait", waitKind()},
	{"set", Kind{Takes: KeysAndValues}},
	{"log", logKind()},
	{"take_over", takeOverKind()},
	{"tree", subtreeKind()},
	{"ai", Kind{Takes: AIName}},
	{"query", Kind{Takes: QueryCall, Predict: predictEither}},
	{"emit", Kind{Takes: EventFields, Predict: predictEither}},

	{"walk", Kind{Takes: Arguments, StandInOnly: true}},
	{"remove", removeKind()},
	{"spawn", Kind{Takes: EntityFields, StandInOnly: true}},
}

var typesByName = func() map[string]*Type {
	byName := map[string]*Type{}
	for i := range types {
		byName[types[i].Name] = &types[i]
	}
	return byName
}()

// Types gives the table of nodes.
func Types() []Type { return slices.Clone(types) }

// TypeNamed gives the built-in node of a name, or nil.
func TypeNamed(name string) *Type { return typesByName[name] }
