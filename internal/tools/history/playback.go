package history

import (
	"sync"

	"github.com/uai-runtime/uai/internal/compile"
)

// Playback is a recording that is replayed again whenever the definitions change. As an empty world's Data, it is
// what that world's inspector shows. It is safe from any goroutine.
type Playback struct {
	// Name is the file's.
	Name string
	data []byte

	mutex sync.Mutex
	shown Shown
	// tried is what was last asked for, and busy is true while that is worked out.
	tried question
	busy  bool
}

type question struct {
	program *compile.Program
	agent   uint64
}

// Shown is a playback under one program.
type Shown struct {
	*Recorded
	// Mind explains the agent whose serial is Agent. It is nil until one is asked for.
	Mind  *View
	Agent uint64
	// Edition counts the replays before this one.
	Edition int
	// Err says why later definitions could not be replayed.
	Err error
}

// NewPlayback replays a recording for the first time.
func NewPlayback(name string, data []byte, under *compile.Program) (*Playback, error) {
	recorded, err := Replay(data, under)
	if err != nil {
		return nil, err
	}
	return &Playback{Name: name, data: data, shown: Shown{Recorded: recorded}, tried: question{program: under}}, nil
}

// Under gives what is ready, and reports whether that is what was asked for. If not, it is on its way. agent may be 0.
func (p *Playback) Under(program *compile.Program, agent uint64) (shown Shown, ready bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if agent == 0 {
		agent = p.tried.agent
	}
	if asked := (question{program, agent}); asked != p.tried && !p.busy {
		p.tried, p.busy = asked, true
		go p.work(asked, p.shown)
	}
	return p.shown, !p.busy
}

func (p *Playback) work(asked question, before Shown) {
	next := Shown{Recorded: before.Recorded, Agent: asked.agent}
	var err error
	if asked.program != before.Program {
		next.Recorded, err = Replay(p.data, asked.program)
	}
	if err == nil && asked.agent != 0 {
		next.Mind, err = ReplayAgent(p.data, asked.program, asked.agent)
	}
	if err != nil {
		next = before
		next.Err = err
	}
	next.Edition = before.Edition + 1
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.shown, p.busy = next, false
}
