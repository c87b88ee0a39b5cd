package protocol

import (
	"fmt"
	"math"
	"time"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// arguments gives a call's values in turn, by type. After a mistake it gives zeros, so a caller reads them all
// and then asks done. A value that is nil, or left off the end, is the zero of its type.
type arguments struct {
	rest []any
	err  error
}

func (a *arguments) fail(format string, args ...any) {
	if a.err == nil {
		a.err = fmt.Errorf(format, args...)
	}
}

func (a *arguments) done() error {
	if len(a.rest) > 0 {
		a.fail("it has %d arguments too many", len(a.rest))
	}
	return a.err
}

// optional gives the next value, and reports whether there is one that is not nil.
func optional[T any](a *arguments) (value T, given bool) {
	if len(a.rest) == 0 {
		return value, false
	}
	next := a.rest[0]
	a.rest = a.rest[1:]
	value, given = next.(T)
	if !given && next != nil {
		a.fail("it takes %s, not %s", describe(value), describe(next))
	}
	return value, given
}

func take[T any](a *arguments) T {
	value, _ := optional[T](a)
	return value
}

// listOf reads a list whose items item reads. It is nil only if the value is.
func listOf[T any](a *arguments, item func(*arguments) T) []T {
	list, given := optional[[]any](a)
	if !given {
		return nil
	}
	items := &arguments{rest: list}
	all := make([]T, len(list))
	for i := range all {
		all[i] = item(items)
	}
	if items.err != nil {
		a.fail("in a list, %w", items.err)
	}
	return all
}

func (a *arguments) texts() []string { return listOf(a, take[string]) }

func (a *arguments) entity() runtime.Entity {
	return runtime.EntityFromUint64(uint64(take[wire.Entity](a)))
}

func (a *arguments) duration() time.Duration {
	seconds := take[float64](a)
	d, ok := duration(seconds)
	if !ok {
		a.fail("%v is not a number of seconds", seconds)
	}
	return d
}

func (a *arguments) whole(most float64) int64 {
	n := take[float64](a)
	if n != math.Trunc(n) || n < 0 || n > most {
		a.fail("%v is not a whole number from 0 to %.0f", n, most)
		return 0
	}
	return int64(n)
}

// seed takes an object too, since a number cannot hold 64 bits.
func (a *arguments) seed() uint64 {
	if _, wide := a.rest[0].(wire.Object); wide {
		return take[wire.Object](a)
	}
	return uint64(a.whole(1 << 53))
}

// files reads a list of paths, each followed by its file's content as text or as bytes.
func (a *arguments) files() map[string]string {
	list := listOf(a, func(items *arguments) string {
		if _, raw := items.rest[0].([]byte); raw {
			return string(take[[]byte](items))
		}
		return take[string](items)
	})
	if len(list)%2 != 0 {
		a.fail("each path must be followed by its file's text")
	}
	if list == nil {
		return nil
	}
	files := map[string]string{}
	for i := 1; i < len(list); i += 2 {
		files[list[i-1]] = list[i]
	}
	return files
}

// describe names a value's type.
func describe(value any) string {
	switch value.(type) {
	case bool:
		return "a bool"
	case float64:
		return "a number"
	case string:
		return "text"
	case wire.Vector:
		return "a vector"
	case wire.Entity:
		return "an entity"
	case []any:
		return "a list"
	case wire.Object:
		return "an object"
	case []byte:
		return "bytes"
	}
	return "nil"
}
