package uaitest

import (
	"fmt"
	"os"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// MainWithoutLeaks is a TestMain that fails if a goroutine outlives the tests. goleak itself gives one only half a
// second to end, which is too little on a busy machine.
func MainWithoutLeaks(m *testing.M) {
	status := m.Run()
	for deadline := time.Now().Add(time.Minute); status == 0; {
		leak := goleak.Find()
		if leak == nil {
			break
		}
		if time.Now().After(deadline) {
			fmt.Println(leak)
			status = 1
		}
	}
	os.Exit(status)
}
