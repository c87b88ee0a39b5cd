package decode

import (
	"bytes"
	"encoding/binary"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/pkg/model"
)

const (
	byteOrderMark = "\uFEFF"
	saveAsUTF8    = `save the file as UTF-8: most editors offer it under "Save As" or "Encoding"`
)

var conflictMarker = regexp.MustCompile(`(?m)^(<{7}|>{7})( |$)`)

// File reads a file's bytes: as JSON if its name says so, and otherwise as YAML. It gives the text
// that positions refer to, and each document that is not empty. It reports false if some or all
// of the file does not parse; the documents then hold the rest.
func File(name string, data []byte, problems *diag.List) (file model.File, documents []*Node, ok bool) {
	file = model.File{Path: name}
	if len(data) > MaxFileBytes {
		reportFileSize(problems, diag.Start(name))
		return file, nil, false
	}
	text := Text(data)
	file.Text = strings.ToValidUTF8(text, "\uFFFD")
	src := newSource(name, text, problems)
	isJSON := strings.EqualFold(path.Ext(name), ".json")
	if !src.checkCharacters(isJSON) || !src.checkConflicts() {
		return file, nil, false
	}
	if isJSON {
		documents, ok = src.parseJSON()
	} else {
		documents, ok = src.parseYAML()
	}
	return file, documents, ok
}

// Text undoes UTF-16, a byte order mark and other systems' line ends. Bytes of any other encoding
// stay as they are.
func Text(data []byte) string {
	var text string
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		text = fromUTF16(data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		text = fromUTF16(data, binary.BigEndian)
	default:
		text = string(data)
	}
	text = strings.TrimLeft(text, byteOrderMark)
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
}

// fromUTF16 marks damage with a byte that is not UTF-8, so that it is reported at its place.
func fromUTF16(data []byte, order binary.ByteOrder) string {
	const damage = 0xFF
	text := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				break
			}
			r = utf16.DecodeRune(r, rune(order.Uint16(data[2:])))
			if r == utf8.RuneError {
				break
			}
			data = data[2:]
		}
		text = utf8.AppendRune(text, r)
	}
	if len(data) > 0 {
		text = append(text, damage)
	}
	return string(text)
}

// checkCharacters refuses what the parsers would refuse without a position, or would count as a
// line break where editors do not.
func (s *source) checkCharacters(isJSON bool) bool {
	for offset, r := range s.text {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t':
		case r == 0, r == utf8.RuneError && !strings.HasPrefix(s.text[offset:], "\uFFFD"):
			s.problems.Errorf(diag.At(s.pos(offset)), "encoding", saveAsUTF8, "this file is not saved as UTF-8 text")
			return false
		case isJSON && r > '~':
		case unicode.IsControl(r), r == '\u2028', r == '\u2029', r == '\uFEFF', r == '\uFFFE', r == '\uFFFF':
			s.problems.Errorf(diag.At(s.pos(offset)), "control-character", "delete it",
				"there is an invisible control character here (%U)", r)
			return false
		}
	}
	return true
}

func (s *source) checkConflicts() bool {
	if !strings.Contains(s.text, "<<<<<<<") && !strings.Contains(s.text, ">>>>>>>") {
		return true
	}
	found := conflictMarker.FindStringIndex(s.text)
	if found == nil {
		return true
	}
	s.problems.Errorf(diag.Span{Pos: s.pos(found[0]), Length: 7}, "merge-conflict",
		"keep the lines that you want, and delete the <<<<<<<, ======= and >>>>>>> lines",
		"this file has an unfinished merge conflict")
	return false
}
