package tree

import (
	"slices"

	"github.com/uai-runtime/uai/internal/lang/symbols"
)

// Type is a built-in node: a row of the table.
type Type struct {
	Name string
	Kind
}

// The names of the nodes that other code asks about, with Node.Is. A row that none does needs no constant.
const (
	SequenceType         = "sequence"
	SelectorType         = "selector"
	PrioritySequenceType = "priority_sequence"
	PrioritySelectorType = "priority_selector"
	RandomSelectorType   = "random_selector"
	ParallelType         = "parallel"
	IfType               = "if"
	StatesType           = "states"
	InvertType           = "invert"
	SucceedType          = "succeed"
	FailType             = "fail"
	LoopType             = "loop"
	RepeatType           = "repeat"
	RetryType            = "retry"
	UntilType            = "until"
	GuardType            = "guard"
	ForEachType          = "for_each"
	ResumeType           = "resume"
	UninterruptibleType  = "uninterruptible"
	SuccessType          = "success"
	RunningType          = "running"
	ConditionType        = "condition"
	WaitType             = "wait"
	LogType              = symbols.LogNode
	TakeOverType         = "take_over"
	TreeType             = "tree"
	AIType               = symbols.AINode
	SpawnType            = "spawn"
)

// The Types of what holds an AI together. They have no row, and a game's node may have the same name.
const (
	AgentType    = "agent"
	BucketType   = "bucket"
	DecisionType = "decision"
	ServiceType  = "service"
)

// types is the table of nodes. Whatever must know a node by its name reads it here.
var types = []Type{
	{SequenceType, sequenceKind(Success)},
	{SelectorType, sequenceKind(Failure)},
	{PrioritySequenceType, priorityKind(Success)},
	{PrioritySelectorType, priorityKind(Failure)},
	{"random_sequence", shuffleKind(Success)},
	{RandomSelectorType, shuffleKind(Failure)},
	{ParallelType, parallelKind()},
	{"utility_selector", Kind{Takes: RatedNodes}},
	{IfType, ifKind()},
	{StatesType, statesKind()},

	{InvertType, remapKind(Failure, Success)},
	{SucceedType, remapKind(Success, Success)},
	{FailType, remapKind(Failure, Failure)},
	{LoopType, loopKind()},
	{RepeatType, repeatKind(Success)},
	{RetryType, repeatKind(Failure)},
	{"timeout", timeoutKind()},
	{"cooldown", cooldownKind()},
	{UntilType, untilKind()},
	{GuardType, guardKind()},
	{"claim", claimKind()},
	{ForEachType, Kind{Takes: ListAndNode, Resumes: true}},
	{ResumeType, resumeKind()},
	{UninterruptibleType, uninterruptibleKind()},

	{SuccessType, constantKind(Success)},
	{"failure", constantKind(Failure)},
	{RunningType, constantKind(Running)},
	{ConditionType, conditionKind()},
	{WaitType, waitKind()},
	{"set", Kind{Takes: KeysAndValues}},
	{LogType, logKind()},
	{TakeOverType, takeOverKind()},
	{TreeType, subtreeKind()},
	{AIType, Kind{Takes: AIName}},
	{"query", Kind{Takes: QueryCall, Predict: predictEither}},
	{"emit", Kind{Takes: EventFields, Predict: predictEither}},

	{"walk", Kind{Takes: Arguments, StandInOnly: true}},
	{"remove", removeKind()},
	{SpawnType, Kind{Takes: EntityFields, StandInOnly: true}},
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

// Is reports whether n is a built-in node of one of some types, and not the game's own of that name.
func (n *Node) Is(types ...string) bool { return n.Kind != nil && slices.Contains(types, n.Type) }

// IsPart is Is for a Type that has no row, such as DecisionType or ViaType.
func (n *Node) IsPart(partType string) bool {
	return n.Type == partType && n.Kind == nil && n.Call == nil
}
