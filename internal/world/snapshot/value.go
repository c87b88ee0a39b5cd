package snapshot

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/geom"
)

// Value holds a value in the field for its type. A nil list or object has no field.
type Value struct {
	Number Number  `json:"number,omitzero"`
	Vector Vector  `json:"vector,omitzero"`
	Entity Ref     `json:"entity,omitempty"`
	Text   Text    `json:"text,omitempty"`
	List   []Value `json:"list,omitzero"`
	Object *Blob   `json:"object,omitempty"`
}

// Blob is what the game's marshaler made of an object or an action's state.
type Blob struct {
	Data []byte `json:"data,omitempty"`
	// Unsaved is true if it had no marshaler.
	Unsaved bool `json:"unsaved,omitempty"`
}

// Number is a float that JSON keeps exactly. NaN and the infinities are written as strings.
type Number float64

// IsZero is false for −0, so that it is not left out.
func (n Number) IsZero() bool { return math.Float64bits(float64(n)) == 0 }

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if v := float64(n); math.IsNaN(v) || math.IsInf(v, 0) {
		return fmt.Appendf(nil, `"%v"`, v), nil
	}
	return strconv.AppendFloat(nil, float64(n), 'g', -1, 64), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (n *Number) UnmarshalJSON(data []byte) error {
	v, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64)
	if err != nil {
		return fmt.Errorf("%.20q is not a number", data)
	}
	*n = Number(v)
	return nil
}

// Vector is x, y and z.
type Vector [3]Number

// VectorOf converts a vector.
func VectorOf(v geom.Vec) Vector { return Vector{Number(v.X), Number(v.Y), Number(v.Z)} }

// Vec undoes VectorOf.
func (v Vector) Vec() geom.Vec { return geom.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// IsZero is as for a Number.
func (v Vector) IsZero() bool { return v[0].IsZero() && v[1].IsZero() && v[2].IsZero() }

// Text is a string of the game's. One that is not UTF-8, which JSON would alter, is written as a Blob.
type Text string

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(t)) {
		return json.Marshal(string(t))
	}
	return json.Marshal(Blob{Data: []byte(t)})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (t *Text) UnmarshalJSON(data []byte) error {
	if len(data) == 0 || data[0] != '{' {
		return json.Unmarshal(data, (*string)(t))
	}
	var blob Blob
	err := json.Unmarshal(data, &blob)
	*t = Text(blob.Data)
	return err
}
