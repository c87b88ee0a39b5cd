package assist

import "strings"

// maxDepth is how deep brackets are followed. The loader refuses far less.
const maxDepth = 500

// word is a scalar as it is written, without its quotes.
type word struct {
	text  string
	start int
	// quote is 0 for a plain scalar.
	quote byte
}

func (w word) end() int { return w.start + len(w.text) }

// entry is a field or a list's item, in text that need not parse. Its methods accept nil.
type entry struct {
	parent   *entry
	children []*entry
	isItem   bool
	// bare is true for a scalar with no colon after it. It is in key, but may be its parent's value.
	bare       bool
	key, value word
	// column is where it starts in its line, and end where the last thing in it ends in the text.
	column, end int
	// closer is the bracket that ends its children, or 0 if they are indented.
	closer byte
}

// all gives the fields or the items.
func (e *entry) all() []*entry {
	if e == nil {
		return nil
	}
	return e.children
}

func (e *entry) field(name string) *entry {
	for _, child := range e.all() {
		if child.key.text == name && !child.bare {
			return child
		}
	}
	return nil
}

// text gives the first line of a scalar value.
func (e *entry) text() string {
	switch {
	case e == nil:
		return ""
	case len(e.children) > 0 && e.children[0].bare:
		return e.children[0].key.text
	}
	return e.value.text
}

// holdsScalar reports whether nothing in it is a field or an item.
func (e *entry) holdsScalar() bool {
	for _, child := range e.children {
		if !child.bare {
			return false
		}
	}
	return e.closer == 0
}

// at gives the innermost entry that holds an offset.
func (e *entry) at(offset int) *entry {
	for _, child := range e.children {
		if child.key.start <= offset && offset <= child.end {
			return child.at(offset)
		}
	}
	return e
}

// outliner reads YAML or JSON by its indentation and brackets alone. It refuses nothing: a quote ends with its line,
// and a bracket where the indentation goes back.
type outliner struct {
	text      string
	at, depth int
	// margin is the column of the indented entry that is being read.
	margin int
	// spare holds entries that were allocated together, since a large file is read for each key.
	spare []entry
}

func outline(text string) *entry {
	root := &entry{column: -1}
	o := &outliner{text: text, at: len(text) - len(strings.TrimPrefix(text, "\uFEFF"))}
	for open := root; o.at < len(text); {
		open = o.line(open)
		o.skipUntil("\r\n")
		o.at++
	}
	return root
}

// Section gives the top-level field that a byte offset is in, or "".
func Section(text string, offset int) string {
	e := outline(text).at(offset)
	for e.parent != nil && e.parent.parent != nil {
		e = e.parent
	}
	return e.key.text
}

func (o *outliner) peek() byte {
	if o.at < len(o.text) {
		return o.text[o.at]
	}
	return '\n'
}

// sees is a loop, since the sets are too small to be worth a call.
func (o *outliner) sees(set string) bool {
	next := o.peek()
	for i := range len(set) {
		if set[i] == next {
			return true
		}
	}
	return false
}

func (o *outliner) skip(set string) {
	for o.at < len(o.text) && o.sees(set) {
		o.at++
	}
}

func (o *outliner) skipUntil(set string) {
	for o.at < len(o.text) && !o.sees(set) {
		o.at++
	}
}

// seesMark reports whether a sign comes next, and then a blank.
func (o *outliner) seesMark(sign string) bool {
	rest, found := strings.CutPrefix(o.text[o.at:], sign)
	return found && (rest == "" || strings.IndexByte(" \t\r\n", rest[0]) >= 0)
}

func (o *outliner) atLineEnd() bool { return o.sees("#\r\n") || strings.HasPrefix(o.text[o.at:], "//") }

// line reads a line, given the latest entry that may go on, and gives the next such.
func (o *outliner) line(open *entry) *entry {
	start := o.at
	o.skip(" \t")
	if o.sees("\r\n") {
		return open
	}
	if block := open.value; o.at-start > open.column && block.quote == 0 && strings.IndexAny(block.text, "|>") == 0 {
		from := o.at
		o.skipUntil("\r\n")
		o.add(open, entry{bare: true, key: word{text: o.text[from:o.at], start: from}})
		return open
	}
	if o.atLineEnd() || o.at == start && o.seesMark("---") {
		return open
	}
	for column := o.at - start; open.column > column || open.column == column && (open.isItem || !o.seesMark("-")); {
		open = open.parent
	}
	for dashes := 0; o.seesMark("-") && dashes < maxDepth; dashes++ {
		open = o.add(open, entry{isItem: true, column: o.at - start, key: word{start: o.at}})
		o.at++
		o.skip(" \t")
	}
	column := o.at - start
	o.margin = open.column
	if member := o.member(open, column); member != nil && !member.bare {
		return member
	}
	return open
}

func (o *outliner) add(parent *entry, child entry) *entry {
	if len(o.spare) == 0 {
		o.spare = make([]entry, 256)
	}
	e := &o.spare[0]
	o.spare = o.spare[1:]
	*e = child
	e.parent = parent
	parent.children = append(parent.children, e)
	o.reach(e)
	return e
}

// reach makes an entry, and those around it, end here.
func (o *outliner) reach(e *entry) {
	for ; e != nil; e = e.parent {
		e.end = o.at
	}
}

// opens passes an anchor, and reads what is in brackets. It reports false if there is a scalar to read.
func (o *outliner) opens(into *entry) bool {
	if o.peek() == '&' {
		o.skipUntil(" \t\r\n")
		o.skip(" \t")
	}
	if o.sees("{[") {
		o.brackets(into)
		return true
	}
	return o.atLineEnd()
}

// member reads what stands where a key may, and gives its entry, or nil for brackets.
func (o *outliner) member(parent *entry, column int) *entry {
	if o.opens(parent) {
		return nil
	}
	e := o.add(parent, entry{column: column, key: o.scalar(true)})
	o.skip(" \t")
	e.bare = o.peek() != ':'
	if e.bare {
		return e
	}
	o.at++
	o.skip(" \t")
	if o.depth == 0 {
		o.margin = column
	} else if !o.skipToToken() {
		return e
	}
	if !o.opens(e) {
		e.value = o.scalar(false)
	}
	o.reach(e)
	return e
}

// skipToToken passes blanks and comments in brackets. It stays, and reports false, if those must have been left open.
func (o *outliner) skipToToken() bool {
	from, lineStart := o.at, -1
	for o.skip(" \t"); o.at < len(o.text); o.skip(" \t") {
		switch {
		case o.sees("\r\n"):
			o.at++
			lineStart = o.at
		case o.atLineEnd():
			o.skipUntil("\r\n")
		case strings.HasPrefix(o.text[o.at:], "/*"):
			_, rest, _ := strings.Cut(o.text[o.at:], "*/")
			o.at = len(o.text) - len(rest)
		case lineStart < 0 || o.at-lineStart > o.margin && !o.seesMark("-") || o.sees("]}"):
			return true
		default:
			o.at = from
			return false
		}
	}
	o.at = from
	return false
}

func (o *outliner) brackets(into *entry) {
	// In ASCII, each closing bracket is two past its opening one.
	into.closer = o.peek() + 2
	o.at++
	o.depth++
	for o.depth < maxDepth && o.skipToToken() {
		from := o.at
		switch {
		case o.sees("]}"):
			if o.peek() == into.closer {
				o.at++
			}
			o.reach(into)
			o.depth--
			return
		case o.sees(","):
		case into.closer == ']':
			o.member(o.add(into, entry{isItem: true, key: word{start: o.at}}), 0)
		default:
			o.member(into, 0)
		}
		o.at = max(o.at, from+1)
	}
	o.depth--
}

func (o *outliner) scalar(isKey bool) word {
	if o.sees(`"'`) {
		return o.quoted()
	}
	start := o.at
	// A designer who has yet to add the quotes means a call's commas and an index's brackets as part of the value.
	parentheses, brackets := 0, 0
	for ; !o.sees("\r\n") && !strings.HasPrefix(o.text[o.at:], " #"); o.at++ {
		if o.peek() >= 'a' && o.peek() <= 'z' {
			continue
		}
		ends := o.depth > 0 && brackets == 0 && (o.sees("]}") || o.sees(",") && parentheses <= 0)
		if ends || isKey && o.peek() == ':' && o.seesMark(":") {
			break
		}
		switch o.peek() {
		case '(':
			parentheses++
		case ')':
			parentheses--
		case '[', '{':
			brackets++
		case ']', '}':
			brackets--
		}
	}
	return word{text: strings.TrimRight(o.text[start:o.at], " \t"), start: start}
}

func (o *outliner) quoted() word {
	w := word{quote: o.peek(), start: o.at + 1}
	for o.at++; !o.sees("\r\n"); o.at++ {
		rest := o.text[o.at:]
		if w.quote == '\'' && strings.HasPrefix(rest, "''") ||
			w.quote == '"' && (strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\\`)) {
			o.at++
		} else if rest[0] == w.quote {
			break
		}
	}
	w.text = o.text[w.start:o.at]
	if o.peek() == w.quote {
		o.at++
	}
	return w
}
