package console

import (
	"runtime"
	"strings"
	"unicode"
)

// Command gives a command line as this system's shell would need it typed.
func Command(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellWord(word, runtime.GOOS == "windows")
	}
	return strings.Join(quoted, " ")
}

// shellWord quotes for PowerShell on Windows, and elsewhere for a POSIX shell.
func shellWord(word string, windows bool) string {
	plain, quote := "-_./=+:", `'\''`
	if windows {
		plain, quote = plain+`\`, "''"
	}
	needsQuotes := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(plain, r)
	}
	if word != "" && !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", quote) + "'"
}
