package explain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// With holds the values chosen for a decision's `over`, as the text of a JSON object whose names are in the order
// listed, such as {"ability":"bolt","tile":[3,4,0]}. It is empty for a decision that has none. It is text so
// that choices can be compared.
type With string

// String gives it as in "{ability: bolt, tile: [3, 4]}", with numbers to four digits.
func (w With) String() string {
	in := json.NewDecoder(strings.NewReader(string(w)))
	if _, err := in.Token(); err != nil {
		return ""
	}
	var parts []string
	for in.More() {
		var value json.RawMessage
		name, err := in.Token()
		if err != nil || in.Decode(&value) != nil {
			break
		}
		parts = append(parts, fmt.Sprintf("%s: %s", name, shownValue(value)))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func shownValue(value json.RawMessage) string {
	var nameOrPoint Target
	var number float64
	switch {
	case string(value) == "null":
		return "nil"
	case json.Unmarshal(value, &nameOrPoint) == nil:
		return nameOrPoint.String()
	case bytes.ContainsRune(value, '.') && json.Unmarshal(value, &number) == nil:
		return fmt.Sprintf("%.4g", number)
	default:
		return string(value)
	}
}

// MarshalJSON implements json.Marshaler.
func (w With) MarshalJSON() ([]byte, error) {
	if w == "" {
		return []byte("null"), nil
	}
	return []byte(w), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (w *With) UnmarshalJSON(data []byte) error {
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		return err
	}
	if text := compact.String(); text != "null" {
		*w = With(text)
	}
	return nil
}
