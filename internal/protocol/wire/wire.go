// Package wire reads and writes the bytes of the frame protocol, which docs/protocol.md describes. It knows how
// messages and values are laid out, and nothing of what they do. It imports nothing of uai's.
package wire

// Version is that of the format.
const Version = 1

// Kind says what a message is.
type Kind uint8

// What a game sends.
const (
	Load Kind = iota + 1
	Write
	Read
	Finish
	Tick
	Call
)

// What it gets back. It also answers a Question with a Result or an Error.
const (
	Result Kind = iota + 16
	Error
	Diagnostic
	Declared
	Command
	Event
	Column
	Question
)

// Code says what sort of Error it is.
type Code uint8

// The codes.
const (
	// Malformed bytes are not the format.
	Malformed Code = iota + 1
	// Refused is a request that cannot be met, such as for an AI that there is not.
	Refused
	// Invalid definitions come with diagnostics.
	Invalid
	// Busy is a request made during another.
	Busy
	// Closed is a handle that stands for no session.
	Closed
	// Broken is a bug in uai, after which the session takes no more requests.
	Broken
)

// Role says what a Declared name is.
type Role uint8

// The roles.
const (
	RoleAction Role = iota + 1
	RoleFunction
	RoleSet
	RoleNavigator
)

// Tag starts a value, and says what follows.
type Tag uint8

// The tags.
const (
	TagNil Tag = iota
	TagBool
	TagNumber
	TagText
	TagVector
	TagEntity
	TagList
	TagObject
	TagBytes
)

// A value of any type is nil, a bool, a float64, a string, a []any, a []byte, or one of these.
type (
	// Vector is x, y and z.
	Vector struct{ X, Y, Z float64 }
	// Entity is an entity's number.
	Entity uint64
	// Object is the game's own number for something that only it understands. Events show its type's name.
	Object = uint64
)

const (
	// MaxPacket is the most bytes in a packet of a stream. It is as much as a world's state may take.
	MaxPacket = 1 << 30
	// maxItems is the most that one message's lists hold together, since an item takes far more memory than bytes.
	maxItems = 1 << 22
	// maxDepth is how deep lists may nest, which bounds the reader's stack.
	maxDepth = 8
)
