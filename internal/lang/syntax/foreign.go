package syntax

// foreignSymbol explains a symbol that comes from another language or from a word processor. The
// message is empty for any other text.
func foreignSymbol(written string) (message, hint string) {
	switch written {
	case "=":
		return `a single "=" does not compare`, "write == to compare; to change a key, use `set`"
	case "+=", "-=", "*=", "/=", ":=":
		return "an expression cannot change a key", "use `set`, as in `set: {count: count + 1}`"
	case "“", "”", "„", "‘", "’", "‚", "«", "»", "「", "」":
		return "curly quotes do not mark text", `use straight quotes: "text" or 'text'`
	case "`":
		return "backticks do not mark text", `use straight quotes: "text" or 'text'`
	case "//", "/*":
		return "an expression cannot hold a comment",
			"start a YAML comment with #; to divide and round down, write floor(a / b)"
	case "#":
		return `"#" has no meaning in an expression`,
			`put a color in quotes, as "#ff0000"; a comment goes outside the expression`
	case "{", "}":
		return "an expression has no curly braces", "group with ( ); a key's name needs braces only inside text"
	case "..", "...":
		return "an expression has no ranges", "write `x >= 1 and x <= 5`"
	case "??":
		return `an expression has no "??"`, "write `a != nil ? a : b`"
	case ";":
		return `an expression has no ";"`, "join conditions with `and`, or list them one by one"
	}
	if meant := usualSymbol(written); meant != "" {
		return `"` + written + `" is not an operator here`, "write " + meant
	}
	return "", ""
}

func usualSymbol(written string) string {
	switch written {
	case "===":
		return "=="
	case "!==", "<>", "~=", "≠":
		return "!="
	case "=>", "≥":
		return ">="
	case "=<", "≤":
		return "<="
	case "^":
		return "** for a power"
	case "²":
		return "** 2"
	case "&":
		return "`and`"
	case "|":
		return "`or`"
	case "~", "¬":
		return "`not`"
	case "×", "·":
		return "*"
	case "÷":
		return "/"
	case "−", "–", "—":
		return "a plain minus sign: -"
	}
	return ""
}
