package protocol_test

import (
	"encoding/hex"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/uai-runtime/uai/internal/protocol"
	"github.com/uai-runtime/uai/internal/protocol/wire"
)

func TestVersion1IsStillSpoken(t *testing.T) {
	text, err := os.ReadFile("testdata/v1/session.txt")
	if err != nil {
		t.Fatal(err)
	}
	// Each packet is its mark, and then its messages.
	var packets [][]string
	for _, word := range strings.Fields(regexp.MustCompile(`#.*`).ReplaceAllString(string(text), "")) {
		if len(word) == 1 {
			packets = append(packets, nil)
		}
		packets[len(packets)-1] = append(packets[len(packets)-1], word)
	}
	next := func(mark string) []string {
		if len(packets) == 0 || packets[0][0] != mark {
			t.Fatalf("%s came out of turn, with %d packets left", mark, len(packets))
		}
		defer func() { packets = packets[1:] }()
		return packets[0][1:]
	}
	fromGame := func() []byte {
		packet, _ := hex.DecodeString(strings.Join(next(">"), ""))
		return packet
	}
	expect := func(mark string, packet []byte) {
		var got []string
		for len(packet) > 0 {
			_, _, rest, _ := wire.Next(packet)
			got = append(got, hex.EncodeToString(packet[:len(packet)-len(rest)]))
			packet = rest
		}
		want := strings.ReplaceAll(strings.Join(next(mark), "\n"), "*", ".*")
		if !regexp.MustCompile("^" + want + "$").MatchString(strings.Join(got, "\n")) {
			t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), want)
		}
	}
	s := protocol.NewSession(func(question []byte) []byte {
		expect("?", question)
		return fromGame()
	}, protocol.Tools{})
	for len(packets) > 0 {
		expect("<", s.Exchange(fromGame()))
	}
}
