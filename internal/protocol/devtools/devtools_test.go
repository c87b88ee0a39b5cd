package devtools_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/uai-runtime/uai/internal/protocol"
	"github.com/uai-runtime/uai/internal/protocol/devtools"
	"github.com/uai-runtime/uai/internal/protocol/wire"
)

const crier = `uai: 1
ais:
  crier: {decisions: [{name: cry, actions: [{log: WORDS}]}]}
variants:
  loud: {add: {ais/crier: [{name: shout, weight: 9, actions: [{log: Fire}]}]}}
`

func eventually(t *testing.T, otherwise string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 2*time.Minute {
			t.Fatal(otherwise)
		}
	}
}

func TestSavesAndTheInspectorAreOneOptionEach(t *testing.T) {
	defer eventually(t, "closing left goroutines", func() bool { return goleak.Find() == nil })
	root := filepath.Join(t.TempDir(), "ai.yaml")
	save := func(words string) {
		if err := os.WriteFile(root, []byte(strings.Replace(crier, "WORDS", words, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("Noon")
	s := protocol.NewSession(nil, devtools.All())
	defer s.Close()
	var w wire.Writer
	send := func() []byte {
		defer w.Reset()
		w.End()
		return s.Exchange(w.Packet)
	}
	call := func(name string, args ...any) {
		w.Begin(wire.Call)
		w.Text(name)
		w.Values(args)
		send()
	}
	playUntil := func(text string) {
		t.Helper()
		eventually(t, "no tick gave "+text, func() bool {
			w.Begin(wire.Tick)
			w.F64(1)
			return bytes.Contains(send(), []byte(text))
		})
	}

	w.Begin(wire.Load)
	w.U32(wire.Version)
	w.Text(root)
	w.U32(2)
	w.Text("watch")
	w.Value(true)
	w.Text("inspector")
	w.Value("")
	reply := send()
	_, result, _, _ := wire.Next(reply)
	url, _ := result.Value().(string)
	if !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("got %q", reply)
	}
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	page, err := client.Get(url)
	if err != nil || page.StatusCode != http.StatusOK {
		t.Fatalf("got %v, %v", page, err)
	}
	page.Body.Close()

	call("spawn")
	playUntil("Noon")
	save(`"{hour}"`)
	playUntil("unknown-key")
	playUntil("Noon")
	save("Midnight")
	playUntil("Midnight")
	call("set_variants", []any{"loud"})
	playUntil("Fire")
}
