//go:build wasip1

// Wasm is the frame protocol as a WebAssembly module, which the package in the folder above loads.
// It imports the protocol alone.
//
// JavaScript never writes to memory of its own accord: it says how long a packet is, and Go asks for it.
package main

import (
	"unsafe"

	"github.com/uai-runtime/uai/internal/protocol"
)

// receive copies the packet that JavaScript last announced.
//
//go:wasmimport uai receive
func receive(to *byte)

//go:wasmimport uai reply
func reply(packet *byte, size uint32)

// ask gives the answer's length.
//
//go:wasmimport uai ask
func ask(question *byte, size uint32) uint32

var sessions protocol.Sessions

// spare is the last request's memory. A callback may call another world, so a request takes it while it runs.
var spare []byte

func main() {}

//go:wasmexport open
func open() uint32 {
	var answer []byte
	return sessions.Open(func(question []byte) []byte {
		answer = received(answer, ask(unsafe.SliceData(question), uint32(len(question))))
		return answer
	}, protocol.Tools{})
}

//go:wasmexport exchange
func exchange(session, size uint32) {
	request := received(spare, size)
	spare = nil
	packet := sessions.Exchange(session, request)
	reply(unsafe.SliceData(packet), uint32(len(packet)))
	spare = request
}

//go:wasmexport close
func closeSession(session uint32) { sessions.Close(session) }

func received(memory []byte, size uint32) []byte {
	if cap(memory) < int(size) {
		memory = make([]byte, size)
	}
	receive(unsafe.SliceData(memory))
	return memory[:size]
}
