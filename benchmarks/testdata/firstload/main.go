// Firstload loads the projects that its arguments name, as a game does when it starts.
package main

import (
	"log"
	"os"

	"github.com/uai-runtime/uai/pkg/loader"
)

func main() {
	for _, path := range os.Args[1:] {
		if _, err := loader.Load(path); err != nil {
			log.Fatal(err)
		}
	}
}
