package protocol

import "sync"

// Sessions gives sessions numbers, for a game that cannot hold a Go pointer. A number is never 0 and is not used
// again, and any number is safe. The zero Sessions is empty, and its methods are safe from any goroutine.
type Sessions struct {
	mutex sync.Mutex
	open  map[uint32]*Session
	last  uint32
}

// Open makes a session, and gives its number.
func (all *Sessions) Open(ask Ask, tools Tools) uint32 {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	if all.open == nil {
		all.open = map[uint32]*Session{}
	}
	all.last++
	all.open[all.last] = NewSession(ask, tools)
	return all.last
}

func (all *Sessions) find(number uint32) *Session {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	return all.open[number]
}

// Exchange is [Session.Exchange].
func (all *Sessions) Exchange(number uint32, request []byte) (reply []byte) {
	if s := all.find(number); s != nil {
		return s.Exchange(request)
	}
	return errClosed.packet()
}

// Close is [Session.Close]. It also reports false for a number that stands for no session.
func (all *Sessions) Close(number uint32) bool {
	if s := all.find(number); s == nil || !s.Close() {
		return false
	}
	all.mutex.Lock()
	defer all.mutex.Unlock()
	delete(all.open, number)
	return true
}
