package engine

import (
	"github.com/uai-runtime/uai/internal/base/mix"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// rowPlan says which of a row's cells need more than their bits hashed.
type rowPlan struct {
	// numbers lists all but the stamps of aged keys, which count only while the key is written. Its length is even.
	numbers []int
	aged    []*frame.Key
	// vectors count even while unwritten, since a target_key leaves one nil.
	vectors []*frame.Key
	// ifWritten count only once written. Until then they hold a default, which the AI and the prefab decide.
	ifWritten []*frame.Key
	named     bool
}

func planRow(section *frame.Section) (p rowPlan) {
	for _, k := range section.List {
		switch class := k.Column.Class; {
		case class == store.Num:
			p.numbers = append(p.numbers, k.Column.At)
		case class == store.Vec && !k.Builtin:
			p.vectors = append(p.vectors, k)
		case k.Builtin && k.Column == store.Column{Class: store.Str, At: store.NameAt}:
			p.named = true
		default:
			p.ifWritten = append(p.ifWritten, k)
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
	for _, k := range p.vectors {
		cells := t.Vecs[first*width.Vecs+k.Column.At:]
		for i, d := range digests {
			digests[i] = store.DigestVec(d, cells[i*width.Vecs])
		}
	}
	if p.named {
		addTexts(digests, t.Strs[first*width.Strs+store.NameAt:], width.Strs)
	}
	for at := range width.Words {
		cells := t.Written[first*width.Words+at:]
		var written uint64
		for i, d := range digests {
			written |= cells[i*width.Words]
			digests[i] = d.Word(cells[i*width.Words])
		}
		for _, k := range p.ifWritten {
			if k.Bit/64 == at && written&(1<<(k.Bit%64)) != 0 {
				addWritten(digests, entities, t, first, k)
			}
		}
	}
	for _, k := range p.aged {
		for i, d := range digests {
			if row := int32(first + i); t.IsWritten(row, k.Bit) {
				digests[i] = d.Float(t.Row(row)[k.StampAt])
			}
		}
	}
}

// addWritten adds a key that is no number, for each row in which it is written.
func addWritten(digests []mix.Digest, entities *store.Store, t *store.Table, first int, k *frame.Key) {
	width, at := t.Width, k.Column.At
	for i, d := range digests {
		switch row := first + i; {
		case !t.IsWritten(int32(row), k.Bit):
		case k.Column.Class == store.Vec:
			digests[i] = store.DigestVec(d, t.Vecs[row*width.Vecs+at])
		case k.Column.Class == store.Ent:
			digests[i] = d.Word(entities.Serial(t.Ents[row*width.Ents+at]))
		case k.Column.Class == store.Str:
			digests[i] = d.Text(t.Strs[row*width.Strs+at])
		default:
			digests[i] = entities.Digest(d, k.Type, &store.Value{Obj: t.Peek(int32(row), k.Column)})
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
		digests[i] = d.Text(texts[i*stride])
	}
}
