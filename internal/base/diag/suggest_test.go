package diag

import (
	"strings"
	"testing"
)

func TestClosest(t *testing.T) {
	known := []string{"health", "weight", "ammo", "cat", "bat", "здоровье"}
	for wrong, want := range map[string]string{
		"helth": "health", "haelth": "health", "WEIGHT": "weight", "amo": "ammo", "здаровье": "здоровье",
		"hat": "bat", "stamina": "", "ammo": "", "axxo": "", "dog": "", strings.Repeat("a", 1000): "",
	} {
		if got, ok := Closest(wrong, known); got != want || ok != (want != "") {
			t.Errorf("Closest(%q) = %q, %t; want %q", wrong, got, ok, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	few := []string{"stand", "crouch"}
	many := strings.Fields("a b c d e f g h i j k l m")
	for _, c := range [][2]string{
		{Suggest("stnad", few, "add it"), `did you mean "stand"?`},
		{Suggest("fly", few, ""), "choose from: crouch, stand"},
		{Suggest("fly", few, "add it"), "add it, or choose from: crouch, stand"},
		{Suggest("swimming", many, "add it"), "add it"},
		{Suggest("fly", nil, "add it"), "add it"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
