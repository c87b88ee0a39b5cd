package curve

// Param is a setting of a built-in type.
type Param struct {
	Name string
	// Default is 0 for a constant's `value`, which must be given.
	Default float64
}

// family is a built-in type.
type family struct {
	name   string
	params []Param
	make   func(settings) Curve
}

func families() []family {
	slope := Param{"slope", 1}
	xShift := Param{"x_shift", 0}
	yShift := Param{"y_shift", 0}
	return []family{
		{"linear", []Param{slope, xShift, yShift}, newLinear},
		{"polynomial", []Param{slope, {"exponent", 2}, xShift, yShift}, newPolynomial},
		{"logistic", []Param{slope, {"exponent", 1}, xShift, yShift}, newLogistic},
		{"logit", []Param{slope, xShift, yShift}, newLogit},
		{"logarithmic", []Param{slope, xShift, yShift}, newLogarithmic},
		{"normal", []Param{slope, {"exponent", 1}, xShift, yShift}, newNormal},
		{"sine", []Param{slope, xShift, yShift}, newSine},
		{"step", []Param{{"at", 0.5}}, newStep},
		{"constant", []Param{{"value", 0}}, newConstant},
	}
}

func familyNamed(name string) (family, bool) {
	for _, f := range families() {
		if f.name == name {
			return f, true
		}
	}
	return family{}, false
}

// Types gives the names of the built-in types, the default first.
func Types() []string {
	var names []string
	for _, f := range families() {
		names = append(names, f.name)
	}
	return names
}

// Params gives the settings that a built-in type uses, or nil for any other name.
func Params(typeName string) []Param {
	f, _ := familyNamed(typeName)
	return f.params
}

// settings holds the parameters of any built-in type.
type settings struct{ slope, exponent, xShift, yShift, at, value float64 }

// field gives where the parameter of that name goes, or nil if no type has one.
func (s *settings) field(name string) *float64 {
	switch name {
	case "slope":
		return &s.slope
	case "exponent":
		return &s.exponent
	case "x_shift":
		return &s.xShift
	case "y_shift":
		return &s.yShift
	case "at":
		return &s.at
	case "value":
		return &s.value
	}
	return nil
}
