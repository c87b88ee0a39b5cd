// Command c is the C library, for -buildmode=c-shared. This file joins the protocol to the C files beside it, which
// give what uai.h declares. Without cgo there is no package here.
package main

/*
#cgo CFLAGS: -std=c11 -DUAI_BUILDING -fexceptions
#cgo !windows CFLAGS: -fvisibility=hidden
#include "uai_private.h"
*/
import "C"

import (
	"unsafe"

	"github.com/uai-runtime/uai/internal/protocol"
	"github.com/uai-runtime/uai/internal/protocol/devtools"
)

var sessions protocol.Sessions

// survive, when deferred, keeps a panic from ending the game. The C half takes a missing result as UAI_BUG.
func survive() { _ = recover() }

//export uaiPrivateOpen
func uaiPrivateOpen(s *C.session) C.uint32_t {
	defer survive()
	return C.uint32_t(sessions.Open(func(question []byte) []byte {
		answer := C.uai_private_ask(s, start(question), C.size_t(len(question)))
		return unsafe.Slice((*byte)(answer.data), answer.size)
	}, devtools.All()))
}

//export uaiPrivateExchange
func uaiPrivateExchange(s *C.session) {
	defer survive()
	reply := sessions.Exchange(uint32(s.number), unsafe.Slice((*byte)(s.request.data), s.request.size))
	C.uai_private_reply(s, start(reply), C.size_t(len(reply)))
}

//export uaiPrivateClose
func uaiPrivateClose(s *C.session) {
	defer survive()
	sessions.Close(uint32(s.number))
}

func start(packet []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(packet)) }

func main() {}
