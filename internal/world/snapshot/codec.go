package snapshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
)

// Version is the form that is written, and the latest that is read. It goes up only when an earlier
// reader would misread the new form: readers skip fields that they do not know.
const Version = 1

// ErrUnreadable is what every error of Decode wraps.
var ErrUnreadable = errors.New("uai: the snapshot cannot be read")

const (
	opening   = `{"uai_snapshot":`
	stateName = `,"state":`
)

// Encode gives a state's stored form.
func Encode(s *State) ([]byte, error) {
	body, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return Seal(body), nil
}

// Seal puts a state's JSON behind the version and its checksum.
func Seal(body []byte) []byte { return append(append(header(body), body...), '}') }

func header(body []byte) []byte {
	return fmt.Appendf(nil, `%s%d,"crc32":"%08x"%s`, opening, Version, crc32.ChecksumIEEE(body), stateName)
}

// Unseal undoes Seal.
func Unseal(data []byte) (body []byte, err error) {
	rest, ok := bytes.CutPrefix(data, []byte(opening))
	if !ok {
		return nil, fmt.Errorf("%w: it does not start as a snapshot does", ErrUnreadable)
	}
	number, _, _ := bytes.Cut(rest, []byte(","))
	if version, err := strconv.Atoi(string(number)); err == nil && version > Version {
		return nil, fmt.Errorf("%w: it has version %d, and this uai reads up to %d", ErrUnreadable, version, Version)
	}
	_, body, _ = bytes.Cut(rest, []byte(stateName))
	body, closed := bytes.CutSuffix(bytes.TrimRight(body, "\r\n"), []byte("}"))
	if !closed || !bytes.HasPrefix(data, header(body)) {
		return nil, fmt.Errorf("%w: it is damaged or cut short, as its checksum does not match", ErrUnreadable)
	}
	return body, nil
}

// Decode reads a stored form. Every index and size in the result is in range.
func Decode(data []byte) (*State, error) {
	body, err := Unseal(data)
	if err != nil {
		return nil, err
	}
	var s State
	err = json.Unmarshal(body, &s)
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return &s, nil
}
