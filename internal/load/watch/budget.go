package watch

import (
	"os"
	"runtime"
)

// watchBudget bounds the descriptors, handles or watches that one project takes from the system, whose
// supply the game needs too. The poll covers the folders that do not fit.
const watchBudget = 1000

// withinBudget gives the folders to watch, favoring the earlier ones.
func withinBudget(folders []string, cost func(folder string) int) map[string]bool {
	chosen := map[string]bool{}
	left := watchBudget
	for _, folder := range folders {
		if left == 0 {
			break
		}
		if price := cost(folder); price <= left {
			chosen[folder] = true
			left -= price
		}
	}
	return chosen
}

// watchCost gives what watching a folder takes. Where events come from kqueue, that is a descriptor for
// each thing in it.
func watchCost(folder string) int {
	switch runtime.GOOS {
	case "darwin", "ios", "freebsd", "netbsd", "openbsd", "dragonfly":
		if open, err := os.Open(folder); err == nil {
			defer open.Close()
			names, _ := open.Readdirnames(watchBudget)
			return 1 + len(names)
		}
	}
	return 1
}
