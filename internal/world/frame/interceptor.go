package frame

import "github.com/uai-runtime/uai/internal/world/store"

// Interceptor stands between a think and the game. A recorder's notes what the game answers, and a replay's
// answers in the game's place.
type Interceptor interface {
	// Ask gives the answer to a question. game asks the game itself. A set's members are pushed.
	Ask(f *Frame, q *Question, args []store.Value, game func(*Frame, []store.Value) store.Value) store.Value
	// Key reads a key that has a Get.
	Key(f *Frame, k *Key, e store.Entity) store.Value
	// Age is Frame.Age for a key that is Replayed.
	Age(f *Frame, k *Key, e store.Entity) float64
}

// Question is a piece of the game's code that a think can call.
type Question struct {
	// Kind is "function", "scorer" or "selector".
	Kind, Name string
	// Params are sorted by name, since the game and `host` need not list them in one order.
	Params  []QuestionParam
	Returns store.Type
}

// QuestionParam is a parameter, and the index of its argument.
type QuestionParam struct {
	Name string
	Type store.Type
	At   int
}

// Private counts the reads so far of things that differ between candidates.
func (f *Frame) Private() int { return f.private }
