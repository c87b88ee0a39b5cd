package protocol_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestWebAssemblyNeedLinkNoWatcherOrNetwork(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, "gopkg.in/yaml.v3") {
		t.Fatalf("go list gave %v and %q", err, linked)
	}
	for _, barred := range []string{"net", "net/http", "github.com/fsnotify/fsnotify"} {
		if slices.Contains(linked, barred) {
			t.Errorf("the protocol depends on %s", barred)
		}
	}
}
