package expr

import "github.com/uai-runtime/uai/internal/world/frame"

// These stand for the names of package frame, until their users name it themselves.
type (
	Frame         = frame.Frame
	Key           = frame.Key
	Item          = frame.Item
	Site          = frame.Site
	Filter        = frame.Filter
	Cell          = frame.Cell
	Section       = frame.Section
	Write         = frame.Write
	World         = frame.World
	Size          = frame.Size
	Minds         = frame.Minds
	Navigator     = frame.Navigator
	Relation      = frame.Relation
	Subject       = frame.Subject
	Question      = frame.Question
	Notes         = frame.Notes
	QuestionParam = frame.QuestionParam
	Batch         = frame.Batch
	Warning       = frame.Warning
	Keys          = frame.Keys
	Interceptor   = frame.Interceptor
)

// Likewise.
const (
	Anyone   = frame.Anyone
	Neutral  = frame.Neutral
	Itself   = frame.Itself
	Hostile  = frame.Hostile
	Friendly = frame.Friendly
	Forever  = frame.Forever
)

// Likewise.
var (
	ShowNumber  = frame.ShowNumber
	Nanos       = frame.Nanos
	PanicSite   = frame.PanicSite
	NewKey      = frame.NewKey
	NewKeys     = frame.NewKeys
	BuiltinKeys = frame.BuiltinKeys
)

// Local is frame.Local.
func Local[T any](f *Frame, slot int) *T { return frame.Local[T](f, slot) }
