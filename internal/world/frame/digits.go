package frame

import (
	"math"
	"strconv"
)

// exactDigits is enough for any number to read back the same.
const exactDigits = 17

// Round gives a number to so many significant digits. A whole number stays as it is.
func Round(v float64, digits int) float64 {
	if v == math.Trunc(v) || math.IsNaN(v) {
		return v
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return rounded
}

// EnoughDigits gives the fewest digits, and at least least, at which a statement about rounded numbers is true.
func EnoughDigits(least int, isTrue func(digits int) bool) int {
	digits := least
	for digits < exactDigits && !isTrue(digits) {
		digits++
	}
	return digits
}

// ShowExactly is ShowNumber that hides no digit.
func ShowExactly(v float64) string {
	text := ShowNumber(v)
	if read, err := strconv.ParseFloat(text, 64); err != nil || read == v {
		return text
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}
