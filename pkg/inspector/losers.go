package inspector

import (
	"maps"
	"time"

	"github.com/uai-runtime/uai/internal/tools/history"
	"github.com/uai-runtime/uai/internal/tools/whatif"
	"github.com/uai-runtime/uai/internal/tools/whynot"
	"github.com/uai-runtime/uai/internal/world/engine"
	"github.com/uai-runtime/uai/internal/world/store"
	"github.com/uai-runtime/uai/pkg/explain"
)

// restPerSearch keeps the search for why not, which takes hundreds of thinks, to a twentieth of a game's time.
const restPerSearch = 19

// losers looks into why the decisions that lost a selected agent's thinks did. The world's goroutine owns it.
type losers struct {
	logs map[store.Entity]whynot.Log
	// restsUntil is when it may next search while the world plays.
	restsUntil time.Time
	stop       func()
}

// foundLosers is what was found of one think.
type foundLosers struct {
	Think  whynot.ID
	Losers []explain.WhyNot
}

var pastLosers = history.NewSeries[foundLosers]()

// followLosers starts to look into the thinks of the agents that pages have selected.
func (s *session) followLosers() {
	l := &s.losers
	l.logs = map[store.Entity]whynot.Log{}
	l.stop = whatif.EachThink(s.world, func(think whatif.Think) {
		e := think.Agent.Entity()
		if s.past == nil || !s.selects(e) {
			return
		}
		// A turn is rare, and its think is shown for long.
		began := time.Now()
		if s.Paused && s.route == nil || think.Brain.Manual || !began.Before(l.restsUntil) {
			found := foundLosers{whynot.IDOf(think), l.logOf(e).Add(think)}
			pastLosers.Put(s.past.Tape, s.world.Serials[e.Slot], &found)
			l.restsUntil = time.Now().Add(restPerSearch * time.Since(began))
		}
	})
}

func (s *session) selects(e store.Entity) bool {
	for _, v := range s.viewers {
		if v.entity == e {
			return true
		}
	}
	return false
}

func (l *losers) logOf(e store.Entity) whynot.Log {
	if l.logs[e] == nil {
		l.logs[e] = whynot.Log{}
	}
	return l.logs[e]
}

// addLosers gives an agent's explanation of the present its losers. In a pause, a think that was not looked into is
// tried on the world as it is.
func (s *session) addLosers(a *engine.Agent, e *explain.Explanation) {
	maps.DeleteFunc(s.losers.logs, func(other store.Entity, _ whynot.Log) bool { return !s.selects(other) })
	log := s.losers.logOf(a.Entity())
	if e.ThoughtAt == 0 {
		// An earlier forecast was of another world.
		delete(log, "")
	}
	if s.Paused && len(e.Buckets) > 0 && !log.Has(whynot.ID{Tick: e.ThoughtAt}) {
		log.AddNow(s.world, a, e.ThoughtAt)
	}
	log.Fill(e)
}

// recallLosers gives an agent's explanation of a past moment the losers that were found then.
func recallLosers(past *history.View, agent uint64, serial int64, e *explain.Explanation) {
	// That is enough for an agent with several AIs, of which some think more often.
	const latest = 16
	found := pastLosers.Last(past, agent, serial, latest)
	whynot.Log{}.Fill(e)
	whynot.EachShown(e, func(id whynot.ID, _ *explain.Think, losers *[]explain.WhyNot) {
		for _, one := range found {
			if one.Think == id {
				*losers = one.Losers
			}
		}
	})
}
