package assist

import (
	"strings"

	"github.com/uai-runtime/uai/internal/lang/symbols"
	"github.com/uai-runtime/uai/pkg/model"
)

func builtin(name string, kind model.Type, description string) model.Key {
	return model.Key{Name: model.Name{Text: name}, Type: kind, Description: description}
}

var builtinKeys = []model.Key{
	{Name: model.Name{Text: "name"}, Type: model.TypeString, ReadOnly: true, Description: "The entity's name."},
	builtin("team", model.TypeString, "Decides who is hostile, friendly or neutral."),
	builtin("position", model.TypeVector, "Where the entity is."),
	builtin("facing", model.TypeVector, "The way that the entity looks."),
	{
		Name: model.Name{Text: "tags"}, Type: model.TypeList, Of: model.TypeString, ReadOnly: true,
		Description: "The entity's tags.",
	},
}

var builtinNames = []model.Key{
	builtin("self", model.TypeEntity, "The agent."),
	builtin("target", model.TypeEntity, "The entity or point being scored or acted on. In a query, the item."),
	builtin("target_score", model.TypeFloat, "What a query gave the decision's target."),
	builtin("world", "", "Holds the globals, as in world.alarm."),
	builtin("time", model.TypeFloat, "Seconds since the world began."),
	builtin("dt", model.TypeFloat, "Seconds in this tick. In a service, since it last ran."),
	builtin("tick", model.TypeInt, "The number of this tick, from 1."),
}

var outcome = model.Key{
	Type: model.TypeEnum, Description: "How it ended.",
	Values: []model.Name{{Text: "succeeded"}, {Text: "failed"}, {Text: "aborted"}},
}

const itDescription = "The member being tested."

// overMembers holds the functions whose second argument has an `it`.
var overMembers = []string{"count", "nearest", "sum", "least", "greatest", "best", "filter"}

// functionHelp has a line for each built-in function. A test holds it to the checker's table.
const functionHelp = `abs(x): The size of x, without its sign.
age(key): Seconds since the key was written, or infinity if it never was.
angle_to(a, b): The degrees, 0 to 180, between the facing of the entity a and the way to b.
append(list, x): The list with x at its end.
best(set, value): The member with the greatest value, or nil.
ceil(x): The nearest whole number that is not below x.
claims(name, on): How many other agents hold that claim.
clamp(x, low, high): x, kept within the two.
cos(degrees): The cosine.
count(set, condition?): How many members there are, or how many pass.
distance(a, b): The straight distance. To a set, that to its nearest member.
distance_2d(a, b): The distance along the ground.
dot(a, b): The dot product.
exp(x): e to the power x.
facing_dot(a, b): 1 if the entity a faces b, 0 if that is to its side, and -1 if behind.
filter(set, condition): A list of the members that pass.
floor(x): The nearest whole number that is not above x.
friendly(radius?): The friendly entities.
greatest(set, value): The greatest value, or nil.
has_tag(entity, tag): Whether the entity has the tag.
hostile(radius?): The hostile entities.
last(path): Whether that decision or bucket was the latest to end.
least(set, value): The least value, or nil.
len(list): The number of items.
length(v): The length of a vector.
lerp(a, b, t): The number or point that is t of the way from a to b.
line_of_sight(a, b): Whether the navigator finds nothing between the two.
ln(x): The natural logarithm.
max(a, b, …): The greatest.
min(a, b, …): The least.
nearest(set, condition?): The nearest member that passes, or nil.
neutral(radius?): The neutral entities.
normalize(v): v with length 1.
path_cost(a, b, filter?): What the navigator says that the way from a to b costs.
path_exists(a, b, filter?): Whether the navigator has a way from a to b.
random(): A number that is at least 0 and less than 1.
rotate(v, degrees): v turned along the ground.
round(x): The nearest whole number. A half rounds away from 0.
running_for(path): Seconds that a decision or bucket has been running, or 0.
sign(x): -1, 0 or 1.
sin(degrees): The sine.
since(path): Seconds since a decision or bucket last ended, or infinity if it never has.
sqrt(x): The square root.
sum(set, value): The total.
tagged(tag, radius?): The entities that have a tag.
vec(x, y, z?): A point.
without(list, x): The list with no item that equals x.`

func builtinFunctions() (items []Item) {
	for line := range strings.SplitSeq(functionHelp, "\n") {
		call, description, _ := strings.Cut(line, ": ")
		name, _, _ := strings.Cut(call, "(")
		items = append(items, Item{Label: name, Kind: symbols.Function, Detail: call, Description: description})
	}
	return items
}
