package playtest

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
)

// shownLogs is how many logs a failure repeats.
const shownLogs = 3

func (c *check) logged() *Failure {
	if !c.Log.Given() {
		return nil
	}
	if failure := c.needsAgent(diag.Over(c.Log), c.self.Slot != 0); failure != nil {
		return failure
	}
	logs := c.record(c.self).logs
	if slices.ContainsFunc(logs, func(log string) bool { return hasWords(log, c.Log.Text) }) {
		return nil
	}
	return fail(diag.Over(c.Log), "", "%s did not log %q; its latest logs: %s", c.name, c.Log.Text,
		listed(logs[max(len(logs)-shownLogs, 0):], strconv.Quote))
}

// hasWords reports whether text holds part, other than in the middle of a word or a number:
// "count 1" is not in "count 10".
func hasWords(text, part string) bool {
	joined := func(left, right string) bool {
		a, _ := utf8.DecodeLastRuneInString(left)
		b, _ := utf8.DecodeRuneInString(right)
		return inWord(a) && inWord(b)
	}
	for at := range text {
		if rest, found := strings.CutPrefix(text[at:], part); found && !joined(text[:at], part) && !joined(part, rest) {
			return true
		}
	}
	return text == part
}

// inWord leaves out the scripts that have no case, since many put no space between words.
func inWord(r rune) bool { return unicode.IsDigit(r) || unicode.IsUpper(r) || unicode.IsLower(r) }
