package engine

import (
	"math"

	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// rowPlan says which of a row's cells need more than their bits hashed.
type rowPlan struct {
	// numbers lists all but the stamps of aged keys, which count only while the key is written. Its length is even.
	numbers       []int
	aged, objects []*frame.Key
}

func planRow(section *frame.Section) (p rowPlan) {
	for _, k := range section.List {
		switch k.Column.Class {
		case store.Num:
			p.numbers = append(p.numbers, k.Column.At)
		case store.Obj:
			p.objects = append(p.objects, k)
		}
		if k.Rate != 0 {
			p.numbers = append(p.numbers, k.DriftAt)
		}
		if k.Aged {
			p.aged = append(p.aged, k)
		}
	}
	if len(p.numbers)%2 == 1 {
		p.numbers = append(p.numbers, p.numbers[0])
	}
	return p
}

// digest adds some rows, from the first on, to a digest each. It goes column by column.
func (p *rowPlan) digest(digests []mix.Digest, entities *store.Store, t *store.Table, first int) {
	width := t.Width
	for at := 0; at < len(p.numbers); at += 2 {
		numbers := t.Nums[first*width.Nums:]
		addNumbers(digests, numbers[p.numbers[at]:], numbers[p.numbers[at+1]:], width.Nums)
	}
	for at := range width.Vecs {
		cells := t.Vecs[first*width.Vecs+at:]
		for i, d := range digests {
			// This is store.DigestVec, which is too long to be inlined.
			if v := &cells[i*width.Vecs]; v.IsNil() {
				digests[i] = d.Word(1)
			} else {
				digests[i] = d.Pair(math.Float64bits(v.X), math.Float64bits(v.Y)).Word(math.Float64bits(v.Z))
			}
		}
	}
	for at := range width.Words {
		cells := t.Written[first*width.Words+at:]
		for i, d := range digests {
			digests[i] = d.Word(cells[i*width.Words])
		}
	}
	for at := range width.Ents {
		cells := t.Ents[first*width.Ents+at:]
		for i, d := range digests {
			digests[i] = d.Word(entities.Serial(cells[i*width.Ents]))
		}
	}
	for at := range width.Strs {
		addTexts(digests, t.Strs[first*width.Strs+at:], width.Strs)
	}
	for _, k := range p.aged {
		for i, d := range digests {
			if row := int32(first + i); t.IsWritten(row, k.Bit) {
				digests[i] = d.Float(t.Row(row)[k.StampAt])
			}
		}
	}
	for _, k := range p.objects {
		for i, d := range digests {
			digests[i] = entities.Digest(d, k.Type, &store.Value{Obj: t.Peek(int32(first+i), k.Column)})
		}
	}
}

func addNumbers(digests []mix.Digest, one, other []float64, stride int) {
	for i, d := range digests {
		digests[i] = d.Pair(mix.Bits(one[i*stride]), mix.Bits(other[i*stride]))
	}
}

func addTexts(digests []mix.Digest, texts []string, stride int) {
	for i, d := range digests {
		if text := texts[i*stride]; text == "" {
			digests[i] = 3*d + 1
		} else {
			digests[i] = d.Text(text)
		}
	}
}
