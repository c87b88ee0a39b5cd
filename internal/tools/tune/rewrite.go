package tune

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/edits"
	"github.com/uai-runtime/uai/internal/load/project"
	"github.com/uai-runtime/uai/pkg/model"
)

// splice puts text in the place of a span.
type splice struct {
	span
	text string
	// closes is true for the end of a mapping made of a bare name. It goes before any other text at its place.
	closes bool
}

func (s splice) rank() int {
	if s.closes {
		return 2 * s.from
	}
	return 2*s.from + 1
}

// target is where a number is written: at span, or else it would be in a slot at site.
type target struct {
	span span
	site *site
	slot slot
}

// writing is the text to put at a target.
type writing struct {
	target
	text string
}

// decimal gives a number as it is written in a file.
func decimal(value float64) string { return strconv.FormatFloat(value+0, 'f', -1, 64) }

// splices gives the changes that give knobs new values.
func (c *Catalog) splices(values map[int]float64) map[string][]splice {
	var writings []writing
	for _, at := range slices.Sorted(maps.Keys(values)) {
		writings = append(writings, writing{c.Knobs[at].target, decimal(values[at])})
	}
	return splicesOf(writings)
}

// splicesOf gives each file's changes, in order.
func splicesOf(writings []writing) map[string][]splice {
	var all []splice
	missing := map[site]*fieldList{}
	for _, w := range writings {
		if w.site == nil {
			all = append(all, splice{span: w.span, text: w.text})
			continue
		}
		if missing[*w.site] == nil {
			missing[*w.site] = &fieldList{json: w.site.json}
		}
		missing[*w.site].add(w.slot, w.text)
	}
	for at, fields := range missing {
		added := splice{
			span: span{at.file, at.to, at.to}, text: at.separator + strings.Join(fields.texts(), at.separator),
		}
		if at.first {
			added.text = strings.TrimPrefix(added.text, at.separator) + at.closing
		}
		if at.wrapAs != "" {
			all = append(all, splice{span: span{at.file, at.from, at.from}, text: "{" + fields.word(at.wrapAs) + ": "})
			added.text = added.text + "}"
			added.closes = true
		}
		all = append(all, added)
	}
	slices.SortFunc(all, func(a, b splice) int { return cmp.Compare(a.rank(), b.rank()) })
	byFile := map[string][]splice{}
	for _, s := range all {
		byFile[s.file] = append(byFile[s.file], s)
	}
	return byFile
}

// fieldList is the fields to add at one site.
type fieldList struct {
	json  bool
	plain []string
	// ends is a range's, and params a linear curve's.
	ends, params []string
}

func (l *fieldList) word(text string) string {
	if l.json {
		return strconv.Quote(text)
	}
	return text
}

func (l *fieldList) pair(name, value string) string { return l.word(name) + ": " + value }

func (l *fieldList) add(s slot, value string) {
	switch {
	case s.part == "":
		l.plain = append(l.plain, l.pair(s.field, value))
	case s.field == "range":
		if l.ends == nil {
			l.ends = []string{"0", "1"}
		}
		l.ends[s.part[0]-'0'] = value
	default:
		l.params = append(l.params, l.pair(s.part, value))
	}
}

func (l *fieldList) texts() []string {
	texts := l.plain
	if l.ends != nil {
		texts = append(texts, l.pair("range", "["+strings.Join(l.ends, ", ")+"]"))
	}
	if l.params != nil {
		fields := l.pair("type", l.word("linear")) + ", " + strings.Join(l.params, ", ")
		texts = append(texts, l.pair("curve", "{"+fields+"}"))
	}
	return texts
}

// rewrite makes splices in a file's bytes, of which their spans count what decode.Text leaves. The
// encoding, byte order marks and line ends all stay, and a new line ends as the one before it does.
func rewrite(data []byte, splices []splice) []byte {
	raw, encode := widen(data)
	var out strings.Builder
	// read counts the bytes of raw that have been passed, and seen those of the plain text.
	read := len(raw) - len(strings.TrimLeft(raw, "\uFEFF"))
	seen := 0
	lineEnd := "\n"
	out.WriteString(raw[:read])
	passTo := func(offset int) string {
		start := read
		for seen < offset {
			inRaw, inText := widthsAt(raw[read:])
			lineEnd = cmp.Or(lineEndAt(raw[read:]), lineEnd)
			read += inRaw
			seen += inText
		}
		return raw[start:read]
	}
	for _, s := range splices {
		out.WriteString(passTo(s.from))
		passTo(s.to)
		out.WriteString(strings.ReplaceAll(s.text, "\n", cmp.Or(lineEndAt(raw[read:]), lineEnd)))
	}
	return encode(out.String() + raw[read:])
}

// widthsAt gives how many bytes the first character of a file takes there, and in its text. A table's file may have
// runs of bytes that are not UTF-8, in the columns that are not read, and each is one U+FFFD in the text.
func widthsAt(raw string) (inRaw, inText int) {
	if end := lineEndAt(raw); end != "" {
		return len(end), 1
	}
	for {
		r, size := utf8.DecodeRuneInString(raw[inRaw:])
		switch {
		case r == utf8.RuneError && size == 1:
			inRaw++
		case inRaw > 0:
			return inRaw, utf8.RuneLen(utf8.RuneError)
		default:
			return size, max(size, 1)
		}
	}
}

// rewritten gives a project's files with splices made.
func rewritten(files []model.File, splices map[string][]splice) []model.File {
	files = slices.Clone(files)
	for i, file := range files {
		if len(splices[file.Path]) > 0 {
			files[i].Text = string(rewrite([]byte(file.Text), splices[file.Path]))
		}
	}
	return files
}

// reload loads a project again from other text, with the same variants and changes.
func reload(p *model.Project, files []model.File) (*model.Project, *project.Source, error) {
	source, _, err := project.Open(files[0].Path, project.InMemory(files))
	if err != nil {
		return nil, nil, err
	}
	loaded, err := source.Build(edits.Of(p).Choice)
	return loaded, source, err
}

func lineEndAt(text string) string {
	for _, end := range [...]string{"\r\r\n", "\r\n", "\r", "\n"} {
		if strings.HasPrefix(text, end) {
			return end
		}
	}
	return ""
}

// widen gives a file's content as UTF-8, and the way back.
func widen(data []byte) (text string, encode func(string) []byte) {
	var order interface {
		binary.ByteOrder
		binary.AppendByteOrder
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		order = binary.BigEndian
	default:
		return string(data), func(text string) []byte { return []byte(text) }
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units)), func(text string) (out []byte) {
		for _, unit := range utf16.Encode([]rune(text)) {
			out = order.AppendUint16(out, unit)
		}
		return out
	}
}
