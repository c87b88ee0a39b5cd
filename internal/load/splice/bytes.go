package splice

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// rewrite makes sorted edits in a file's bytes, of which they count what decode.Text leaves. The
// encoding, byte order marks and line ends all stay, and a new line ends as the one before it does.
func rewrite(data []byte, edits []Edit) []byte {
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
	for _, e := range edits {
		out.WriteString(passTo(e.From))
		passTo(e.To)
		out.WriteString(strings.ReplaceAll(e.Text, "\n", cmp.Or(lineEndAt(raw[read:]), lineEnd)))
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
