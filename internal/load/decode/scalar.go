package decode

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Bool reads true, yes and on, and their opposites, in any letter case.
func Bool(text string) (value, ok bool) {
	if len(text) > len("false") {
		return false, false
	}
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Number reads a number as a person means it: 040 is forty. The result is never NaN.
func Number(text string) (float64, bool) {
	unsigned := strings.TrimLeft(text, "+-")
	if unsigned == "" || len(text)-len(unsigned) > 1 || unsigned[0] != '.' && !isDigit(unsigned[0]) {
		return 0, false
	}
	if strings.EqualFold(unsigned, ".inf") {
		if text[0] == '-' {
			return math.Inf(-1), true
		}
		return math.Inf(1), true
	}
	if len(unsigned) > 2 && unsigned[0] == '0' && strings.ContainsRune("xXoObB", rune(unsigned[1])) {
		whole, err := strconv.ParseInt(text, 0, 64)
		return float64(whole), err == nil
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

// IsDuration reports whether text is a number with a unit of time, such as 250ms or 1m30s.
func IsDuration(text string) bool {
	_, err := time.ParseDuration(text)
	return err == nil && !isDigit(text[len(text)-1])
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// Quote writes text as YAML that means exactly that text.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.ContainsAny(text, "'\n") {
		return "'" + text + "'"
	}
	return strconv.Quote(text)
}

// Excerpt shortens text that is too long to repeat in a message.
func Excerpt(text string) string {
	const longest = 80
	count := 0
	for offset := range text {
		count++
		if count > longest {
			return text[:offset] + "…"
		}
	}
	return text
}
