//go:build wasip1

// Wasm is the playground's WebAssembly module: the sandbox and the inspector's handler, as in `uai run --inspect`.
// It speaks JSON with ../worker.ts, whose types are in ../messages.ts.
//
// Go runs only while an export does, so the worker calls work again and again.
package main

import (
	"encoding/json"
	"errors"
	"runtime"
	"time"
	"unsafe"

	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/pkg/model"
)

// longestRest bounds how late the handlers' timers fire.
const longestRest = 10 * time.Millisecond

// receive copies the request that take was told of.
//
//go:wasmimport playground receive
func receive(to *byte)

//go:wasmimport playground send
func send(message *byte, size uint32)

// request asks for Root to be played from Files, or with an Action is one of the inspector's page.
type request struct {
	ID           int
	Root         string
	Files        map[string]string
	Action, Body string
}

// message is the reply to the request that has its ID, or else holds the files that the inspector has saved.
type message[Reply any] struct {
	ID    int               `json:"id"`
	Reply Reply             `json:"reply"`
	Saved map[string]string `json:"saved,omitempty"`
}

var playing game

func init() { tune.Diskless = save }

func main() {}

//go:wasmexport take
func take(size uint32) {
	data := make([]byte, size)
	receive(unsafe.SliceData(data))
	var r request
	if err := json.Unmarshal(data, &r); err != nil {
		panic(err)
	}
	if r.Action == "" {
		post(message[outcome]{ID: r.ID, Reply: playing.load(r.Root, r.Files)})
		return
	}
	go func() { post(message[answer]{ID: r.ID, Reply: playing.serve(r.Action, r.Body)}) }()
	runtime.Gosched()
}

// work plays a tick if one is due, and lets the handlers run. It gives the milliseconds until it should be called.
//
//go:wasmexport work
func work() uint32 {
	runtime.Gosched()
	playing.stepIfDue()
	runtime.Gosched()
	rest := longestRest
	if !playing.due.IsZero() {
		rest = min(rest, max(time.Until(playing.due), 0))
	}
	return uint32(rest.Milliseconds())
}

// save sends the inspector's work to the editor. That was done on the last good text, so it must not replace other.
func save(files []model.File) error {
	if playing.refused {
		return errors.New("the editor's text has mistakes; mend them first")
	}
	saved := map[string]string{}
	for _, file := range files {
		saved[file.Path] = file.Text
	}
	post(message[struct{}]{Saved: saved})
	return nil
}

func post[Reply any](m message[Reply]) {
	// Messages hold only strings and whole numbers, which always encode.
	data, _ := json.Marshal(m)
	send(unsafe.SliceData(data), uint32(len(data)))
}
