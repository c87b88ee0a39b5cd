package recording

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
)

// Reader plays a recording's records, and holds the world as the latest think saw it.
type Reader struct {
	Definitions *Definitions
	Clock       Clock
	// Rows goes by slot. Row 0 holds the globals.
	Rows []*Row
	// Changed lists the slots whose rows changed since the think before, and ClaimsChanged is as for Claims.
	Changed       []int32
	Claims        map[uint64]claims.Claim
	ClaimsChanged bool

	blocks *BlockReader
	d      Decoder
}

// Row is one entity, or the globals.
type Row struct {
	Identity
	// Filed is where searches find it, if `position` is bound.
	Filed geom.Vec
	// cells is sorted, and holds only those that the recording mentions.
	cells   []keyedCell
	facts   map[int]Facts
	changed bool
}

type keyedCell struct {
	key int
	Cell
	// sample is what a bound key's getter last gave.
	sample store.Value
}

func (r *Row) search(key int) (at int, found bool) {
	return slices.BinarySearchFunc(r.cells, key, func(c keyedCell, key int) int { return cmp.Compare(c.key, key) })
}

// Cell gives the cell of a key, by its index in the Definitions.
func (r *Row) Cell(key int) Cell {
	if at, found := r.search(key); found {
		return r.cells[at].Cell
	}
	return Cell{Default: true}
}

// Sample gives what the getter of a bound key last gave.
func (r *Row) Sample(key int) store.Value {
	if at, found := r.search(key); found {
		return r.cells[at].sample
	}
	return store.Nil()
}

func (r *Row) edit(key int) *keyedCell {
	at, found := r.search(key)
	if !found {
		r.cells = slices.Insert(r.cells, at, keyedCell{key: key, Cell: Cell{Default: true}, sample: store.Nil()})
	}
	return &r.cells[at]
}

// Think is one agent's choosing at one place.
type Think struct {
	Agent store.Entity
	// Place is an index of the Definitions' places.
	Place int
	Facts Facts
}

// NewReader opens a recording. It keeps the slots, generations and serials of an empty store as the
// recorded world's, so that the entities that it gives are alive there for as long as they were.
func NewReader(in io.Reader, s *store.Store) (*Reader, error) {
	blocks, err := NewBlockReader(in)
	if err != nil {
		return nil, err
	}
	return &Reader{Rows: []*Row{{}}, Claims: map[uint64]claims.Claim{}, blocks: blocks, d: Decoder{Store: s}}, nil
}

// Next plays up to the next think. The error is io.EOF after the last, or ErrCutShort.
func (r *Reader) Next() (Think, error) {
	for _, slot := range r.Changed {
		r.Rows[slot].changed = false
	}
	r.Changed = r.Changed[:0]
	r.ClaimsChanged = false
	for d := &r.d; ; {
		if d.Rest == "" {
			records, err := r.blocks.Next()
			if errors.Is(err, io.EOF) {
				err = ErrCutShort
			}
			if err != nil {
				return Think{}, err
			}
			d.Rest = string(records)
			continue
		}
		var think Think
		switch kind := d.Byte(); {
		case kind == RecordEnd:
			return think, r.end()
		case kind == RecordDefinitions:
			r.define(d.definitions())
		case r.Definitions == nil:
			d.fail()
		case kind == RecordThink:
			think = r.think()
		default:
			r.apply(kind)
		}
		if d.Failed {
			return think, r.Senseless()
		}
		if think.Agent.Slot != 0 {
			return think, nil
		}
	}
}

// Senseless gives the error for a block whose checksum is right, but not its content.
func (r *Reader) Senseless() error { return r.blocks.damaged("its records make no sense") }

func (r *Reader) end() error {
	if _, err := r.blocks.Next(); r.d.Rest != "" || !errors.Is(err, io.EOF) {
		return r.blocks.damaged("it comes after the end of the recording")
	}
	return io.EOF
}

// define forgets all that was recorded by index. The entities stay.
func (r *Reader) define(defs *Definitions) {
	r.Definitions = defs
	for slot, row := range r.Rows {
		row.cells, row.facts = nil, nil
		r.touch(int32(slot))
	}
}

func (r *Reader) touch(slot int32) *Row {
	row := r.Rows[slot]
	if !row.changed {
		row.changed = true
		r.Changed = append(r.Changed, slot)
	}
	return row
}

func (r *Reader) apply(kind byte) {
	switch d := &r.d; kind {
	case RecordClock:
		r.Clock = d.clock(r.Clock)
	case RecordEntity:
		r.occupy(r.slot(), d.identity())
	case RecordGone:
		r.occupy(r.slot(), Identity{})
	case RecordCells:
		row, keys := r.row()
		for index, c := d.cell(keys); index >= 0; index, c = d.cell(keys) {
			row.edit(index).Cell = c
		}
	case RecordSample:
		row, keys := r.row()
		row.edit(d.Below(len(keys))).sample = d.Value()
	case RecordFiled:
		row, keys := r.row()
		index := d.Below(len(keys))
		row.Filed = d.Vector()
		row.edit(index).sample = store.Value{Vec: row.Filed}
	case RecordClaim:
		number := d.Uint()
		r.Claims[number] = d.claim()
		r.ClaimsChanged = true
	case RecordDefense:
		number := d.Uint()
		c, known := r.Claims[number]
		if !known {
			d.fail()
		}
		c.Defense = claims.Defense{Yields: true, Utility: d.Number()}
		r.Claims[number] = c
	case RecordRelease:
		delete(r.Claims, d.Uint())
		r.ClaimsChanged = true
	default:
		d.fail()
	}
}

// slot reads one that is known, or the next. A file so pays for each row that it makes a reader hold.
func (r *Reader) slot() int32 {
	slot := r.d.Below(len(r.Rows) + 1)
	s := r.d.Store
	if slot == 0 {
		r.d.fail()
	} else if slot == len(r.Rows) {
		r.Rows = append(r.Rows, &Row{})
		s.Gens[s.Add(new(store.NewTable(s.Rows.Width, 1))).Slot]++
	}
	return int32(slot)
}

// occupy puts an entity in a slot, or with no serial nobody.
func (r *Reader) occupy(slot int32, id Identity) {
	if r.d.Failed {
		return
	}
	row := r.touch(slot)
	s := r.d.Store
	if id.Serial != row.Serial {
		*row = Row{changed: true}
		s.Gens[slot] += s.Gens[slot] % 2
		if id.Serial != 0 {
			s.Gens[slot]++
		}
	}
	row.Identity = id
	s.Serials[slot] = id.Serial
}

func (r *Reader) row() (*Row, []Key) {
	if slot := r.d.Below(len(r.Rows)); slot != 0 {
		return r.touch(int32(slot)), r.Definitions.Keys
	}
	return r.Rows[0], r.Definitions.Globals
}

func (r *Reader) think() Think {
	think := Think{Agent: r.d.Entity(), Place: r.d.Below(len(r.Definitions.Places))}
	if think.Agent.Slot == 0 {
		r.d.fail()
	}
	row := r.Rows[think.Agent.Slot]
	if row.facts == nil {
		row.facts = map[int]Facts{}
	}
	think.Facts = r.d.Facts(row.facts[think.Place])
	row.facts[think.Place] = think.Facts
	return think
}
