package protocol

import (
	"fmt"
	"slices"

	"github.com/uai-runtime/uai/internal/protocol/wire"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// key is a key, or a global under the name "world.NAME".
type key struct {
	name   string
	global bool
	valueType
}

// keyTypes are the keys of one graph.
type keyTypes struct {
	graph  *runtime.Graph
	byName map[string]key
}

// key finds one in the graph that the world is running.
func (s *Session) key(name []byte) (key, error) {
	if graph := s.world.Graph(); graph != s.keys.graph {
		s.keys = keyTypes{graph, map[string]key{}}
		for _, def := range graph.Keys() {
			s.keys.byName[def.Name.Text] = key{def.Name.Text, false, typeOf(&def)}
		}
		for _, def := range graph.Globals() {
			s.keys.byName["world."+def.Name.Text] = key{"world." + def.Name.Text, true, typeOf(&def)}
		}
	}
	k, found := s.keys.byName[string(name)]
	if !found {
		return k, fmt.Errorf("there is no key named %q", name)
	}
	return k, nil
}

// column is one key of some entities, or a global with one nil entity. Numbers and vectors, which are most of a
// frame's, have slices of their own since a runtime.Value is large.
type column struct {
	key
	// tag says which slice is used.
	tag      wire.Tag
	entities []runtime.Entity
	numbers  []float64
	vectors  []runtime.Vector
	values   []runtime.Value
}

// reset makes room for so many entities' values.
func (c *column) reset(k key, count int) {
	c.key = k
	c.tag = k.tag()
	c.entities = resized(c.entities, count)
	switch c.tag {
	case wire.TagNumber, wire.TagBool:
		c.numbers = resized(c.numbers, count)
	case wire.TagVector:
		c.vectors = resized(c.vectors, count)
	default:
		c.values = resized(c.values, count)
	}
}

func resized[T any](items []T, count int) []T { return slices.Grow(items[:0], count)[:count] }

// owners gives the entities as the runtime takes them.
func (c *column) owners() []runtime.Entity {
	if c.global && len(c.entities) == 1 && c.entities[0].IsNil() {
		return nil
	}
	return c.entities
}

func (c *column) readFrom(w *runtime.World) error {
	switch c.tag {
	case wire.TagNumber, wire.TagBool:
		return runtime.ReadColumn(w, c.name, c.owners(), c.numbers)
	case wire.TagVector:
		return runtime.ReadColumn(w, c.name, c.owners(), c.vectors)
	}
	return runtime.ReadColumn(w, c.name, c.owners(), c.values)
}

func (c *column) writeTo(w *runtime.World) error {
	switch c.tag {
	case wire.TagNumber, wire.TagBool:
		return runtime.WriteColumn(w, c.name, c.owners(), c.numbers)
	case wire.TagVector:
		return runtime.WriteColumn(w, c.name, c.owners(), c.vectors)
	}
	return runtime.WriteColumn(w, c.name, c.owners(), c.values)
}

// decodePlain reads rows for as long as they are plain numbers or vectors, and gives the first that it has not read.
func (c *column) decodePlain(r *wire.Reader, row int) int {
	for ; c.tag == wire.TagNumber && row < len(c.entities); row++ {
		entity, number, ok := r.NumberRow()
		if !ok {
			break
		}
		c.entities[row] = runtime.EntityFromUint64(entity)
		c.numbers[row] = number
	}
	for ; c.tag == wire.TagVector && row < len(c.entities); row++ {
		entity, vector, ok := r.VectorRow()
		if !ok {
			break
		}
		c.entities[row] = runtime.EntityFromUint64(entity)
		c.vectors[row] = runtime.Vector(vector)
	}
	return row
}

// decode reads a row of any kind.
func (c *column) decode(r *wire.Reader, row int) error {
	c.entities[row] = runtime.EntityFromUint64(r.U64())
	v, err := typed(r.Value(), c.valueType)
	switch c.tag {
	case wire.TagNumber, wire.TagBool:
		c.numbers[row] = v.Number
	case wire.TagVector:
		c.vectors[row] = v.Vector
	default:
		c.values[row] = v
	}
	return err
}

// encode writes a row's value.
func (c *column) encode(w *wire.Writer, row int) {
	switch c.tag {
	case wire.TagNumber, wire.TagBool:
		writeNumber(w, c.tag, c.numbers[row])
	case wire.TagVector:
		writeVector(w, c.vectors[row])
	default:
		writeValue(w, c.valueType, &c.values[row])
	}
}

// same compares a row with that of another column of its type.
func (c *column) same(other *column, row int) bool {
	switch c.tag {
	case wire.TagNumber, wire.TagBool:
		return sameNumber(c.numbers[row], other.numbers[row])
	case wire.TagVector:
		return sameVector(c.vectors[row], other.vectors[row])
	}
	return sameValue(c.values[row], other.values[row])
}

// receive reads the fields of a Write or a Read. An unknown key is a lesser mistake than wrong bytes.
func (s *Session) receive(r *wire.Reader, withValues bool) error {
	k, mistake := s.key(r.Bytes())
	c := &s.column
	c.reset(k, r.Count())
	if withValues {
		for row := c.decodePlain(r, 0); row < len(c.entities); row = c.decodePlain(r, row+1) {
			if err := c.decode(r, row); err != nil && mistake == nil {
				mistake = fmt.Errorf("value %d for %q: %w", row, k.name, err)
			}
		}
	} else {
		for row := range c.entities {
			c.entities[row] = runtime.EntityFromUint64(r.U64())
		}
	}
	if err := r.Done(); err != nil {
		return err
	}
	return mistake
}

func (s *Session) write(r *wire.Reader) error {
	if err := s.receive(r, true); err != nil {
		return err
	}
	return s.column.writeTo(s.world)
}

func (s *Session) read(r *wire.Reader) error {
	if err := s.receive(r, false); err != nil {
		return err
	}
	if err := s.column.readFrom(s.world); err != nil {
		return err
	}
	s.reply.Begin(wire.Result)
	s.reply.Tag(wire.TagList)
	s.reply.U32(len(s.column.entities))
	for row := range s.column.entities {
		s.column.encode(&s.reply, row)
	}
	s.reply.End()
	return nil
}
