package utility

import (
	"github.com/uai-runtime/uai/internal/ai/score"
	"github.com/uai-runtime/uai/internal/world/frame"
	"github.com/uai-runtime/uai/internal/world/store"
)

// level is what a search knows of one name.
type level struct {
	// running is the running candidate's value, if it is of this decision.
	running store.Value
	options []option
	// found gives the options that go with the values of the names that the entry reads.
	found score.Memo[span]
}

type option struct {
	value store.Value
	hash  uint64
	// onlyRunning marks the running point where a query tested it but did not generate it.
	onlyRunning bool
}

func (l *level) begin() {
	l.options = l.options[:0]
	l.found.Clear()
}

// options gives a level's values under those of the levels before it. They are found once for each
// combination of the names that they depend on.
func (t *Thinker) options(depth int) []option {
	s := t.search
	l := &s.levels[depth]
	reads := s.decision.Over.levels[depth].Reads
	if reads == score.FirstNames(depth) {
		l.options = l.options[:0]
		t.findOptions(depth)
		return l.options
	}
	hash := reads.Mix(0, s.hashes[:])
	found, known := l.found.Get(hash)
	if !known {
		found.from = int32(len(l.options))
		t.findOptions(depth)
		found.to = int32(len(l.options))
		l.found.Put(hash, found)
	}
	return l.options[found.from:found.to]
}

func (t *Thinker) findOptions(depth int) {
	s := t.search
	e := s.decision.Over.levels[depth]
	l := &s.levels[depth]
	mark := len(t.Items)
	t.Scoring = &s.decision.Bucket.subject
	var items []frame.Item
	added := false
	switch {
	case e.List != nil:
		for _, value := range store.Items(e.List.Obj(&t.Frame)) {
			t.addOption(e, l, value)
		}
	case e.Set != nil:
		items = e.Set.Items(&t.Frame)
	case t.readsOnlyRunning(e):
		present := itemOf(&l.running)
		items, added = e.Query.AllWith(&t.Frame, &present)
	default:
		items = e.Query.All(&t.Frame, nil)
	}
	items = t.InSpawnOrder(items)
	for i := range items {
		t.addOption(e, l, valueOf(&items[i]))
	}
	if added {
		l.options[len(l.options)-1].onlyRunning = true
	}
	t.Items = t.Items[:mark]
}

// readsOnlyRunning reports whether the names that an entry reads have the running candidate's values.
func (t *Thinker) readsOnlyRunning(e *Entry) bool {
	s := t.search
	running := s.decision == t.running.decision
	for i, earlier := range s.decision.Over.levels[:e.Reads.Depth()] {
		if running && e.Reads&(1<<i) != 0 {
			running = earlier.same(&t.Regs[earlier.Register.Reg], &s.levels[i].running)
		}
	}
	return running
}

// addOption leaves out nil, and what the entry's `where` refuses.
func (t *Thinker) addOption(e *Entry, l *level, value store.Value) {
	if t.IsNil(e.class(), &value) {
		return
	}
	t.Regs[e.Register.Reg] = value
	switch {
	case e.Where != nil && !e.Where.Bool(&t.Frame):
		// A list that is long and mostly refused is work too.
		t.search.tried++
	case e.kept.isFreeText() && len(value.Str) > MaxText:
		t.Warn(e.TooLong)
	default:
		l.options = append(l.options, option{value: value, hash: t.MixValue(0, e.class(), &value)})
	}
}
