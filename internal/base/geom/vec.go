// Package geom is vector arithmetic. It imports only the standard library.
package geom

import "math"

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// Nil is the unset vector. Arithmetic on it gives it again.
func Nil() Vec { return Vec{math.NaN(), math.NaN(), math.NaN()} }

// IsNil reports whether any part of v is not a number.
func (v Vec) IsNil() bool { return math.IsNaN(v.X) || math.IsNaN(v.Y) || math.IsNaN(v.Z) }

// Add gives v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub gives v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale gives v × k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)} }

// Dot gives the dot product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Length gives v's length.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Distance gives the distance from v to w.
func (v Vec) Distance(w Vec) float64 { return v.Sub(w).Length() }

// Unit gives v with length 1. The zero vector stays as it is.
func (v Vec) Unit() Vec {
	if length := v.Length(); length != 0 {
		return Vec{v.X / length, v.Y / length, v.Z / length}
	}
	return v
}

// Plane says which two axes lie on the ground.
type Plane uint8

// The ground planes.
const (
	ZUp Plane = iota
	YUp
)

// Flatten gives v's two coordinates on the ground.
func (p Plane) Flatten(v Vec) (east, north float64) {
	if p == YUp {
		return v.X, v.Z
	}
	return v.X, v.Y
}

// Along gives the vector that goes that far along the ground.
func (p Plane) Along(east, north float64) Vec {
	if p == YUp {
		return Vec{X: east, Z: north}
	}
	return Vec{X: east, Y: north}
}
