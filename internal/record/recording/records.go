package recording

import (
	"github.com/uai-runtime/uai/internal/ai/claims"
	"github.com/uai-runtime/uai/internal/base/geom"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/model"
)

// A record starts with one of these.
const (
	RecordDefinitions = iota + 1
	RecordClock
	RecordEntity
	RecordGone
	RecordCells
	RecordSample
	RecordFiled
	RecordClaim
	RecordRelease
	RecordThink
	RecordEnd
	RecordDefense
)

// Definitions says what the records after it refer to. A reload brings a new one.
type Definitions struct {
	Seed  uint64
	Plane geom.Plane
	// Meaning is the program's.
	Meaning uint64
	// StandIns is true for the sandbox. Relates and Searches are true if the game has replaced the
	// team relation and the neighbor search.
	StandIns, Relates, Searches bool
	Keys, Globals               []Key
	Places                      []Place
	// Claims names those that are made. Those that can be stolen are also there as Stolen gives them.
	Claims []string
}

// Key is a key or a global.
type Key struct {
	Name     string
	Kind, Of model.Type
	// Fades and Aged say which times its cells hold.
	Bound, Fades, Aged bool
}

// Place is a utility AI at one place in an agent's AI.
type Place struct {
	Root, AI, Path string
	Decisions      []string
}

// Definitions appends that record.
func (e *Encoder) Definitions(defs *Definitions) {
	e.Byte(RecordDefinitions).Uint(defs.Seed).ID(defs.Meaning).Flags(defs.Plane == geom.YUp, defs.StandIns,
		defs.Relates, defs.Searches)
	for _, keys := range [][]Key{defs.Keys, defs.Globals} {
		e.Count(len(keys))
		for _, k := range keys {
			e.Text(k.Name).Text(string(k.Kind)).Text(string(k.Of)).Flags(k.Bound, k.Fades, k.Aged)
		}
	}
	e.Count(len(defs.Places))
	for _, p := range defs.Places {
		e.Text(p.Root).Text(p.AI).Text(p.Path).texts(p.Decisions)
	}
	e.texts(defs.Claims)
}

func (d *Decoder) definitions() *Definitions {
	defs := &Definitions{Seed: d.Uint(), Meaning: d.ID()}
	yUp := false
	d.Flags(&yUp, &defs.StandIns, &defs.Relates, &defs.Searches)
	if yUp {
		defs.Plane = geom.YUp
	}
	key := func() Key {
		k := Key{Name: d.Text(), Kind: model.Type(d.Text()), Of: model.Type(d.Text())}
		d.Flags(&k.Bound, &k.Fades, &k.Aged)
		return k
	}
	defs.Keys, defs.Globals = listOf(d, key), listOf(d, key)
	defs.Places = listOf(d, func() Place { return Place{d.Text(), d.Text(), d.Text(), listOf(d, d.Text)} })
	defs.Claims = listOf(d, d.Text)
	return defs
}

func (e *Encoder) texts(texts []string) {
	e.Count(len(texts))
	for _, text := range texts {
		e.Text(text)
	}
}

func listOf[T any](d *Decoder, read func() T) (list []T) {
	for left := d.items(); left > 0 && !d.Failed; left-- {
		list = append(list, read())
	}
	return list
}

// Clock is when a think happened.
type Clock struct {
	Tick, Now int64
	Dt        float64
	Salt      uint64
}

// Clock appends that record, as a step from the one before.
func (e *Encoder) Clock(before, c Clock) {
	e.Byte(RecordClock).Int(c.Tick - before.Tick).Int(c.Now - before.Now)
	// Most thinks have the length of their tick as dt, and no salt.
	usual := c.Dt == secondsBetween(before, c) && c.Salt == 0
	e.Flags(usual)
	if !usual {
		e.Number(c.Dt).Uint(c.Salt)
	}
}

func secondsBetween(before, c Clock) float64 { return float64(c.Now-before.Now) / 1e9 }

func (d *Decoder) clock(before Clock) Clock {
	c := Clock{Tick: before.Tick + d.Int(), Now: before.Now + d.Int()}
	usual := false
	d.Flags(&usual)
	if usual {
		c.Dt = secondsBetween(before, c)
	} else {
		c.Dt = d.Number()
		c.Salt = d.Uint()
	}
	return c
}

// Identity is what an entity is, besides its keys.
type Identity struct {
	// Serial is its place in spawn order. Another serial in a slot is another entity.
	Serial uint64
	// AI is empty for a plain entity.
	AI   string
	Tags []string
	// Team is the same for the members of a team, and 0 for none. It counts where `team` is bound.
	Team    uint64
	Emitted bool
	Reach   float64
}

// Identity appends the record of a new or changed entity.
func (e *Encoder) Identity(slot int32, id *Identity) {
	e.Byte(RecordEntity).Count(int(slot)).Uint(id.Serial).Text(id.AI).texts(id.Tags)
	e.Uint(id.Team).Flags(id.Emitted)
	if id.Emitted {
		e.Number(id.Reach)
	}
}

func (d *Decoder) identity() Identity {
	id := Identity{Serial: d.Uint(), AI: d.Text(), Tags: listOf(d, d.Text), Team: d.Uint()}
	d.Flags(&id.Emitted)
	if id.Emitted {
		id.Reach = d.Number()
	}
	return id
}

// Cell is one key of one entity. One that a recording never mentions has its default.
type Cell struct {
	// Default is true if Value is not recorded, since the definitions give it.
	Default, Written bool
	Value            store.Value
	// Since is when a fading key began to drift, and Stamp when an aged one was written, in nanoseconds.
	Since, Stamp float64
}

// The lowest bits of a cell's first number, above which is its key's index plus one.
const (
	cellDefault = 1 << iota
	cellWritten
	cellFlags = iota
)

// Cell appends one of the cells of a RecordCells, whose end is a 0.
func (e *Encoder) Cell(index int, k *Key, c *Cell) {
	head := (index + 1) << cellFlags
	if c.Written {
		head |= cellWritten
	}
	if c.Default {
		e.Count(head | cellDefault)
	} else {
		e.Count(head).Value(k.Type(), &c.Value)
	}
	if k.Fades {
		e.Number(c.Since)
	}
	if k.Aged {
		e.Number(c.Stamp)
	}
}

// cell gives an index of -1 at the end of a record's cells.
func (d *Decoder) cell(keys []Key) (index int, c Cell) {
	head := d.Below((len(keys) + 1) << cellFlags)
	index = head>>cellFlags - 1
	if index < 0 {
		return index, c
	}
	c.Default, c.Written = head&cellDefault != 0, head&cellWritten != 0
	if !c.Default {
		c.Value = d.Value()
	}
	if keys[index].Fades {
		c.Since = d.Number()
	}
	if keys[index].Aged {
		c.Stamp = d.Number()
	}
	return index, c
}

// Type gives as much of the key's type as is recorded.
func (k *Key) Type() store.Type { return store.Type{Kind: k.Kind, Of: k.Of} }

// Claim appends the record of a claim, with the number by which a RecordRelease ends it.
func (e *Encoder) Claim(number uint64, c *claims.Claim) {
	e.Byte(RecordClaim).Uint(number).Entity(c.Agent).Text(c.Name)
	switch c.Class {
	case store.Ent:
		e.Byte(tagEntity).Entity(c.Ent)
	case store.Vec:
		e.Byte(tagVector).Vector(c.At).Number(c.Radius)
	default:
		e.Byte(tagText).Text(c.Text)
	}
	if c.Yields {
		e.Byte(RecordDefense).Uint(number).Number(c.Utility)
	}
}

// Stolen gives the entry of Definitions.Claims which says that the holders of a claim have their utilities recorded.
func Stolen(claim string) string { return "\x00steal " + claim }

func (d *Decoder) claim() (c claims.Claim) {
	c.Agent = d.Entity()
	c.Name = d.Text()
	switch d.Byte() {
	case tagEntity:
		c.Class = store.Ent
		c.Ent = d.Entity()
	case tagVector:
		c.Class = store.Vec
		c.At = d.Vector()
		c.Radius = d.Number()
	default:
		c.Class = store.Str
		c.Text = d.Text()
	}
	return c
}
