package tune

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/uai-runtime/uai/internal/load/address"
	"github.com/uai-runtime/uai/internal/load/decode"
	"github.com/uai-runtime/uai/pkg/model"
)

// override is a copy or a variant that takes an edit in its own `change` or `add`.
type override struct {
	*stage
	// place is nil for a variant.
	place *address.Place
	part  *decode.Part
	// target is what is edited, and inner its address from the copy.
	target spot
	inner  address.Address
}

// override gives what takes an edit of a part, or nil if that is made where the part is written.
func (s *stage) override(t spot, part *decode.Part, in string) (*override, error) {
	if name, isVariant := strings.CutPrefix(in, "variants/"); isVariant {
		return s.inVariant(t, part, name)
	}
	if in == WhereWritten || part == nil || strings.HasPrefix(definitionOf(part), "variants/") {
		return nil, nil
	}
	question := &Question{Base: definitionOf(part)}
	var outer *decode.Part
	for length := len(t.at.Entry().Path); length <= len(t.at.Path); length++ {
		at := address.Address{Path: t.at.Path[:length]}
		inner := address.Address{Path: t.at.Path[length:], Fields: t.at.Fields}
		p, err := s.editor.Find(at)
		if err != nil || s.editor.Uses(p) == "" || len(inner.Path)+len(inner.Fields) == 0 {
			continue
		}
		// A copy that is itself inherited cannot be changed alone.
		own := s.valuePart(p)
		if own == nil || outer != nil && !isWithin(own, outer) {
			continue
		}
		outer = own
		if isWithin(part, own) {
			continue
		}
		if at.String() == in {
			return &override{s, p, own, t, inner}, nil
		}
		question.Copies = append(question.Copies, at.String())
	}
	if len(question.Copies) > 0 {
		return nil, question
	}
	return nil, nil
}

func (s *stage) inVariant(t spot, part *decode.Part, quoted string) (*override, error) {
	a, err := address.Parse(model.Name{Text: quoted})
	if err != nil || len(a.Path) != 1 {
		return nil, fmt.Errorf("there is no variant %s", quoted)
	}
	for _, f := range s.files {
		for _, root := range s.sources.laidOut(f.Path).roots {
			switch own := root.Get("variants").Get(a.Path[0].Name); {
			case own == nil:
			case isWithin(part, own):
				return nil, nil
			default:
				return &override{stage: s, part: own, target: t, inner: t.at}, nil
			}
		}
	}
	return nil, fmt.Errorf("there is no variant %s", quoted)
}

func (o *override) write(value *decode.Node, fields ...string) *stage {
	if o.place != nil {
		return o.after(o.putUnder(o.place, o.part, fields, value))
	}
	// No short form stands for a variant.
	return o.after(o.putUnder(&address.Place{}, o.part, fields, value))
}

// hasChanges is false for a copy, such as a consideration's, that can only give whole fields of its own.
func (o *override) hasChanges() bool {
	return o.place == nil || o.place.Shape().Form(nil).Declares("change")
}

func (o *override) change(value *decode.Node) (*stage, error) {
	fields := o.inner.Fields
	isOwnField := o.place != nil && len(o.inner.Path) == 0 && len(fields) > 0
	switch removes := value.Is(decode.Null); {
	case isOwnField && len(fields) == 1 && !removes:
		return o.write(value, fields[0].Name), nil
	case isOwnField && len(fields) == 2 && fields[0].Name == "data" && !removes:
		return o.write(value, "data", fields[1].Name), nil
	case o.hasChanges() && o.target.Step().Name == "" && value.Is(decode.Mapping):
		return nil, errors.New("a change cannot replace a whole item; add another, and delete this one")
	case o.hasChanges():
		return o.write(value, "change", o.inner.String()), nil
	case !isOwnField || len(fields) == 1:
		return nil, errors.New("a copy cannot leave this out; give it another value")
	}
	whole, err := o.editor.Field(o.place, fields[0].Name)
	if err != nil {
		return nil, firstMistake(err)
	}
	// A curve's name would lead back to the definition that others share.
	next := o.write(cmp.Or(o.editor.Long(whole), whole.Value), fields[0].Name)
	t, err := next.find(o.target.at.String())
	if err != nil {
		return nil, err
	}
	if value.Is(decode.Null) {
		return next.remove(t, Edit{In: WhereWritten})
	}
	return next.put(t, value, WhereWritten)
}

func (o *override) add(value *decode.Node) (*stage, error) {
	if !o.hasChanges() {
		return nil, errors.New("this kind of copy cannot add to what it inherits")
	}
	earlier := o.part.Get("add").Get(o.inner.String())
	if earlier == nil || earlier.Kind == decode.Null {
		return o.write(listOf(value), "add", o.inner.String()), nil
	}
	if earlier.Kind != decode.List || earlier.Alias != nil {
		return nil, errors.New("its `add` has one item there; put that in a list in the file first")
	}
	a := addition{value: value, shape: o.target.Shape().Item()}
	return o.after(o.fileOf(earlier).insert(earlier, len(earlier.Parts), o.target.Shape(), a)), nil
}
