package inspector

import (
	"slices"

	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/tools/tune"
)

// pastReply is what a frame says of the earlier moment that it shows.
type pastReply struct {
	instant
	CanPlayOn bool `json:"can_play_on"`
	// Logs are everyone's last lines until then.
	Logs *part `json:"logs,omitempty"`
	// Retuned is true if the definitions have changed since. Curves is then the catalog that they had.
	Retuned bool  `json:"retuned"`
	Curves  *part `json:"curves,omitempty"`
}

// look is one moment as it was read for one page, which asks for it again with every frame.
type look struct {
	moment history.Moment
	scene
	of           uint64
	minds        *history.View
	logs, curves *part
}

// lookBack moves a capture to the moment that a page asks for, or to the nearest that is kept.
func (c *capture) lookBack(request *frameRequest) *pastReply {
	if len(c.past.Moments) == 0 {
		return nil
	}
	if request.At == 0 {
		c.completePresent(request.Agent)
		return nil
	}
	m := &c.past.Moments[max(c.past.Find(request.At), 0)]
	l := c.lookAt(m, request.Agent)
	c.scene = l.scene
	reply := &pastReply{instant: l.shown, Logs: l.logs.unless(request.Have.PastLogs)}
	if c.playback == nil {
		_, err := c.past.Route(m.Serial)
		reply.CanPlayOn = err == nil
		reply.Retuned = m.Program != c.program
	}
	if reply.Retuned {
		reply.Curves = l.curves.unless(request.Have.Curves)
	}
	return reply
}

// completePresent explains in full an agent that was selected only once the sandbox was paused.
func (c *capture) completePresent(agent uint64) {
	last := &c.past.Moments[len(c.past.Moments)-1]
	if !c.sandbox || !c.pace.Paused || c.agent == nil || c.agent.serial != last.Serial {
		return
	}
	if kept := c.lookAt(last, agent).agent; kept != nil &&
		kept.explanation.ThoughtAt >= c.agent.explanation.ThoughtAt &&
		(len(kept.explanation.Buckets) > 0 || len(c.agent.explanation.Buckets) == 0) {
		c.agent = kept
	}
}

func (c *capture) lookAt(m *history.Moment, agent uint64) *look {
	l := c.viewer.looked.Load()
	if l == nil || l.moment.Serial != m.Serial || l.of != agent || c.playback != nil && l.minds != c.minds {
		l = c.read(m, agent, l)
		c.viewer.looked.Store(l)
	}
	return l
}

// read takes a moment from the history. last, which may be nil, is the one read before.
func (c *capture) read(m *history.Moment, agent uint64, last *look) *look {
	l := &look{moment: *m, of: agent, logs: c.logsOf(0, m.Serial)}
	l.shown, l.bodies = instantOf(m), c.past.Bodies(m)
	l.inForce = m.Program
	l.claims, _ = heldClaims.At(c.past, 0, m.Serial)
	l.gone = agent != 0 && !slices.ContainsFunc(l.bodies, func(b history.Body) bool { return b.Serial == agent })
	l.keys = pastKeys(c.past, agent, m)
	if l.gone {
		// Its keys may have been noted earlier in that tick.
		l.keys = pastKeys(c.past, 0, m)
	}
	l.agent = c.relive(agent, m)
	switch {
	case c.playback != nil:
		l.minds = c.minds
	case last != nil && last.moment.Program == m.Program:
		l.curves = last.curves
	default:
		l.curves = newPart(tune.CatalogOf(m.Program))
	}
	return l
}

// recall gives an agent at a moment, or nil if there was no such agent.
func (c *capture) recall(agent uint64, m *history.Moment) *moment {
	if m == nil {
		return nil
	}
	explanation, found := c.minds.Explain(agent, m)
	if !found {
		return nil
	}
	recallLosers(c.minds, agent, m.Serial, &explanation)
	return &moment{m.Serial, m.Seconds(), explanation}
}

// relive is recall with all that the sandbox can find by playing again.
func (c *capture) relive(agent uint64, m *history.Moment) *moment {
	recalled := c.recall(agent, m)
	if recalled != nil && c.sandbox {
		c.past.Relive(agent, m, &recalled.explanation)
	}
	return recalled
}

func (c *capture) logsOf(owner uint64, serial int64) *part {
	return newPart(append([]logLine{}, logLines.Last(c.past, owner, serial, shownLogs)...))
}

func pastKeys(past *history.View, entity uint64, m *history.Moment) []keyValue {
	values := past.Keys(0, m)
	if entity != 0 {
		values = append(past.Keys(entity, m), values...)
	}
	rows := []keyValue{}
	for _, v := range values {
		if k := v.Key; k != m.Program.Keys.Prefab {
			rows = append(rows, keyValue{
				Name: k.Label(), Global: k.Global, Type: k.Type, Description: k.Description, Value: v.Shown,
				Fixed: "this is the past",
			})
		}
	}
	return rows
}
